//! The places in rooms that count against a player's limits.

use super::{Db, Result};
use crate::base::{PlayerId, RoomCode};

impl Db<'_> {
    /// The clubs that a player is in, from the one last used.
    pub fn club_codes(self, player: PlayerId) -> Result<Vec<RoomCode>> {
        let sql = "SELECT code FROM places JOIN rooms ON code = room
                   WHERE player = ?1 AND club IS NOT NULL ORDER BY updated DESC";
        self.rows(sql, [player], |row| row.get(0))
    }
}
