//! Saving a room, and reading it back.

use std::sync::Arc;

use rusqlite::params;
use serde_json::Value;

use super::{ClubRow, Db, Finish, News, Result, SeatRow, db::Json};
use crate::{
    base::{PlayerId, RoomCode},
    engine::{Achievement, Entry, MatchId, MatchTime, Opening, RoomConfig, Seat, Terms},
};

pub struct RoomRow {
    pub game: String,
    pub title: String,
    /// In a form that only the rooms read.
    pub party: String,
    /// Each member, and whether to offer them the room again.
    pub places: Vec<(PlayerId, bool)>,
    /// Those whom it knows of even without a place.
    pub mentioned: Vec<PlayerId>,
    /// Whether a match has ever begun here.
    pub played: bool,
    pub club: Option<ClubRow>,
    /// What its game night has earned people so far.
    pub achievements: Vec<(PlayerId, &'static Achievement)>,
    pub unfinished: Option<MatchId>,
}

pub struct MatchStart {
    pub version: u32,
    pub config: Arc<RoomConfig>,
    pub opening: Opening,
    pub terms: Terms,
}

/// What has happened in a match since it was last saved.
pub struct Progress {
    pub id: MatchId,
    pub start: Option<Arc<MatchStart>>,
    /// `None` leaves the last one, and the log to go on from it.
    pub snapshot: Option<String>,
    pub clock: MatchTime,
    pub awaited: Vec<Seat>,
    /// How many entries come before these.
    pub logged: u32,
    pub entries: Vec<Entry>,
    pub seats: Vec<(Seat, SeatRow)>,
    pub someone_removed: bool,
    pub finish: Option<Finish>,
}

/// Saving the same thing twice changes nothing, so a save that may have failed is simply retried.
pub struct RoomSave {
    pub code: RoomCode,
    pub room: Option<RoomRow>,
    pub progress: Vec<Progress>,
    /// Matches that will not be played on. Their logs stay, to be looked into.
    pub given_up: Vec<MatchId>,
}

/// What a save brought about.
#[derive(Default)]
pub struct Saved {
    /// Of each match that it finished.
    pub news: Vec<(MatchId, News)>,
    /// What the room's game night has newly earned.
    pub earned: Vec<(PlayerId, &'static Achievement)>,
}

impl Db<'_> {
    pub fn save_room(self, save: RoomSave) -> Result<Saved> {
        let (mut finished, mut saved) = (Vec::new(), Saved::default());
        for mut progress in save.progress {
            finished.extend(progress.finish.take().map(|finish| (progress.id, finish)));
            self.save_progress(save.code, progress)?;
        }
        if let Some(mut room) = save.room {
            let achievements = std::mem::take(&mut room.achievements);
            self.save_party(save.code, room)?;
            for (player, achievement) in achievements {
                if self.advance_towards(achievement, player, achievement.goal, self.now.day())? {
                    saved.earned.push((player, achievement));
                }
            }
        }
        for id in save.given_up {
            self.run("UPDATE seats SET playing = 0 WHERE match = ?1", [id])?;
            self.run("UPDATE rooms SET match = NULL WHERE match = ?1", [id])?;
            self.drop_withdrawn_replay(id)?;
        }
        for (id, finish) in finished {
            saved.news.push((id, self.finish_match(id, finish)?));
            self.drop_withdrawn_replay(id)?;
        }
        Ok(saved)
    }

    fn save_party(self, code: RoomCode, room: RoomRow) -> Result<()> {
        let club = room.club.as_ref().map(|club| &club.name);
        self.run(
            "INSERT INTO rooms
             VALUES (?1, ?2, ?3, ?4, ?7, (SELECT id FROM matches WHERE id = ?5), ?6, ?8)
             ON CONFLICT DO UPDATE SET game = ?2, title = ?3, party = ?4, played = ?7,
                 match = excluded.match, updated = ?6, club = ?8",
            params![
                code,
                room.game,
                room.title,
                room.party,
                room.unfinished,
                self.latest_now()?,
                room.played,
                club
            ],
        )?;
        self.run("DELETE FROM places WHERE room = ?1", [code])?;
        for (player, offered) in room.places {
            self.remember(player)?;
            let sql =
                "INSERT INTO places SELECT ?1, id, ?3 FROM players WHERE id = ?2 AND NOT deleted";
            self.run(sql, params![code, player, offered])?;
        }
        self.run("DELETE FROM mentions WHERE room = ?1", [code])?;
        for player in room.mentioned {
            self.remember(player)?;
            let sql = "INSERT OR IGNORE INTO mentions SELECT ?1, id FROM players WHERE id = ?2 AND NOT deleted";
            self.run(sql, params![code, player])?;
        }
        match room.club.and_then(|club| club.evening) {
            Some(evening) => self.save_evening(code, &evening),
            None => Ok(()),
        }
    }

