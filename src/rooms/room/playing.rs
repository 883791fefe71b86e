//! What matches do by themselves: clocks, ticks, bots and alerts.

use std::time::Duration;

use super::{
    Room,
    event::{Alert, ClientMode, Effect},
    format::Format,
    live::Live,
    thinking::Thought,
    timers::Timer,
};
use crate::{
    base::{PlayerId, RefusalKind},
    engine::{Change, MatchId, Seat},
    rooms::Halt,
};

/// A match that panics this often is given up, or its room would do nothing else.
const MOST_FAULTS: u32 = 3;
/// A stranger or a tournament cannot be kept waiting for longer.
const WAIT_FOR_OTHER_PAGE: Duration = Duration::from_secs(30);
/// In effect for ever, since friends have a host who can go on or stop.
const WAIT_AMONG_FRIENDS: Duration = Duration::from_hours(24);

impl Room {
    /// Whether all who are still in a match among friends are away. A tournament cannot wait for them.
    fn is_deserted(&self, live: &Live) -> bool {
        let mut playing = live.still_playing().peekable();
        self.format() == Format::Friends
            && self.party.schedule.running_contest().is_none()
            && playing.peek().is_some()
            && !playing.any(|player| self.party.members.is_present(player))
    }

    fn is_on_another_page(&self, player: PlayerId) -> bool {
        let id = self.party.members.get(player).and_then(|member| member.viewer);
        id.and_then(|id| self.audience.get(id)).is_some_and(|viewer| viewer.is_on_another_page)
    }

    /// Here and able to see their match, or about to have the place back.
    fn is_at_table(&self, player: PlayerId) -> bool {
        let is_here = self.party.members.is_present(player) && !self.is_on_another_page(player);
        is_here || self.claims.is_promised(player)
    }

    /// Keeps a new match's clock from starting while one of its players cannot see it.
    pub(super) fn wait_for_other_pages(&self, live: &mut Live) {
        let is_unseen = self.format().alerts_players()
            && live.game().deadline().is_some()
            && live.asks_for_moves
            && live.players().any(|player| self.is_on_another_page(player));
        if is_unseen {
            let can_be_patient =
                self.format() == Format::Friends && self.party.schedule.running_contest().is_none();
            let wait = if can_be_patient { WAIT_AMONG_FRIENDS } else { WAIT_FOR_OTHER_PAGE };
            live.grace_until = Some(self.now.instant + wait);
        }
    }

    /// The players for whom a match's clock stands still.
    pub(super) fn missing_from(&self, live: &Live) -> Vec<PlayerId> {
        if live.grace_until.is_some() && live.game().deadline().is_some() {
            live.still_playing().filter(|&player| !self.is_at_table(player)).collect()
        } else if live.misses_too_many(|player| self.party.members.is_present(player)) {
            live.absent_seats().into_iter().filter_map(|seat| live.player_in(seat)).collect()
        } else {
            Vec::new()
        }
    }

    /// Whether the host could go on without someone. In a game for two that would only run out
    /// their clock.
    pub(super) fn can_stop_waiting(&self) -> bool {
        let is_waiting =
            |live: &Live| !self.is_deserted(live) && !self.missing_from(live).is_empty();
        self.format() == Format::Friends
            && !self.config().is_for_two()
            && self.tables.unfinished().any(|live| live.shown().is_some() && is_waiting(live))
    }

    /// Has every table that is waiting go on without those who are missing from it.
    pub(super) fn stop_waiting(&mut self) {
        let waiting = self.tables.unfinished().filter(|live| !self.missing_from(live).is_empty());
        for id in waiting.map(|live| live.id).collect::<Vec<_>>() {
            let Some(live) = self.tables.find_mut(id) else { continue };
            live.end_grace();
            let (absent, now) = (live.absent_seats(), self.now.instant);
            let change = absent.into_iter().map(|seat| live.go_on_without(seat, now)).max();
            self.match_changed(change.unwrap_or(Change::Nothing), None);
        }
    }

    fn waits_for_players(&self, live: &Live) -> bool {
        self.is_deserted(live)
            || live.misses_too_many(|player| self.party.members.is_present(player))
    }

    pub(super) fn halt(&self) -> Option<Halt> {
        if let Some(why) = self.saver.trouble() {
            return Some(Halt::CannotSave(why.clone()));
        } else if self.party.schedule.is_paused() {
            return Some(Halt::Paused);
        }
        let waits = |live: &Live| {
            self.waits_for_players(live)
                || (live.grace_until.is_some() && live.game().deadline().is_some())
        };
        let mut matches = self.tables.unfinished().peekable();
        let all_wait = matches.peek().is_some() && matches.all(waits);
        (all_wait || self.timers.get(Timer::TournamentGrace).is_some())
            .then_some(Halt::AwaitingPlayers)
    }

