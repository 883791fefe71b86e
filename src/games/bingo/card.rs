//! Balls and cards.

use serde::{Deserialize, Serialize};

use super::{
    pattern::Pattern,
    strip::{self, Ticket},
};
use crate::{
    base::{Refusal, refuse, text::quoted},
    engine::Rng,
};

const MOST_BALLS: u8 = 90;
pub const MOST_CARDS: usize = 3;
pub const LETTERS: [&str; 5] = ["B", "I", "N", "G", "O"];
pub const WORDS_ON_A_CARD: usize = 24;
const FREE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Ball(u8);

impl Ball {
    pub fn number(self) -> u8 {
        self.0
    }
}

/// Which game it is, by its number of balls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Style {
    #[default]
    SeventyFive = 75,
    Ninety = 90,
}

impl TryFrom<u8> for Style {
    type Error = Refusal;

    fn try_from(balls: u8) -> Result<Self, Refusal> {
        match balls {
            75 => Ok(Self::SeventyFive),
            90 => Ok(Self::Ninety),
            _ => Err("expected 75 or 90 balls".into()),
        }
    }
}

impl From<Style> for u8 {
    fn from(style: Style) -> Self {
        style as Self
    }
}

impl Style {
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    pub fn count(self) -> usize {
        self as usize
    }

    pub fn balls(self) -> impl Iterator<Item = Ball> {
        (1..=self as u8).map(Ball)
    }

    /// A card's columns and rows.
    pub fn grid(self) -> (usize, usize) {
        match self {
            Self::SeventyFive => (5, 5),
            Self::Ninety => (9, 3),
        }
    }

    pub fn column(self, ball: Ball) -> usize {
        match self {
            Self::SeventyFive => usize::from(ball.0 - 1) / 15,
            Self::Ninety => usize::from(ball.0 / 10).min(8),
        }
    }

    pub fn letter(self, ball: Ball) -> Option<&'static str> {
        LETTERS.get(self.column(ball)).copied().filter(|_| self == Self::SeventyFive)
    }

    /// `12`, `B12` or `B-12`.
    pub fn read(self, text: &str) -> Result<Ball, Refusal> {
        let lettered = text.trim().strip_prefix(|c| "bingoBINGO".contains(c));
        let digits = lettered.map_or(text.trim(), |rest| rest.trim_start_matches(['-', ' ']));
        let last = self as u8;
        match digits.parse() {
            Ok(number) if (1..=last).contains(&number) => Ok(Ball(number)),
            Ok(number) => refuse!("Balls go from 1 to {last}, so there is no {number}"),
            Err(_) => refuse!("{typed} is not a number from 1 to {last}", typed = quoted(text)),
        }
    }

    /// `B-12`, or with 90 balls `12`.
    pub fn call(self, ball: Ball) -> String {
        match self.letter(ball) {
            Some(letter) => format!("{letter}-{}", ball.0),
            None => ball.0.to_string(),
        }
    }
}

impl TryFrom<u8> for Ball {
    type Error = Refusal;

    fn try_from(number: u8) -> Result<Self, Refusal> {
        let exists = (1..=MOST_BALLS).contains(&number);
        exists.then_some(Self(number)).ok_or_else(|| format!("There is no ball {number}").into())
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
        Style::Ninety.balls().filter(|&ball| set.has(ball)).collect()
    }
}

/// A bit for each cell of a card, row by row from the lowest.
pub type Cells = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Card {
    /// The 24 numbers, row by row, around the free centre.
    Square([Ball; 24]),
    Ticket(Ticket),
}

impl Card {
    /// Cards that share no number. Three square ones use up each column exactly.
    pub fn deal(style: Style, count: usize, rng: &mut Rng) -> Vec<Self> {
        let count = count.clamp(1, MOST_CARDS);
        if style == Style::Ninety {
            return strip::deal(rng).into_iter().take(count).map(Self::Ticket).collect();
        }
        let mut balls: Vec<Ball> = style.balls().collect();
        balls.chunks_mut(15).for_each(|column| rng.shuffle(column));
        let card = |number: usize| {
            Self::Square(std::array::from_fn(|at| {
                let cell = at + usize::from(at >= FREE);
                balls[cell % 5 * 15 + number * 5 + cell / 5]
            }))
        };
        (0..count).map(card).collect()
    }

    /// A card for a round with this many words. It has any 24 of them, in any places.
    pub fn deal_words(words: usize, rng: &mut Rng) -> Self {
        let mut balls: Vec<Ball> =
            Style::SeventyFive.balls().take(words.max(WORDS_ON_A_CARD)).collect();
        rng.shuffle(&mut balls);
        Self::Square(std::array::from_fn(|at| balls[at]))
    }

    pub fn style(&self) -> Style {
        if matches!(self, Self::Square(_)) { Style::SeventyFive } else { Style::Ninety }
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        let (columns, rows) = self.style().grid();
        0..columns * rows
    }

    /// `None` for the free cell, and for a ticket's blanks.
    pub fn at(&self, cell: usize) -> Option<Ball> {
        match self {
            Self::Square(balls) => (cell != FREE).then(|| balls[cell - usize::from(cell > FREE)]),
            Self::Ticket(cells) => cells[cell],
        }
    }

    pub fn has(&self, ball: Ball) -> bool {
        match self {
            Self::Square(balls) => balls.contains(&ball),
            Self::Ticket(cells) => cells.contains(&Some(ball)),
        }
    }

    pub fn balls_in(&self, cells: Cells) -> impl Iterator<Item = Ball> {
        self.cells().filter(move |cell| cells >> cell & 1 == 1).filter_map(|cell| self.at(cell))
    }

    /// A cell with no number counts as marked.
    pub fn marked(&self, balls: Balls) -> Cells {
        let is_marked = |&cell: &usize| self.at(cell).is_none_or(|ball| balls.has(ball));
        self.cells().filter(is_marked).map(|cell| 1 << cell).sum()
    }

    /// For each shape that makes the pattern: its unmarked cells, and all its cells.
    fn gaps(&self, pattern: Pattern, balls: Balls) -> impl Iterator<Item = (Cells, Cells)> {
        let marked = self.marked(balls);
        pattern.shapes(self.style()).iter().map(move |&shape| (shape & !marked, shape))
    }

    pub fn to_go(self, pattern: Pattern, balls: Balls) -> u32 {
        self.gaps(pattern, balls).map(|(gap, _)| gap.count_ones()).min().unwrap_or(25)
    }

    /// The cells of every shape that is complete.
    pub fn completed(&self, pattern: Pattern, balls: Balls) -> Cells {
        self.gaps(pattern, balls)
            .filter(|(gap, _)| *gap == 0)
            .fold(0, |all, (_, shape)| all | shape)
    }

    /// The cells that would each complete a shape.
    pub fn wanted(&self, pattern: Pattern, balls: Balls) -> Cells {
        self.gaps(pattern, balls)
            .filter(|(gap, _)| gap.count_ones() == 1)
            .fold(0, |all, (gap, _)| all | gap)
    }

    /// The numbers, with 0 for a cell that has none.
    pub fn rows(&self) -> Vec<Vec<u8>> {
        let numbers: Vec<_> =
            self.cells().map(|cell| self.at(cell).map_or(0, Ball::number)).collect();
        numbers.chunks(self.style().grid().0).map(Vec::from).collect()
    }
}
