//! How far the machine's clock is believed.
//!
//! Play always goes by the clock. What cannot be undone, such as removing what has expired, goes by
//! the trusted time, which follows a clock that has jumped only after a week. A long stop looks like
//! a jump, and is treated as one.

use std::{num::NonZeroU32, time::Duration};

use rusqlite::params;

use super::{Db, Result};
use crate::base::{Day, Timestamp};

/// A running arcade reads its clock every hour, so readings further apart than this are a jump.
const JUMP: Duration = Duration::from_hours(2);
const DOUBTED_FOR: Duration = Duration::from_hours(7 * 24);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Calendar {
    trusted: Timestamp,
    /// The clock's last reading.
    latest: Timestamp,
    /// What the clock read when it jumped away from the trusted time.
    doubted_since: Option<Timestamp>,
}

fn is_jump(from: Timestamp, to: Timestamp) -> bool {
    from.0.abs_diff(to.0) > JUMP.as_secs()
}

impl Calendar {
    fn trusting(now: Timestamp) -> Self {
        Self { trusted: now, latest: now, doubted_since: None }
    }

    fn after_reading(self, now: Timestamp) -> Self {
        let doubting = |trusted, since| Self { trusted, latest: now, doubted_since: Some(since) };
        if !is_jump(self.trusted, now) {
            return Self { trusted: self.trusted.max(now), ..Self::trusting(now) };
        }
        match self.doubted_since {
            Some(since) if since.after(DOUBTED_FOR) <= now => {
                if is_jump(self.latest, now) {
                    // An arcade that runs once a week jumps every time, and trusts the time before.
                    doubting(self.trusted.max(self.latest), now)
                } else {
                    Self::trusting(now)
                }
            }
            Some(since) => doubting(self.trusted, since.min(now)),
            None => doubting(self.trusted, now),
        }
    }

    /// Whether the clock reads earlier than a time that the arcade is known to have reached.
    pub fn is_slow(self) -> bool {
        self.latest.after(JUMP) < self.trusted
    }
}

pub(super) fn note_reading(db: Db) -> Result<Calendar> {
    let before = stored(db)?;
    let calendar = before.after_reading(db.now);
    let Calendar { trusted, latest, doubted_since } = calendar;
    let sql = "UPDATE calendar SET trusted = ?1, latest = ?2, doubted_since = ?3";
    db.run(sql, params![trusted, latest, doubted_since])?;
    if calendar.is_slow() && !before.is_slow() {
        tracing::warn!(
            today = %latest.day(), last_seen = %trusted.day(),
            "this machine's clock has gone back: check it"
        );
    }
    Ok(calendar)
}

fn stored(db: Db) -> Result<Calendar> {
    let sql = "SELECT trusted, latest, doubted_since FROM calendar WHERE trusted IS NOT NULL";
    let stored = db.row(sql, [], |row| {
        Ok(Calendar { trusted: row.get(0)?, latest: row.get(1)?, doubted_since: row.get(2)? })
    })?;
    if let Some(calendar) = stored {
        return Ok(calendar);
    }
    let last_visit = db.value("SELECT max(seen) FROM players WHERE NOT deleted", [])?;
    Ok(Calendar::trusting(last_visit.unwrap_or(db.now)))
}

/// The time that expiry goes by: never later than the truth, whichever of the two is wrong.
pub(super) fn earliest_now(db: Db) -> Result<Timestamp> {
    Ok(trusted_time(db)?.min(db.now))
}

/// The time that puts off expiry: never earlier than the truth, whichever of the two is wrong.
pub(super) fn latest_now(db: Db) -> Result<Timestamp> {
    Ok(trusted_time(db)?.max(db.now))
}

fn trusted_time(db: Db) -> Result<Timestamp> {
    Ok(db.value("SELECT trusted FROM calendar", [])?.unwrap_or(db.now))
}

/// Every chart whose period ends on this day or later is whole.
pub(super) fn charts_from(db: Db) -> Result<Day> {
    Ok(db.value("SELECT charts_from FROM calendar", [])?.unwrap_or(db.now.day()))
}

pub(super) fn days_before(now: Timestamp, days: NonZeroU32) -> Timestamp {
    now.before(Duration::from_hours(24) * days.get())
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: i64 = 24;

    /// The trusted hour after each of these readings, from a clock that was right at hour 0.
    fn trusted_after(hours: impl IntoIterator<Item = i64>) -> i64 {
        let start = Calendar::trusting(Timestamp(0));
        let readings = hours.into_iter().map(|hour| Timestamp(hour * 3600));
        readings.fold(start, Calendar::after_reading).trusted.0 / 3600
    }

    #[test]
    fn a_clock_that_runs_on_is_trusted() {
        assert_eq!(trusted_after(1..=100), 100);
    }

    #[test]
    fn a_jump_either_way_is_trusted_only_after_a_week() {
        for jump in [365 * DAY, -365 * DAY] {
            assert_eq!(trusted_after(jump..jump + 7 * DAY), 0);
            assert_eq!(trusted_after(jump..=jump + 7 * DAY), jump + 7 * DAY);
            assert_eq!(trusted_after([jump, jump + 1, 2]), 2, "it was put right");
        }
    }

    #[test]
    fn a_slow_clock_that_is_put_right_days_later_loses_no_ground() {
        assert_eq!(trusted_after([-365 * DAY, 3 * DAY]), 0);
    }

    #[test]
    fn a_weekly_arcade_trusts_the_week_before() {
        assert_eq!(trusted_after([7 * DAY, 14 * DAY, 21 * DAY]), 14 * DAY);
        assert_eq!(trusted_after([7 * DAY, 14 * DAY, 400 * DAY]), 14 * DAY);
    }
}
