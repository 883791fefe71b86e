//! The grid, with its notes and its clashes.

use serde_json::{Value, json};

use super::{
    grid::{SQUARES, clashes},
    rules::{Move, Sheet, Sight, Sudoku},
};
use crate::{
    base::{Refusal, refuse, text::listed},
    kit::{
        Reading,
        parts::squares::{Controller, Face, Numpad, Spot, Square, Squares},
        puzzle::StagedPuzzle,
        stage::GameCommand,
    },
    term::Key,
    ui::{Hue, KeyAction},
};

const SET: GameCommand =
    GameCommand::new("set X,Y N", "write a digit; 0 clears the square", |line, _| {
        read(line, Move::Set)
    })
    .by(Numpad::KEYS);
const NOTE: GameCommand =
    GameCommand::new("note X,Y N", "note a digit in pencil, or rub it out", |line, _| {
        read(line, Move::Note)
    });
const UNDO: GameCommand =
    GameCommand::new("undo", "take back your last change", |_, _| Ok(Reading::act(Move::Undo)))
        .on_key(KeyAction::new(
            "sudoku.undo",
            &[Key::Char('u')],
            "undo",
            "take back your last change",
        ));

fn read(line: &str, play: fn(Spot, u8) -> Move) -> Result<Reading, Refusal> {
    match line.rsplit_once(' ').map(|(spot, digit)| (spot, digit.parse())) {
        Some((spot, Ok(digit))) => Ok(Reading::act(play(spot.parse()?, digit))),
        _ => refuse!(Invalid: "That takes a square and a digit, such as 3,4 7"),
    }
}

fn notes(sheet: &Sheet, at: usize) -> Vec<u8> {
    (1..=9).filter(|digit| sheet.notes[at] & 1 << digit != 0).collect()
}

fn clashing(sheet: &Sheet) -> Vec<Spot> {
    (0..SQUARES).filter(|&at| clashes(&sheet.digits, at)).map(|at| Spot::at(at, 9)).collect()
}

fn rows(grid: &[u8]) -> Vec<String> {
    let sign = |&digit: &u8| if digit == 0 { '.' } else { char::from(b'0' + digit) };
    grid.chunks(9).map(|row| row.iter().map(sign).collect()).collect()
}

fn square(Sight { sheet, solution, .. }: &Sight, at: usize) -> Square {
    let (digit, is_open) = (sheet.digits[at], sheet.givens[at] == 0);
    let square = match solution.as_ref().map(|solution| solution[at]) {
        Some(right) if right != digit => Square::new(right, Face::Faded, Hue::Grey),
        _ if digit == 0 => Square { notes: notes(sheet, at), ..Square::default() },
        None if clashes(&sheet.digits, at) => Square::new(digit, Face::Clashing, Hue::Red),
        _ if is_open => Square::new(digit, Face::Plain, Hue::Cyan),
        _ => Square::new(digit, Face::Given, Hue::Grey),
    };
    Square { is_open, ..square }
}

impl StagedPuzzle for Sudoku {
    const HUE: Hue = Hue::Blue;
    const HELP: &'static str = "Fill the grid so that each row, each column and each box has the \
        digits 1 to 9 once. There is one solution, and no guess is ever needed.\n\n\
        Digits that clash are marked. A hard puzzle needs pairs or pointing.\n\n\
        A run ranks by time, unless it is paused or left for over 10 seconds.";
    const COMMANDS: &'static [GameCommand] = &[SET, NOTE, UNDO];

    fn board(sight: &Sight) -> Squares {
        let sheet = &sight.sheet;
        let shown = rows(sight.solution.as_ref().unwrap_or(&sheet.digits));
        let noted = (0..SQUARES).filter(|&at| sheet.notes[at] != 0 && sight.solution.is_none());
        let in_words = |at| {
            format!(
                "Notes at {spot}: {notes}.",
                spot = Spot::at(at, 9),
                notes = listed(notes(sheet, at))
            )
        };
        let clashing =
            Some(clashing(sheet)).filter(|spots| !spots.is_empty() && sight.solution.is_none());
        Squares::new(9, Self::HUE, (0..SQUARES).map(|at| square(sight, at)))
            .in_boxes(3)
            .read_as_table(&shown)
            .read_as(noted.map(in_words))
            .read_as(clashing.map(|spots| format!("These clash: {spots}.", spots = listed(spots))))
    }

    fn controller(sight: &Sight) -> impl Controller {
        Numpad::new([&SET, &NOTE, &UNDO], sight.can_undo)
    }

    fn caption(Sight { sheet, solution, .. }: &Sight) -> String {
        let empty = sheet.digits.iter().filter(|&&digit| digit == 0).count();
        match (solution, empty, clashing(sheet).len()) {
            (_, 0, 0) => "Every digit is in its place.".into(),
            (Some(_), ..) => "This was the solution.".into(),
            (None, _, 0) => format!("Squares to fill: {empty}."),
            (None, _, clashing) => format!("To fill: {empty}. Clashing: {clashing}."),
        }
    }

    fn json(Sight { sheet, solution, .. }: &Sight) -> Value {
        let noted = (0..SQUARES).filter(|&at| sheet.notes[at] != 0);
        let notes: serde_json::Map<_, _> =
            noted.map(|at| (Spot::at(at, 9).to_string(), json!(notes(sheet, at)))).collect();
        json!({
            "rows": rows(&sheet.digits), "givens": rows(&sheet.givens), "notes": notes,
            "clashes": clashing(sheet), "solution": solution.as_deref().map(rows),
        })
    }
}
