//! How matches begin.

use std::time::Duration;

use super::{
    event::{Effect, Preparation},
    live::Live,
    party::Member,
    seating::entrant,
    state::Room,
    table::{Seating, Table},
};
use crate::{
    base::{PlayerId, Refusal, refuse},
    engine::{Opening, PlayerKind, RoomConfig, Rules, Seat, SeatTerms, SeedOrigin, Start, Terms},
    store::{Driver, MatchStart, Occupant, SeatRow},
};

fn ids(members: &[&Member]) -> Vec<PlayerId> {
    members.iter().map(|member| member.player.id).collect()
}

impl Room {
    fn rules(&self) -> Result<Rules, Refusal> {
        self.rulebook.newest(&self.party.config.rules)
    }

    pub(super) fn check_offered(&self, config: &RoomConfig) -> Result<(), Refusal> {
        if self.rulebook.newest(&config.rules).is_ok_and(|rules| !rules.is_offered) {
            refuse!("The host of the arcade has switched that game off: choose another");
        }
        Ok(())
    }

    /// Who would play if the room's next match began now.
    pub(super) fn lineup(&self) -> Vec<&Member> {
        let config = &self.party.config;
        let by_turns = config.start == Start::WhenSeated;
        let has_clock =
            !by_turns || self.rules().is_ok_and(|rules| (rules.has_clock)(&config.options));
        self.format().lineup(&self.party, has_clock)
    }

    fn is_enough(&self, lineup: &[&Member]) -> bool {
        lineup.len() >= self.party.config.fewest_people
            && lineup.iter().any(|member| member.is_present())
    }

    /// Asks the store about a match, if it is time for one.
    pub(super) fn prepare_match(&mut self) {
        let is_all_in_play = !self.tables.are_clear()
            && self.party.contest.is_none()
            && !self.tables.0.iter().any(|table| matches!(table, Table::Waiting(_)));
        if is_all_in_play
            || !self.saver.lets_matches_start()
            || self.tables.is_one_starting()
            || self.check_offered(&self.party.config).is_err()
        {
            return;
        } else if self.party.running_contest().is_some() {
            if let Some((lineup, seating)) = self.next_in_contest() {
                self.begin_starting(lineup, seating);
            }
            return;
        }
        let is_free = |table: &Table| matches!(table, Table::Waiting(lineup) if !lineup.iter().any(|&id| self.tables.is_busy(id)));
        if let Some(at) = self.tables.0.iter().position(is_free) {
            if let Table::Waiting(lineup) = self.tables.0.remove(at) {
                self.begin_starting(lineup, Seating::Reserved);
            }
        } else if self.tables.are_clear() && self.is_time_to_start() {
            self.begin_starting(ids(&self.lineup()), Seating::Open);
        }
    }

    /// Also sets and clears the countdown to the start.
    fn is_time_to_start(&mut self) -> bool {
        let now = self.now.instant;
        let starts_at = match self.party.config.start {
            _ if !self.is_enough(&self.lineup()) => None,
            Start::WhenSeated => return true,
            Start::ByHost => self.starts_at,
            Start::After(wait) => self.starts_at.or(Some(now + Duration::from_millis(wait.into()))),
        };
        if std::mem::replace(&mut self.starts_at, starts_at) != starts_at {
            self.audience.changes.room = true;
        }
        starts_at.is_some_and(|at| at <= now)
    }

    fn is_contested(&self) -> bool {
        self.party.config.is_rated() || self.rules().is_ok_and(|rules| rules.contested)
    }

    fn begin_starting(&mut self, lineup: Vec<PlayerId>, seating: Seating) {
        let rivals = if self.is_contested() { lineup.clone() } else { Vec::new() };
        self.effects.push(Effect::Prepare { config: self.party.config.clone(), rivals });
        self.tables.0.push(Table::Starting { lineup, seating });
    }

