//! The wait before a room's first match of a game, while those who have never played it read the rules.

use std::time::Duration;

use super::{
    Room,
    event::{ClientMode, Effect, ViewerId},
    format::Format,
    members::Member,
    timers::Timer,
};
use crate::base::PlayerId;

const LONGEST_BRIEFING: Duration = Duration::from_secs(20);
/// In a larger room, finding out who is new would hold up the start.
const MOST_ASKED_ABOUT: usize = 100;

impl Room {
    /// Those about whom the store must be asked whether they have played the game.
    pub(super) fn unbriefed(&self) -> Vec<PlayerId> {
        if self.format() != Format::Friends || self.party.schedule.is_briefed() {
            return Vec::new();
        }
        self.party.members.players().map(Member::id).take(MOST_ASKED_ABOUT).collect()
    }

    /// Tells the rules to the newcomers in line mode. Returns whether any on a screen must be waited for.
    pub(super) fn brief(&mut self, newcomers: &[PlayerId]) -> bool {
        for &player in newcomers {
            let Some(id) = self.party.members.get(player).and_then(|it| it.viewer) else {
                continue;
            };
            match self.audience.get(id).map(|viewer| viewer.mode) {
                Some(ClientMode::Screen) if self.host_watch.passed_over() == Some(player) => {}
                Some(ClientMode::Screen) => self.unready.push(player),
                _ => self.tell_rules(id),
            }
        }
        if self.format() == Format::Friends {
            self.party.schedule.note_briefed();
        }
        let wait = self.party.schedule.stretched(LONGEST_BRIEFING);
        self.timers.set(Timer::Briefing, self.is_briefing().then(|| self.now.instant + wait));
        self.is_briefing()
    }

    pub(super) fn tell_rules(&mut self, viewer: ViewerId) {
        let goal = self.games.repertoire.goal(&self.config().game);
        self.effects.push(Effect::Tell(viewer, goal.into()));
    }

    pub(super) fn is_briefing(&self) -> bool {
        !self.unready.is_empty()
    }

    pub(super) fn note_ready(&mut self, player: PlayerId) {
        self.unready.retain(|&other| other != player);
        self.audience.note_room_change();
    }

    /// Ends it when its time is up, or when nobody who is here is still reading.
    pub(super) fn follow_briefing(&mut self) {
        let Some(due) = self.timers.get(Timer::Briefing) else { return };
        let members = &self.party.members;
        self.unready
            .retain(|&id| due > self.now.instant && members.get(id).is_some_and(Member::can_play));
        if !self.is_briefing() {
            self.timers.stop(Timer::Briefing);
            // A tournament's players have been waiting for long enough.
            if self.party.schedule.running_contest().is_some() {
                self.timers.set(Timer::NextMatch, Some(self.now.instant));
            }
        }
    }
}
