//! What a board of squares holds.

use std::{fmt, str::FromStr};

use crate::{
    base::{Refusal, refuse, serde_as_text, word_enum},
    ui::Hue,
};

word_enum! {
    /// How a square looks. Each differs from the others in shape, so that colour is never the only
    /// sign. Each word is a class in the style sheet.
    #[derive(Default)]
    pub enum Face {
        #[default]
        Empty = "empty",
        /// It has yet to be opened.
        Covered = "covered",
        Plain = "plain",
        /// It was there from the start, and cannot be changed.
        Given = "given",
        /// It has been typed, and not yet sent.
        Typed = "typed",
        /// A key of a pad, about which there is nothing to say.
        Key = "key",
        Filled = "filled",
        /// Filled, in square brackets or with a bar under it.
        Boxed = "boxed",
        /// Filled, in round brackets or as a disc.
        Ringed = "ringed",
        Faded = "faded",
        Clashing = "clashing",
    }
}

/// How a square came to be as it is, at the last move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Motion {
    #[default]
    Still,
    /// It is turned over, after those to its left.
    Turns,
    /// It comes from so many squares across and down.
    Slides(i8, i8),
    /// It shows once the others have slid.
    Appears,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Square {
    pub text: String,
    pub face: Face,
    pub hue: Hue,
    /// What a browser shows in place of the text, and what a screen reader calls that.
    pub icon: Option<(&'static str, &'static str)>,
    /// Digits in pencil.
    pub notes: Vec<u8>,
    pub motion: Motion,
    /// Whether a tap on it is a move.
    pub is_open: bool,
}

impl Square {
    pub fn new(text: impl ToString, face: Face, hue: Hue) -> Self {
        Self { text: text.to_string(), face, hue, ..Self::default() }
    }
}

/// A square's place, written `X,Y` and counted from 0,0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub x: usize,
    pub y: usize,
}

impl Spot {
    pub fn at(index: usize, columns: usize) -> Self {
        Self { x: index % columns, y: index / columns }
    }

    /// Its index, row by row, on a board of that size.
    pub fn index(self, columns: usize, rows: usize) -> Result<usize, Refusal> {
        if self.x >= columns || self.y >= rows {
            let last = Self { x: columns - 1, y: rows - 1 };
            refuse!(Invalid: "{self} is off the board, which goes from 0,0 to {last}");
        }
        Ok(self.y * columns + self.x)
    }
}

impl FromStr for Spot {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let numbers = text.split_once(',').or(text.split_once(' '));
        match numbers.map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
            Some((Ok(x), Ok(y))) => Ok(Self { x, y }),
            _ => refuse!(Invalid: "A square is its column and its row, from 0, such as 3,4"),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

serde_as_text!(Spot);

#[derive(Default)]
pub struct Board {
    pub columns: usize,
    /// Row by row.
    pub squares: Vec<Square>,
    /// The most characters that a square may have to hold.
    pub longest_text: usize,
    /// The side of each box, on a board that is ruled into boxes.
    pub boxes: Option<usize>,
    /// `None` on a board that is played without one.
    pub cursor: Option<usize>,
}

impl Board {
    pub fn rows(&self) -> usize {
        self.squares.len() / self.columns
    }

    pub fn spot(&self, index: usize) -> Spot {
        Spot::at(index, self.columns)
    }

    /// Goes round at the edges.
    pub fn move_cursor(&mut self, across: isize, down: isize) {
        let Spot { x, y } = self.spot(self.cursor.unwrap_or(0));
        let x = (x as isize + across).rem_euclid(self.columns as isize) as usize;
        let y = (y as isize + down).rem_euclid(self.rows() as isize) as usize;
        self.cursor = Some(y * self.columns + x);
    }

    /// Whether it has the same number as the cursor's square, on a board where that matters.
    pub fn is_like_cursors(&self, square: &Square) -> bool {
        let at_cursor = self.cursor.filter(|_| self.boxes.is_some()).map(|at| &self.squares[at]);
        !square.text.is_empty() && at_cursor.is_some_and(|it| it.text == square.text)
    }
}
