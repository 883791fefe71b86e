//! A cursor with two things to do at a square, such as opening it and flagging it.

use std::any::Any;

use super::{
    Board, Face, Square,
    controller::{Controller, FIRST_KEY, PadKey},
};
use crate::{
    base::text::capitalised,
    kit::stage::{GameCommand, Keys, Reply},
    ui::{Hint, Hue, KeyAction, Press, keys::*},
};

/// Both commands take a square. The second is sent by a long press, a right click or its own key.
pub struct Pointer {
    commands: [&'static GameCommand; 2],
    second_key: &'static KeyAction,
    /// Whether a plain tap sends the second too, and a long press the first.
    is_swapped: bool,
}

impl Pointer {
    /// For the first command. The second has only its own key.
    pub const KEYS: Keys =
        Keys { actions: &[STEER_UP, STEER_LEFT, STEER_DOWN, STEER_RIGHT, PLAY], ..Keys::NONE };

    pub fn new(first: &'static GameCommand, second: &'static GameCommand) -> Self {
        Self { commands: [first, second], second_key: &second.keys.actions[0], is_swapped: false }
    }

    fn line(&self, is_second: bool, index: usize, board: &Board) -> String {
        self.commands[usize::from(is_second)].with(board.spot(index))
    }

    /// A finger often lands beside its mark, so a tap that can do nothing only moves the cursor.
    fn tap(&self, is_second: bool, index: usize, board: &mut Board) -> Reply {
        let Some(square) = board.squares.get(index) else { return Reply::Ignored };
        board.cursor = Some(index);
        let is_covered = matches!(square.face, Face::Covered | Face::Filled);
        match is_second && is_covered {
            true => Reply::Line(self.line(true, index, board)),
            false if square.is_open => Reply::Line(self.line(false, index, board)),
            false => Reply::Redraw,
        }
    }
}

impl Controller for Pointer {
    fn press(&mut self, press: Press, board: &mut Board) -> Reply {
        let cursor = board.cursor.unwrap_or(0);
        match press {
            Press::Action(STEER_UP) => board.move_cursor(0, -1),
            Press::Action(STEER_DOWN) => board.move_cursor(0, 1),
            Press::Action(STEER_LEFT) => board.move_cursor(-1, 0),
            Press::Action(STEER_RIGHT) => board.move_cursor(1, 0),
            Press::Action(key) if key == PLAY || key == *self.second_key => {
                return Reply::Line(self.line(key != PLAY, cursor, board));
            }
            Press::Pick(number @ FIRST_KEY..) => self.is_swapped = number > FIRST_KEY,
            Press::Pick(index) => return self.tap(self.is_swapped, index, board),
            Press::Hold(index) => return self.tap(!self.is_swapped, index, board),
            _ => return Reply::Ignored,
        }
        Reply::Redraw
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            PLAY.labelled(self.commands[0].name()),
            self.second_key.hint(),
            Hint::of(STEERING, "move"),
        ]
    }

    fn instruction(&self) -> String {
        let [first, second] = self.commands.map(|command| command.usage);
        format!("Type {first} or {second}. X is the column and Y the row, both from 0.")
    }

    fn succeed(&mut self, old: &dyn Any, _: &mut Board) {
        self.is_swapped = old.downcast_ref::<Self>().is_some_and(|old| old.is_swapped);
    }

    /// On an open square near the middle, so that a stray key opens nothing.
    fn first_cursor(&self, board: &Board) -> Option<usize> {
        let from_middle = |&index: &usize| {
            let spot = board.spot(index);
            spot.x.abs_diff(board.columns / 2) + spot.y.abs_diff(board.rows() / 2)
        };
        let open = (0..board.squares.len()).filter(|&at| board.squares[at].face == Face::Plain);
        Some(open.min_by_key(from_middle).unwrap_or(0))
    }

    fn keys(&self, _: &Board) -> Vec<PadKey> {
        let key = |is_second: bool| {
            let (name, is_chosen) =
                (self.commands[usize::from(is_second)].name(), is_second == self.is_swapped);
            let face = if is_chosen { Face::Boxed } else { Face::Typed };
            PadKey {
                is_pressed: Some(is_chosen),
                ..PadKey::new(Square::new(capitalised(name), face, Hue::Gold), 4)
            }
        };
        vec![key(false), key(true)]
    }

    fn pad_widths(&self) -> &'static [i32] {
        &[8, 4]
    }

    fn takes_holds(&self) -> bool {
        true
    }

    #[cfg(test)]
    fn offers(&self, board: &Board) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for (index, square) in board.squares.iter().enumerate() {
            if square.is_open {
                offers.push((self.line(false, index, board), vec![Press::Pick(index)]));
            }
            if square.face == Face::Covered {
                let by_tool = vec![Press::Pick(FIRST_KEY + 1), Press::Pick(index)];
                let ways = [vec![Press::Hold(index)], by_tool];
                offers.extend(ways.map(|presses| (self.line(true, index, board), presses)));
            }
        }
        offers
    }
}
