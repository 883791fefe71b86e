//! Saving a room, and reading it back.

use std::sync::Arc;

use rusqlite::params;
use serde_json::Value;

use super::{Db, Finish, News, Result, SeatRow, db::Json};
use crate::{
    base::{PlayerId, RoomCode},
    engine::{Entry, MatchId, MatchTime, Opening, RoomConfig, Seat},
};

pub struct RoomRow {
    pub game: String,
    pub title: String,
    /// In a form that only the rooms read.
    pub party: String,
    pub places: Vec<PlayerId>,
    /// Whether a match has ever begun here.
    pub played: bool,
    pub unfinished: Option<MatchId>,
}

pub struct MatchStart {
    pub version: u32,
    pub config: Arc<RoomConfig>,
    pub opening: Opening,
}

/// What has happened in a match since it was last saved.
pub struct Progress {
    pub id: MatchId,
    pub start: Option<Arc<MatchStart>>,
    pub snapshot: String,
    pub clock: MatchTime,
    pub awaited: Vec<Seat>,
    /// How many entries come before these.
    pub logged: u32,
    pub entries: Vec<Entry>,
    pub seats: Vec<(Seat, SeatRow)>,
    pub finish: Option<Finish>,
}

/// Saving the same thing twice changes nothing, so a save that may have failed is simply retried.
pub struct RoomSave {
    pub code: RoomCode,
    pub room: Option<RoomRow>,
    pub progress: Option<Progress>,
}

impl Db<'_> {
    pub fn save_room(self, save: RoomSave) -> Result<News> {
        let RoomSave { code, room, mut progress } = save;
        let finish =
            progress.as_mut().and_then(|progress| Some((progress.id, progress.finish.take()?)));
        progress.map_or(Ok(()), |progress| self.save_progress(code, progress))?;
        room.map_or(Ok(()), |room| self.save_party(code, room))?;
        finish.map_or(Ok(News::new()), |(id, finish)| self.finish_match(id, finish))
    }

    fn save_party(self, code: RoomCode, room: RoomRow) -> Result<()> {
        self.run(
            "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?7, (SELECT id FROM matches WHERE id = ?5), ?6)
             ON CONFLICT DO UPDATE
             SET game = ?2, title = ?3, party = ?4, played = ?7, match = excluded.match, updated = ?6",
            params![code, room.game, room.title, room.party, room.unfinished, self.now, room.played],
        )?;
        self.run("DELETE FROM places WHERE room = ?1", [code])?;
        for player in room.places {
            self.remember(player)?;
            let sql = "INSERT INTO places SELECT ?1, id FROM players WHERE id = ?2 AND NOT deleted";
            self.run(sql, params![code, player])?;
        }
        Ok(())
    }

    fn save_progress(self, code: RoomCode, progress: Progress) -> Result<()> {
        let Progress { id, logged, entries, .. } = progress;
        if let Some(MatchStart { version, config, opening }) = progress.start.as_deref() {
            self.run(
                "INSERT OR IGNORE INTO matches (id, room, version, plan, opening, started)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                params![id, code, version, Json(config), Json(opening), self.now],
            )?;
            self.run("INSERT OR IGNORE INTO snapshots VALUES (?1, 0, 0, 0, '', '[]')", [id])?;
        }
        let (clock, total) = (progress.clock.0 as i64, logged + entries.len() as u32);
        let saved = self.run(
            "UPDATE snapshots SET clock = ?2, awaited = ?3, logged = ?4, updated = ?5, state = ?6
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

    /// A sleeping room's party, and its unfinished match.
    pub fn room(self, code: RoomCode) -> Result<Option<(String, Option<MatchId>)>> {
        let sql = "SELECT party, match FROM rooms WHERE code = ?1";
        self.row(sql, [code], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn room_record(self, code: RoomCode, rules: &str) -> Result<Option<Value>> {
        let sql = "SELECT record FROM room_records WHERE room = ?1 AND rules = ?2";
        self.value(sql, params![code, rules])
    }

    pub fn delete_room(self, code: RoomCode) -> Result<()> {
        self.run("DELETE FROM rooms WHERE code = ?1", [code]).map(drop)
    }

    /// Ends a match that cannot be played on, with no result. Its log stays, to be looked into.
    pub fn void_match(self, id: MatchId) -> Result<()> {
        self.run("UPDATE seats SET playing = 0 WHERE match = ?1", [id])?;
        self.run("UPDATE rooms SET match = NULL WHERE match = ?1", [id]).map(drop)
    }
}
