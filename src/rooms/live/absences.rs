//! Who is missing from a match. A game hears of that only once it has lasted, so a short drop
//! changes nothing in any game. The times are the match's, which stand still while it waits.

use std::time::Duration;

use crate::engine::{MatchTime, Seat};

/// Long enough for a phone to change network, or for a relay to start again.
pub const SHORT_DROP: Duration = Duration::from_secs(10);

struct Absence {
    seat: Seat,
    since: MatchTime,
    /// False if they left on purpose.
    was_cut_off: bool,
    is_known_to_game: bool,
}

/// Oldest first. Someone whom the match has gone on without is no longer among them.
#[derive(Default)]
pub struct Absences(Vec<Absence>);

impl Absences {
    pub fn begin(&mut self, seat: Seat, since: MatchTime, was_cut_off: bool) {
        self.end(seat);
        self.0.push(Absence { seat, since, was_cut_off, is_known_to_game: false });
    }

    /// Returns whether the seat was absent.
    pub fn end(&mut self, seat: Seat) -> bool {
        let at = self.0.iter().position(|absence| absence.seat == seat);
        at.map(|at| self.0.remove(at)).is_some()
    }

    pub fn seats(&self) -> Vec<Seat> {
        let mut seats: Vec<_> = self.0.iter().map(|absence| absence.seat).collect();
        seats.sort();
        seats
    }

    /// When the next absence stops being a short drop.
    pub fn next_due(&self) -> Option<MatchTime> {
        self.0.iter().find(|it| !it.is_known_to_game).map(|it| it.since + SHORT_DROP)
    }

    /// A seat that the game must now be told of.
    pub fn take_due(&mut self, now: MatchTime) -> Option<Seat> {
        let next = self.0.iter_mut().find(|it| !it.is_known_to_game)?;
        next.is_known_to_game = next.since + SHORT_DROP <= now;
        next.is_known_to_game.then_some(next.seat)
    }

    /// Whether a party game of so many players must wait: too few are left, or half of them were cut
    /// off together, which is their network's doing and not theirs.
    pub fn hold_up(&self, players: usize, present: usize, needed: usize) -> bool {
        let cut_off = || self.0.iter().filter(|it| it.was_cut_off).map(|it| it.since);
        let together = |first: MatchTime| {
            cut_off().filter(|since| (first..=first + SHORT_DROP).contains(since)).count()
        };
        let are_too_few = !self.0.is_empty() && present < needed;
        are_too_few || cut_off().any(|first| 2 * together(first) >= players)
    }
}
