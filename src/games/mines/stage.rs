//! The field as its player sees it.

use serde_json::{Value, json};

use super::rules::{Mines, Move, Sight};
use crate::{
    base::text::counted,
    kit::{
        Reading,
        parts::squares::{Controller, Face, Pointer, Spot, Square, Squares},
        puzzle::StagedPuzzle,
        stage::{GameCommand, Keys},
    },
    term::Key,
    ui::{Hue, KeyAction},
};

pub const FLAG_KEY: KeyAction =
    KeyAction::new("mines.flag", &[Key::Char('f')], "flag", "put a flag, or take it away");
const OPEN: GameCommand = GameCommand::new(
    "open X,Y",
    "open a square, or the neighbours of a number that has all its flags",
    |spot, _| Ok(Reading::act(Move::Open(spot.parse()?))),
)
.by(Keys {
    advice: "Open with the arrows and Enter, or a click. A right click flags.",
    ..Pointer::KEYS
});
const FLAG: GameCommand = GameCommand::new("flag X,Y", "put a flag, or take it away", |spot, _| {
    Ok(Reading::act(Move::Flag(spot.parse()?)))
})
.by(Keys { actions: &[FLAG_KEY], ..Keys::NONE });
const NUMBER_HUES: [Hue; 8] =
    [Hue::Blue, Hue::Green, Hue::Red, Hue::Violet, Hue::Orange, Hue::Cyan, Hue::Pink, Hue::Gold];

fn square(sight: &Sight, spot: Spot, sign: char) -> Square {
    let around = |wanted: char| {
        let rows = sight.rows.iter().take(spot.y + 2).skip(spot.y.saturating_sub(1));
        let signs =
            rows.flat_map(|row| row.chars().take(spot.x + 2).skip(spot.x.saturating_sub(1)));
        signs.filter(|&other| other == wanted).count()
    };
    match (sign, sign.to_digit(10).map(|number| number as usize)) {
        _ if sight.hit.contains(&spot) => Square {
            icon: Some(("💥", "a mine that went off")),
            ..Square::new('*', Face::Boxed, Hue::Red)
        },
        ('*', _) => {
            Square { icon: Some(("💣", "a mine")), ..Square::new('*', Face::Given, Hue::Red) }
        }
        ('F', _) => {
            Square { icon: Some(("🚩", "a flag")), ..Square::new('F', Face::Filled, Hue::Gold) }
        }
        (_, Some(0)) => Square::new("", Face::Plain, Hue::Grey),
        (_, Some(number)) => {
            let is_open = around('F') == number && around('#') > 0;
            Square { is_open, ..Square::new(number, Face::Plain, NUMBER_HUES[number - 1]) }
        }
        (_, None) => Square { is_open: true, ..Square::new("", Face::Covered, Hue::Slate) },
    }
}

impl StagedPuzzle for Mines {
    const HUE: Hue = Hue::Red;
    const HELP: &'static str = "Open every square that has no mine. A number says how many of its \
        eight neighbours are mines, and no guess is ever needed. In a race a mine costs 15 seconds.\n\n\
        Alone, a mine ends the run. Opening a number that has all its flags opens its other \
        neighbours.\n\nA run ranks by time, unless it is paused or left for over 10 seconds.";
    const COMMANDS: &'static [GameCommand] = &[OPEN, FLAG];

    fn board(sight: &Sight) -> Squares {
        let columns = sight.rows[0].len();
        let signs = sight.rows.iter().flat_map(|row| row.chars()).enumerate();
        let squares = signs.map(|(at, sign)| square(sight, Spot::at(at, columns), sign));
        Squares::new(columns, Self::HUE, squares).read_as_table(&sight.rows)
    }

    fn controller(_: &Sight) -> impl Controller {
        Pointer::new(&OPEN, &FLAG)
    }

    fn caption(sight: &Sight) -> String {
        let signs = sight.rows.concat();
        let unflagged = sight.mines as i64 - signs.matches('F').count() as i64;
        match (signs.contains('*'), sight.hit.len()) {
            (true, 0) => format!("There were {mines} mines.", mines = sight.mines),
            (true, hit) => format!("{mines} went off.", mines = counted(hit, "mine")),
            _ if signs.matches(['#', 'F']).count() == sight.mines => "All clear.".into(),
            (false, 0) => format!("Mines to flag: {unflagged}."),
            (false, hit) => {
                format!("To flag: {unflagged}. Mines cost you {seconds} s.", seconds = 15 * hit)
            }
        }
    }

    fn json(sight: &Sight) -> Value {
        json!(sight)
    }
}