    fn save_progress(self, code: RoomCode, progress: Progress) -> Result<()> {
        let Progress { id, logged, entries, .. } = progress;
        if let Some(start) = &progress.start {
            self.begin_match(code, id, start, &progress.seats)?;
        }
        if progress.someone_removed {
            self.run("UPDATE matches SET someone_removed = 1 WHERE id = ?1", [id])?;
        }
        let (clock, total) = (progress.clock.0 as i64, logged + entries.len() as u32);
        let saved = self.run(
            "UPDATE snapshots SET clock = ?2, awaited = ?3, logged = ?4, updated = ?5,
                 state = coalesce(?6, state), state_holds = iif(?6 IS NULL, state_holds, ?4)
             WHERE match = ?1",
            params![id, clock, Json(&progress.awaited), total, self.now, progress.snapshot],
        )?;
        // The match went with its only player's account.
        if saved == 0 {
            return Ok(());
        }
        if !entries.is_empty() {
            let row = params![id, logged, Json(entries)];
            self.run("INSERT OR REPLACE INTO inputs VALUES (?1, ?2, ?3)", row)?;
        }
        progress.seats.iter().try_for_each(|(seat, row)| self.save_seat(id, *seat, row))
    }

    fn begin_match(
        self,
        code: RoomCode,
        id: MatchId,
        start: &MatchStart,
        seats: &[(Seat, SeatRow)],
    ) -> Result<()> {
        let MatchStart { version, config, opening, terms } = start;
        let is_new = self.run(
            "INSERT OR IGNORE INTO matches (id, room, version, plan, opening, started, terms)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![id, code, version, Json(config), Json(opening), self.now, Json(terms)],
        )? > 0;
        if !is_new {
            return Ok(());
        }
        self.run("INSERT INTO snapshots VALUES (?1, 0, 0, 0, '', '[]', 0)", [id])?;
        for pair in terms.meetings() {
            let [a, b] =
                pair.map(|seat| seats.get(seat.index()).and_then(|(_, row)| row.occupant.id()));
            let sql = "INSERT INTO meetings VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET matches = matches + 1";
            self.run(sql, params![self.now.day(), a.min(b), a.max(b)])?;
        }
        Ok(())
    }

    /// How many matches each two of these players have begun together today.
    pub fn meetings_today(self, players: &[PlayerId]) -> Result<Vec<([PlayerId; 2], u32)>> {
        let sql = "SELECT matches FROM meetings WHERE day = ?1 AND first = ?2 AND second = ?3";
        let mut meetings = Vec::new();
        for (at, &a) in players.iter().enumerate() {
            for &b in &players[at + 1..] {
                let count = self.value(sql, params![self.now.day(), a.min(b), a.max(b)])?;
                meetings.push(([a, b], count.unwrap_or(0)));
            }
        }
        Ok(meetings)
    }

    /// Those of the players who have not finished a match by these rules. Only each one's latest are
    /// looked at, so that a long history costs no more.
    pub fn newcomers_to(self, rules: &str, players: &[PlayerId]) -> Result<Vec<PlayerId>> {
        let sql = "SELECT 1 FROM (SELECT match FROM seats WHERE player = ?1 ORDER BY match DESC LIMIT 300)
            JOIN matches ON id = match WHERE finished IS NOT NULL AND plan ->> 'rules' = ?2 LIMIT 1";
        let mut newcomers = Vec::new();
        for &player in players {
            if !self.value(sql, params![player, rules])?.unwrap_or(false) {
                newcomers.push(player);
            }
        }
        Ok(newcomers)
    }

    /// A sleeping room's party.
    pub fn room(self, code: RoomCode) -> Result<Option<String>> {
        self.value("SELECT party FROM rooms WHERE code = ?1", [code])
    }

    /// The game of the room's unfinished match.
    pub fn game_in_play(self, code: RoomCode) -> Result<Option<String>> {
        self.value("SELECT game FROM rooms WHERE code = ?1 AND match IS NOT NULL", [code])
    }

    /// Every room where the player has a seat or a place, whether or not it is offered to them.
    pub fn rooms_of(self, player: PlayerId) -> Result<Vec<RoomCode>> {
        let sql = "SELECT code FROM rooms WHERE code IN (
                       SELECT room FROM places WHERE player = ?1 UNION
                       SELECT room FROM seats JOIN matches ON id = match WHERE player = ?1 AND playing = 1
                   ) ORDER BY updated DESC";
        self.rows(sql, [player], |row| row.get(0))
    }

    /// Those, and the rooms that have removed the player or have them on their podium.
    pub fn rooms_that_know(self, player: PlayerId) -> Result<Vec<RoomCode>> {
        let mut rooms =
            self.rows("SELECT room FROM mentions WHERE player = ?1", [player], |row| row.get(0))?;
        rooms.extend(self.rooms_of(player)?);
        rooms.sort();
        rooms.dedup();
        Ok(rooms)
    }

    pub fn room_record(self, code: RoomCode, rules: &str) -> Result<Option<Value>> {
        let sql = "SELECT record FROM room_records WHERE room = ?1 AND rules = ?2";
        self.value(sql, params![code, rules])
    }

    pub fn delete_room(self, code: RoomCode) -> Result<()> {
        self.run("DELETE FROM rooms WHERE code = ?1", [code]).map(drop)
    }
}
