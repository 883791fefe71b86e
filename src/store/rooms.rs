//! Saving a room, and reading it back.

use std::sync::Arc;

use rusqlite::params;

use super::{
    Db, EveningRow, MatchNews, MatchProgress, Result, achievements, calendar, comparisons,
    db::Json, evenings, finishing, inbox, players, progress, replays,
};
use crate::{
    base::{Nickname, PlayerId, RoomCode},
    engine::{Achievement, MatchId, RoomConfig},
};

pub struct PlaceRow {
    pub player: PlayerId,
    pub nickname: Option<Nickname>,
    /// Whether to offer them the room again.
    pub is_offered: bool,
}

pub struct RoomRow {
    pub config: Arc<RoomConfig>,
    /// In a form that only the rooms read.
    pub party: String,
    pub places: Vec<PlaceRow>,
    /// Players whose names it holds though they have no place in it.
    pub mentioned: Vec<PlayerId>,
    /// Whether a match has ever begun here.
    pub played: bool,
    pub club: Option<String>,
    /// Its evening, once that is finished.
    pub evening: Option<EveningRow>,
    /// What its game night has earned people so far.
    pub achievements: Vec<(PlayerId, &'static Achievement)>,
    pub unfinished: Option<MatchId>,
}

/// Saving the same thing twice changes nothing, so a save that may have failed is simply retried.
pub struct RoomSave {
    pub code: RoomCode,
    pub room: Option<RoomRow>,
    pub progress: Vec<MatchProgress>,
    /// Matches that will not be played on. Their logs stay, to be looked into.
    pub given_up: Vec<MatchId>,
}

/// What a save brought about.
#[derive(Default)]
pub struct Saved {
    /// Of each match that it finished.
    pub news: Vec<(MatchId, MatchNews)>,
    /// What the room's game night has newly earned.
    pub earned: Vec<(PlayerId, &'static Achievement)>,
}

pub fn save(db: Db, save: RoomSave) -> Result<Saved> {
    let (mut finished, mut saved) = (Vec::new(), Saved::default());
    for mut progress in save.progress {
        finished.extend(progress.finish.take().map(|finish| (progress.id, finish)));
        progress::save(db, save.code, progress)?;
    }
    if let Some(mut room) = save.room {
        let achievements = std::mem::take(&mut room.achievements);
        save_party(db, save.code, room)?;
        for (player, achievement) in achievements {
            if achievements::advance(db, achievement, player, achievement.goal, db.now.day())? {
                saved.earned.push((player, achievement));
            }
        }
    }
    for id in save.given_up {
        inbox::withdraw_challenge(db, id)?;
        db.run("UPDATE seats SET playing = 0 WHERE match = ?1", [id])?;
        db.run("UPDATE rooms SET match = NULL WHERE match = ?1", [id])?;
        replays::drop_if_withdrawn(db, id)?;
    }
    for (id, finish) in finished {
        saved.news.push((id, finishing::finish_match(db, id, finish)?));
        replays::drop_if_withdrawn(db, id)?;
    }
    Ok(saved)
}

fn save_party(db: Db, code: RoomCode, room: RoomRow) -> Result<()> {
    let RoomRow { config, party, played, unfinished, club, .. } = &room;
    let now = calendar::latest_now(db)?;
    db.run(
        "INSERT INTO rooms
         VALUES (?1, ?2, ?3, ?4, ?7, (SELECT id FROM matches WHERE id = ?5), ?6, ?8)
         ON CONFLICT DO UPDATE SET game = ?2, plan = ?3, party = ?4, played = ?7,
             match = excluded.match, updated = ?6, club = ?8",
        params![code, config.game, Json(config), party, unfinished, now, played, club],
    )?;
    db.run("DELETE FROM places WHERE room = ?1", [code])?;
    for PlaceRow { player, nickname, is_offered } in room.places {
        players::remember(db, player)?;
        let sql =
            "INSERT INTO places SELECT ?1, id, ?3, ?4 FROM players WHERE id = ?2 AND NOT deleted";
        db.run(sql, params![code, player, is_offered, nickname.as_ref().map(Nickname::as_str)])?;
    }
    if room.config.access.is_private() {
        comparisons::follow_places(db, code)?;
    }
    db.run("DELETE FROM mentions WHERE room = ?1", [code])?;
    for player in room.mentioned {
        players::remember(db, player)?;
        let sql = "INSERT OR IGNORE INTO mentions SELECT ?1, id FROM players WHERE id = ?2 AND NOT deleted";
        db.run(sql, params![code, player])?;
    }
    match room.evening {
        Some(evening) => evenings::save(db, code, &evening),
        None => Ok(()),
    }
}

/// A sleeping room's party.
pub fn party(db: Db, code: RoomCode) -> Result<Option<String>> {
    db.value("SELECT party FROM rooms WHERE code = ?1", [code])
}

/// The game of the room's unfinished match.
pub fn game_in_play(db: Db, code: RoomCode) -> Result<Option<String>> {
    db.value("SELECT game FROM rooms WHERE code = ?1 AND match IS NOT NULL", [code])
}

pub fn delete(db: Db, code: RoomCode) -> Result<()> {
    db.run("DELETE FROM rooms WHERE code = ?1", [code])
}
