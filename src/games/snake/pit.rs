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
const STEPS_BETWEEN_HOLDS: u32 = 5;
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
    /// By seat: the step at which its snake last held still.
    #[serde(default)]
    pub(super) held_at: [Option<u32>; MOST_SNAKES],
    /// This round's crashes, in order. They play no part in the rules, and are not saved.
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

    /// How many rings the box will have lost in a moment.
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

    /// Whether a snake's next cell is a wall, or a body that will still be there after the step.
    /// Two heads that go for each other are not blocked: they meet.
    fn is_blocked(&self, seat: usize, targets: &[Option<Cell>], holds: &[bool]) -> bool {
        let (Some(snake), Some(target)) = (&self.snakes[seat], targets[seat]) else { return false };
        let is_in_the_way = |other: usize| {
            let (Some(rival), Some(aim)) = (&self.snakes[other], targets[other]) else {
                return false;
            };
            let keeps_tail = holds[other] || self.food.contains(&aim);
            let mut staying = rival.body.iter().take(rival.body.len() - usize::from(!keeps_tail));
            let is_head_on = other != seat && rival.head() == target && aim == snake.head();
            !is_head_on && staying.any(|&part| part == target)
        };
        !Self::within(self.margin(), target) || (0..self.snakes.len()).any(is_in_the_way)
    }

    /// By seat: who holds still this step, which gives a turn from far away time to arrive. A snake
    /// that holds keeps its tail where it is, and that can stop another.
    fn holds(&self, targets: &[Option<Cell>]) -> [bool; MOST_SNAKES] {
        let may_hold = |seat: usize| {
            self.held_at[seat].is_none_or(|at| self.step.saturating_sub(at) > STEPS_BETWEEN_HOLDS)
        };
        let mut holds = [false; MOST_SNAKES];
        while let Some(seat) = (0..self.snakes.len())
            .find(|&seat| !holds[seat] && may_hold(seat) && self.is_blocked(seat, targets, &holds))
        {
            holds[seat] = true;
        }
        holds
    }

    /// Everyone moves, and only then is anyone judged, so the order of seats decides nothing. Two
    /// who swap cells each end in the other's neck.
    pub fn advance(&mut self, has_holds: bool) {
        self.step += 1;
        let targets: Vec<_> =
            self.snakes.iter_mut().map(|it| it.as_mut().map(Snake::aim)).collect();
        let holds = if has_holds { self.holds(&targets) } else { [false; MOST_SNAKES] };
        for (seat, place) in self.snakes.iter_mut().enumerate() {
            match (place, targets[seat]) {
                _ if holds[seat] => self.held_at[seat] = Some(self.step),
                (Some(snake), Some(target)) => snake.advance(target, self.food.contains(&target)),
                _ => {}
            }
        }
        let margin = self.margin();
        let crowded = |cell: Cell| {
            self.alive().flat_map(|snake| snake.body.iter()).filter(|&&part| part == cell).count()
                > 1
        };
        let dies = |seat: &usize| {
            let head = self.snakes[*seat].as_ref().map(Snake::head);
            head.is_some_and(|head| !Self::within(margin, head) || (!holds[*seat] && crowded(head)))
        };
        let dead: Vec<usize> = (0..self.snakes.len()).filter(dies).collect();
        let heads: Vec<Cell> = self.alive().map(Snake::head).collect();
        self.food.retain(|food| !heads.contains(food) && Self::within(margin, *food));
        self.note_crashes(&dead);
        for seat in dead {
            self.snakes[seat] = None;
        }
    }

    fn note_crashes(&mut self, dead: &[usize]) {
        for &seat in dead {
            let Some(head) = self.snakes[seat].as_ref().map(Snake::head) else { continue };
            let is_struck = |other: &usize| {
                self.snakes[*other].as_ref().is_some_and(|rival| rival.body.contains(&head))
            };
            let rival = (0..self.snakes.len()).filter(|&other| other != seat).find(is_struck);
            let into = Self::within(self.margin(), head).then(|| Seat::at(rival.unwrap_or(seat)));
            let cell = Cell(head.0.clamp(0, WIDTH - 1), head.1.clamp(0, HEIGHT - 1));
            self.crashes.push(Crash { seat: Seat::at(seat), into, cell, step: self.step });
        }
    }

    pub fn lacks_food(&self) -> bool {
        self.food.len() < self.alive().count().div_ceil(2)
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
