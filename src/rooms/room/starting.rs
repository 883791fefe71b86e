//! Deciding what starts next, and starting it.

use std::time::Duration;

use serde_json::Value;

use super::{
    Room,
    contest::Contest,
    event::{ClientMode, Effect, Preparation},
    format::Format,
    live::Live,
    members::Member,
    schedule::Next,
    seating::entrant,
    table::{Seating, Table},
    table_draw::draw_tables,
    timers::Timer,
};
use crate::{
    base::{PlayerId, Refusal, refuse},
    engine::{
        Fixture, Opening, PackEntry, PlayerKind, Removable, RoomConfig, Rules, Seat, SeatTerms,
        Seed, SeedOrigin, Start, Terms,
    },
    rooms::{SWITCHED_OFF, Starting, check_playable},
    store::{Driver, MatchStart, Occupant, SeatRow},
};

/// How long a stranger who asks for a rematch is kept for the same opponent.
const REMATCH_PATIENCE: Duration = Duration::from_secs(10);
/// Time for those on screens to see a tournament's last results, and whom they meet next.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(6);
/// How long a woken tournament waits for its players, who come back one by one after a restart.
const TOURNAMENT_GRACE: Duration = Duration::from_secs(30);

fn ids(members: &[&Member]) -> Vec<PlayerId> {
    members.iter().map(|member| member.id()).collect()
}

/// For so many people, at as many tables as they take.
pub(super) fn entries_needed(rules: &Rules, config: &RoomConfig, people: usize) -> usize {
    let tables = people.div_ceil(config.most_people).max(1);
    (rules.outline)(&config.options, people.div_ceil(tables)).entries.start() * tables
}

impl Room {
    fn rules(&self) -> Result<Rules, Refusal> {
        self.games.rulebook.newest(&self.config().rules)
    }

    pub(super) fn is_switched_off(&self, config: &RoomConfig) -> bool {
        self.games.rulebook.newest(&config.rules).is_ok_and(|rules| !rules.is_offered)
    }

    pub(super) fn next(&self) -> Next {
        self.party.schedule.next(self.party.scoreboard.is_open())
    }

    /// Does what `start` or `again` was found to mean for this player.
    pub(super) fn start(&mut self, player: PlayerId, starting: Starting) -> Result<(), Refusal> {
        let now = self.now.instant;
        match starting {
            Starting::Next(Next::Current) => self.ask_for_match(player),
            Starting::Next(Next::Listed(fixture)) => self.start_listed(fixture, player)?,
            Starting::Next(Next::Podium) => self.finish_evening(),
            Starting::NextRound => self.timers.set(Timer::NextMatch, Some(now)),
            Starting::OwnTable(players) => self.tables.add(Table::Waiting(players)),
            Starting::Vote => self.host_watch.add_vote(player, &mut self.timers, now),
            Starting::WithoutTheMissing => self.stop_waiting(),
            Starting::AlreadyBegun => {}
        }
        Ok(())
    }

    fn ask_for_match(&mut self, player: PlayerId) {
        let (asks_for_all, now) = (self.format().one_asks_for_all(), self.now.instant);
        self.party.members.edit_all(|member| member.ready |= asks_for_all || member.id() == player);
        self.party.schedule.note_asking();
        if self.config().start == Start::ByHost {
            self.timers.set(Timer::NextMatch, Some(now));
        } else if self.config().is_rated() {
            self.timers.start(Timer::Rematch, now + REMATCH_PATIENCE);
        }
    }

    fn start_listed(&mut self, mut fixture: Fixture, player: PlayerId) -> Result<(), Refusal> {
        // So many have left that a single match is all that is left of it.
        if self.party.members.players().count() == fixture.config.most_people {
            fixture.tournament = None;
        }
        let is_tournament = fixture.tournament.is_some();
        self.switch(fixture, player)?;
        self.party.schedule.take_listed();
        if !is_tournament {
            self.ask_for_match(player);
        }
        Ok(())
    }

