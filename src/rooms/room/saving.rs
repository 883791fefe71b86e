//! What a room stores, and what follows once it is stored: a result, or an evening's podium.

use std::time::Duration;

use super::{
    Room,
    event::{ClientMode, Effect},
    table::{Reveal, Table},
    timers::Timer,
};
use crate::{
    engine::{MatchId, Occasion},
    store::{News, RoomRow, RoomSave},
};

/// A club's evening that nobody finished is over after this long without a result.
const LONGEST_BREAK: Duration = Duration::from_hours(12);

/// How far the evening is on its way to the podium, which nobody sees until it is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Closing {
    /// A match that had just ended must be counted first.
    Asked,
    Storing,
}

impl Room {
    /// The party as it will be once the matches that are ending have been stored with it.
    fn room_row(&self) -> RoomRow {
        let mut party = self.party.clone();
        for table in self.tables.all() {
            if let Table::Ending(live) = table {
                party.count_in(live, self.now.date);
            }
        }
        let unfinished = self.tables.matches().find(|live| live.outcome().is_none());
        party.into_row(
            self.tables.matches().map(|live| live.id).collect(),
            unfinished.map(|live| live.id),
        )
    }

    pub(super) fn save_if_due(&mut self) {
        let now = self.now.instant;
        if self.audience.count() == 0 && self.saver.trouble().is_none() {
            self.saver.hurry();
        }
        if self.saver.must_hurry(now) {
            self.effects.push(Effect::HurrySave);
        }
        // A match that is about to start can share the commit.
        if self.tables.is_one_starting() {
            return;
        }
        let Some(urgency) = self.saver.begin(now) else { return };
        let ending = self.tables.all().iter().any(|table| matches!(table, Table::Ending(_)));
        let room = (self.saver.take_party_change() || ending).then(|| self.room_row());
        let (progress, given_up) = self.tables.begin_save(now);
        let save = RoomSave { code: self.code, room, progress, given_up };
        self.effects.push(Effect::Save(save.into(), urgency));
    }

    pub(super) fn saved(&mut self, result: Result<Vec<(MatchId, News)>, String>) {
        if self.saver.trouble() != result.as_ref().err() {
            self.audience.note_room_change();
            self.audience.hurry();
        }
        self.saver.end(result.as_ref().err().cloned(), self.now.instant);
        for (id, reveal) in self.tables.end_save(result.as_deref().ok()) {
            self.audience.hurry();
            match reveal {
                Reveal::Progress(awaited_before) => self.alert_players(id, awaited_before),
                Reveal::Result => self.count_result(id),
            }
        }
    }

    fn count_result(&mut self, id: MatchId) {
        let Some(live) = self.tables.find(id) else { return };
        self.party.count_in(live, self.now.date);
        // That much was stored with the result.
        self.party.take_change();
        for member in self.party.members.all() {
            if let Some(id) = member.viewer {
                self.audience.edit(id, |viewer| viewer.is_idle = member.is_idle());
            }
        }
        self.timers.set(Timer::NextMatch, self.format().rest().map(|rest| self.now.instant + rest));
        self.effects.push(Effect::Finished);
    }

    pub(super) fn finish_evening(&mut self) {
        self.call_off();
        self.closing = Some(Closing::Asked);
    }

    /// So that next week does not add to an evening whose host forgot to finish it.
    pub(super) fn close_forgotten_evening(&mut self) {
        let can_close = self.tables.are_clear() || self.party.schedule.running_contest().is_some();
        if self.party.scoreboard.is_open() && self.is_clubs_evening_long_past() && can_close {
            self.finish_evening();
        }
    }

    fn is_clubs_evening_long_past(&self) -> bool {
        let last_result = self.party.scoreboard.evening().last_result;
        self.party.members.club().is_some() && last_result.after(LONGEST_BREAK) < self.now.date
    }

    /// A club that meets again is shown tonight's games. Last time is among its past evenings.
    fn put_away_old_podium(&mut self) {
        let is_on_podium = self.party.scoreboard.evening().finished && self.closing.is_none();
        if is_on_podium && self.is_clubs_evening_long_past() && self.tables.are_clear() {
            self.party.open_scoring();
            self.tables.retain(|_| false);
            self.audience.place(&self.tables, None);
        }
    }

    pub(super) fn occasion(&self) -> Occasion {
        let (evening, mut viewers) = (self.party.scoreboard.evening(), self.audience.viewers());
        Occasion {
            people: self.party.members.players().count().max(1),
            has_line_reader: viewers.any(|it| !it.spectator && it.mode == ClientMode::Plain),
            variation: evening.number + u32::from(evening.finished),
            ..Occasion::USUAL
        }
    }

    /// Keeps a private room's schedule in step with its people and its tables.
    pub(super) fn advance_evening(&mut self) {
        match self.closing {
            Some(Closing::Asked) if self.tables.are_clear() => {
                self.party.finish_evening();
                self.closing = Some(Closing::Storing);
                self.saver.raise_fence();
                self.saver.hold_longer();
            }
            Some(Closing::Storing) if self.saver.lets_matches_start() => {
                self.closing = None;
                self.audience.note_room_change();
                self.audience.hurry();
            }
            _ => {}
        }
        if self.party.members.present().next().is_some() {
            self.put_away_old_podium();
            let occasion = self.occasion();
            self.party.schedule.suit_playlist(occasion, &*self.games.repertoire);
        }
        let (members, schedule) = (&self.party.members, &mut self.party.schedule);
        if self.tables.unfinished().next().is_none() {
            schedule.set_paused(false);
        }
        if !schedule.running_contest().is_some_and(|contest| contest.misses_someone(members)) {
            self.timers.stop(Timer::TournamentGrace);
        }
        self.timers.stop_if_due(Timer::TournamentGrace, self.now.instant);
    }
}
