//! What a room stores, and what follows once it is stored.

use super::{
    Room,
    event::{Alert, Effect},
    table::{NewlyVisible, Table, Tables},
    timers::Timer,
};
use crate::{
    base::Timestamp,
    engine::{MatchId, Seat},
    rooms::party::Party,
    store::{MatchNews, RoomRow, RoomSave},
};

/// The party as it will be once the matches that are ending have been stored with it.
fn room_row(party: &Party, tables: &Tables, now: Timestamp) -> RoomRow {
    let mut party = party.clone();
    for table in tables.all() {
        if let Table::Ending(live) = table {
            party.count_in(live, now);
        }
    }
    let unfinished = tables.matches().find(|live| live.outcome().is_none());
    let matches = tables.matches().map(|live| live.id).collect();
    party.into_row(matches, unfinished.map(|live| live.id))
}

impl Room {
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
        let room = (self.saver.take_party_change() || ending)
            .then(|| room_row(&self.party, &self.tables, self.now.date));
        let (progress, given_up) = self.tables.begin_save(now);
        let save = RoomSave { code: self.code, room, progress, given_up };
        self.effects.push(Effect::Save(save.into(), urgency));
    }

    pub(super) fn saved(&mut self, result: Result<Vec<(MatchId, MatchNews)>, String>) {
        if self.saver.trouble() != result.as_ref().err() {
            self.audience.note_room_change();
            self.audience.hurry();
        }
        self.saver.end(result.as_ref().err().cloned(), self.now.instant);
        for (id, reveal) in self.tables.end_save(result.as_deref().ok()) {
            self.audience.hurry();
            match reveal {
                NewlyVisible::Progress(awaited_before) => self.alert_players(id, awaited_before),
                NewlyVisible::Result => self.count_result(id),
            }
        }
    }

    /// Tells players of a match that begins, or of a turn on the clock. `before` is whom the match
    /// was waiting for when it was last shown, if it has been.
    pub(super) fn alert_players(&mut self, id: MatchId, before: Option<Vec<Seat>>) {
        let Some(live) = self.tables.find(id) else { return };
        let Some(game) = live.shown().map(|shown| &shown.position.game) else { return };
        if !self.party.kind().alerts_players() || game.deadline().is_none() {
            return;
        }
        let awaited = game.awaited();
        for seat in (0..live.seats.len()).map(Seat::at) {
            let is_own_turn =
                awaited.contains(&seat) && !before.as_ref().is_some_and(|old| old.contains(&seat));
            if let Some(player) = live.player_in(seat)
                && (is_own_turn || before.is_none())
            {
                let viewer = self.party.members.viewer_of(player);
                let alert =
                    Alert { room: self.code, game: self.party.config().game.clone(), is_own_turn };
                self.effects.push(Effect::Alert(player, viewer, alert));
            }
        }
    }

    fn count_result(&mut self, id: MatchId) {
        let Some(live) = self.tables.find(id) else { return };
        self.party.count_in(live, self.now.date);
        // These changes were stored with the result, and need no save of their own.
        self.party.take_change();
        for member in self.party.members.all() {
            if let Some(id) = member.viewer {
                self.audience.edit(id, |viewer| viewer.is_idle = member.is_idle());
            }
        }
        self.timers.set(Timer::NextMatch, self.kind().rest().map(|rest| self.now.instant + rest));
        self.effects.push(Effect::Finished);
    }
}
