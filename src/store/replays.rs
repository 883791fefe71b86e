//! Drops the logs of matches. Their results stay.

use std::num::NonZeroU32;

use rusqlite::params;

use super::{
    Db, Result, calendar,
    chores::{self, Slice},
};
use crate::engine::MatchId;

/// Drops a match's replay. One that is still being played keeps its log until it ends.
pub(super) fn withdraw(db: Db, id: MatchId) -> Result<()> {
    db.run("UPDATE matches SET replay_dropped = 1 WHERE id = ?1", [id])?;
    drop_if_withdrawn(db, id)
}

/// Does nothing unless it has been withdrawn, and nobody is playing in it.
pub(super) fn drop_if_withdrawn(db: Db, id: MatchId) -> Result<()> {
    let sql = "SELECT replay_dropped AND NOT EXISTS
                   (SELECT 1 FROM seats WHERE match = ?1 AND playing)
               FROM matches WHERE id = ?1";
    if db.value(sql, [id])?.unwrap_or(false) {
        db.run("DELETE FROM inputs WHERE match = ?1", [id])?;
        db.run("DELETE FROM snapshots WHERE match = ?1", [id])?;
    }
    Ok(())
}

/// Drops some old replays that no leaderboard row shows. Returns the match to go on after, if
/// there may be more.
pub fn drop_old(db: Db, days: NonZeroU32, mut after: MatchId) -> Result<Option<MatchId>> {
    // Standings are incomplete in the middle of a chore.
    if chores::any_left(db, None)? {
        return Ok(None);
    }
    let (slice, oldest_kept) =
        (Slice::begin(), calendar::days_before(calendar::earliest_now(db)?, days));
    let sql = "SELECT id, finished < ?2 AND NOT replay_dropped AND NOT EXISTS (
                   SELECT 1 FROM results JOIN standings USING (player)
                   WHERE match = matches.id AND place & 0xffffffff = results.id
               ) FROM matches WHERE id > ?1 ORDER BY id LIMIT 1";
    while let Some((id, expired)) =
        db.row(sql, params![after, oldest_kept], |row| Ok(row.try_into()?))?
    {
        if let Some(true) = expired {
            withdraw(db, id)?;
        }
        after = id;
        if slice.is_over() {
            return Ok(Some(after));
        }
    }
    Ok(None)
}
