//! The suite that every game passes, in every mode that its set-up screen offers and with every
//! number of people. They press random keys on the game's own screen, and the house's seats follow
//! its bot, so a new game needs no line here.

mod secrets;
mod stages;

use std::{
    collections::{BTreeMap, BTreeSet},
    panic::{AssertUnwindSafe, catch_unwind},
};

use ratatui::layout::Size;
use serde_json::Value;

use self::secrets::Watch;
use super::Ruleset;
use crate::{
    engine::{
        Budget, Change, Entry, Input, Ledger, Log, Match, MatchTime, Opening, PlayerKind,
        Recording, Replay, Rng, Scene, Seat, Seed, Timing,
    },
    fuzz::{MOST_PEOPLE, configs, fresh_matches, opening, scene, show},
    kit::stage::Screen,
    term::Key,
    ui::{Controls, Keymap, Press},
};

const NAMED_KEYS: [Key; 6] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Enter];
const TYPED_KEYS: &[u8] = b"abhlup2 ";
/// After this many, everyone gives up.
const MOST_TURNS: usize = 400;
const NO_KEY_MOVES: &str = "no key of its screen makes a move";

struct Trial<'a> {
    ruleset: Ruleset,
    game: Box<dyn Match>,
    screen: Screen,
    kinds: Vec<PlayerKind>,
    rng: Rng,
    now: MatchTime,
    log: Vec<Entry>,
    seed: Seed,
    coverage: &'a mut Coverage,
}

/// What some trial of each game must do, though no single one need. A check that never had
/// anything to look at has proved nothing.
#[derive(Default)]
pub struct Coverage(BTreeMap<String, bool>);

impl Coverage {
    fn expect(&mut self, otherwise: String, is_met: bool) {
        *self.0.entry(otherwise).or_default() |= is_met;
    }

    fn unmet(&self) -> Vec<&str> {
        self.0.iter().filter(|(_, is_met)| !**is_met).map(|(fault, _)| fault.as_str()).collect()
    }
}

#[derive(Default, PartialEq, Debug)]
struct Records(Option<Value>, Vec<(Seat, String)>);

impl Ledger for Records {
    fn today(&self) -> crate::base::Day {
        crate::base::Day(0)
    }

    fn leave_for_room(&mut self, record: Value) {
        self.0 = Some(record);
    }

    fn first_tries_won(&mut self) -> Option<u32> {
        Some(1)
    }

    fn tell(&mut self, seat: Seat, news: String) {
        self.1.push((seat, news));
    }
}

impl<'a> Trial<'a> {
    fn new(
        ruleset: Ruleset,
        options: &Value,
        opening: &Opening,
        seed: u64,
        coverage: &'a mut Coverage,
    ) -> Self {
        Self {
            ruleset,
            game: (ruleset.rules.start)(options, opening).unwrap(),
            screen: Screen::new(ruleset),
            kinds: opening.entrants.iter().map(|entrant| entrant.kind).collect(),
            rng: Seed::numbered(seed).rng(ruleset.rules.id, opening.entrants.len() as u64),
            now: MatchTime(0),
            log: Vec::new(),
            seed: opening.seed,
            coverage,
        }
    }

    fn scene_of(&self, seat: Seat) -> Scene {
        Scene { own: Some((seat, self.game.private(seat))), ..scene(&*self.game) }
    }

    /// Also applies it to a copy that has been saved and restored, which must do the same.
    fn apply(&mut self, input: Input<Value>) -> bool {
        let (id, snapshot) = (self.ruleset.rules.id, self.game.snapshot());
        let mut restored = (self.ruleset.rules.restore)(&snapshot).unwrap();
        let result = self.game.apply(self.now, &input);
        assert_eq!(restored.apply(self.now, &input), result, "{id}: restoring changed an answer");
        let after = self.game.snapshot();
        assert_eq!(restored.snapshot(), after, "{id}: restoring changed the match");
        match (&result, &input) {
            (Err(_) | Ok(Change::Nothing), _) => {
                assert_eq!(after, snapshot, "{id}: {input:?} left a trace")
            }
            (Ok(_), Input::Tick) => {
                assert!(self.game.deadline().is_none_or(|next| next > self.now))
            }
            (Ok(_), _) => self.log.push(Entry(self.now, input)),
        }
        result.is_ok()
    }

