//! Match time, which stands still whenever the match does.

use std::time::Duration;

use tokio::time::Instant;

use crate::engine::MatchTime;

/// A tick later than this moves the rest of the match back with it, so that none comes in a burst.
const LATENESS: Duration = Duration::from_millis(5);

/// The time is `base` at `since`, and stands still while there is no `since`.
pub struct MatchClock {
    base: MatchTime,
    since: Option<Instant>,
}

impl MatchClock {
    pub fn stopped_at(base: MatchTime) -> Self {
        Self { base, since: None }
    }

    pub fn running_from(base: MatchTime, now: Instant) -> Self {
        Self { base, since: Some(now) }
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub fn time(&self, now: Instant) -> MatchTime {
        self.since.map_or(self.base, |since| self.base + now.saturating_duration_since(since))
    }

    /// When that time will come, if the clock is running.
    pub fn instant_of(&self, time: MatchTime) -> Option<Instant> {
        Some(self.since? + time.since(self.base))
    }

    /// Whether the deadline has come. If it came long ago, the clock goes back to it.
    pub fn reach(&mut self, deadline: MatchTime, now: Instant) -> bool {
        let time = self.time(now);
        if !self.is_running() || time < deadline {
            return false;
        }
        if time.since(deadline) > LATENESS {
            *self = Self::running_from(deadline, now);
        }
        true
    }
}
