//! Getting the next match to a table. The store is asked what it starts from, and then it is seated.

use std::time::Duration;

use super::{
    Room,
    attendance::Attendance,
    briefing::unbriefed,
    event::{ClientMode, Effect, Preparation, Preparing},
    table::{Seating, Table},
    table_draw::draw_tables,
    timers::Timer,
};
use crate::{
    base::{PlayerId, Refusal},
    engine::Start,
    rooms::{
        live::LiveMatch,
        party::{Member, RoomKind, ViewerId},
    },
    store::SeatHolder,
};

/// Time for those on screens to see a tournament's last results, and whom they meet next.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(6);
/// How long a woken tournament waits for its players, who come back one by one after a restart.
const TOURNAMENT_GRACE: Duration = Duration::from_secs(30);

fn ids(members: &[&Member]) -> Vec<PlayerId> {
    members.iter().map(|member| member.id()).collect()
}

impl Room {
    /// All of a woken tournament's tables wait together, and not for as long as a lone match would.
    pub(super) fn wait_for_contestants(&mut self) {
        if self.party.schedule.running_tournament().is_some() {
            self.timers.start(Timer::TournamentGrace, self.now.instant + TOURNAMENT_GRACE);
            self.tables.playing().for_each(LiveMatch::end_grace);
        }
    }

    /// The member who is waiting for any opponent, in a room for two strangers.
    pub(super) fn seeker(&self) -> Option<&Member> {
        if !self.config().is_rated() || !self.tables.are_clear() {
            return None;
        }
        let hopes_for_rematch =
            self.timers.get(Timer::Rematch).is_some() && self.party.members.present().count() > 1;
        match self.factory.lineup(&self.party)[..] {
            [only] if !hopes_for_rematch && only.is_present() => Some(only),
            _ => None,
        }
    }

    pub(super) fn may_start_a_match(&self) -> bool {
        self.saver.lets_matches_start()
            && self.closing.is_none()
            && !self.briefing.is_on()
            && self.expected_back().is_empty()
    }

    /// Members who have just been cut off, and would lose their seat if a match started now. A
    /// tournament seats the absent, and two friends have nobody to lose a seat to.
    pub(super) fn expected_back(&self) -> Vec<PlayerId> {
        let (config, members) = (self.config(), self.party.members.all());
        let is_seat_at_risk = self.timers.get(Timer::ShortDrop).is_some()
            && self.party.schedule.running_tournament().is_none()
            && (config.start == Start::ByHost || members.len() > config.most_people);
        if !is_seat_at_risk {
            return Vec::new();
        }
        members.iter().filter(|member| member.is_expected_back()).map(Member::id).collect()
    }

    /// Asks the store about a match, if it is time for one.
    pub(super) fn prepare_match(&mut self) {
        let is_all_in_play = !self.tables.are_clear()
            && self.party.schedule.tournament().is_none()
            && self.tables.reserved().next().is_none();
        if is_all_in_play || !self.may_start_a_match() || self.tables.is_one_starting() {
            return;
        } else if self.factory.is_switched_off(self.config()) {
            return self.timers.stop(Timer::NextMatch);
        } else if self.party.schedule.running_tournament().is_some() {
            return self.prepare_pairing();
        }
        let busy: Vec<_> = self.tables.unfinished().flat_map(LiveMatch::players).collect();
        let is_free = |table: &Table| matches!(table, Table::Waiting(lineup) if !lineup.iter().any(|id| busy.contains(id)));
        if let Some(Table::Waiting(lineup)) = self.tables.take_first(is_free) {
            self.begin_starting(lineup, Seating::Reserved);
        } else if self.tables.are_clear() && self.is_time_to_start() {
            self.begin_starting(ids(&self.open_lineup()), Seating::Open);
        }
    }

    /// Who would play if the room's next match began now. Someone alone here plays the friend whom
    /// they have challenged, so that they can move before that friend has come.
    fn open_lineup(&self) -> Vec<&Member> {
        let mut lineup = self.factory.lineup(&self.party);
        if self.party.members.all().len() == 1 {
            lineup.extend(self.challenged.as_deref());
        }
        lineup
    }