    /// Match time passes only while someone is here to play, and nothing has stopped play.
    pub(super) fn regulate_clocks(&mut self) {
        let now = self.now.instant;
        let stopped = self.saver.trouble().is_some()
            || self.party.schedule.is_paused()
            || self.timers.get(Timer::TournamentGrace).is_some()
            || self.audience.count() == 0;
        let ids = |wanted: &dyn Fn(&Live) -> bool| -> Vec<MatchId> {
            self.tables.unfinished().filter(|live| wanted(live)).map(|live| live.id).collect()
        };
        let waiting = ids(&|live| self.waits_for_players(live));
        let out_of_grace = ids(&|live| {
            let are_all_back = || live.still_playing().all(|player| self.is_at_table(player));
            live.grace_until.is_some_and(|until| until <= now || are_all_back())
        });
        let mut restarted = Vec::new();
        for live in self.tables.matches_mut() {
            if out_of_grace.contains(&live.id) {
                live.end_grace();
            }
            let waits = live.grace_until.is_some() || waiting.contains(&live.id);
            let running = !stopped && !waits && live.shown().is_some();
            let (was_running, is_relaxed) =
                (live.clock().is_running(), self.party.schedule.is_relaxed());
            if (was_running, live.clock().is_relaxed()) != (running, is_relaxed) {
                live.set_running(running, is_relaxed, now);
                if running && !was_running && std::mem::replace(&mut live.has_run, true) {
                    restarted.push(live.id);
                }
            }
        }
        for id in restarted {
            self.alert_players(id, Some(Vec::new()));
        }
    }

    /// `before` is whom the match was waiting for when it was last shown, if it has been.
    pub(super) fn alert_players(&mut self, id: MatchId, before: Option<Vec<Seat>>) {
        let Some(live) = self.tables.find(id) else { return };
        let Some(game) = live.shown().map(|shown| &shown.position.game) else { return };
        if !self.party.format().alerts_players() || game.deadline().is_none() {
            return;
        }
        let awaited = game.awaited();
        for seat in (0..live.seats.len()).map(Seat::at) {
            let is_own_turn =
                awaited.contains(&seat) && !before.as_ref().is_some_and(|old| old.contains(&seat));
            if let Some(player) = live.player_in(seat)
                && (is_own_turn || before.is_none())
            {
                let viewer = self.party.members.get(player).and_then(|member| member.viewer);
                let alert =
                    Alert { room: self.code, game: self.party.config().game.clone(), is_own_turn };
                self.effects.push(Effect::Alert(player, viewer, alert));
            }
        }
    }

    pub(super) fn tick(&mut self) {
        let now = self.now.instant;
        if self.saver.is_behind(now) {
            return;
        }
        self.hand_in_drafts();
        let changes: Vec<_> = self.tables.playing().filter_map(|live| live.tick(now)).collect();
        for change in changes {
            self.match_changed(change, None);
            if change == Change::Shown {
                self.audience.hurry();
            }
        }
    }

    pub(super) fn report_absences(&mut self) {
        let now = self.now.instant;
        loop {
            let change = self.tables.playing().find_map(|live| live.report_absence(now));
            let Some(change) = change else { return };
            self.match_changed(change, None);
        }
    }

    /// In line mode a lone player's next line may be waiting, so the bot answers first.
    fn bots_must_hurry(&self) -> bool {
        let mut players = self.audience.viewers().filter(|viewer| !viewer.spectator);
        self.format() == Format::Solo && players.any(|player| player.mode != ClientMode::Screen)
    }

    pub(super) fn awaits_hurried_bot(&self) -> bool {
        self.tables.unfinished().any(Live::is_thinking) && self.bots_must_hurry()
    }

    pub(super) fn take_thought(&mut self, thought: Thought) {
        if let Some(live) = self.tables.find_mut(thought.id) {
            live.take_thought(thought);
        }
    }

    pub(super) fn move_bots(&mut self) {
        if !self.tables.unfinished().any(Live::has_bots) {
            return;
        }
        let (hurry, mut changes) = (self.bots_must_hurry(), Vec::new());
        for live in self.tables.playing().filter(|live| live.has_bots()) {
            let rng = self.bots_rng.get_or_insert_with(|| self.seed.rng("bots", 0).into());
            while let Some(change) = live.move_bot(hurry, rng, self.now.instant) {
                changes.push(change);
            }
            self.effects.extend(live.bot_turn(rng, self.now.instant).map(Effect::Think));
        }
        for change in changes {
            self.match_changed(change, None);
            if hurry && change == Change::Durable {
                self.saver.hold_longer();
            }
        }
    }

    /// Reports panics, and gives up a match that has had too many.
    pub(super) fn deal_with_faults(&mut self) {
        let mut hopeless = Vec::new();
        for live in self.tables.playing() {
            while live.faults_reported < live.faults {
                live.faults_reported += 1;
                self.effects.push(Effect::Fault(live.id));
            }
            if live.faults >= MOST_FAULTS {
                hopeless.push(live.id);
            }
        }
        for id in hopeless {
            self.tables.give_up(id);
            self.party.members.edit_all(|member| member.ready = false);
            for viewer in
                self.audience.ids_where(|viewer| viewer.table.is_none_or(|table| table == id))
            {
                let why = "This match kept failing, and has been given up";
                self.dismiss(viewer, RefusalKind::Unavailable.because(why));
            }
            self.saver.note_party_change(self.now.instant);
            self.saver.note_urgent_change();
        }
    }
}
