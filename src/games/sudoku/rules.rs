//! Writing digits in ink and in pencil, and taking them back.

use serde::{Deserialize, Serialize};

use super::{
    dealer::{self, Dealt},
    grid::{Grid, SQUARES, clashes, peers},
};
use crate::{
    base::{Refusal, refuse},
    engine::{Achievement, Leaderboard, Luck, Slot},
    kit::{
        parts::squares::Spot,
        puzzle::{
            Level, Puzzle, Standing, State, daily_board, solved, solved_at, solved_within,
            timed_board,
        },
    },
};

const MOST_UNDOS: usize = 200;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// 0 clears the square, notes and all.
    Set(Spot, u8),
    /// Notes that digit, or rubs it out.
    Note(Spot, u8),
    Undo,
}

/// How a square was, before a move changed it.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Earlier {
    square: usize,
    digit: u8,
    notes: u16,
    /// A bit for each of its peers, in order, from which the move rubbed out a note of its new digit.
    rubbed_out: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub givens: Grid,
    /// With the givens.
    pub digits: Grid,
    /// Each square's has a bit for each digit, from bit 1.
    pub notes: Vec<u16>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sudoku {
    sheet: Sheet,
    pub solution: Grid,
    /// Oldest first.
    history: Vec<Earlier>,
}

#[derive(PartialEq, Serialize)]
pub struct Sight {
    pub sheet: Sheet,
    pub can_undo: bool,
    pub solution: Option<Grid>,
}

impl Sudoku {
    fn write(&mut self, spot: Spot, digit: u8, is_note: bool) -> Result<(), Refusal> {
        let (square, Sheet { givens, digits, notes }) = (spot.index(9, 9)?, &mut self.sheet);
        if digit > 9 || (is_note && digit == 0) {
            refuse!(Invalid: "A digit is from 1 to 9");
        } else if givens[square] > 0 {
            refuse!("That {digit} was given, so it cannot be changed", digit = givens[square]);
        } else if is_note && digits[square] > 0 {
            refuse!("That square has a digit. Erase it to make notes");
        }
        let mut earlier =
            Earlier { square, digit: digits[square], notes: notes[square], rubbed_out: 0 };
        if is_note {
            notes[square] ^= 1 << digit;
        } else {
            (digits[square], notes[square]) = (digit, 0);
            for (number, other) in peers(square).enumerate() {
                earlier.rubbed_out |= u32::from(notes[other] >> digit & 1) << number;
                notes[other] &= !(1 << digit);
            }
        }
        if (digits[square], notes[square], 0) != (earlier.digit, earlier.notes, earlier.rubbed_out)
        {
            self.history.drain(..(self.history.len() + 1).saturating_sub(MOST_UNDOS));
            self.history.push(earlier);
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let Some(earlier) = self.history.pop() else { refuse!("There is nothing to undo") };
        let (square, Sheet { digits, notes, .. }) = (earlier.square, &mut self.sheet);
        for (number, other) in peers(square).enumerate() {
            notes[other] |= ((earlier.rubbed_out >> number & 1) as u16) << digits[square];
        }
        (digits[square], notes[square]) = (earlier.digit, earlier.notes);
        Ok(())
    }

    /// Of the squares that were not given.
    fn percent(&self, counts: impl Fn(usize) -> bool) -> u32 {
        let open: Vec<_> = (0..SQUARES).filter(|&at| self.sheet.givens[at] == 0).collect();
        (100 * open.iter().filter(|&&at| counts(at)).count() / open.len().max(1)) as u32
    }
}

impl Puzzle for Sudoku {
    const ID: &'static str = "sudoku";
    const NAME: &'static str = "Sudoku";
    const LEVELS: &'static [Level] = &[Level::Easy, Level::Medium, Level::Hard];
    const RACE_LEVEL: Level = Level::Easy;
    const BOARDS: &'static [Leaderboard] = &[
        timed_board(Level::Easy),
        timed_board(Level::Medium),
        timed_board(Level::Hard),
        daily_board(timed_board(Level::Medium)),
    ];
    const ACHIEVEMENTS: &'static [Achievement] = &[
        Achievement::new("sudoku-solved", "One to nine", "Solve a Sudoku")
            .total(1, |run| solved(run).into())
            .skilled(),
        Achievement::new("sudoku-quick", "Sharp pencil", "Solve a medium Sudoku in 5 minutes")
            .total(1, |run| solved_within(run, Level::Medium, 300).into())
            .skilled(),
        Achievement::new("sudoku-hard", "Logician", "Solve a hard Sudoku")
            .total(1, |run| solved_at(run, Level::Hard).into())
            .skilled()
            .unlocks(Slot::Title, "Logician"),
    ];

    type Move = Move;
    type Sight = Sight;

    fn deal(level: Level, luck: Luck) -> Self {
        let Dealt { givens, solution } = dealer::deal(level, luck.seed);
        let sheet = Sheet { digits: givens.clone(), givens, notes: vec![0; SQUARES] };
        Self { sheet, solution, history: Vec::new() }
    }

    fn play(&mut self, play: Move, _: bool) -> Result<(), Refusal> {
        match play {
            Move::Set(spot, digit) => self.write(spot, digit, false),
            Move::Note(spot, digit) => self.write(spot, digit, true),
            Move::Undo => self.undo(),
        }
    }

    /// Progress counts what is filled in without a clash, so it does not tell whether a digit is right.
    fn standing(&self) -> Standing {
        let digits = &self.sheet.digits;
        let progress = self.percent(|at| digits[at] > 0 && !clashes(digits, at));
        let state = if *digits == self.solution { State::Solved } else { State::Open };
        Standing { state, progress, ..Standing::default() }
    }

    fn final_progress(&self) -> u32 {
        self.percent(|at| self.sheet.digits[at] == self.solution[at])
    }

    fn sight(&self, shows_answer: bool) -> Sight {
        let solution = shows_answer.then(|| self.solution.clone());
        Sight { sheet: self.sheet.clone(), can_undo: !self.history.is_empty(), solution }
    }

    fn is_sound(&self) -> bool {
        let is_grid = |grid: &Grid| grid.len() == SQUARES && grid.iter().all(|&digit| digit <= 9);
        [&self.sheet.givens, &self.sheet.digits, &self.solution].into_iter().all(is_grid)
            && self.sheet.notes.len() == SQUARES
            && self.history.iter().all(|earlier| earlier.square < SQUARES && earlier.digit <= 9)
    }

    #[cfg(test)]
    fn change_secret(&mut self, rng: &mut crate::engine::Rng) {
        rng.shuffle(&mut self.solution);
    }
}
