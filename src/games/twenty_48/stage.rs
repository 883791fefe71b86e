//! The tray of tiles.

use serde_json::{Value, json};

use super::rules::{SIDE, Tray, Twenty48, Way};
use crate::{
    kit::{
        Reading,
        parts::squares::{Controller, Face, Motion, Slider, Square, Squares},
        puzzle::StagedPuzzle,
        stage::GameCommand,
    },
    ui::Hue,
};

/// From 2 upwards, and then round again.
#[rustfmt::skip]
const HUES: [Hue; 11] = [
    Hue::Slate, Hue::Cyan, Hue::Teal, Hue::Green, Hue::Lime, Hue::Orange,
    Hue::Red, Hue::Pink, Hue::Violet, Hue::Blue, Hue::Gold,
];
/// As in 131072, the highest tile that can be made.
const MOST_DIGITS: usize = 6;

fn square(tray: &Tray, at: usize) -> Square {
    let Some(power) = tray.tiles[at].checked_ilog2() else { return Square::default() };
    let steps = |from: usize, to: usize| from as i8 - to as i8;
    let motion = match tray.origins[at] {
        Some(from) if from == at => Motion::Still,
        Some(from) => Motion::Slides(steps(from % SIDE, at % SIDE), steps(from / SIDE, at / SIDE)),
        None => Motion::Appears,
    };
    let hue = HUES[power.saturating_sub(1) as usize % HUES.len()];
    Square { motion, ..Square::new(tray.tiles[at], Face::Filled, hue) }
}

impl StagedPuzzle for Twenty48 {
    const HUE: Hue = Hue::Orange;
    const HELP: &'static str = "Slide all the tiles one way. Two that are equal join, and add their \
        sum to your score. A new tile then appears. The highest score wins.\n\n\
        It goes on past 2048, until no move is left. If you resign a game alone, your score so far counts.";
    const COMMANDS: &'static [GameCommand] = &[
        GameCommand::new("up", "slide the tiles up", |_, _| Ok(Reading::act(Way::Up)))
            .by(Slider::KEYS),
        GameCommand::new("down", "slide them down", |_, _| Ok(Reading::act(Way::Down))),
        GameCommand::new("left", "slide them left", |_, _| Ok(Reading::act(Way::Left))),
        GameCommand::new("right", "slide them right", |_, _| Ok(Reading::act(Way::Right))),
    ];
    const RECORD: &'static str = "Your best, and top tiles";

    fn board(tray: &Tray) -> Squares {
        let tile =
            |&tile: &u32| if tile == 0 { format!("{:>5}", ".") } else { format!("{tile:>5}") };
        let row = |row: &[u32]| row.iter().map(tile).collect::<Vec<_>>().join(" ");
        // All rows are one line, since they are read as a whole.
        let rows = tray.tiles.chunks(SIDE).map(row).collect::<Vec<_>>().join("\n");
        let squares = (0..SIDE * SIDE).map(|at| square(tray, at));
        Squares::new(SIDE, Self::HUE, squares)
            .holding(MOST_DIGITS)
            .read_as([rows])
            .at_step(tray.moves)
    }

    fn controller(tray: &Tray) -> impl Controller {
        Slider::new(tray.open_ways().map(Way::word).collect())
    }

    fn caption(tray: &Tray) -> String {
        format!("Score: {score}. Best tile: {tile}.", score = tray.score, tile = tray.best_tile())
    }

    fn json(tray: &Tray) -> Value {
        json!({ "tiles": tray.tiles.chunks(SIDE).collect::<Vec<_>>(), "score": tray.score, "moves": tray.moves })
    }
}
