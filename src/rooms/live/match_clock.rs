//! Match time, which stands still whenever the match does.

use std::time::Duration;

use tokio::time::Instant;

use crate::engine::{MatchTime, stretch};

/// The most that a late tick is made up for by the next. Any more moves the rest of the match back,
/// so that ticks never come in a burst.
const CATCHING_UP: Duration = Duration::from_millis(10);

/// The time is `base` at `since`, and stands still while there is no `since`.
pub struct MatchClock {
    base: MatchTime,
    since: Option<Instant>,
    /// Whether it runs at half speed.
    is_relaxed: bool,
    /// When it last stopped, and for how long it had stood by then in the store.
    stopped: Option<(Instant, Duration)>,
}

impl MatchClock {
    /// It has yet to run.
    pub fn at(base: MatchTime) -> Self {
        Self { base, since: None, is_relaxed: false, stopped: None }
    }

    pub fn set(&mut self, time: MatchTime, is_running: bool, is_relaxed: bool, now: Instant) {
        if self.is_running() && !is_running {
            self.stand_since(now, Duration::ZERO);
        }
        (self.base, self.since, self.is_relaxed) = (time, is_running.then_some(now), is_relaxed);
    }

    pub fn stand_since(&mut self, now: Instant, stood_already: Duration) {
        self.stopped = Some((now, stood_already));
    }

    /// How long it last stood still. It is told once.
    pub fn take_standstill(&mut self, now: Instant) -> Option<Duration> {
        self.stopped.take().map(|(since, earlier)| now - since + earlier)
    }

    pub fn is_relaxed(&self) -> bool {
        self.is_relaxed
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub fn time(&self, now: Instant) -> MatchTime {
        self.since.map_or(self.base, |since| {
            self.base + now.saturating_duration_since(since) / stretch(self.is_relaxed)
        })
    }

    /// When that time will come, if the clock is running.
    pub fn instant_of(&self, time: MatchTime) -> Option<Instant> {
        Some(self.since? + time.since(self.base) * stretch(self.is_relaxed))
    }

    pub fn go_back(&mut self, time: MatchTime, now: Instant) {
        (self.base, self.since) = (time, self.since.and(Some(now)));
    }

    /// Whether the deadline has come. If it came long ago, the clock goes back to just after it.
    pub fn reach(&mut self, deadline: MatchTime, now: Instant) -> bool {
        let time = self.time(now);
        if !self.is_running() || time < deadline {
            return false;
        }
        if time.since(deadline) > CATCHING_UP {
            self.go_back(deadline + CATCHING_UP, now);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_tick_is_made_up_for_a_little_and_never_in_a_burst() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        for (late, next_due) in [(0, 240), (10, 240), (11, 241), (500, 730)] {
            let mut clock = MatchClock::at(MatchTime(0));
            clock.set(MatchTime(0), true, false, start);
            assert!(clock.reach(MatchTime(120), start + ms(120 + late)));
            assert_eq!(clock.instant_of(MatchTime(240)), Some(start + ms(next_due)));
        }
    }
}
