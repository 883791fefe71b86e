//! Cells, directions and steering, for solo runs and battles alike.

use std::{collections::VecDeque, iter, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::base::word_enum;

const MOST_QUEUED_TURNS: usize = 3;

/// Column and row, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(pub i8, pub i8);

impl Cell {
    pub fn next(self, heading: Direction) -> Self {
        let (dx, dy) = match heading {
            Direction::Up => (0, -1),
            Direction::Down => (0, 1),
            Direction::Left => (-1, 0),
            Direction::Right => (1, 0),
        };
        Self(self.0.saturating_add(dx), self.1.saturating_add(dy))
    }

    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.0.abs_diff(other.0)) + u32::from(self.1.abs_diff(other.1))
    }
}

word_enum! {
    pub enum Direction {
        Up = "up",
        Down = "down",
        Left = "left",
        Right = "right",
    }
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snake {
    /// Head first, and never empty. The game, its view and each picture of it share one copy.
    pub body: Arc<[Cell]>,
    pub heading: Direction,
    /// The way it last moved, which is not `heading` while it waits at a wall.
    moved: Direction,
    turns: VecDeque<Direction>,
}

impl Snake {
    pub fn straight(head: Cell, heading: Direction, length: usize) -> Self {
        let body = iter::successors(Some(head), |cell| Some(cell.next(heading.opposite())));
        Self { body: body.take(length).collect(), heading, moved: heading, turns: VecDeque::new() }
    }

    pub fn head(&self) -> Cell {
        self.body[0]
    }

    pub fn tail(&self) -> Cell {
        self.body[self.body.len() - 1]
    }

    pub fn has_turns(&self) -> bool {
        !self.turns.is_empty()
    }

    /// Queues a turn, unless it repeats or reverses the one before. Returns whether it did.
    pub fn steer(&mut self, to: Direction) -> bool {
        let (repeat, reversal) = match self.turns.back() {
            Some(&last) => (last, last.opposite()),
            None => (self.heading, self.moved.opposite()),
        };
        let counts = to != repeat && to != reversal && self.turns.len() < MOST_QUEUED_TURNS;
        self.turns.extend(counts.then_some(to));
        counts
    }

    pub fn forget_turns(&mut self) {
        self.turns.clear();
    }

    /// Takes the next turn, and returns the cell that the head would enter.
    pub fn aim(&mut self) -> Cell {
        let into_neck = self.moved.opposite();
        let next = iter::from_fn(|| self.turns.pop_front()).find(|&turn| turn != into_neck);
        self.heading = next.unwrap_or(self.heading);
        self.head().next(self.heading)
    }

    pub fn advance(&mut self, to: Cell, grow: bool) {
        self.moved = self.heading;
        let kept = &self.body[..self.body.len() - usize::from(!grow)];
        self.body = iter::once(to).chain(kept.iter().copied()).collect();
    }
}
