//! Where the mines are, and laying them so that no guess is ever needed.

use serde::{Deserialize, Serialize};

use crate::{
    engine::{Rng, Seed},
    kit::puzzle::Level,
};

/// This bounds the time that a deal can take.
const MOST_REPAIRS: usize = 400;

#[derive(Clone, Serialize, Deserialize)]
pub struct Field {
    pub columns: usize,
    /// Row by row.
    pub mines: Vec<bool>,
    /// A square with no mine next to it, which is open from the start.
    pub start: usize,
}

/// What has been worked out about a square.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    Nothing,
    Safe,
    Mine,
}

/// An open number: its unknown neighbours, and how many of them are mines.
struct Clue {
    unknown: Vec<usize>,
    mines: usize,
}

impl Field {
    pub fn lay(level: Level, seed: Seed) -> Self {
        let tried = Self::try_to_lay(level, seed);
        tried
            .or_else(|| Self::try_to_lay(level, Self::SURE_SEED))
            .expect("that seed lays every level")
    }

    /// It stands in for a seed that has failed, which none has been seen to do.
    pub const SURE_SEED: Seed = Seed([0; 32]);

    /// Scatters the mines. Wherever reasoning then gets stuck, one of them is moved elsewhere.
    pub fn try_to_lay(level: Level, seed: Seed) -> Option<Self> {
        let (columns, rows, count) = match level {
            Level::Easy => (9, 9, 10),
            Level::Medium => (10, 14, 26),
            Level::Hard => (16, 16, 40),
            Level::Expert => (30, 16, 99),
        };
        let mut rng = seed.rng("mines", 0);
        let mut field =
            Self { columns, mines: vec![false; columns * rows], start: rng.below(columns * rows) };
        for _ in 0..count {
            field.add_mine(&mut rng)?;
        }
        for _ in 0..MOST_REPAIRS {
            let (known, clearing) = (field.reason(), field.clearing(field.start));
            let is_stuck =
                (0..known.len()).any(|at| known[at] == Known::Nothing && !field.mines[at]);
            // A clearing that opens most of the field leaves no puzzle.
            if !is_stuck && 2 * clearing.len() < known.len() {
                return Some(field);
            }
            let is_in_the_way = |&at: &usize| {
                field.mines[at]
                    && (!is_stuck
                        || field.neighbours(at).any(|other| known[other] == Known::Nothing))
                    && field.neighbours(at).any(|other| known[other] == Known::Safe)
            };
            let moved = rng.pick(&(0..known.len()).filter(is_in_the_way).collect::<Vec<_>>())?;
            field.add_mine(&mut rng)?;
            field.mines[moved] = false;
        }
        None
    }

    fn add_mine(&mut self, rng: &mut Rng) -> Option<()> {
        let is_free = |&at: &usize| {
            !self.mines[at] && at != self.start && self.neighbours(at).all(|it| it != self.start)
        };
        let at = rng.pick(&(0..self.mines.len()).filter(is_free).collect::<Vec<_>>())?;
        self.mines[at] = true;
        Some(())
    }

    pub fn rows(&self) -> usize {
        self.mines.len() / self.columns
    }

    /// The other squares that are no more than so many steps away.
    fn within(&self, steps: usize, at: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, (x, y)) = (self.columns, (at % self.columns, at / self.columns));
        let across = x.saturating_sub(steps)..columns.min(x + steps + 1);
        let down = y.saturating_sub(steps)..self.rows().min(y + steps + 1);
        down.flat_map(move |y| across.clone().map(move |x| y * columns + x))
            .filter(move |&it| it != at)
    }

    pub fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        self.within(1, at)
    }

    pub fn number(&self, at: usize) -> usize {
        self.neighbours(at).filter(|&other| self.mines[other]).count()
    }

    /// A safe square, and all that opens with it.
    pub fn clearing(&self, from: usize) -> Vec<usize> {
        let (mut opened, mut next) = (vec![from], 0);
        while let Some(&at) = opened.get(next) {
            for other in self.neighbours(at).filter(|_| self.number(at) == 0) {
                if !opened.contains(&other) {
                    opened.push(other);
                }
            }
            next += 1;
        }
        opened
    }

    fn clue(&self, at: usize, known: &[Known]) -> Option<Clue> {
        if known[at] != Known::Safe {
            return None;
        }
        let unknown: Vec<_> =
            self.neighbours(at).filter(|&it| known[it] == Known::Nothing).collect();
        let mines = unknown.iter().filter(|&&it| self.mines[it]).count();
        (!unknown.is_empty()).then_some(Clue { unknown, mines })
    }

    /// All that follows from the start, by one number at a time or by two that share squares.
    fn reason(&self) -> Vec<Known> {
        let mut known = vec![Known::Nothing; self.mines.len()];
        known[self.start] = Known::Safe;
        loop {
            let before = known.clone();
            for at in 0..known.len() {
                let Some(clue) = self.clue(at, &known) else { continue };
                let nothing = Clue { unknown: Vec::new(), mines: 0 };
                if compare(&clue, &nothing, &mut known) || compare(&nothing, &clue, &mut known) {
                    continue;
                }
                for other in self.within(2, at) {
                    if self
                        .clue(other, &known)
                        .is_some_and(|other| compare(&clue, &other, &mut known))
                    {
                        break;
                    }
                }
            }
            if known == before {
                return known;
            }
        }
    }
}

/// If `more` needs a mine beyond those of `fewer` for each square that only it touches, those are all
/// mines, and the squares that only `fewer` touches are safe. Returns whether that told anything.
fn compare(more: &Clue, fewer: &Clue, known: &mut [Known]) -> bool {
    let only = |a: &Clue, b: &Clue| {
        a.unknown.iter().copied().filter(|it| !b.unknown.contains(it)).collect::<Vec<_>>()
    };
    let mines = only(more, fewer);
    if more.mines != fewer.mines + mines.len() {
        return false;
    }
    let safe = only(fewer, more);
    mines.iter().for_each(|&at| known[at] = Known::Mine);
    safe.iter().for_each(|&at| known[at] = Known::Safe);
    !mines.is_empty() || !safe.is_empty()
}
