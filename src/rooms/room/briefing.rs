//! The wait before a room's first match of a game, while those who have never played it read the rules.

use std::time::Duration;

use tokio::time::Instant;

use super::timers::{Timer, Timers};
use crate::{
    base::PlayerId,
    rooms::party::{Member, Party, RoomKind},
};

const LONGEST_BRIEFING: Duration = Duration::from_secs(20);
/// In a larger room, finding out who is new would hold up the start.
const MOST_ASKED_ABOUT: usize = 100;

/// The players who may need a briefing. The store knows which of them have played the game.
pub fn unbriefed(party: &Party) -> Vec<PlayerId> {
    if party.kind() != RoomKind::Friends || party.schedule.is_briefed() {
        return Vec::new();
    }
    party.members.players().map(Member::id).take(MOST_ASKED_ABOUT).collect()
}

#[derive(Default)]
pub struct Briefing {
    /// The players who are still reading.
    unready: Vec<PlayerId>,
}

impl Briefing {
    pub fn unready(&self) -> &[PlayerId] {
        &self.unready
    }

    pub fn is_on(&self) -> bool {
        !self.unready.is_empty()
    }

    /// With no readers, it is over at once.
    pub fn begin(
        &mut self,
        readers: Vec<PlayerId>,
        party: &mut Party,
        timers: &mut Timers,
        now: Instant,
    ) {
        self.unready.extend(readers);
        if party.kind() == RoomKind::Friends {
            party.schedule.note_briefed();
        }
        let end = now + party.schedule.stretched(LONGEST_BRIEFING);
        timers.set(Timer::Briefing, self.is_on().then_some(end));
    }

    pub fn note_ready(&mut self, player: PlayerId) {
        self.unready.retain(|&other| other != player);
    }

    pub fn end(&mut self, timers: &mut Timers) {
        self.unready.clear();
        timers.stop(Timer::Briefing);
    }

    /// Ends it when its time is up, or when nobody who is here is still reading.
    pub fn follow(&mut self, party: &Party, timers: &mut Timers, now: Instant) {
        let Some(due) = timers.get(Timer::Briefing) else { return };
        self.unready.retain(|&id| party.members.get(id).is_some_and(Member::can_play));
        if due <= now || !self.is_on() {
            self.end(timers);
            // A tournament's players have been waiting for long enough.
            if party.schedule.running_tournament().is_some() {
                timers.set(Timer::NextMatch, Some(now));
            }
        }
    }
}
