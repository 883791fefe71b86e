//! Removing what has expired.

use std::{num::NonZeroU32, time::Duration};

use rusqlite::params;

use super::{Db, Result};
use crate::base::Expiry;

/// Small enough that the games sharing the transaction do not notice.
const BATCH: u32 = 100;

impl Db<'_> {
    /// Removes a batch. Returns whether there may be more.
    pub fn expire(self, expiry: &Expiry) -> Result<bool> {
        let ago = |days: NonZeroU32| self.now.before(Duration::from_hours(24) * days.get());
        let mut removed = self.run("DELETE FROM codes WHERE expires <= ?1", [self.now])?;
        removed += self.run(
            "DELETE FROM standings WHERE (chart, place) IN
             (SELECT chart, place FROM standings WHERE last_day < ?1 LIMIT ?2)",
            params![self.now.day(), BATCH],
        )?;
        // A room with a record, such as a hall with its jackpot, is kept.
        removed += self.run(
            "DELETE FROM rooms WHERE code IN (SELECT code FROM rooms WHERE match IS NULL
             AND updated < ?1 AND code NOT IN (SELECT room FROM room_records) LIMIT ?2)",
            params![ago(expiry.empty_room_days), BATCH],
        )?;
        let guests = self.rows(
            "SELECT id FROM players
             WHERE name IS NULL AND NOT deleted AND NOT banned AND seen < ?1 LIMIT ?2",
            params![ago(expiry.guest_days), BATCH],
            |row| row.get(0),
        )?;
        guests.iter().try_for_each(|&guest| self.forget(guest))?;
        Ok(removed + guests.len() > 0)
    }
}
