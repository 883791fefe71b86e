//! A cursor, and the digits 1 to 9 to write at it in ink or in pencil.

use std::any::Any;

use super::{
    Board, Face, Square,
    controller::{Controller, FIRST_KEY, PadKey},
};
use crate::{
    kit::stage::{GameCommand, Keys, Reply},
    term::Key,
    ui::{Hint, Hue, KeyAction, Press, keys::*},
};

const NOTES: KeyAction = KeyAction::new(
    "puzzle.notes",
    &[Key::Char(' '), Key::Enter],
    "notes",
    "change between ink and pencil",
);
/// The pad's keys after its nine digits.
const NOTES_KEY: usize = FIRST_KEY + 9;
const ERASE_KEY: usize = FIRST_KEY + 10;
const UNDO_KEY: usize = FIRST_KEY + 11;

pub struct Numpad {
    /// Both take a square and a digit. Setting 0 erases.
    set: &'static GameCommand,
    note: &'static GameCommand,
    undo: &'static GameCommand,
    can_undo: bool,
    is_in_pencil: bool,
}

impl Numpad {
    pub const KEYS: Keys = Keys {
        actions: &[LEFT, UP, DOWN, RIGHT, NOTES, ERASE],
        typed: "0123456789",
        advice: "Move with the arrows or click, and type a digit. 0 erases.",
        ..Keys::NONE
    };

    /// `undo` must have a key.
    pub fn new([set, note, undo]: [&'static GameCommand; 3], can_undo: bool) -> Self {
        Self { set, note, undo, can_undo, is_in_pencil: false }
    }

    fn line(&self, index: usize, digit: usize, board: &Board) -> String {
        let command = if self.is_in_pencil && digit > 0 { self.note } else { self.set };
        command.with(format!("{} {digit}", board.spot(index)))
    }
}

impl Controller for Numpad {
    fn press(&mut self, press: Press, board: &mut Board) -> Reply {
        let cursor = board.cursor.unwrap_or(0);
        let write = |digit| Reply::Line(self.line(cursor, digit, board));
        match press {
            Press::Typed(Key::Char(typed)) if let Some(digit) = typed.to_digit(10) => {
                return write(digit as usize);
            }
            Press::Pick(key @ FIRST_KEY..NOTES_KEY) => return write(key - FIRST_KEY + 1),
            Press::Action(ERASE) | Press::Pick(ERASE_KEY) => return write(0),
            Press::Pick(UNDO_KEY) if self.can_undo => return Reply::Line(self.undo.name().into()),
            Press::Action(NOTES) | Press::Pick(NOTES_KEY) => self.is_in_pencil = !self.is_in_pencil,
            Press::Action(UP) => board.move_cursor(0, -1),
            Press::Action(DOWN) => board.move_cursor(0, 1),
            Press::Action(LEFT) => board.move_cursor(-1, 0),
            Press::Action(RIGHT) => board.move_cursor(1, 0),
            Press::Pick(index) if index < board.squares.len() => board.cursor = Some(index),
            _ => return Reply::Ignored,
        }
        Reply::Redraw
    }

    fn hints(&self) -> Vec<Hint> {
        let notes = NOTES.labelled(if self.is_in_pencil { "ink" } else { "notes" });
        let undo = self.undo.key.as_ref().map(KeyAction::hint);
        [notes].into_iter().chain(undo).chain([ERASE.hint(), Hint::of(ARROWS, "move")]).collect()
    }

    fn instruction(&self) -> String {
        let (set, note, undo) = (self.set.usage, self.note.usage, self.undo.usage);
        format!("Type {set}, {note} or {undo}. X is the column and Y the row, both from 0.")
    }

    fn succeed(&mut self, old: &dyn Any, _: &mut Board) {
        self.is_in_pencil = old.downcast_ref::<Self>().is_some_and(|old| old.is_in_pencil);
    }

    fn first_cursor(&self, board: &Board) -> Option<usize> {
        Some(board.squares.iter().position(|square| square.is_open).unwrap_or(0))
    }

    /// A digit fades once all nine are on the board. In pencil, those noted at the cursor stand out.
    fn keys(&self, board: &Board) -> Vec<PadKey> {
        let notes = &board.squares[board.cursor.unwrap_or(0)].notes;
        let digit = |digit: u8| {
            let text = digit.to_string();
            let face = match board.squares.iter().filter(|square| square.text == text).count() {
                _ if notes.contains(&digit) => Face::Ringed,
                9.. => Face::Empty,
                _ => Face::Key,
            };
            let hue = if self.is_in_pencil { Hue::Gold } else { Hue::Slate };
            PadKey::new(Square::new(text, face, hue), 2)
        };
        let word = |word, face| PadKey::new(Square::new(word, face, Hue::Gold), 6);
        let notes = word("Notes", if self.is_in_pencil { Face::Boxed } else { Face::Typed });
        let notes = PadKey { is_pressed: Some(self.is_in_pencil), ..notes };
        (1..=9)
            .map(digit)
            .chain([notes, word("Erase", Face::Typed), word("Undo", Face::Typed)])
            .collect()
    }

    fn pad_widths(&self) -> &'static [i32] {
        &[18, 6]
    }

    #[cfg(test)]
    fn offers(&self, board: &Board) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for (index, square) in board.squares.iter().enumerate().filter(|(_, it)| it.is_open) {
            let (digit, place) = (index % 9 + 1, Press::Pick(index));
            let typed = Press::Typed(Key::Char(char::from(b'0' + digit as u8)));
            for press in [typed, Press::Pick(FIRST_KEY + digit - 1)] {
                offers.push((self.line(index, digit, board), vec![place, press]));
            }
            if square.text.is_empty() {
                let line = self.note.with(format!("{} {digit}", board.spot(index)));
                offers.push((line, vec![Press::Action(NOTES), place, typed]));
            }
        }
        offers
            .extend(self.can_undo.then(|| (self.undo.name().into(), vec![Press::Pick(UNDO_KEY)])));
        offers
    }
}
