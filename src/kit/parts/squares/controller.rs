//! What turns keys and taps on a board of squares into lines, and the pad of keys that it may show.

use std::any::Any;

use maud::Markup;
use ratatui::layout::Position;

use super::{Board, Square, html, tiles};
use crate::{
    kit::stage::{Reply, Space},
    ui::{Canvas, Hint, Press},
};

/// A tap on a square picks its index. The keys of a pad are numbered from here.
pub const FIRST_KEY: usize = 1000;
/// From one key to the next, for each half of a key's usual width, largest first.
const KEY_SIZES: [Space; 3] = [Space::new(3, 3), Space::new(2, 2), Space::new(2, 1)];

pub struct PadKey {
    pub square: Square,
    /// For a screen reader.
    pub label: String,
    /// In halves of a usual key.
    pub width: i32,
    /// For a key that stays down: whether it is.
    pub is_pressed: Option<bool>,
}

impl PadKey {
    pub fn new(square: Square, width: i32) -> Self {
        Self { label: square.text.clone(), square, width, is_pressed: None }
    }
}

/// The methods that a [`Part`](crate::kit::stage::Part) has too are explained there.
pub trait Controller: Any + Send + Sync {
    fn press(&mut self, press: Press, board: &mut Board) -> Reply;

    fn hints(&self) -> Vec<Hint>;

    /// What plain lines are told to type.
    fn instruction(&self) -> String;

    /// Takes the place of an earlier one, and keeps what the player had begun on that.
    fn succeed(&mut self, old: &dyn Any, board: &mut Board);

    fn first_cursor(&self, _board: &Board) -> Option<usize> {
        None
    }

    fn keys(&self, _board: &Board) -> Vec<PadKey> {
        Vec::new()
    }

    /// The widths at which its keys can be wrapped into rows, in half keys. A browser takes the first.
    fn pad_widths(&self) -> &'static [i32] {
        &[]
    }

    /// What goes under the board in a browser.
    fn html(&self, board: &Board) -> Markup {
        html::pad(&rows_of_keys(self.keys(board), self.pad_widths()[0]), self.is_typing())
    }

    /// Whether a long press on a square means something.
    fn takes_holds(&self) -> bool {
        false
    }

    fn drag(&mut self, _cells: &[Position], _begins: bool) -> Reply {
        Reply::Ignored
    }

    fn is_typing(&self) -> bool {
        false
    }

    #[cfg(test)]
    fn offers(&self, board: &Board) -> Vec<(String, Vec<Press>)>;
}

/// Each key with the number that picks it.
pub type KeyRow = Vec<(usize, PadKey)>;

fn width_of(row: &KeyRow) -> i32 {
    row.iter().map(|(_, key)| key.width).sum()
}

fn rows_of_keys(keys: Vec<PadKey>, width: i32) -> Vec<KeyRow> {
    let mut rows: Vec<KeyRow> = Vec::new();
    for (number, key) in (FIRST_KEY..).zip(keys) {
        match rows.last_mut().filter(|row| width_of(row) + key.width <= width) {
            Some(row) => row.push((number, key)),
            None => rows.push(vec![(number, key)]),
        }
    }
    rows
}

/// One way to lay a controller's keys out on a terminal.
#[derive(Clone, Copy)]
pub struct Pad {
    /// In half keys.
    width: i32,
    pub key: Space,
    pub size: Space,
}

impl Pad {
    /// Largest first.
    pub fn all_of(controller: &dyn Controller, board: &Board) -> Vec<Self> {
        let mut pads = Vec::new();
        for &width in controller.pad_widths() {
            let rows = rows_of_keys(controller.keys(board), width).len() as i32;
            for key in KEY_SIZES {
                let size = Space::new(width * key.width - 1, tiles::height_of(rows, key.height));
                pads.push(Self { width, key, size });
            }
        }
        pads.sort_by_key(|pad| -pad.key.height);
        pads
    }

    pub fn draw(self, canvas: &mut Canvas, controller: &dyn Controller, board: &Board) {
        for (y, row) in (0..).zip(rows_of_keys(controller.keys(board), self.width)) {
            let mut x = (self.width - width_of(&row)) * self.key.width / 2;
            for (number, key) in row {
                let (width, top) = (key.width * self.key.width, y * self.key.height);
                canvas.part(x, top, width, self.key.height).on_click(Some(Press::Pick(number)));
                let mut place =
                    canvas.part(x, top, width - 1, tiles::height_of(1, self.key.height));
                tiles::draw_tile(&mut place, &key.square, tiles::Style::of(self.key.height));
                x += width;
            }
        }
    }
}
