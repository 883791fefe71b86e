//! The places in rooms that count against a player's limits.

use super::{Db, Result};
use crate::base::{PlayerId, RoomCode};

pub struct Place {
    pub room: RoomCode,
    /// Whether the room has been played in, and has no unfinished match.
    pub is_played_out: bool,
}

impl Db<'_> {
    /// A player's private rooms, from the one longest unused. Clubs are left out, and so are rooms
    /// where they have an unfinished match, since each of those has a limit of its own.
    pub fn ordinary_places(self, player: PlayerId) -> Result<Vec<Place>> {
        let sql = "SELECT code, played AND match IS NULL FROM places JOIN rooms ON code = room
                   WHERE player = ?1 AND club IS NULL AND code NOT IN (
                       SELECT matches.room FROM seats JOIN matches ON id = seats.match
                       WHERE seats.player = ?1 AND playing = 1
                   ) ORDER BY updated, rooms.rowid";
        self.rows(sql, [player], |row| Ok(Place { room: row.get(0)?, is_played_out: row.get(1)? }))
    }

    /// The clubs that a player is in, from the one last used.
    pub fn club_codes(self, player: PlayerId) -> Result<Vec<RoomCode>> {
        let sql = "SELECT code FROM places JOIN rooms ON code = room
                   WHERE player = ?1 AND club IS NOT NULL ORDER BY updated DESC";
        self.rows(sql, [player], |row| row.get(0))
    }
}
