//! Deciding what a room plays next, and when its evening is over.

use std::time::Duration;

use serde_json::Value;

use super::{
    Room, attendance::Attendance, event::Effect, factory::evening_needs, table::Table,
    timers::Timer,
};
use crate::{
    base::{PlayerId, Refusal, refuse},
    engine::{PlannedGame, Start},
    rooms::{
        live::LiveMatch,
        party::{Member, NextGame, RoomTournament},
        view::{SWITCHED_OFF, Starting},
    },
};

/// How long a stranger who asks for a rematch is kept for the same opponent.
const REMATCH_PATIENCE: Duration = Duration::from_secs(10);
/// How far the evening is on its way to the podium, which nobody sees until it is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Closing {
    /// A match that had just ended must be counted first.
    Asked,
    Storing,
}

impl Room {
    /// Does what `start` or `again` was found to mean for this player.
    pub(super) fn start(&mut self, player: PlayerId, starting: Starting) -> Result<(), Refusal> {
        let now = self.now.instant;
        match starting {
            Starting::Next(NextGame::Current) => self.ask_for_match(player),
            Starting::Next(NextGame::Listed(planned_game)) => {
                self.start_listed(planned_game, player)?
            }
            Starting::Next(NextGame::Podium) => self.finish_evening(),
            Starting::NextRound => self.timers.set(Timer::NextMatch, Some(now)),
            Starting::OwnTable(players) => self.tables.add(Table::Waiting(players)),
            Starting::Vote => self.host_watch.add_vote(player, &mut self.timers, now),
            Starting::WithoutTheMissing => self.stop_waiting(),
            Starting::AlreadyBegun => {}
        }
        Ok(())
    }

    fn ask_for_match(&mut self, player: PlayerId) {
        let (asks_for_all, now) = (self.kind().one_asks_for_all(), self.now.instant);
        self.party.members.edit_all(|member| member.ready |= asks_for_all || member.id() == player);
        self.party.schedule.note_asking();
        if self.config().start == Start::ByHost {
            self.timers.set(Timer::NextMatch, Some(now));
        } else if self.config().is_rated() {
            self.timers.start(Timer::Rematch, now + REMATCH_PATIENCE);
        }
    }

    fn start_listed(
        &mut self,
        mut planned_game: PlannedGame,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        // So many have left that a single match is all that is left of it.
        if self.party.members.players().count() == planned_game.config.most_people {
            planned_game.tournament = None;
        }
        let is_tournament = planned_game.tournament.is_some();
        self.switch(planned_game.clone(), player)?;
        self.party.schedule.take_listed(&planned_game);
        if !is_tournament {
            self.ask_for_match(player);
        }
        Ok(())
    }

    /// Changes the game, and starts the tournament if there is one.
    pub(super) fn switch(
        &mut self,
        planned_game: PlannedGame,
        by: PlayerId,
    ) -> Result<(), Refusal> {
        if !planned_game.config.access.is_private() {
            refuse!("A room of friends can only switch to a game for friends");
        } else if self.factory.is_switched_off(&planned_game.config) {
            refuse!("{SWITCHED_OFF}");
        }
        let lot = self.factory.seed.derive("tournament", self.party.schedule.round().into());
        let draw = |asked| RoomTournament::draw(asked, &self.party.members, lot);
        let tournament = planned_game.tournament.map(draw).transpose()?;
        self.call_off();
        self.tables.retain(|table| !table.is_over());
        self.party.schedule.switch_to(planned_game.config, by);
        let ready = tournament.is_none();
        self.party.members.edit_all(|member| {
            member.ready = ready;
            (member.preference, member.vote) = (Value::Null, None);
        });
        self.audience.place(&self.tables, None);
        if let Some(tournament) = tournament {
            self.party.open_scoring();
            self.party.schedule.begin_tournament(tournament);
            self.party.schedule.pair_next_round(&self.party.members);
        }
        Ok(())
    }

    /// Ends the tournament and every match that is being played or is about to be, with no result.
    pub(super) fn call_off(&mut self) {
        self.tables.call_off();
        self.challenged = None;
        if self.party.schedule.running_tournament().is_some() {
            let (members, is_ending) =
                (&mut self.party.members, |id| self.tables.find(id).is_some());
            self.party.schedule.edit_tournament(|tournament| tournament.stop(is_ending, members));
        }
        self.party.members.edit_all(|member| member.ready = false);
        self.timers.stop(Timer::NextMatch);
        self.timers.stop(Timer::TournamentGrace);
        self.briefing.end(&mut self.timers);
        self.audience.place(&self.tables, None);
        self.saver.note_urgent_change();
    }

    pub(super) fn stop(&mut self) {
        self.call_off();
        self.party.schedule.note_stop();
    }

