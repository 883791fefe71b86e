//! A game that panics on request.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    base::Refusal,
    engine::{
        Change, Game, GameSecret, Input, Leaderboard, Ledger, MatchTime, Opening, Outcome, Ranking,
        RoomConfig, Scene,
    },
    kit::stage::{GameCommand, Part, Reply, Space, Stage, Staged},
    kit::{Catalog, GameInfo, GameMode, Reading, Ruleset},
    term::Key,
    ui::{Canvas, Drawing, Ink, Press, TextField},
};

pub const FATAL: u32 = 13;
/// The count at which the match ends, and then panics in settling.
pub const LAST: u32 = 100;

pub fn catalog() -> Catalog {
    Catalog::of(vec![info(Counter::ID, "Faulty")], &[])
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
struct Count(u32, Option<TextField>);

impl Part for Count {
    fn fit(&self, space: Space) -> Option<Space> {
        Some(space)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        canvas.large(&self.0.to_string(), Ink::BOLD);
        if let Some(field) = &self.1 {
            field.draw(canvas, true);
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> maud::Markup {
        maud::html! { (self.0) }
    }

    fn is_typing(&self) -> bool {
        self.1.is_some()
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        match (press, &mut self.1) {
            (Press::Typed(key), Some(field)) => field.key(key),
            (Press::Typed(Key::Char('=')), None) => self.1 = Some(TextField::new(20)),
            (Press::Typed(Key::Char('+')), None) => return Reply::Line("1".into()),
            (Press::Typed(Key::Char('s')), None) => panic!("a panic on purpose"),
            _ => return Reply::Ignored,
        }
        Reply::Redraw
    }
}

impl Staged for Counter {
    const HELP: &'static str = "+ counts.";
    const COMMANDS: &'static [&'static [GameCommand]] =
        &[&[GameCommand::bare("1", "", |line, _| {
            Ok(Reading::act(line.parse::<u32>().map_err(|_| "That is no count")?))
        })]];

    fn stage(scene: &Scene) -> Stage {
        Stage::new("").main(Count(*scene.public::<Self>(), None))
    }

    fn json(scene: &Scene) -> Value {
        (*scene.public::<Self>()).into()
    }
}

fn info(id: &'static str, name: &'static str) -> GameInfo {
    let mode = GameMode::fixed("Play", RoomConfig::solo::<Counter>(id, &())).blurb("Counts");
    GameInfo {
        name,
        tagline: "Counts",
        picture: Some(|canvas| _ = canvas.text(0, 0, "a picture", Ink::PLAIN)),
        boards: const { &[Leaderboard::new("count", "Highest count", "Count", Ranking::Best)] },
        ..GameInfo::new(id, vec![Ruleset::of::<Counter>()], vec![mode])
    }
}
