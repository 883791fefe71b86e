//! A room with pretend players, disk and clock: in seeded simulations, and in examples.
//! The invariants are in `world`, `disk` and `simulation`.

mod absence;
mod costs;
mod disk;
mod drops;
mod evenings;
mod game;
mod late_turns;
mod points;
mod schedule;
mod secrets;
mod simulation;
mod tables;
mod world;

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
    time::Duration,
};

use serde::Deserialize;
use serde_json::Value;

use self::{
    game::Sums,
    world::{FIRST_GUEST, SaveResult, World, player},
};
use super::*;
use crate::{
    base::PlayerId,
    base::Refusal,
    engine::{
        Access, CatalogForRooms, EveningNeeds, Pack, PackName, Phrase, PlannedGame, RecentGames,
        Rng, Rulebook, Rules, Seat, Start, TournamentConfig, TournamentFormat,
    },
    games::GamesConfig,
    kit::Catalog,
    rooms::{Argument, Command, PackEdit, Phase, RoomView, Verb, party::*},
};

static CATALOG: LazyLock<Arc<Catalog>> =
    LazyLock::new(|| Catalog::new(&GamesConfig::default()).into());

const ADA: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);
const CYD: PlayerId = PlayerId(2);
const DEE: PlayerId = PlayerId(3);
const GUEST: PlayerId = PlayerId(FIRST_GUEST);
const OTHER_GUEST: PlayerId = PlayerId(FIRST_GUEST + 1);

fn for_two(access: Access, clock: bool) -> RoomConfig {
    RoomConfig {
        access,
        fewest_people: 2,
        most_people: 2,
        ..RoomConfig::solo::<Sums>("sums", &clock)
    }
}

fn configs() -> [RoomConfig; 7] {
    let solo = RoomConfig::solo::<Sums>("sums", &true);
    let for_all =
        |access, start| RoomConfig { access, start, most_people: 4, bots_up_to: 2, ..solo.clone() };
    [
        for_two(Access::Friends, false),
        for_two(Access::Friends, true),
        for_all(Access::Friends, Start::ByHost),
        for_two(Access::Queue("sums".into()), true),
        for_all(Access::Queue("sums".into()), Start::After(500)),
        for_all(
            Access::Hall { name: "sums".into(), label: "Sums".into(), rest_ms: 700 },
            Start::After(500),
        ),
        RoomConfig { bots_up_to: 2, ..solo.clone() },
    ]
}

fn tournament(format: TournamentFormat) -> PlannedGame {
    let config = Arc::new(for_two(Access::Friends, true));
    PlannedGame { config: config.clone(), tournament: Some(TournamentConfig { format, config }) }
}

struct Toys;

impl CatalogForRooms for Toys {
    fn suggest(
        &self,
        EveningNeeds { people, .. }: EveningNeeds,
        _: &RecentGames,
    ) -> Vec<PlannedGame> {
        let [duel, _, for_all, ..] = configs().map(PlannedGame::from);
        match people {
            ..=1 => vec![for_all],
            2 => vec![for_all, duel],
            _ => vec![for_all, tournament(TournamentFormat::Knockout)],
        }
    }

    fn alternatives(
        &self,
        _: &[PlannedGame],
        _: EveningNeeds,
        _: &RecentGames,
    ) -> Vec<PlannedGame> {
        vec![RoomConfig { game: "more-sums".into(), ..configs()[2].clone() }.into()]
    }

    fn stand_in(&self, _: &PlannedGame, _: EveningNeeds) -> Option<PlannedGame> {
        None
    }

    fn title(&self, config: &RoomConfig, _: Option<&str>) -> String {
        config.game.clone()
    }

    fn goal(&self, _: &str) -> &'static str {
        "Add up."
    }

    fn label(&self, _: &PlannedGame) -> String {
        "Sums".into()
    }

    fn pack(&self, _: &PackName) -> Result<Arc<Pack>, Refusal> {
        Err("Sums has no packs".into())
    }
}

