//! Sets up matches: whether a game can be played, who sits where, and what it starts from.

use std::sync::Arc;

use super::{
    audience::Audience,
    event::{ClientMode, Preparation},
    table::Tables,
};
use crate::{
    base::{Language, PlayerId, Refusal, Timestamp, refuse},
    engine::{
        CatalogForRooms, Entrant, EveningNeeds, Opening, PackEntry, PackKind, PlannedGame,
        PlayerKind, ROOM_PACK, RankingTerms, RoomConfig, Rulebook, Rules, Seat, SeatTerms, Seed,
        SeedOrigin, Start,
    },
    rooms::{
        live::LiveMatch,
        party::{Member, NextGame, Party, RoomKind, RoomTournament},
        view::{Upcoming, check_playable},
    },
    store::{Driver, MatchStart, SeatHolder, SeatRow},
};

/// What a room knows of the arcade's games.
#[derive(Clone)]
pub struct Games {
    pub rulebook: Rulebook,
    pub catalog: Arc<dyn CatalogForRooms>,
}

pub fn entrant(member: &Member, game: &str) -> Entrant {
    let kind = if member.player.guest { PlayerKind::Guest } else { PlayerKind::Account };
    let turns_had = member.tally.turns_by_game.get(game).copied();
    Entrant { kind, preference: member.preference.clone(), turns_had }
}

pub fn seat_row(member: &Member, audience: &Audience, date: Timestamp) -> SeatRow {
    let is_program = audience.of_member(member).is_some_and(|it| it.mode == ClientMode::Json);
    let driver = if is_program { Driver::LikelyProgram } else { Driver::Person };
    SeatRow::new(SeatHolder::Person(member.player.clone()), driver, date)
}

pub fn evening_needs(party: &Party, audience: &Audience) -> EveningNeeds {
    let (evening, players) =
        (party.scoreboard.evening(), audience.viewers().filter(|it| !it.spectator));
    EveningNeeds {
        people: party.members.players().count().max(1),
        has_line_reader: players.clone().any(|it| it.mode == ClientMode::Plain),
        is_all_english: players.clone().all(|it| it.language == Language::ENGLISH),
        lot: party.schedule.lot(),
        variation: evening.number + u32::from(evening.finished),
        ..EveningNeeds::USUAL
    }
}

/// For so many people, at as many tables as they take.
fn entries_needed(rules: &Rules, config: &RoomConfig, people: usize) -> usize {
    let tables = people.div_ceil(config.most_people).max(1);
    (rules.outline)(&config.options, people.div_ceil(tables)).entries.start() * tables
}

pub struct MatchFactory {
    pub games: Games,
    /// Every fresh seed derives from it, so it must be secret.
    pub seed: Seed,
}

impl MatchFactory {
    fn rules(&self, config: &RoomConfig) -> Result<Rules, Refusal> {
        self.games.rulebook.newest(&config.rules)
    }

    pub fn is_switched_off(&self, config: &RoomConfig) -> bool {
        self.rules(config).is_ok_and(|rules| !rules.is_offered)
    }

    /// Whether watching it would give away an answer that the watcher could use.
    pub fn is_secret(&self, config: &RoomConfig) -> bool {
        config.daily && self.rules(config).is_ok_and(|rules| rules.properties.is_puzzle)
    }

    /// Whether its result is between rivals, so that it matters exactly who they are.
    pub fn is_contested(&self, config: &RoomConfig) -> bool {
        config.is_rated() || self.rules(config).is_ok_and(|rules| rules.properties.contested)
    }

