//! The grid, as bitboards.
//!
//! A column has seven bits, lowest row first. The seventh is always clear, so that a shift never
//! joins the top of one column to the bottom of the next.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::base::{Refusal, text::quoted};

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 6;
pub const CELLS: u32 = (COLUMNS * ROWS) as u32;
const STRIDE: usize = ROWS + 1;
/// The shifts that lead up, across, and along each diagonal.
const WAYS: [usize; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];
pub const BOTTOM_ROW: Cells = 0x0408_1020_4081;
const GRID: Cells = BOTTOM_ROW * ((1 << ROWS) - 1);

/// A set of cells.
pub type Cells = u64;

/// Rows count from the bottom.
pub fn cell(column: usize, row: usize) -> Cells {
    1 << (column * STRIDE + row)
}

/// Written as 1 to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Column(u8);

impl Column {
    pub const MIDDLE: Self = Self(3);
    /// Good moves tend to be near the middle.
    pub const OUTWARDS: [Self; COLUMNS] =
        [Self(3), Self(2), Self(4), Self(1), Self(5), Self(0), Self(6)];

    pub fn at(index: usize) -> Option<Self> {
        (index < COLUMNS).then_some(Self(index as u8))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn cells(self) -> Cells {
        ((1 << ROWS) - 1) << (self.index() * STRIDE)
    }
}

impl TryFrom<u8> for Column {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::at(number.wrapping_sub(1).into()).ok_or("a column is 1 to 7")
    }
}

impl From<Column> for u8 {
    fn from(column: Column) -> Self {
        column.0 + 1
    }
}

impl FromStr for Column {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let column = text.parse::<u8>().ok().and_then(|number| number.try_into().ok());
        column.ok_or_else(|| {
            format!("{typed} is not a column: they are 1 to 7", typed = quoted(text)).into()
        })
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

/// Every disc that is part of a line of four.
pub fn lines_in(discs: Cells) -> Cells {
    let mut lines = 0;
    for way in WAYS {
        let pairs = discs & discs >> way;
        let starts = pairs & pairs >> (2 * way);
        lines |= starts | starts << way | starts << (2 * way) | starts << (3 * way);
    }
    lines
}

/// The cells in which one more disc would make a line.
fn completing(discs: Cells) -> Cells {
    let mut cells = 0;
    for way in WAYS {
        let two_before = discs << way & discs << (2 * way);
        let two_after = discs >> way & discs >> (2 * way);
        cells |= two_before & (discs << (3 * way) | discs >> way);
        cells |= two_after & (discs >> (3 * way) | discs << way);
    }
    cells
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The discs of the player who is to move.
    pub own: Cells,
    pub other: Cells,
}

impl Position {
    pub fn moves_made(self) -> u32 {
        (self.own | self.other).count_ones()
    }

    /// The discs of whoever moved first, and of the other.
    pub fn by_player(self) -> [Cells; 2] {
        let is_first_to_move = self.moves_made().is_multiple_of(2);
        if is_first_to_move { [self.own, self.other] } else { [self.other, self.own] }
    }

    /// The lowest free cell of each column.
    pub fn playable(self) -> Cells {
        ((self.own | self.other) + BOTTOM_ROW) & GRID
    }

    /// `landing` is one of the playable cells.
    pub fn after(self, landing: Cells) -> Self {
        Self { own: self.other, other: self.own | landing }
    }

    /// The free cells that would give these discs a line, whether or not they can be played yet.
    pub fn threats_of(self, discs: Cells) -> Cells {
        completing(discs) & GRID & !(self.own | self.other)
    }

    /// Different for every position, since the sum marks the top of each column.
    pub fn key(self) -> u64 {
        self.own + (self.own | self.other) + BOTTOM_ROW
    }

    /// Top row first: `X` moved first, then `O`.
    pub fn drawing(self) -> Vec<String> {
        let [first, second] = self.by_player();
        let sign = |cell: Cells| match (first & cell, second & cell) {
            (0, 0) => '.',
            (0, _) => 'O',
            _ => 'X',
        };
        let line = |row| (0..COLUMNS).map(|column| sign(cell(column, row))).collect();
        (0..ROWS).rev().map(line).collect()
    }
}