    /// Changes the game, and starts the tournament if there is one.
    pub(super) fn switch(&mut self, fixture: Fixture, by: PlayerId) -> Result<(), Refusal> {
        if !fixture.config.access.is_private() {
            refuse!("A room of friends can only switch to a game for friends");
        } else if self.is_switched_off(&fixture.config) {
            refuse!("{SWITCHED_OFF}");
        }
        let lot = self.seed.derive("tournament", self.party.schedule.round().into());
        let draw = |asked| Contest::draw(asked, &self.party.members, lot);
        let contest = fixture.tournament.map(draw).transpose()?;
        self.call_off();
        self.tables.retain(|table| !table.is_over());
        self.party.schedule.switch_to(fixture.config, by);
        let ready = contest.is_none();
        self.party
            .members
            .edit_all(|member| (member.ready, member.preference) = (ready, Value::Null));
        self.audience.place(&self.tables, None);
        if let Some(contest) = contest {
            self.party.open_scoring();
            self.party.schedule.begin_contest(contest);
            self.party.schedule.pair_next_round(&self.party.members);
        }
        Ok(())
    }

    /// Ends the tournament and every match that is being played or is about to be, with no result.
    pub(super) fn call_off(&mut self) {
        self.tables.call_off();
        if self.party.schedule.running_contest().is_some() {
            let (members, is_ending) =
                (&mut self.party.members, |id| self.tables.find(id).is_some());
            self.party.schedule.edit_contest(|contest| contest.stop(is_ending, members));
        }
        self.party.members.edit_all(|member| member.ready = false);
        self.timers.stop(Timer::NextMatch);
        self.timers.stop(Timer::TournamentGrace);
        self.timers.stop(Timer::Briefing);
        self.unready.clear();
        self.audience.place(&self.tables, None);
        self.saver.note_urgent_change();
    }

    pub(super) fn stop(&mut self) {
        self.call_off();
        self.party.schedule.note_stop();
    }

    /// The members who are here, besides the host.
    pub(super) fn others_present(&self) -> Vec<PlayerId> {
        let host = self.party.host();
        self.party.members.present().map(Member::id).filter(|&id| Some(id) != host).collect()
    }

    /// Notices a host who keeps the room waiting, and goes on without them once that is voted for.
    pub(super) fn follow_host(&mut self) {
        let (others, now) = (self.others_present(), self.now.instant);
        let is_paused = self.party.schedule.is_paused() || self.can_stop_waiting();
        let mut playing: Vec<_> = self.tables.unfinished().flat_map(Live::still_playing).collect();
        playing.sort_unstable();
        let is_waited_for = others.iter().any(|id| is_paused || playing.binary_search(id).is_err());
        self.host_watch.follow(self.party.host(), is_waited_for, &mut self.timers, now);
        let is_occupied = |id| {
            let mut running_by_itself = self
                .tables
                .unfinished()
                .filter(|live| live.clock().is_running() && live.rules.properties.plays_itself);
            running_by_itself.any(|live| live.still_playing().any(|player| player == id))
        };
        let Some(voters) = self.host_watch.carry(&others, is_occupied, &mut self.timers, now)
        else {
            return;
        };
        if is_paused {
            self.party.schedule.set_paused(false);
            self.stop_waiting();
        } else {
            self.go_on_without_host(&voters);
        }
        self.saver.note_urgent_change();
        self.saver.hold_longer();
    }

    fn can_play(&self, fixture: &Fixture, players: usize) -> bool {
        !self.is_switched_off(&fixture.config)
            && check_playable(fixture, players).is_ok()
            && self.check_means(&fixture.config, players).is_ok()
    }

