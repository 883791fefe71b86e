//! The house's battle snakes: stay out of dead ends, stay out of other heads' way, then eat.

use std::{cmp::Reverse, collections::VecDeque};

use super::{
    grid::{Cell, Direction, Snake},
    pit::{HEIGHT, Pit, WIDTH},
};
use crate::{base::word_enum, engine::Rng};

word_enum! {
    pub enum Level {
        /// Goes for the food, and sees only the next cell.
        Easy = "easy",
        Medium = "medium",
        /// Never careless, and takes the way that keeps most of the box its own.
        Hard = "hard",
    }
}

/// How often the medium bot overlooks another head, which is what lets a person beat it.
const PERCENT_CARELESS: usize = 12;

#[derive(Clone)]
struct Blocked([[bool; WIDTH as usize]; HEIGHT as usize]);

impl Blocked {
    /// Marks a cell. Returns whether it was free.
    fn claim(&mut self, cell: Cell) -> bool {
        Pit::within(0, cell)
            && !std::mem::replace(&mut self.0[cell.1 as usize][cell.0 as usize], true)
    }

    /// How many free cells can be reached through `start`, counting no further than `enough`.
    fn room_from(mut self, start: Cell, enough: usize) -> usize {
        let (mut frontier, mut room) = (vec![start], 0);
        while room < enough
            && let Some(cell) = frontier.pop()
        {
            if self.claim(cell) {
                room += 1;
                frontier.extend(Direction::ALL.iter().map(|&way| cell.next(way)));
            }
        }
        room
    }

    /// How many cells a snake that enters `start` can reach before any of its rivals can.
    fn territory(mut self, start: Cell, rivals: impl Iterator<Item = Cell>) -> usize {
        self.claim(start);
        let mut frontier: VecDeque<_> =
            rivals.map(|head| (head, false)).chain([(start, true)]).collect();
        let mut own = 0;
        while let Some((cell, is_own)) = frontier.pop_front() {
            for next in Direction::ALL.iter().map(|&way| cell.next(way)) {
                if self.claim(next) {
                    own += usize::from(is_own);
                    frontier.push_back((next, is_own));
                }
            }
        }
        own
    }
}

pub fn choose(level: Level, pit: &Pit, me: &Snake, rng: &mut Rng) -> Option<Direction> {
    let mut blocked = Blocked([[false; WIDTH as usize]; HEIGHT as usize]);
    let (margin, coming) = (pit.margin(), pit.coming_margin());
    let walls = Pit::cells().filter(|&cell| margin > 0 && !Pit::within(margin, cell));
    for cell in walls.chain(pit.alive().flat_map(|snake| snake.body.iter().copied())) {
        blocked.claim(cell);
    }
    let careless = match level {
        Level::Easy => true,
        Level::Medium => rng.percent(PERCENT_CARELESS),
        Level::Hard => false,
    };
    let ways = Direction::ALL.iter().copied().filter(|&way| way != me.heading.opposite());
    ways.max_by_key(|&way| {
        let target = me.head().next(way);
        let enough = if level == Level::Easy { 1 } else { me.body.len() * 2 + 8 };
        let room = blocked.clone().room_from(target, enough);
        let rivals = || pit.alive().map(Snake::head).filter(|&head| head != me.head());
        let territory = match level {
            Level::Hard if room > 0 => blocked.clone().territory(target, rivals()),
            _ => 0,
        };
        let rival_near = rivals().any(|head| head.distance(target) == 1);
        let centre = Cell(WIDTH / 2, HEIGHT / 2);
        let food = pit.food.iter().filter(|&&food| Pit::within(coming, food));
        let hunger =
            food.map(|food| food.distance(target)).min().unwrap_or(centre.distance(target));
        let is_clear_of_walls = Pit::within(coming, target);
        (room, is_clear_of_walls, careless || !rival_near, territory, Reverse(hunger), rng.below(8))
    })
}
