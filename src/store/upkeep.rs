//! Removing what has expired.

use std::{num::NonZeroU32, time::Duration};

use rusqlite::params;

use super::{
    Db, Result,
    chores::{Slice, Work},
    inbox,
};
use crate::{
    base::{Expiry, Timestamp},
    engine::MatchId,
};

/// Small enough that the games sharing the transaction do not notice.
const BATCH: u32 = 100;

fn days_before(now: Timestamp, days: NonZeroU32) -> Timestamp {
    now.before(Duration::from_hours(24) * days.get())
}

impl Db<'_> {
    /// Removes a batch. Returns whether there may be more.
    pub fn expire(self, expiry: &Expiry) -> Result<bool> {
        let now = self.earliest_now()?;
        let mut removed = self.run(
            "DELETE FROM codes WHERE rowid IN (SELECT rowid FROM codes WHERE expires <= ?1 LIMIT ?2)",
            params![now, BATCH],
        )?;
        removed += self.run(
            "DELETE FROM standings WHERE (chart, place) IN
             (SELECT chart, place FROM standings WHERE last_day < ?1 LIMIT ?2)",
            params![self.charts_from()?, BATCH],
        )?;
        removed += self.run(
            "DELETE FROM meetings WHERE (day, first, second) IN
             (SELECT day, first, second FROM meetings WHERE day < ?1 LIMIT ?2)",
            params![now.day(), BATCH],
        )?;
        removed += self.run(
            "DELETE FROM news WHERE id IN (SELECT id FROM news WHERE added <= ?1 LIMIT ?2)",
            params![now.before(inbox::KEPT_FOR), BATCH],
        )?;
        // A room with a record, such as a hall with its jackpot, is kept, and so is a club while
        // one of its members has an account.
        removed += self.run(
            "DELETE FROM rooms WHERE code IN (SELECT code FROM rooms WHERE match IS NULL
             AND updated < ?1 AND (updated < ?3 OR NOT (played OR club IS NOT NULL))
             AND code NOT IN (SELECT room FROM room_records)
             AND (club IS NULL OR NOT EXISTS (
                 SELECT 1 FROM places JOIN players ON id = player WHERE room = code AND name IS NOT NULL
             )) LIMIT ?2)",
            params![days_before(now, expiry.empty_room_days), BATCH, days_before(now, expiry.played_room_days)],
        )?;
        Ok(self.forget_guests(days_before(now, expiry.guest_days))? || removed > 0)
    }

    /// Returns whether there may be more.
    fn forget_guests(self, last_seen: Timestamp) -> Result<bool> {
        let slice = Slice::begin();
        let sql = "SELECT id FROM players
                   WHERE name IS NULL AND NOT deleted AND NOT banned AND seen < ?1
                   AND id NOT IN (SELECT player FROM chores) LIMIT 1";
        while let Some(guest) = self.value(sql, [last_seen])? {
            if !self.erase_one_match(guest, Work::Hidden)? {
                self.run("DELETE FROM players WHERE id = ?1", [guest])?;
            }
            if slice.is_over() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Its results stay. A match that is still being played keeps its log until it ends.
    pub(super) fn withdraw_replay(self, id: MatchId) -> Result<()> {
        self.run("UPDATE matches SET replay_dropped = 1 WHERE id = ?1", [id])?;
        self.drop_withdrawn_replay(id)
    }

    /// Does nothing unless it has been withdrawn, and nobody is playing in it.
    pub(super) fn drop_withdrawn_replay(self, id: MatchId) -> Result<()> {
        let sql = "SELECT replay_dropped AND NOT EXISTS
                       (SELECT 1 FROM seats WHERE match = ?1 AND playing)
                   FROM matches WHERE id = ?1";
        if self.value(sql, [id])?.unwrap_or(false) {
            self.run("DELETE FROM inputs WHERE match = ?1", [id])?;
            self.run("DELETE FROM snapshots WHERE match = ?1", [id])?;
        }
        Ok(())
    }

    /// Drops some old replays that no leaderboard row shows. Returns the match to go on after, if
    /// there may be more.
    pub fn drop_replays(self, days: NonZeroU32, mut after: MatchId) -> Result<Option<MatchId>> {
        // Standings are incomplete in the middle of a chore.
        if self.has_chores(None)? {
            return Ok(None);
        }
        let (slice, oldest_kept) = (Slice::begin(), days_before(self.earliest_now()?, days));
        let sql = "SELECT id, finished < ?2 AND NOT replay_dropped AND NOT EXISTS (
                       SELECT 1 FROM results JOIN standings USING (player)
                       WHERE match = matches.id AND place & 0xffffffff = results.id
                   ) FROM matches WHERE id > ?1 ORDER BY id LIMIT 1";
        while let Some((id, expired)) =
            self.row(sql, params![after, oldest_kept], |row| row.try_into())?
        {
            if let Some(true) = expired {
                self.withdraw_replay(id)?;
            }
            after = id;
            if slice.is_over() {
                return Ok(Some(after));
            }
        }
        Ok(None)
    }
}
