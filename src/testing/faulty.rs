//! A game that panics on request. It is also the least that a new game must supply.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    base::Refusal,
    engine::{
        Change, Game, GameSecret, Input, Leaderboard, Ledger, MatchTime, Opening, Outcome, Ranking,
        RoomConfig, Scene,
    },
    games::{self, GamesConfig},
    kit::{Catalog, Info, Narrator, Reading, Variant, Way},
    term::Key,
    ui::{Canvas, Controls, Drawing, Field, GameScreen, Ink, Press, Response},
};

pub const FATAL: u32 = 13;
/// The count at which the match ends, and then panics in settling.
pub const LAST: u32 = 100;

pub fn catalog() -> Catalog {
    Catalog::of(vec![info(Counter::ID, "Faulty")], &[], Default::default())
}

/// The real games, and this one under as many names as make ten.
pub fn ten_games() -> Catalog {
    const NAMES: [&str; 7] = [
        "Backgammon",
        "Battleships 2",
        "Go",
        "Minesweeper",
        "Nine Holes",
        "Reversi",
        "Word Ladders",
    ];
    let mut all = games::all(&GamesConfig::default());
    for name in NAMES.into_iter().take(10 - all.len()) {
        all.push(info(name, name));
    }
    Catalog::of(all, &[], Default::default())
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Counter(u32);

impl Game for Counter {
    const ID: &'static str = "faulty";
    /// Both are false, for the conformance suite to find: one is never changed, and the other shows.
    const SECRETS: &'static [GameSecret<Self>] = &[
        GameSecret::FromAll("a decoy", |_, _| {}),
        GameSecret::OfSeat("the count", |game, _, _| game.0 += 1),
    ];

    type Options = ();
    type Action = u32;
    type Public = u32;
    type Private = ();

    fn start((): (), _: &Opening) -> Result<Self, Refusal> {
        Ok(Self(0))
    }

    fn apply(&mut self, _: MatchTime, input: Input<u32>) -> Result<Change, Refusal> {
        let Input::Act(_, by) = input else { return Ok(Change::Nothing) };
        self.0 += by;
        assert_ne!(by, FATAL, "a panic on purpose, with the state half changed");
        Ok(Change::Durable)
    }

    fn public(&self) -> u32 {
        self.0
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 >= LAST).then(Outcome::default)
    }

    fn settle(&self, ledger: &mut dyn Ledger) {
        ledger.leave_for_room(self.0.into());
        panic!("a panic on purpose, with a record half written");
    }
}

/// Has a text field, once `=` is typed.
#[derive(Default)]
struct CounterScreen(Option<Field>);

impl GameScreen for CounterScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        canvas.large(&scene.public::<Counter>().to_string(), Ink::BOLD);
        if let Some(field) = &self.0 {
            field.draw(canvas, true);
        }
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        Drawing { board: maud::html! { (scene.public::<Counter>()) }, ..Drawing::default() }
    }

    fn controls(&self, _: bool) -> Controls {
        if self.0.is_some() { Controls::text(&[]) } else { Controls::default() }
    }

    fn press(&mut self, press: Press, _: &Scene) -> Response {
        match (press, &mut self.0) {
            (Press::Typed(key), Some(field)) => field.key(key),
            (Press::Typed(Key::Char('=')), None) => self.0 = Some(Field::new(20)),
            (Press::Typed(Key::Char('+')), None) => return Response::act(1),
            (Press::Typed(Key::Char('s')), None) => panic!("a panic on purpose"),
            _ => return Response::Ignored,
        }
        Response::Redraw
    }

    fn help(&self) -> &'static str {
        "+ counts."
    }
}

impl Narrator for Counter {
    fn json(&self, scene: &Scene) -> Value {
        (*scene.public::<Self>()).into()
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        Some(Ok(Reading::act(line.parse::<u32>().ok()?)))
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        [].to_vec()
    }
}

fn info(id: &'static str, name: &'static str) -> Info {
    let way = Way::fixed("Play", RoomConfig::solo::<Counter>(id, "Counting", &())).blurb("Counts");
    Info {
        name,
        tagline: "Counts",
        picture: Some(|canvas| _ = canvas.text(0, 0, "a picture", Ink::PLAIN)),
        boards: const { &[Leaderboard::new("count", "Highest count", "Count", Ranking::Best)] },
        ..Info::new(id, vec![Variant::of::<Counter, CounterScreen>(&Counter(0))], vec![way])
    }
}
