//! Lets a turn from far away count for the step that its player was looking at.
//!
//! The match goes back to that step, and the turn is logged as if it had arrived then. So a game, a
//! replay and a ghost know nothing of the network.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use crate::engine::{Match, MatchTime};

const MOST_STEPS_BACK: usize = 3;
/// Nothing is made up for on a link that is quicker than this.
const QUICK_LINK: Duration = Duration::from_millis(40);
/// The round trip is the least of its samples, and a turn may take this much longer.
const JITTER: Duration = Duration::from_millis(30);

/// Which step a player was looking at.
#[derive(Clone, Copy)]
pub enum Sight {
    /// The client says, as the game's `progress`.
    Named(u64),
    /// A terminal cannot say, so it is worked out from the round trip.
    Estimated,
    /// The turn counts as it arrives.
    Present,
}

/// A position that a step has replaced.
pub struct Past {
    pub game: Arc<dyn Match>,
    pub replaced_at: MatchTime,
}

#[derive(Default)]
pub struct Hindsight {
    /// Zero for a quick link.
    round_trip: Duration,
    step: Duration,
    /// Oldest first, and none from before the last input, so that the log stays in order.
    past: VecDeque<Past>,
    /// When the step that is due will be taken, if it waits for turns that are on their way.
    waits_until: Option<MatchTime>,
}

impl Hindsight {
    pub fn set_round_trip(&mut self, round_trip: Duration) {
        self.round_trip = if round_trip < QUICK_LINK { Duration::ZERO } else { round_trip };
    }

    pub fn is_needed(&self) -> bool {
        !self.round_trip.is_zero()
    }

    /// As much of a turn's delay as is made up for.
    fn allowed(&self, delay: Duration) -> Duration {
        let most = self.step * MOST_STEPS_BACK as u32;
        if self.is_needed() { delay.min(most) } else { Duration::ZERO }
    }

    pub fn note_step(&mut self, past: Past, next_due: Option<MatchTime>) {
        self.waits_until = None;
        let Some(next_due) = next_due.filter(|_| self.is_needed()) else {
            return self.past.clear();
        };
        self.step = next_due.since(past.replaced_at);
        if self.past.len() == MOST_STEPS_BACK {
            self.past.pop_front();
        }
        self.past.push_back(past);
    }

    /// Returns whether a step was waiting.
    pub fn note_input(&mut self) -> bool {
        self.past.clear();
        self.waits_until.take().is_some()
    }

    pub fn waits_until(&self) -> Option<MatchTime> {
        self.waits_until
    }

    /// Holds back a step that cannot be undone, until no turn could still come before it. Returns
    /// false if there is nothing to wait for, or no longer.
    pub fn wait_for_turns(&mut self, due: MatchTime) -> bool {
        // Any longer, and a far player would have more time to react than a near one.
        let wait = self.allowed(self.round_trip + JITTER);
        let must_wait = self.waits_until.is_none() && !wait.is_zero();
        if must_wait {
            self.waits_until = Some(due + wait);
        }
        must_wait
    }

    /// The position that a turn counts for, and how many steps ago that was. `None` is the present.
    pub fn find(&self, sight: Sight, now: MatchTime) -> Option<(&Past, usize)> {
        let (delay, least_progress) = match sight {
            // A phone's link varies by more than most.
            Sight::Named(step) => (self.allowed(self.round_trip * 4 / 3 + JITTER), step),
            // A turn that counts early does more harm than one that counts late.
            Sight::Estimated => (self.allowed(self.round_trip.saturating_sub(self.step / 8)), 0),
            Sight::Present => return None,
        };
        let could_be_seen =
            |past: &Past| now < past.replaced_at + delay && past.game.progress() >= least_progress;
        let at = self.past.iter().position(could_be_seen)?;
        Some((&self.past[at], self.past.len() - at))
    }
}