    /// Also sets and clears the countdown to the start.
    fn is_time_to_start(&mut self) -> bool {
        let now = self.now.instant;
        if !self.party.is_enough(&self.open_lineup()) {
            self.timers.stop(Timer::NextMatch);
            return false;
        }
        match self.config().start {
            Start::WhenSeated => true,
            Start::ByHost => self.timers.get(Timer::NextMatch).is_some_and(|at| at <= now),
            Start::After(wait) => {
                self.timers.start(Timer::NextMatch, now + Duration::from_millis(wait.into())) <= now
            }
        }
    }

    fn prepare_pairing(&mut self) {
        let now = self.now.instant;
        let is_anyone_here = self.party.members.present().next().is_some();
        if self.timers.get(Timer::TournamentGrace).is_some() || !is_anyone_here {
            return self.timers.stop(Timer::NextMatch);
        } else if self.tables.are_clear() {
            self.party.schedule.pair_next_round(&self.party.members);
        }
        let Some(tournament) = self.party.schedule.running_tournament() else { return };
        // A pairing whose match had to be given up is played again.
        let mut pairings = tournament.progress().pairings.iter().enumerate();
        let Some((at, pairing)) = pairings.find(|(_, pairing)| {
            pairing.decision.is_none()
                && pairing.match_id.is_none_or(|id| self.tables.find(id).is_none())
        }) else {
            return self.timers.stop(Timer::NextMatch);
        };
        let on_screens =
            self.audience.viewers().any(|it| !it.spectator && it.mode == ClientMode::Screen);
        let end_of_break = now + self.party.schedule.stretched(BETWEEN_ROUNDS);
        let takes_break = on_screens && self.tables.are_clear();
        if takes_break && self.timers.start(Timer::NextMatch, end_of_break) > now {
            return;
        }
        let players = tournament.players_of(pairing).to_vec();
        self.timers.stop(Timer::NextMatch);
        self.begin_starting(players, Seating::Pairing(at));
    }

    fn begin_starting(&mut self, lineup: Vec<PlayerId>, seating: Seating) {
        self.effects.push(Effect::Prepare(Preparing {
            config: self.party.schedule.config().clone(),
            lineup: lineup.clone(),
            are_rivals: self.factory.is_contested(self.config()),
            unbriefed: unbriefed(&self.party),
        }));
        self.tables.add(Table::Starting { lineup, seating });
    }

    /// Reserves several tables, if more have come than the host's game seats. Returns whether it did.
    fn spread_over_tables(&mut self) -> bool {
        let (config, is_new_evening) =
            (self.party.config(), self.party.scoreboard.evening().finished);
        let with_points = |it: &Member| (it.id(), if is_new_evening { 0 } else { it.tally.points });
        let players: Vec<_> = self.party.members.players().map(with_points).collect();
        let (people, seats) = (players.len(), config.most_people);
        let is_too_many = config.start == Start::ByHost && people > seats;
        self.party.schedule.set_people_at_tables(if is_too_many { people } else { 0 });
        if is_too_many {
            let mut lot = self.factory.seed.rng("tables", self.party.schedule.round().into());
            for lineup in draw_tables(players, seats, &mut lot) {
                self.tables.add(Table::Waiting(lineup));
            }
            self.timers.stop(Timer::NextMatch);
        }
        is_too_many
    }

    /// Tells the rules to the newcomers in line mode. Returns whether any on a screen must be waited for.
    fn brief(&mut self, newcomers: &[PlayerId]) -> bool {
        let mut readers = Vec::new();
        for &player in newcomers {
            let Some(id) = self.party.members.viewer_of(player) else { continue };
            match self.audience.get(id).map(|viewer| viewer.mode) {
                Some(ClientMode::Screen) if self.host_watch.passed_over() == Some(player) => {}
                Some(ClientMode::Screen) => readers.push(player),
                _ => self.tell_rules(id),
            }
        }
        self.briefing.begin(readers, &mut self.party, &mut self.timers, self.now.instant);
        self.briefing.is_on()
    }

    pub(super) fn tell_rules(&mut self, viewer: ViewerId) {
        let goal = self.factory.games.catalog.goal(&self.config().game);
        self.effects.push(Effect::Tell(viewer, goal.into()));
    }