    pub(super) fn start_match(&mut self, prepared: Result<Box<Preparation>, Refusal>) {
        let starting =
            self.tables.0.extract_if(.., |table| matches!(table, Table::Starting { .. })).next();
        let Some(Table::Starting { lineup: planned, seating }) = starting else { return };
        let paired;
        let lineup = match seating {
            Seating::CalledOff => return,
            Seating::Open => self.lineup(),
            Seating::Reserved => {
                let members = planned.iter().filter_map(|&id| self.party.member(id));
                members.filter(|member| member.is_present()).collect()
            }
            Seating::Pairing(at) => {
                paired = self.contest_lineup(at);
                paired.iter().collect()
            }
        };
        // If people have come or gone meanwhile, what the store said may be about the wrong ones.
        let must_be_as_planned = self.is_contested() || matches!(seating, Seating::Pairing(_));
        let is_enough = self.is_enough(&lineup) || matches!(seating, Seating::Pairing(_));
        if !is_enough || (must_be_as_planned && ids(&lineup) != planned) {
            return;
        }
        match prepared.and_then(|preparation| self.new_match(&lineup, *preparation)) {
            Ok(live) => {
                self.party.last_match = Some(live.id);
                self.format().begin_match(&mut self.party);
                if self.tables.unfinished().next().is_none() {
                    self.party.open_scoring();
                }
                self.tables.0.push(Table::Playing(live.into()));
                if let Seating::Pairing(at) = seating {
                    self.seat_pairing(at);
                }
                self.saver.party_changed = true;
                self.saver.note_urgent_change();
                self.saver.hold_longer();
            }
            Err(why) => {
                for id in self.viewers_where(|_| true) {
                    self.dismiss(id, why.clone());
                }
            }
        }
        (self.starts_at, self.rematch_until) = (None, None);
    }

    fn new_match(&self, lineup: &[&Member], preparation: Preparation) -> Result<Live, Refusal> {
        // A tournament's first mover is in seat 0, and must not alternate as a rematch's does.
        let (config, round) = match self.party.running_contest() {
            Some(contest) => (contest.config.clone(), 0),
            None => (self.party.config.clone(), self.party.round),
        };
        let (rules, lot) = (self.rules()?, self.party.lot);
        let Preparation { id, seed, room_record, meetings } = preparation;
        let fresh = (self.seed.derive("match", id.0.unsigned_abs()), SeedOrigin::Fresh);
        let (seed, origin) = seed.unwrap_or(fresh);
        let bots = config.bots_up_to.saturating_sub(lineup.len()) + config.extra_bots;
        let people = lineup.iter().map(|member| entrant(member));
        let entrants = people.chain(vec![PlayerKind::Bot.into(); bots]).collect();
        let opening = Opening { seed, origin, entrants, round, lot, room_record };
        let game = (rules.start)(&config.options, &opening)?;
        let mut seats: Vec<_> = lineup.iter().map(|member| self.seat_row(member)).collect();
        seats.extend((0..bots).map(|number| SeatRow {
            occupant: Occupant::Bot(game.bot_name(number).into()),
            driver: Driver::Person,
            playing: true,
            taken: self.now.date,
        }));
        let mut terms = Terms::default();
        if self.is_contested() {
            let seat_terms = |at: usize| SeatTerms {
                kind: opening.entrants[at].kind,
                present: lineup.get(at).is_none_or(|member| member.is_present()),
                program: seats[at].driver != Driver::Person,
            };
            let seat_of =
                |id| lineup.iter().position(|member| member.player.id == id).map(Seat::at);
            let meetings = meetings
                .into_iter()
                .filter_map(|([a, b], count)| Some(([seat_of(a)?, seat_of(b)?], count)));
            terms = Terms::new(&config, (0..seats.len()).map(seat_terms).collect(), meetings);
        }
        Ok(Live::begin(
            id,
            rules,
            game,
            seats,
            MatchStart { version: rules.version, config, opening, terms },
        ))
    }
}
