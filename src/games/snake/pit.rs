//! One round of a battle: where everything is, and what a step does to it.

use serde::{Deserialize, Serialize};

use super::grid::{Cell, Direction, Snake};
use crate::engine::{Rng, Seat};

pub const WIDTH: i8 = 28;
pub const HEIGHT: i8 = 20;
pub const MOST_SNAKES: usize = 8;
const START_LENGTH: usize = 4;
const FIRST_SHRINK: u32 = 250;
const STEPS_PER_SHRINK: u32 = 25;
const STEPS_OF_WARNING: u32 = 12;

/// In pairs that face each other across the centre, on lanes that do not meet head-on.
const STARTS: [(Cell, Direction); MOST_SNAKES] = [
    (Cell(5, 4), Direction::Right),
    (Cell(22, 15), Direction::Left),
    (Cell(22, 2), Direction::Left),
    (Cell(5, 17), Direction::Right),
    (Cell(5, 8), Direction::Right),
    (Cell(22, 11), Direction::Left),
    (Cell(22, 6), Direction::Left),
    (Cell(5, 13), Direction::Right),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    pub seat: Seat,
    /// Whose snake it hit, which may be its own. `None` is the wall.
    pub into: Option<Seat>,
    /// The last cell that it reached within the box.
    pub cell: Cell,
    pub step: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pit {
    /// By seat. `None` for the dead, and for those who sit this round out.
    pub snakes: Vec<Option<Snake>>,
    pub food: Vec<Cell>,
    pub step: u32,
    /// This round's, in order. They play no part in the rules, and are not saved.
    #[serde(skip)]
    pub crashes: Vec<Crash>,
}

impl Pit {
    /// Starting places go by lot, so that no seat has a better one.
    pub fn laid_out(playing: &[bool], rng: &mut Rng) -> Self {
        let mut starts =
            STARTS[..playing.iter().filter(|&&plays| plays).count().min(MOST_SNAKES)].to_vec();
        rng.shuffle(&mut starts);
        let place = |&plays: &bool| {
            let (head, heading) = plays.then(|| starts.pop())??;
            Some(Snake::straight(head, heading, START_LENGTH))
        };
        let mut pit = Self { snakes: playing.iter().map(place).collect(), ..Self::default() };
        pit.restock(rng);
        pit
    }

    fn margin_at(step: u32) -> i8 {
        let rings = step.checked_sub(FIRST_SHRINK).map_or(0, |late| late / STEPS_PER_SHRINK + 1);
        rings.min(HEIGHT as u32 / 2) as i8
    }

    /// How many rings the box has lost.
    pub fn margin(&self) -> i8 {
        Self::margin_at(self.step)
    }

    /// How many it will have lost in a moment.
    pub fn coming_margin(&self) -> i8 {
        Self::margin_at(self.step.saturating_add(STEPS_OF_WARNING))
    }

    pub fn within(margin: i8, Cell(x, y): Cell) -> bool {
        (margin..WIDTH - margin).contains(&x) && (margin..HEIGHT - margin).contains(&y)
    }

    pub fn cells() -> impl Iterator<Item = Cell> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Cell(x, y)))
    }

    pub fn alive(&self) -> impl Iterator<Item = &Snake> {
        self.snakes.iter().flatten()
    }

    /// Everyone moves, and only then is anyone judged, so the order of seats decides nothing. Two
    /// who swap cells each end in the other's neck.
    pub fn advance(&mut self) {
        self.step += 1;
        for snake in self.snakes.iter_mut().flatten() {
            let target = snake.aim();
            snake.advance(target, self.food.contains(&target));
        }
        let margin = self.margin();
        let crowded = |cell: Cell| {
            self.alive().flat_map(|snake| &snake.body).filter(|&&part| part == cell).count() > 1
        };
        let heads: Vec<Cell> = self.alive().map(Snake::head).collect();
        let fatal: Vec<Cell> = heads
            .iter()
            .copied()
            .filter(|&head| crowded(head) || !Self::within(margin, head))
            .collect();
        self.food.retain(|food| !heads.contains(food) && Self::within(margin, *food));
        self.note_crashes(&fatal);
        for place in &mut self.snakes {
            place.take_if(|snake| fatal.contains(&snake.head()));
        }
    }

    fn note_crashes(&mut self, fatal: &[Cell]) {
        let alive = || {
            (0..)
                .map(Seat)
                .zip(&self.snakes)
                .filter_map(|(seat, snake)| Some((seat, snake.as_ref()?)))
        };
        let mut crashes = Vec::new();
        for (seat, snake) in alive().filter(|(_, snake)| fatal.contains(&snake.head())) {
            let head = snake.head();
            let rival = alive().find(|(other, rival)| *other != seat && rival.body.contains(&head));
            let into =
                Self::within(self.margin(), head).then(|| rival.map_or(seat, |(other, _)| other));
            let cell = Cell(head.0.clamp(0, WIDTH - 1), head.1.clamp(0, HEIGHT - 1));
            crashes.push(Crash { seat, into, cell, step: self.step });
        }
        self.crashes.extend(crashes);
    }

    fn foods_wanted(&self) -> usize {
        self.alive().count().div_ceil(2)
    }

    pub fn lacks_food(&self) -> bool {
        self.food.len() < self.foods_wanted()
    }

    pub fn restock(&mut self, rng: &mut Rng) {
        let margin = self.coming_margin();
        let taken = |cell: &Cell| {
            self.food.contains(cell) || self.alive().any(|snake| snake.body.contains(cell))
        };
        let mut free: Vec<Cell> =
            Self::cells().filter(|cell| Self::within(margin, *cell) && !taken(cell)).collect();
        while self.lacks_food() && !free.is_empty() {
            self.food.push(free.swap_remove(rng.below(free.len())));
        }
    }
}