fn toy_world(config: RoomConfig) -> World {
    let rulebook = Rulebook([Rules::of::<Sums>()].into());
    World::new(config, Games { rulebook, catalog: Arc::new(Toys) })
}

/// What `switch` would make of this line.
fn planned_game(line: &str) -> PlannedGame {
    let words: Vec<_> = line.split(' ').map(String::from).collect();
    CATALOG.planned_game(&words[0], None, &words[1..]).unwrap()
}

/// A short match of every game. A new game fails here until it has one.
fn real_games() -> [&'static str; 15] {
    let games = [
        "bingo --pace 0.5",
        "notakto --boards 1",
        "four-in-a-row --clock 15",
        "liars-dice --dice 1",
        "liars-dice --house-bots 1",
        "snake --rounds 1 --most-rounds 2",
        "tall-tales --rounds 1",
        "doodle --rounds 1",
        "five-letters",
        "mines --level easy",
        "2048",
        "sudoku",
        "telephone",
        "impostor --rounds 1",
        "clues",
    ];
    for info in CATALOG.games() {
        assert!(games.iter().any(|line| line.starts_with(info.id)), "{}", info.id);
    }
    games
}

fn real_world(config: RoomConfig) -> World {
    World::new(config, Games { rulebook: CATALOG.rulebook(), catalog: CATALOG.clone() })
}

/// A private room for one of the real games, with these people in it.
fn room_for(line: &str, people: &[PlayerId]) -> World {
    let mut world = real_world(RoomConfig::clone(&planned_game(line).config));
    people.iter().for_each(|&who| world.join(who));
    world
}

/// Steps for the examples, each of which leaves the room at rest.
impl World {
    fn join(&mut self, who: PlayerId) {
        self.enter(who, ClientMode::Json, false);
        self.settle();
    }

    #[track_caller]
    fn order(&mut self, who: PlayerId, command: Command) {
        self.send(who, command);
        self.settle();
        assert_eq!(self.last_refusal, None);
    }

    #[track_caller]
    fn refused(&mut self, who: PlayerId, command: Command) -> String {
        self.send(who, command);
        self.settle();
        self.last_refusal.take().expect("it was accepted").to_string()
    }

    /// The `view` that a program in their place would be sent.
    fn json(&self, who: PlayerId) -> Value {
        let Some(play) = &view(self, who).play else { return Value::Null };
        CATALOG.ruleset(play.rules).view_in_json(&play.scene)
    }

    /// The move that a line makes.
    fn typed(&self, who: PlayerId, line: &str) -> Option<Value> {
        let play = view(self, who).play.as_ref()?;
        CATALOG.ruleset(play.rules).understand(line, &play.scene)?.ok()?.action()
    }

    /// Each word that some seats are shown and a watcher is not, with those who know it.
    fn secret_words(&self) -> Vec<(String, Vec<PlayerId>)> {
        let mut secrets = BTreeMap::<String, Vec<PlayerId>>::new();
        for live in self.room.tables.unfinished() {
            for (seat, player) in (0..).map(Seat).zip(live.players()) {
                let [public, own] =
                    serde_json::from_value::<[Value; 2]>(live.game().views_in_json(Some(seat)))
                        .unwrap();
                let on_offer = own["choices"].as_array().into_iter().flatten();
                let words =
                    on_offer.chain([&own["word"]]).filter(|it| **it != public["game"]["word"]);
                for word in words.filter_map(|it| Phrase::deserialize(it).ok()) {
                    secrets.entry(word.first().to_string()).or_default().push(player);
                }
            }
        }
        secrets.into_iter().collect()
    }

    fn pass(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        self.settle();
        while self.now < end {
            self.wait(end - self.now);
            self.settle();
        }
    }
}

fn view(world: &World, who: PlayerId) -> &RoomView {
    world.view(who).unwrap()
}

fn done_to(verb: Verb, who: PlayerId) -> Command {
    Command::Verb(verb, Argument::Name(name(who)))
}

fn say(text: &str) -> Command {
    Command::Verb(Verb::Say, Argument::Text(text.into()))
}

fn name(who: PlayerId) -> String {
    player(who).name.to_string()
}