    fn press_a_key(&mut self, seat: Seat) {
        let mut letters: Vec<_> = TYPED_KEYS.iter().map(|&byte| Key::Char(byte.into())).collect();
        let own_keys = self.ruleset.commands().filter_map(|command| command.key);
        letters.extend(own_keys.flat_map(|action| action.default_keys));
        let key = match self.rng.percent(50) {
            true => self.rng.pick(&NAMED_KEYS).unwrap(),
            false => self.rng.pick(&letters).unwrap(),
        };
        self.screen.follow(&self.scene_of(seat));
        // Random letters never make a word, so a word is sometimes typed as the stage offers it.
        let offers = if self.screen.is_typing() { self.screen.offers() } else { Vec::new() };
        let words: Vec<_> =
            offers.iter().filter(|(_, keys)| matches!(keys[0], Press::Typed(_))).collect();
        if (self.ruleset.rules.properties.is_puzzle || self.rng.percent(10))
            && let Some((_, keys)) = self.rng.pick(&words)
        {
            for &press in &keys[..keys.len() - 1] {
                self.screen.press(press, &self.scene_of(seat));
            }
        }
        let is_typing = self.screen.is_typing();
        let controls = if is_typing { Controls::text(&[]) } else { self.ruleset.controls(true) };
        let press = Keymap::default().press(key, &controls);
        let logged = self.log.len();
        if let Some(action) = self.screen.press(press, &self.scene_of(seat)).action() {
            self.apply(Input::Act(seat, action));
        }
        self.expect(NO_KEY_MOVES, self.log.len() > logged);
    }

    fn expect(&mut self, otherwise: &str, is_met: bool) {
        self.coverage.expect(format!("{}: {otherwise}", self.ruleset.rules.id), is_met);
    }

    fn take_turn(&mut self, turn: usize) {
        let (id, seat) = (self.ruleset.rules.id, Seat::at(self.rng.below(self.kinds.len())));
        let later = MatchTime(self.now.0 + self.rng.below(900) as u64);
        let due = self.game.deadline().filter(|&due| due <= later);
        self.now = due.unwrap_or(later);
        if due.is_some() {
            assert!(self.apply(Input::Tick), "{id}: a due tick was refused");
        } else if self.kinds[seat.index()] == PlayerKind::Bot {
            if let Some(choice) =
                self.game.bot(&self.game.public(), seat, &mut self.rng, &mut Budget::none())
            {
                assert!(
                    self.apply(Input::Act(seat, choice.action)),
                    "{id}: its bot broke the rules"
                );
            }
        } else {
            match self.rng.below(40) {
                _ if turn > MOST_TURNS => _ = self.apply(Input::Leave(seat)),
                0 if self.apply(Input::Join(PlayerKind::Guest.into())) => {
                    assert!(
                        self.ruleset.rules.properties.takes_latecomers,
                        "{id}: it took a latecomer"
                    );
                    self.kinds.push(PlayerKind::Guest)
                }
                1 => _ = self.apply(Input::Away(seat)),
                2 => _ = self.apply(Input::Back(seat)),
                39 => _ = self.apply(Input::Timing(Timing::Resumed)),
                3 => assert!(!self.apply(Input::Act(seat, "nonsense".into()))),
                _ => self.press_a_key(seat),
            }
        }
    }

    fn check_secrets(&mut self, seat: Seat, before: &dyn Match) {
        let watch = Watch { ruleset: self.ruleset, seats: self.kinds.len(), seed: self.seed };
        watch.check(&*self.game, before, seat, &mut self.rng, self.coverage);
    }

    fn check_ending(&mut self) {
        let (id, outcome) = (self.ruleset.rules.id, self.game.outcome().unwrap());
        assert!(!self.apply(Input::Leave(Seat(0))), "{id}: a finished match took an input");
        let mut placed = outcome.places.concat();
        placed.sort();
        assert!(
            placed.into_iter().eq((0..self.kinds.len()).map(Seat::at)),
            "{id}: each seat has one place"
        );
        assert!(
            outcome.winners.is_empty() || outcome.winners.contains(&outcome.places[0][0]),
            "{id}: a winner is first"
        );
        assert!(
            self.game.awaited().is_empty() && self.game.deadline().is_none(),
            "{id}: it still waits"
        );
        let restored = (self.ruleset.rules.restore)(&self.game.snapshot()).unwrap();
        let [mut records, mut same] = [Records::default(), Records::default()];
        // The second time round, it reads what it wrote.
        for _ in 0..2 {
            self.game.settle(&mut records);
            restored.settle(&mut same);
        }
        assert_eq!(records, same, "{id}: restoring changed what it settles");
    }
}

