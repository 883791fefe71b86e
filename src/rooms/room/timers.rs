//! The countdowns that a room keeps itself. Its matches, its saver and its audience have their own.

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
    /// A member who was cut off has been gone for too long to hold up a start.
    ShortDrop,
    /// The room has waited too long for its host.
    HostIdle,
    /// A vote to go on without the host stops counting the members who have stayed silent.
    VoteWindow,
}

impl Timer {
    const ALL: [Self; 7] = [
        Self::NextMatch,
        Self::Briefing,
        Self::Rematch,
        Self::TournamentGrace,
        Self::ShortDrop,
        Self::HostIdle,
        Self::VoteWindow,
    ];

    /// Whether views or listings depend on it.
    fn is_shown(self) -> bool {
        !matches!(self, Self::HostIdle | Self::VoteWindow)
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

    /// The earliest timer that the room can act on.
    pub fn next(&self, can_start_match: bool) -> Option<Instant> {
        let wanted = Timer::ALL.into_iter().filter(|&it| can_start_match || it != Timer::NextMatch);
        wanted.filter_map(|timer| self.get(timer)).min()
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}
