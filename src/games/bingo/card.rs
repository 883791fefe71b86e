//! Balls and cards.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, text::quoted},
    engine::Dice,
};

pub const BALLS: usize = 75;
pub const MOST_CARDS: usize = 3;
pub const LETTERS: [&str; 5] = ["B", "I", "N", "G", "O"];
const FREE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Ball(u8);

impl Ball {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=BALLS as u8).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn column(self) -> usize {
        usize::from(self.0 - 1) / 15
    }
}

impl TryFrom<u8> for Ball {
    type Error = Refusal;

    fn try_from(number: u8) -> Result<Self, Refusal> {
        let exists = (1..=BALLS as u8).contains(&number);
        exists
            .then_some(Self(number))
            .ok_or_else(|| format!("Balls go from 1 to 75, so there is no {number}").into())
    }
}

impl FromStr for Ball {
    type Err = Refusal;

    /// `12`, `B12` or `B-12`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lettered = text.trim().strip_prefix(|c| "bingoBINGO".contains(c));
        let digits = lettered.map_or(text.trim(), |rest| rest.trim_start_matches(['-', ' ']));
        let number = digits.parse::<u8>();
        number.map_err(|_| format!("{} is not a number from 1 to 75", quoted(text)))?.try_into()
    }
}

impl fmt::Display for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", LETTERS[self.column()], self.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Ball>", into = "Vec<Ball>")]
pub struct Balls(u128);

impl Balls {
    pub fn has(self, ball: Ball) -> bool {
        self.0 >> ball.0 & 1 == 1
    }

    pub fn with(self, ball: Ball) -> Self {
        Self(self.0 | 1 << ball.0)
    }

    pub fn of(balls: &[Ball]) -> Self {
        balls.iter().copied().fold(Self(0), Self::with)
    }
}

impl From<Vec<Ball>> for Balls {
    fn from(balls: Vec<Ball>) -> Self {
        Self::of(&balls)
    }
}

impl From<Balls> for Vec<Ball> {
    fn from(set: Balls) -> Self {
        Ball::all().filter(|&ball| set.has(ball)).collect()
    }
}

/// A bit for each cell of a card, row by row from the lowest.
pub type Cells = u32;

/// The 24 numbers, row by row, around the free centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card([Ball; 24]);

impl Card {
    /// Cards that share no number. Three use up each column exactly.
    pub fn deal(count: usize, dice: &mut Dice) -> Vec<Self> {
        let mut balls: Vec<Ball> = Ball::all().collect();
        balls.chunks_mut(15).for_each(|column| dice.shuffle(column));
        let card = |number: usize| {
            Self(std::array::from_fn(|at| {
                let cell = at + usize::from(at >= FREE);
                balls[cell % 5 * 15 + number * 5 + cell / 5]
            }))
        };
        (0..count.clamp(1, MOST_CARDS)).map(card).collect()
    }

    /// `None` for the free cell.
    pub fn at(&self, cell: usize) -> Option<Ball> {
        (cell != FREE).then(|| self.0[cell - usize::from(cell > FREE)])
    }

    pub fn has(&self, ball: Ball) -> bool {
        self.0.contains(&ball)
    }

    pub fn marked(&self, balls: Balls) -> Cells {
        (0..25)
            .filter(|&cell| self.at(cell).is_none_or(|ball| balls.has(ball)))
            .map(|cell| 1 << cell)
            .sum()
    }

    /// Five rows of five, with 0 for the free cell.
    pub fn rows(&self) -> [[u8; 5]; 5] {
        std::array::from_fn(|row| {
            std::array::from_fn(|column| self.at(row * 5 + column).map_or(0, Ball::number))
        })
    }
}