    /// Notices a host who keeps the room waiting, and goes on without them once that is voted for.
    /// Returns whether it did.
    pub(super) fn follow_host(&mut self) -> bool {
        let (others, now) = (self.party.others_present(), self.now.instant);
        let attendance = Attendance::new(&self.party, &self.audience, &self.claims);
        let is_paused =
            self.party.schedule.is_paused() || attendance.can_stop_waiting(&self.tables);
        let mut playing: Vec<_> =
            self.tables.unfinished().flat_map(LiveMatch::still_playing).collect();
        playing.sort_unstable();
        let is_waited_for = others.iter().any(|id| is_paused || playing.binary_search(id).is_err());
        self.host_watch.follow(self.party.host(), is_waited_for, &mut self.timers, now);
        let is_occupied = |id| {
            let mut running = self.tables.unfinished().filter(|live| live.clock().is_running());
            running.any(|live| {
                live.rules.properties.plays_itself && live.still_playing().any(|it| it == id)
            })
        };
        let Some(voters) = self.host_watch.carry(&others, is_occupied, &mut self.timers, now)
        else {
            return false;
        };
        if is_paused {
            self.party.schedule.set_paused(false);
            self.stop_waiting();
        } else {
            self.go_on_without_host(&voters);
        }
        self.saver.note_urgent_change();
        self.saver.hold_longer();
        true
    }

    /// Does what only the host could: lets the voters play, skips what cannot be played, and starts.
    fn go_on_without_host(&mut self, voters: &[PlayerId]) {
        for id in self.audience.ids_where(|viewer| self.tables.is_busy(viewer.player.id)) {
            let why = "Your match is called off: the others have gone on without the host.";
            self.effects.push(Effect::Tell(id, why.into()));
        }
        self.call_off();
        for &voter in voters {
            self.party.members.edit(voter, |member| member.sits_out = false);
        }
        if let Some(host) = self.party.host().filter(|_| self.party.members.players().count() < 2) {
            self.party.members.edit(host, |member| member.sits_out = false);
        }
        while let NextGame::Listed(planned_game) = self.party.next()
            && !self.factory.can_play(&planned_game, &self.party, &self.audience)
        {
            self.party.schedule.skip();
            self.party.clear_votes();
        }
        let needs = evening_needs(&self.party, &self.audience);
        let current =
            PlannedGame { config: self.party.schedule.config().clone(), tournament: None };
        if self.party.next() == NextGame::Current
            && !self.factory.can_play(&current, &self.party, &self.audience)
            && let Some(other) = self
                .factory
                .games
                .catalog
                .suggest(needs, &self.party.scoreboard.recent)
                .into_iter()
                .next()
        {
            let _ = self.switch(other, voters[0]);
        }
        let _ = self.start(voters[0], Starting::Next(self.party.next()));
        // A table for two goes to those who asked, and to the host last of all.
        if self.config().is_for_two() {
            let mut queue: Vec<_> = self.party.members.players().map(Member::id).collect();
            queue.sort_by_key(|id| (!voters.contains(id), Some(*id) == self.party.host()));
            if let [first, second, ..] = queue[..] {
                self.party.members.edit_all(|it| it.ready &= [first, second].contains(&it.id()));
            }
        }
    }

    pub(super) fn finish_evening(&mut self) {
        self.call_off();
        self.closing = Some(Closing::Asked);
    }

    /// So that next week does not add to an evening whose host forgot to finish it.
    pub(super) fn close_forgotten_evening(&mut self) {
        let can_close =
            self.tables.are_clear() || self.party.schedule.running_tournament().is_some();
        if self.party.scoreboard.is_open()
            && self.party.is_clubs_evening_long_past(self.now.date)
            && can_close
        {
            self.finish_evening();
        }
    }

    /// A club that meets again is shown tonight's games, and finds the old podium among its past evenings.
    fn put_away_old_podium(&mut self) {
        let is_on_podium = self.party.scoreboard.evening().finished && self.closing.is_none();
        if is_on_podium
            && self.party.is_clubs_evening_long_past(self.now.date)
            && self.tables.are_clear()
        {
            self.party.open_scoring();
            self.tables.retain(|_| false);
            self.audience.place(&self.tables, None);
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
            let needs = evening_needs(&self.party, &self.audience);
            self.party.schedule.suit_playlist(
                needs,
                &self.party.scoreboard.recent,
                &*self.factory.games.catalog,
            );
        }
        let (members, schedule) = (&self.party.members, &mut self.party.schedule);
        if self.tables.unfinished().next().is_none() {
            schedule.set_paused(false);
        }
        if !schedule.running_tournament().is_some_and(|it| it.misses_someone(members)) {
            self.timers.stop(Timer::TournamentGrace);
        }
        self.timers.stop_if_due(Timer::TournamentGrace, self.now.instant);
    }

    pub(super) fn stop_waiting(&mut self) {
        let attendance = Attendance::new(&self.party, &self.audience, &self.claims);
        attendance.stop_waiting(&mut self.tables, self.now.instant);
    }
}
