//! What the store does by itself: following the clock, going on with chores, and removing what has
//! expired.

use rusqlite::params;

use super::{
    Db, Result, calendar,
    chores::{self, Chore, Slice},
    codes,
    deletion::{self, AuthoredWork},
    handovers, inbox, recount, seasons, standings,
};
use crate::base::{Day, Expiry, PlayerId, Timestamp};

/// Small enough that the games sharing the transaction do not notice.
const BATCH: u32 = 100;

/// Notes what the clock reads, and undoes what was done while it was fast.
pub fn read_clock(db: Db) -> Result<()> {
    let calendar = calendar::note_reading(db)?;
    if !calendar.is_slow() {
        seasons::withdraw_early(db)?;
        codes::bring_back_early(db)?;
    }
    // Yesterday's charts stay too, for a clock that is only a little fast at midnight.
    let charts_from = Day(calendar::earliest_now(db)?.day().0 - 1);
    if charts_from < calendar::charts_from(db)? {
        standings::recount_periods(db, charts_from)?;
    }
    db.run("UPDATE calendar SET charts_from = ?1", [charts_from])
}

/// Does a slice of one of that player's chores, or with `None` of anyone's.
pub(super) fn work_on_chores(db: Db, whose: Option<PlayerId>) -> Result<()> {
    let Some((player, chore, account)) = chores::next(db, whose)? else { return Ok(()) };
    chores::work(db, player, chore, |done_to| match (chore, account) {
        (Chore::Recount, _) => recount::step(db, player, done_to),
        (Chore::Adopt, Some(account)) => handovers::adopt_one(db, player, account, done_to),
        (Chore::Adopt, None) => Ok(false),
        (Chore::Erase, _) => deletion::erase_one_match(db, player, AuthoredWork::Destroyed),
    })
}

/// Removes a batch. Returns whether there may be more.
pub fn expire(db: Db, expiry: &Expiry) -> Result<bool> {
    let now = calendar::earliest_now(db)?;
    let mut removed = db.change(
        "DELETE FROM codes WHERE rowid IN (SELECT rowid FROM codes WHERE expires <= ?1 LIMIT ?2)",
        params![now, BATCH],
    )?;
    removed += db.change(
        "DELETE FROM standings WHERE (chart, place) IN
         (SELECT chart, place FROM standings WHERE last_day < ?1 LIMIT ?2)",
        params![calendar::charts_from(db)?, BATCH],
    )?;
    removed += db.change(
        "DELETE FROM meetings WHERE (day, first, second) IN
         (SELECT day, first, second FROM meetings WHERE day < ?1 LIMIT ?2)",
        params![now.day(), BATCH],
    )?;
    removed += db.change(
        "DELETE FROM news WHERE id IN (SELECT id FROM news WHERE added <= ?1 LIMIT ?2)",
        params![now.before(inbox::KEPT_FOR), BATCH],
    )?;
    let empty_since = calendar::days_before(now, expiry.empty_room_days);
    let played_since = calendar::days_before(now, expiry.played_room_days);
    // A room with a record, such as a hall with its jackpot, is kept, and so is a club while
    // one of its members has an account.
    removed += db.change(
        "DELETE FROM rooms WHERE code IN (SELECT code FROM rooms WHERE match IS NULL
         AND updated < ?1 AND (updated < ?3 OR NOT (played OR club IS NOT NULL))
         AND code NOT IN (SELECT room FROM room_records)
         AND (club IS NULL OR NOT EXISTS (
             SELECT 1 FROM places JOIN players ON id = player WHERE room = code AND name IS NOT NULL
         )) LIMIT ?2)",
        params![empty_since, BATCH, played_since],
    )?;
    Ok(forget_guests(db, calendar::days_before(now, expiry.guest_days))? || removed > 0)
}

/// Returns whether there may be more.
fn forget_guests(db: Db, last_seen: Timestamp) -> Result<bool> {
    let slice = Slice::begin();
    let sql = "SELECT id FROM players
               WHERE name IS NULL AND NOT deleted AND NOT banned AND seen < ?1
               AND id NOT IN (SELECT player FROM chores) LIMIT 1";
    while let Some(guest) = db.value(sql, [last_seen])? {
        if !deletion::erase_one_match(db, guest, AuthoredWork::Hidden)? {
            db.run("DELETE FROM players WHERE id = ?1", [guest])?;
        }
        if slice.is_over() {
            return Ok(true);
        }
    }
    Ok(false)
}
