//! Every moment that a room waits for.

use tokio::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timer {
    /// The next match starts by itself.
    NextMatch,
    Briefing,
    /// A stranger who asked for a rematch stops waiting for the same opponent.
    Rematch,
    /// A woken tournament stops waiting for its players.
    TournamentGrace,
    /// A match does.
    MatchGrace,
    /// A member who was cut off has been gone for too long to hold up a start.
    ShortDrop,
    /// The room has waited too long for its host.
    HostIdle,
    /// A vote to go on without the host stops counting those who are silent too.
    VoteWindow,
    /// A match's next tick, or a bot's next move.
    Play,
    Save,
    /// A large room has gathered its changes for long enough.
    Show,
}

impl Timer {
    const ALL: [Self; 11] = [
        Self::NextMatch,
        Self::Briefing,
        Self::Rematch,
        Self::TournamentGrace,
        Self::MatchGrace,
        Self::ShortDrop,
        Self::HostIdle,
        Self::VoteWindow,
        Self::Play,
        Self::Save,
        Self::Show,
    ];

    /// Whether views or listings depend on it.
    fn is_shown(self) -> bool {
        matches!(
            self,
            Self::NextMatch
                | Self::Briefing
                | Self::Rematch
                | Self::TournamentGrace
                | Self::ShortDrop
        )
    }
}

#[derive(Default)]
pub struct Timers {
    due: [Option<Instant>; Timer::ALL.len()],
    changed: bool,
}

impl Timers {
    pub fn get(&self, timer: Timer) -> Option<Instant> {
        self.due[timer as usize]
    }

    pub fn set(&mut self, timer: Timer, due: Option<Instant>) {
        let before = std::mem::replace(&mut self.due[timer as usize], due);
        if before != due && timer.is_shown() {
            self.changed = true;
        }
    }

    pub fn stop(&mut self, timer: Timer) {
        self.set(timer, None);
    }

    /// Leaves one that is running as it is. Returns when it is due.
    pub fn start(&mut self, timer: Timer, due: Instant) -> Instant {
        let due = self.get(timer).unwrap_or(due);
        self.set(timer, Some(due));
        due
    }

    /// Returns whether it was due.
    pub fn stop_if_due(&mut self, timer: Timer, now: Instant) -> bool {
        let is_due = self.get(timer).is_some_and(|due| due <= now);
        if is_due {
            self.stop(timer);
        }
        is_due
    }

    /// The earliest of those that the room can act on.
    pub fn next(&self, can_act_on: impl Fn(Timer) -> bool) -> Option<Instant> {
        Timer::ALL
            .into_iter()
            .filter(|&timer| can_act_on(timer))
            .filter_map(|it| self.get(it))
            .min()
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}