    /// Nobody can now skip or change a game, or let a voter play again, so this does that.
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
        let players = self.party.members.players().count();
        while let Next::Listed(fixture) = self.next()
            && !self.can_play(&fixture, players)
        {
            self.party.schedule.skip();
        }
        let current = Fixture { config: self.party.schedule.config().clone(), tournament: None };
        if self.next() == Next::Current
            && !self.can_play(&current, players)
            && let Some(other) = self.games.repertoire.suggest(self.occasion()).into_iter().next()
        {
            let _ = self.switch(other, voters[0]);
        }
        let _ = self.start(voters[0], Starting::Next(self.next()));
        // A table for two goes to those who asked, and to the host last of all.
        if self.config().is_for_two() {
            let mut queue: Vec<_> = self.party.members.players().map(Member::id).collect();
            queue.sort_by_key(|id| (!voters.contains(id), Some(*id) == self.party.host()));
            if let [first, second, ..] = queue[..] {
                self.party
                    .members
                    .edit_all(|member| member.ready &= [first, second].contains(&member.id()));
            }
        }
    }

    /// All of a woken tournament's tables wait together, and not for as long as a lone match would.
    pub(super) fn wait_for_contestants(&mut self) {
        if self.party.schedule.running_contest().is_some() {
            self.timers.start(Timer::TournamentGrace, self.now.instant + TOURNAMENT_GRACE);
            self.tables.playing().for_each(Live::end_grace);
        }
    }

    /// Who would play if the room's next match began now.
    pub(super) fn lineup(&self) -> Vec<&Member> {
        let config = self.config();
        let by_turns = config.start == Start::WhenSeated;
        let has_clock = !by_turns
            || self.rules().is_ok_and(|rules| {
                (rules.outline)(&config.options, config.fewest_people).has_clock
            });
        self.format().lineup(&self.party, has_clock)
    }

    /// The member who is waiting for any opponent, in a room for two strangers.
    pub(super) fn seeker(&self) -> Option<&Member> {
        if !self.config().is_rated() || !self.tables.are_clear() {
            return None;
        }
        let hopes_for_rematch =
            self.timers.get(Timer::Rematch).is_some() && self.party.members.present().count() > 1;
        match self.lineup()[..] {
            [only] if !hopes_for_rematch && only.is_present() => Some(only),
            _ => None,
        }
    }

    fn is_enough(&self, lineup: &[&Member]) -> bool {
        lineup.len() >= self.config().fewest_people
            && lineup.iter().any(|member| member.is_present())
    }

    pub(super) fn may_start_a_match(&self) -> bool {
        self.saver.lets_matches_start()
            && self.closing.is_none()
            && !self.is_briefing()
            && self.expected_back().is_empty()
    }

    /// Those who have just been cut off, and would lose their seat if a match started now. A
    /// tournament seats the absent, and two friends have nobody to lose a seat to.
    pub(super) fn expected_back(&self) -> Vec<PlayerId> {
        let (config, members) = (self.config(), self.party.members.all());
        let is_seat_at_risk = self.timers.get(Timer::ShortDrop).is_some()
            && self.party.schedule.running_contest().is_none()
            && (config.start == Start::ByHost || members.len() > config.most_people);
        if !is_seat_at_risk {
            return Vec::new();
        }
        members.iter().filter(|member| member.is_expected_back()).map(Member::id).collect()
    }

    /// Asks the store about a match, if it is time for one.
    pub(super) fn prepare_match(&mut self) {
        let is_all_in_play = !self.tables.are_clear()
            && self.party.schedule.contest().is_none()
            && self.tables.reserved().next().is_none();
        if is_all_in_play || !self.may_start_a_match() || self.tables.is_one_starting() {
            return;
        } else if self.is_switched_off(self.config()) {
            return self.timers.stop(Timer::NextMatch);
        } else if self.party.schedule.running_contest().is_some() {
            return self.prepare_pairing();
        }
        let busy: Vec<_> = self.tables.unfinished().flat_map(Live::players).collect();
        let is_free = |table: &Table| matches!(table, Table::Waiting(lineup) if !lineup.iter().any(|id| busy.contains(id)));
        if let Some(Table::Waiting(lineup)) = self.tables.take_first(is_free) {
            self.begin_starting(lineup, Seating::Reserved);
        } else if self.tables.are_clear() && self.is_time_to_start() {
            self.begin_starting(ids(&self.lineup()), Seating::Open);
        }
    }

    /// Also sets and clears the countdown to the start.
    fn is_time_to_start(&mut self) -> bool {
        let now = self.now.instant;
        if !self.is_enough(&self.lineup()) {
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
        let Some(contest) = self.party.schedule.running_contest() else { return };
        // A pairing whose match had to be given up is played again.
        let mut pairings = contest.tournament().pairings.iter().enumerate();
        let Some((at, pairing)) = pairings.find(|(_, pairing)| {
            pairing.decision.is_none()
                && pairing.match_id.is_none_or(|id| self.tables.find(id).is_none())
        }) else {
            return self.timers.stop(Timer::NextMatch);
        };
        let on_screens =
            self.audience.viewers().any(|it| !it.spectator && it.mode == ClientMode::Screen);
        if on_screens
            && self.tables.are_clear()
            && self
                .timers
                .start(Timer::NextMatch, now + self.party.schedule.stretched(BETWEEN_ROUNDS))
                > now
        {
            return;
        }
        let players = contest.players_of(pairing).to_vec();
        self.timers.stop(Timer::NextMatch);
        self.begin_starting(players, Seating::Pairing(at));
    }

    fn is_contested(&self) -> bool {
        self.config().is_rated() || self.rules().is_ok_and(|rules| rules.properties.contested)
    }

    fn begin_starting(&mut self, lineup: Vec<PlayerId>, seating: Seating) {
        let rivals = if self.is_contested() { lineup.clone() } else { Vec::new() };
        let (config, unbriefed) = (self.party.schedule.config().clone(), self.unbriefed());
        self.effects.push(Effect::Prepare { config, rivals, unbriefed });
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
            let mut lot = self.seed.rng("tables", self.party.schedule.round().into());
            for lineup in draw_tables(players, seats, &mut lot) {
                self.tables.add(Table::Waiting(lineup));
            }
            self.timers.stop(Timer::NextMatch);
        }
        is_too_many
    }

    /// Who sits at a pairing's table, whether or not they are here, or are still members.
    fn lineup_of_pairing(&self, at: usize) -> Vec<Member> {
        let Some(contest) = self.party.schedule.running_contest() else { return Vec::new() };
        let seated = |entrant| {
            let player = contest.player(entrant);
            self.party
                .members
                .get(player.id)
                .cloned()
                .unwrap_or_else(|| Member::new(player.clone()))
        };
        contest.tournament().pairings[at].players.map(seated).into()
    }

    pub(super) fn start_match(&mut self, prepared: Result<Box<Preparation>, Refusal>) {
        let starting = self.tables.take_first(|table| matches!(table, Table::Starting { .. }));
        let Some(Table::Starting { lineup: planned, seating }) = starting else { return };
        let newcomers = prepared.as_ref().map_or(&[][..], |preparation| &preparation.newcomers);
        if seating != Seating::CalledOff
            && (!self.expected_back().is_empty() || self.brief(newcomers))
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
            Seating::Open => self.lineup(),
            Seating::Reserved => {
                let members = planned.iter().filter_map(|&id| self.party.members.get(id));
                members.filter(|member| member.is_present()).collect()
            }
            Seating::Pairing(at) => {
                paired = self.lineup_of_pairing(at);
                paired.iter().collect()
            }
        };
        // If people have come or gone meanwhile, what the store said may be about the wrong ones.
        let is_pairing = matches!(seating, Seating::Pairing(_));
        let must_be_as_planned = self.is_contested() || is_pairing;
        if !(is_pairing || self.is_enough(&lineup)) {
            return;
        } else if must_be_as_planned && ids(&lineup) != planned {
            if seating == Seating::Reserved && planned.len() > 2 {
                self.tables.add(Table::Waiting(ids(&lineup)));
            }
            return;
        }
        let lineup: Vec<Member> = lineup.into_iter().cloned().collect();
        let lineup: Vec<&Member> = lineup.iter().collect();
        // The host has taken its pack away, or more have come than it is enough for.
        let people = lineup.len().max(self.party.schedule.people_at_tables());
        if self.check_means(self.config(), people).is_err() {
            return self.stop();
        }
        match prepared.and_then(|preparation| self.new_match(&lineup, *preparation)) {
            Ok(live) => self.seat(live, seating),
            Err(why) => {
                for id in self.audience.ids_where(|_| true) {
                    self.dismiss(id, why.clone());
                }
            }
        }
        self.timers.stop(Timer::NextMatch);
        self.timers.stop(Timer::Rematch);
    }

    fn seat(&mut self, mut live: Live, seating: Seating) {
        let id = live.id;
        self.wait_for_other_pages(&mut live);
        self.party.schedule.note_match_begun();
        if self.format() != Format::Friends {
            self.party.members.retain(Member::is_present);
        } else if self.tables.unfinished().next().is_none() {
            self.party.open_scoring();
        }
        let players: Vec<_> =
            live.players().filter(|_| live.rules.properties.is_moderated()).collect();
        self.tables.add(Table::Playing(live.into()));
        players.into_iter().for_each(|player| self.tell_match_who_can_draw(player));
        if let Some(host) = self.host_watch.passed_over() {
            self.go_on_without(host);
        }
        if let Seating::Pairing(at) = seating {
            self.party.schedule.edit_contest(|contest| contest.seat_pairing(at, id));
            // A forfeit is a match that is resigned as it begins, so that it is stored, counted and
            // shown exactly as any other.
            if let Some(contest) = self.party.schedule.contest()
                && let Some(gone) = (contest.tournament().pairings[at].players.into_iter())
                    .find(|&entrant| contest.has_withdrawn(entrant, &self.party.members))
            {
                let _ = self.resign(contest.player(gone).id);
            }
        }
        self.saver.note_party_change(self.now.instant);
        self.saver.note_urgent_change();
        self.saver.hold_longer();
    }

    /// The `round` and `lot` of a new match. They decide who moves first, which in a game for two
    /// alternates only through one pair's rematches.
    fn series_for(&self, players: &[PlayerId]) -> (u32, u32) {
        let schedule = &self.party.schedule;
        if self.format() != Format::Friends || !self.config().is_for_two() {
            return (schedule.round(), schedule.lot());
        }
        let is_theirs = |live: &&Live| live.players().eq(players.iter().copied());
        match self.tables.matches().rfind(is_theirs) {
            Some(&Live { series: (round, lot), .. }) if schedule.running_contest().is_none() => {
                (round + 1, lot)
            }
            _ => {
                (0, self.seed.derive("lot", schedule.round().into()).rng("lot", 0).below(2) as u32)
            }
        }
    }

    /// Refuses a game that nobody here can draw for, or whose pack is missing or too small for so many.
    pub(super) fn check_means(&self, config: &RoomConfig, people: usize) -> Result<(), Refusal> {
        let Some(name) = &config.pack else { return Ok(()) };
        let rules = self.games.rulebook.newest(&config.rules)?;
        let mut viewers =
            self.party.members.players().filter_map(|it| self.audience.get(it.viewer?));
        if rules.properties.removable == Some(Removable::Drawings)
            && viewers.all(|it| it.mode == ClientMode::Plain)
        {
            refuse!("That needs someone on a screen or in a browser, to draw");
        }
        let needed = entries_needed(&rules, config, people);
        self.party.packs.find(name, needed, &*self.games.repertoire).map(drop)
    }

    fn draw_entries(&mut self, people: usize, seed: Seed) -> Result<Vec<PackEntry>, Refusal> {
        let config = self.party.schedule.config().clone();
        let Some(name) = &config.pack else { return Ok(Vec::new()) };
        let count = (self.rules()?.outline)(&config.options, people).entries;
        let tables = self.party.schedule.people_at_tables().div_ceil(config.most_people).max(1);
        let taken: Vec<_> = self.tables.unfinished().flat_map(|it| it.entries.clone()).collect();
        let (repertoire, mut rng) = (&*self.games.repertoire, seed.rng("pack", 0));
        self.party.packs.draw(name, (count, tables), &taken, repertoire, &mut rng)
    }

    fn new_match(&mut self, lineup: &[&Member], preparation: Preparation) -> Result<Live, Refusal> {
        let schedule = &self.party.schedule;
        let config = schedule.running_contest().map_or(schedule.config(), Contest::config).clone();
        let (rules, (round, lot)) = (self.rules()?, self.series_for(&ids(lineup)));
        let Preparation { id, seed, room_record, meetings, .. } = preparation;
        let fresh = (self.seed.derive("match", id.0.unsigned_abs()), SeedOrigin::Fresh);
        let (seed, origin) = seed.unwrap_or(fresh);
        let bots = config.bots_up_to.saturating_sub(lineup.len()) + config.extra_bots;
        let people = lineup.iter().map(|member| entrant(member));
        let entrants = people.chain(vec![PlayerKind::Bot.into(); bots]).collect();
        let entries = self.draw_entries(lineup.len(), seed)?;
        let slowest_link_ms = lineup.iter().filter_map(|member| member.slow_link_ms()).max();
        let opening =
            Opening { seed, origin, entrants, round, lot, room_record, entries, slowest_link_ms };
        let game = (rules.start)(&config.options, &opening)?;
        let mut seats: Vec<_> = lineup.iter().map(|member| self.seat_row(member)).collect();
        let outline = (rules.outline)(&config.options, lineup.len());
        let bot = |number| Occupant::Bot(outline.bot_name(number).into());
        seats.extend((0..bots).map(|at| SeatRow::new(bot(at), Driver::Person, self.now.date)));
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
