//! Boards, squares and legal moves.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::base::{Refusal, refuse, serde_as_text, text::quoted};

pub const MOST_BOARDS: usize = 6;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A bit for each marked cell, with cell 0 lowest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Grid(u16);

impl Grid {
    pub const COUNT: usize = 512;

    #[cfg(test)]
    pub fn numbered(number: usize) -> Self {
        Self((number % Self::COUNT) as u16)
    }

    pub fn number(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// From nine characters, `X` for a mark.
    pub fn drawn(cells: &str) -> Self {
        Self(cells.bytes().take(9).rev().fold(0, |bits, cell| bits << 1 | u16::from(cell == b'X')))
    }

    pub fn has(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    pub fn with(self, cell: usize) -> Self {
        Self(self.0 | 1 << cell)
    }

    pub fn marks(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |&cell| self.has(cell))
    }

    /// The cells of every full line.
    pub fn killing_cells(self) -> Self {
        Self(LINES.iter().filter(|&&line| self.0 & line == line).fold(0, |all, line| all | line))
    }

    pub fn is_dead(self) -> bool {
        self.killing_cells().0 != 0
    }

    /// The eight rotations and reflections.
    pub fn images(self) -> impl Iterator<Item = Self> {
        let moved = |grid: Self, to: fn(usize, usize) -> usize| {
            grid.marks().fold(Self(0), |image, cell| image.with(to(cell / 3, cell % 3)))
        };
        let turned = move |grid: &Self| Some(moved(*grid, |row, column| column * 3 + 2 - row));
        [self, moved(self, |row, column| column * 3 + row)]
            .into_iter()
            .flat_map(move |start| std::iter::successors(Some(start), turned).take(4))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..9).try_for_each(|cell| f.write_str(if self.has(cell) { "X" } else { "." }))
    }
}

pub fn letter(board: usize) -> char {
    char::from(b'A' + board as u8)
}

/// A cell of a board, written as `A4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    pub fn new(board: usize, cell: usize) -> Option<Self> {
        (board < MOST_BOARDS && cell < 9).then(|| Self((board * 9 + cell) as u8))
    }

    pub fn board(self) -> usize {
        usize::from(self.0 / 9)
    }

    pub fn cell(self) -> usize {
        usize::from(self.0 % 9)
    }
}

impl FromStr for Square {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let squeezed = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let square = match *squeezed.as_bytes() {
            [board @ b'A'..=b'Z', cell @ b'0'..=b'9'] => {
                Self::new((board - b'A').into(), (cell - b'0').into())
            }
            _ => None,
        };
        square.ok_or_else(|| {
            let rule = "a board's letter and a cell from 0 to 8, such as A4";
            format!("{typed} is not a square: that is {rule}", typed = quoted(&squeezed)).into()
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.board()), self.cell())
    }
}

serde_as_text!(Square);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(pub Vec<Grid>);

impl Position {
    pub fn empty(boards: usize) -> Self {
        Self(vec![Grid::default(); boards])
    }

    /// From a drawing of each board, as [`Grid::drawn`] reads them.
    pub fn drawn(boards: &[&str]) -> Self {
        Self(boards.iter().map(|drawing| Grid::drawn(drawing)).collect())
    }

    /// The player to move has won: the other killed the last board.
    pub fn is_over(&self) -> bool {
        self.0.iter().all(|grid| grid.is_dead())
    }

    pub fn moves(&self) -> Vec<Square> {
        let live = self.0.iter().enumerate().filter(|(_, grid)| !grid.is_dead());
        live.flat_map(|(board, grid)| {
            (0..9).filter(|&cell| !grid.has(cell)).filter_map(move |cell| Square::new(board, cell))
        })
        .collect()
    }

    pub fn check(&self, square: Square) -> Result<(), Refusal> {
        let board = letter(square.board());
        match self.0.get(square.board()) {
            None => refuse!("There is no board {board} in this game"),
            Some(grid) if grid.is_dead() => refuse!("Board {board} is dead"),
            Some(grid) if grid.has(square.cell()) => refuse!("{square} is already marked"),
            Some(_) => Ok(()),
        }
    }

    /// The position after a move that [`Self::check`] allows.
    pub fn after(&self, square: Square) -> Self {
        let mut next = self.clone();
        next.0[square.board()] = next.0[square.board()].with(square.cell());
        next
    }

    pub fn drawings(&self) -> Vec<String> {
        self.0.iter().map(Grid::to_string).collect()
    }
}