    /// Who would play if the room's next match began now.
    pub fn lineup<'a>(&self, party: &'a Party) -> Vec<&'a Member> {
        let config = party.config();
        let has_clock = config.start != Start::WhenSeated
            || self.rules(config).is_ok_and(|rules| {
                (rules.outline)(&config.options, config.fewest_people).has_clock
            });
        party.kind().lineup(party, has_clock)
    }

    /// Refuses a game that nobody here can draw for, or whose pack is missing or too small for so many.
    pub fn check_means(
        &self,
        config: &RoomConfig,
        people: usize,
        party: &Party,
        audience: &Audience,
    ) -> Result<(), Refusal> {
        let Some(name) = &config.pack else { return Ok(()) };
        let rules = self.rules(config)?;
        let mut viewers = party.members.players().filter_map(|it| audience.of_member(it));
        if rules.properties.needs_screen && viewers.all(|it| it.mode == ClientMode::Plain) {
            refuse!("That needs someone on a screen or in a browser, to draw");
        }
        let needed = entries_needed(&rules, config, people);
        party.packs.find(name, needed, &*self.games.catalog).map(drop)
    }

    pub fn can_play(&self, planned_game: &PlannedGame, party: &Party, audience: &Audience) -> bool {
        let (config, players) = (&planned_game.config, party.members.players().count());
        !self.is_switched_off(config)
            && check_playable(planned_game, players).is_ok()
            && self.check_means(config, players, party, audience).is_ok()
    }

    pub fn upcoming(&self, party: &Party, audience: &Audience) -> Upcoming {
        let (schedule, game, people) =
            (&party.schedule, party.next(), party.members.players().count());
        let planned_game = match &game {
            NextGame::Listed(planned_game) => planned_game.clone(),
            NextGame::Current | NextGame::Podium => {
                PlannedGame { config: schedule.config().clone(), tournament: None }
            }
        };
        let (config, is_private) = (&planned_game.config, party.kind() == RoomKind::Friends);
        Upcoming {
            playlist: schedule.playlist().map(|list| list.planned_games().cloned().collect()),
            ballot: party.ballot(),
            was_stopped: schedule.was_stopped(),
            label: if is_private { self.games.catalog.label(&planned_game) } else { String::new() },
            seats_all: game != NextGame::Podium && planned_game.seats_all(people),
            is_switched_off: self.is_switched_off(config),
            is_current_switched_off: self.is_switched_off(schedule.config()),
            obstacle: self.check_means(config, people, party, audience).err(),
            short_pack: self.short_pack(config, party).filter(|_| game != NextGame::Podium),
            own_packs: party.packs.listings(),
            can_skip: schedule.can_skip(),
            is_asked_for: schedule.is_asked_for(),
            earlier_configs: schedule.earlier_configs().to_vec(),
            game,
        }
    }

    /// The room's own pack, if that game needs more in it.
    fn short_pack(&self, config: &RoomConfig, party: &Party) -> Option<PackKind> {
        let kind = config.pack.as_ref().filter(|pack| pack.name == ROOM_PACK)?.kind;
        let people = party.members.players().count().max(config.fewest_people);
        let needed = entries_needed(&self.rules(config).ok()?, config, people);
        (party.packs.size(kind) < needed).then_some(kind)
    }

    fn draw_entries(
        &self,
        party: &mut Party,
        tables: &Tables,
        people: usize,
        seed: Seed,
    ) -> Result<Vec<PackEntry>, Refusal> {
        let config = party.schedule.config();
        let Some(name) = &config.pack else { return Ok(Vec::new()) };
        let count = (self.rules(config)?.outline)(&config.options, people).entries;
        let shares = party.schedule.people_at_tables().div_ceil(config.most_people).max(1);
        let taken: Vec<_> = tables.unfinished().flat_map(|it| it.entries.clone()).collect();
        let (catalog, mut rng) = (&*self.games.catalog, seed.rng("pack", 0));
        party.packs.draw(name, (count, shares), &taken, catalog, &mut rng)
    }

    /// The `round` and `lot` of a new match. They decide who moves first, which in a game for two
    /// alternates only through one pair's rematches.
    fn series_for(&self, party: &Party, tables: &Tables, players: &[PlayerId]) -> (u32, u32) {
        let schedule = &party.schedule;
        if party.kind() != RoomKind::Friends || !party.config().is_for_two() {
            return (schedule.round(), schedule.lot());
        }
        let is_theirs = |live: &&LiveMatch| live.players().eq(players.iter().copied());
        match tables.matches().rfind(is_theirs) {
            Some(&LiveMatch { series: (round, lot), .. })
                if schedule.running_tournament().is_none() =>
            {
                (round + 1, lot)
            }
            _ => {
                (0, self.seed.derive("lot", schedule.round().into()).rng("lot", 0).below(2) as u32)
            }
        }
    }

    pub fn new_match(
        &self,
        lineup: &[Member],
        preparation: Preparation,
        party: &mut Party,
        tables: &Tables,
        audience: &Audience,
        date: Timestamp,
    ) -> Result<LiveMatch, Refusal> {
        let schedule = &party.schedule;
        let config =
            schedule.running_tournament().map_or(schedule.config(), RoomTournament::config).clone();
        let players: Vec<_> = lineup.iter().map(Member::id).collect();
        let (rules, (round, lot)) =
            (self.rules(party.config())?, self.series_for(party, tables, &players));
        let Preparation { id, seed, deal, room_record, meetings, .. } = preparation;
        let fresh = (self.seed.derive("match", id.0.unsigned_abs()), SeedOrigin::Fresh);
        let (seed, origin) = seed.unwrap_or(fresh);
        let bots = config.bots_up_to.saturating_sub(lineup.len()) + config.extra_bots;
        let people = lineup.iter().map(|member| entrant(member, &config.game));
        let entrants = people.chain(vec![PlayerKind::Bot.into(); bots]).collect();
        let entries = self.draw_entries(party, tables, lineup.len(), seed)?;
        let slowest_link_ms = lineup.iter().filter_map(Member::slow_link_ms).max();
        let opening = Opening {
            seed,
            origin,
            entrants,
            round,
            lot,
            room_record,
            entries,
            slowest_link_ms,
            deal,
        };
        let game = (rules.start)(&config.options, &opening)?;
        let mut seats: Vec<_> =
            lineup.iter().map(|member| seat_row(member, audience, date)).collect();
        let outline = (rules.outline)(&config.options, lineup.len());
        let bot = |number| SeatHolder::Bot(outline.bot_name(number).into());
        seats.extend((0..bots).map(|at| SeatRow::new(bot(at), Driver::Person, date)));
        let mut terms = RankingTerms::default();
        if self.is_contested(party.config()) {
            let seat_terms = |at: usize| SeatTerms {
                kind: opening.entrants[at].kind,
                present: lineup.get(at).is_none_or(Member::is_present),
                program: seats[at].driver != Driver::Person,
            };
            let seat_of =
                |id| lineup.iter().position(|member| member.player.id == id).map(Seat::at);
            let meetings = meetings
                .into_iter()
                .filter_map(|([a, b], count)| Some(([seat_of(a)?, seat_of(b)?], count)));
            terms =
                RankingTerms::new(&config, (0..seats.len()).map(seat_terms).collect(), meetings);
        }
        let start = MatchStart { version: rules.version, config, opening, terms };
        Ok(LiveMatch::begin(id, rules, game, seats, start))
    }
}