    pub(super) fn start_match(&mut self, prepared: Result<Box<Preparation>, Refusal>) {
        let starting = self.tables.take_first(|table| matches!(table, Table::Starting { .. }));
        let Some(Table::Starting { lineup: planned, seating }) = starting else { return };
        let newcomers = prepared.as_ref().map_or(&[][..], |preparation| &preparation.newcomers);
        // While the store was asked, one of them may have signed in from a seat at another table.
        let is_one_busy =
            seating == Seating::Reserved && planned.iter().any(|&id| self.tables.is_busy(id));
        if seating != Seating::CalledOff
            && (is_one_busy || !self.expected_back().is_empty() || self.brief(newcomers))
        {
            // An open table or a pairing is found again afterwards.
            if seating == Seating::Reserved {
                self.tables.add(Table::Waiting(planned));
            }
            return;
        } else if seating == Seating::Open && self.spread_over_tables() {
            return;
        }
        let paired;
        let lineup = match seating {
            Seating::CalledOff => return,
            Seating::Open => self.open_lineup(),
            Seating::Reserved => {
                let members = planned.iter().filter_map(|&id| self.party.members.get(id));
                members.filter(|member| member.is_present()).collect()
            }
            Seating::Pairing(at) => {
                let tournament = self.party.schedule.running_tournament();
                paired = tournament.map(|it| it.lineup(at, &self.party.members));
                paired.iter().flatten().collect()
            }
        };
        // If people have come or gone meanwhile, what the store said may be about the wrong ones.
        let is_pairing = matches!(seating, Seating::Pairing(_));
        let must_be_as_planned = self.factory.is_contested(self.config()) || is_pairing;
        if !(is_pairing || self.party.is_enough(&lineup)) {
            return;
        } else if must_be_as_planned && ids(&lineup) != planned {
            if seating == Seating::Reserved && planned.len() > 2 {
                self.tables.add(Table::Waiting(ids(&lineup)));
            }
            return;
        }
        let lineup: Vec<Member> = lineup.into_iter().cloned().collect();
        // The host has taken its pack away, or more have come than it is enough for.
        let people = lineup.len().max(self.party.schedule.people_at_tables());
        if self.factory.check_means(self.config(), people, &self.party, &self.audience).is_err() {
            return self.stop();
        }
        let (party, date) = (&mut self.party, self.now.date);
        let deal = |it: Box<Preparation>| {
            self.factory.new_match(&lineup, *it, party, &self.tables, &self.audience, date)
        };
        match prepared.and_then(deal) {
            Ok(live) => self.seat(live, seating),
            Err(why) => self.dismiss_all(|_| true, why),
        }
        self.timers.stop(Timer::NextMatch);
        self.timers.stop(Timer::Rematch);
    }

    fn seat(&mut self, mut live: LiveMatch, seating: Seating) {
        let id = live.id;
        if let Some(friend) = self.challenged.take()
            && self.party.members.get(friend.id()).is_none()
            && let Some(seat) = live.seat_of(friend.id())
        {
            live.change_seat(seat, |row| row.holder = SeatHolder::KeptFor(friend.player));
        }
        Attendance::new(&self.party, &self.audience, &self.claims)
            .wait_for_other_pages(&mut live, self.now.instant);
        self.party.schedule.note_match_begun();
        if self.kind() != RoomKind::Friends {
            self.party.members.retain(Member::is_present);
        } else if self.tables.unfinished().next().is_none() {
            self.party.open_scoring();
        }
        // Finding each of a full hall's players would be slow, and its game needs nothing of them.
        let properties = live.rules.properties;
        let must_know = properties.is_moderated() || properties.takes_late_turns;
        let players: Vec<_> = live.players().filter(|_| must_know).collect();
        self.tables.add(Table::Playing(live.into()));
        players.into_iter().for_each(|player| self.tell_match_of(player));
        if let Some(host) = self.host_watch.passed_over() {
            self.tables.go_on_without(host, self.now.instant);
        }
        if let Seating::Pairing(at) = seating {
            self.party.schedule.edit_tournament(|tournament| tournament.seat_pairing(at, id));
            // A forfeit is a match that is resigned as it begins, so that it is stored, counted and
            // shown exactly as any other.
            if let Some(tournament) = self.party.schedule.tournament()
                && let Some(gone) = (tournament.progress().pairings[at].players.into_iter())
                    .find(|&entrant| tournament.has_withdrawn(entrant, &self.party.members))
            {
                let _ = self.tables.resign(tournament.player(gone).id, self.now.instant);
            }
        }
        self.saver.note_party_change(self.now.instant);
        self.saver.note_urgent_change();
        self.saver.hold_longer();
    }
}
