//! Letters that are typed into one row of the board, and an alphabet that shows what is known of each.

use std::any::Any;

use super::{
    Board, Face, Square,
    controller::{Controller, FIRST_KEY, PadKey},
};
use crate::{
    kit::stage::{GameCommand, Keys, Reply},
    term::Key,
    ui::{Hint, Hue, Press, keys::*},
};

const SEND: char = '\n';
const DELETE: char = '\x08';
const LAYOUT: &str = "qwertyuiopasdfghjkl\nzxcvbnm\x08";

pub struct Keyboard {
    /// It takes the word.
    command: &'static GameCommand,
    /// The row that is typed into.
    row: usize,
    typed: String,
    /// The word as it was last sent, in case that is refused.
    sent: Option<String>,
    /// While it is put down, the room has the keys.
    is_put_down: bool,
}

impl Keyboard {
    pub const KEYS: Keys =
        Keys { actions: &[PLAY], advice: "Type a word, and press Enter.", ..Keys::NONE };

    pub fn new(command: &'static GameCommand, row: usize) -> Self {
        Self { command, row, typed: String::new(), sent: None, is_put_down: false }
    }

    fn show(&self, board: &mut Board) {
        let mut letters = self.typed.chars();
        for square in board.squares.iter_mut().skip(self.row * board.columns).take(board.columns) {
            let typed =
                |letter: char| Square::new(letter.to_ascii_uppercase(), Face::Typed, Hue::Grey);
            *square = letters.next().map(typed).unwrap_or_default();
        }
    }

    fn take(&mut self, key: char, board: &Board) -> Reply {
        self.is_put_down = false;
        match key {
            SEND if !self.typed.is_empty() => {
                let word = std::mem::take(&mut self.typed);
                return Reply::Line(self.command.with(self.sent.insert(word)));
            }
            DELETE => _ = self.typed.pop(),
            _ if key.is_ascii_alphabetic() && self.typed.len() < board.columns => {
                self.typed.push(key.to_ascii_lowercase())
            }
            _ => {}
        }
        Reply::Redraw
    }
}

impl Controller for Keyboard {
    fn press(&mut self, press: Press, board: &mut Board) -> Reply {
        let key = match (press, self.is_put_down) {
            (Press::Pick(number @ FIRST_KEY..), _) => LAYOUT.chars().nth(number - FIRST_KEY),
            (Press::Typed(Key::Char(letter)), _) => Some(letter),
            (Press::Typed(Key::Backspace | Key::Delete), _) => Some(DELETE),
            (Press::Action(CONFIRM), false) => Some(SEND),
            (Press::Action(REFUSED), _) if let Some(sent) = self.sent.take() => {
                self.typed = sent;
                None
            }
            (Press::Action(PLAY), true) | (Press::Action(BACK), false) => {
                self.is_put_down = !self.is_put_down;
                None
            }
            _ => return Reply::Ignored,
        };
        let reply = key.map_or(Reply::Redraw, |key| self.take(key, board));
        // A word that has been sent stays in its row until the answer comes.
        if matches!(reply, Reply::Redraw) {
            self.show(board);
        }
        reply
    }

    fn hints(&self) -> Vec<Hint> {
        if self.is_put_down {
            return vec![PLAY.labelled(self.command.name())];
        }
        vec![CONFIRM.labelled(self.command.name()), BACK.labelled("menu, or leave")]
    }

    fn instruction(&self) -> String {
        format!("Type {command} and a word.", command = self.command.name())
    }

    fn succeed(&mut self, old: &dyn Any, board: &mut Board) {
        if let Some(old) = old.downcast_ref::<Self>() {
            (self.typed, self.is_put_down) = (old.typed.clone(), old.is_put_down);
            self.sent = old.sent.clone().filter(|_| self.row == old.row);
            self.show(board);
        }
    }

    /// Each letter looks as the best square that has it does.
    fn keys(&self, board: &Board) -> Vec<PadKey> {
        let key = |letter: char| {
            let text = letter.to_ascii_uppercase().to_string();
            let with_face =
                |face| board.squares.iter().find(|it| it.face == face && it.text == text);
            let known = [
                (Face::Boxed, "right"),
                (Face::Ringed, "elsewhere"),
                (Face::Faded, "not in the word"),
            ];
            match (
                letter,
                known.into_iter().find_map(|(face, said)| Some((with_face(face)?, said))),
            ) {
                (SEND, _) => PadKey::new(Square::new("Go", Face::Filled, Hue::Cyan), 3),
                (DELETE, _) => PadKey::new(Square::new("Del", Face::Key, Hue::Slate), 3),
                (_, None) => PadKey::new(Square::new(&text, Face::Key, Hue::Slate), 2),
                (_, Some((square, said))) => PadKey {
                    label: format!("{text}, {said}"),
                    ..PadKey::new(Square::new(&text, square.face, square.hue), 2)
                },
            }
        };
        LAYOUT.chars().map(key).collect()
    }

    fn pad_widths(&self) -> &'static [i32] {
        &[20]
    }

    fn is_typing(&self) -> bool {
        !self.is_put_down
    }

    #[cfg(test)]
    fn offers(&self, _: &Board) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for word in ["crane", "jumpy", "vivid", "woods"] {
            let typed =
                word.chars().map(|it| Press::Typed(Key::Char(it))).chain([Press::Action(CONFIRM)]);
            let tapped = word.chars().chain([SEND]).filter_map(|it| LAYOUT.find(it));
            offers.push((self.command.with(word), typed.collect()));
            offers.push((
                self.command.with(word),
                tapped.map(|at| Press::Pick(FIRST_KEY + at)).collect(),
            ));
        }
        offers
    }
}