fn conforms(
    ruleset: Ruleset,
    options: Value,
    opening: Opening,
    seed: u64,
    coverage: &mut Coverage,
) {
    let rules = ruleset.rules;
    let mut trial = Trial::new(ruleset, &options, &opening, seed, coverage);
    trial.expect(NO_KEY_MOVES, false);
    let mut turn = 0;
    while trial.game.outcome().is_none() {
        let seat = Seat::at(turn % trial.kinds.len());
        let (before, earlier) = (trial.scene_of(seat), trial.game.duplicate());
        trial.take_turn(turn);
        // The first turn too, since a match may be over in a few.
        let checks_secrets = (turn == 0 || turn % 37 == 5) && trial.game.outcome().is_none();
        trial.expect("its secrets were never checked", checks_secrets);
        if checks_secrets {
            trial.check_secrets(seat, &*earlier);
        }
        if turn % 16 == 0 || trial.game.outcome().is_some() {
            let size = Size::new(trial.rng.below(170) as u16, trial.rng.below(50) as u16);
            show(ruleset, &before, &scene(&*trial.game), size);
        }
        turn += 1;
    }
    trial.check_ending();
    let log = Log::of(&trial.log).into();
    let mut replay =
        Replay::new(Recording { rules, options, opening, log, end: trial.now }).unwrap();
    for _ in 0..2 {
        replay.rewind().unwrap();
        while replay.step().unwrap() {}
        assert_eq!(
            replay.game().snapshot(),
            trial.game.snapshot(),
            "{}: the replay differs",
            rules.id
        );
    }
}

#[test]
fn every_game_replays_restores_settles_and_takes_its_own_keys() {
    let mut coverage = Coverage::default();
    for (seed, (ruleset, options, opening)) in (0..).zip(fresh_matches(0)) {
        let opening = Opening { seed: Seed::numbered(seed), ..opening };
        conforms(ruleset, options, opening, seed, &mut coverage);
    }
    stages::play_party_games_with_secrets_checked(&mut coverage);
    assert_eq!(coverage.unmet(), [""; 0]);
}

#[test]
fn every_larger_number_of_players_starts_restores_and_is_placed() {
    let mut tried = BTreeSet::new();
    for (Ruleset { rules, .. }, config) in configs() {
        for people in (MOST_PEOPLE + 1..=config.most_people)
            .filter(|&people| tried.insert((rules.id, people)))
        {
            let opening = opening(&config, people, 0);
            let mut game = (rules.start)(&config.options, &opening).unwrap();
            if people % 50 == 0 {
                game = (rules.restore)(&game.snapshot()).unwrap();
            }
            let now = game
                .deadline()
                .inspect(|&due| _ = game.apply(due, &Input::Tick).unwrap())
                .unwrap_or_default();
            for seat in (0..people).rev().map(Seat::at) {
                let _ = game.apply(now, &Input::Leave(seat));
            }
            assert_eq!(
                game.outcome().unwrap().places.concat().len(),
                opening.entrants.len(),
                "{}",
                rules.id
            );
        }
    }
    assert!(!tried.is_empty() || std::env::var("GAME").is_ok());
}

fn check_faulty_secrets(coverage: &mut Coverage) {
    let ruleset = crate::testing::faulty::catalog().games()[0].rulesets[0];
    let opening = Opening::numbered(0, &[PlayerKind::Account; 2]);
    let mut trial = Trial::new(ruleset, &Value::Null, &opening, 0, coverage);
    let before = trial.game.duplicate();
    trial.check_secrets(Seat(0), &*before);
}

#[test]
fn a_secret_that_shows_and_one_that_is_never_changed_are_found() {
    let mut coverage = Coverage::default();
    let check = AssertUnwindSafe(|| check_faulty_secrets(&mut coverage));
    let said = catch_unwind(check).unwrap_err().downcast::<String>().unwrap();
    assert!(said.contains("a secret shows: the count"), "{said}");
    assert_eq!(coverage.unmet(), ["faulty: changing a decoy changes nothing"]);
}

#[test]
fn every_name_fits_the_lobby_and_no_two_achievements_or_rewards_share_one() {
    let catalog = super::Catalog::new(&Default::default());
    let (mut ids, mut rewards) = (BTreeMap::new(), BTreeMap::new());
    for info in catalog.games() {
        assert!(info.name.len() <= 13, "{}", info.name);
    }
    let rulebook = catalog.rulebook();
    let of_games = rulebook.0.iter().flat_map(|rules| rules.properties.achievements);
    for achievement in
        of_games.chain(catalog.achievements().into_iter().map(|(_, achievement)| achievement))
    {
        assert_eq!(*ids.entry(achievement.id).or_insert(achievement.title), achievement.title);
        if let Some(reward) = achievement.reward {
            assert_eq!(
                *rewards.entry(reward.name.to_lowercase()).or_insert(achievement.id),
                achievement.id
            );
        }
    }
}

#[test]
fn the_manual_shows_the_whole_of_the_example_that_is_tested_here_and_is_in_no_lobby() {
    let source = include_str!("../../testing/example.rs");
    assert!(
        include_str!("../../../docs/adding-a-game.md").contains(&format!("```rust\n{source}```"))
    );
    assert!(source.lines().count() < 120);
    assert!(crate::fuzz::CATALOG.find("noughts").is_ok());
    assert!(super::Catalog::new(&Default::default()).find("noughts").is_err());
}
