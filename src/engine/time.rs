use std::{ops::Add, time::Duration};

use serde::{Deserialize, Serialize};

/// Milliseconds since a match began. It stands still while the match is paused or asleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchTime(pub u64);

impl MatchTime {
    /// How long after `earlier` this is; zero if it is not after.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

impl Add<Duration> for MatchTime {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(span.as_millis() as u64))
    }
}

/// How many times longer everything takes. Relaxed timers double every clock.
pub fn stretch(is_relaxed: bool) -> u32 {
    if is_relaxed { 2 } else { 1 }
}

/// "1:07.3", or from an hour on "1:02:07".
pub fn stopwatch_reading(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}.{tenths}", tenths = time.subsec_millis() / 100),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}
