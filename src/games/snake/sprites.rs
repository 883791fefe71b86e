//! The things in the box, each in one cell.

use super::{
    grid::{Cell, Direction},
    skin::Skin,
};
use crate::ui::Hue;

/// The ways in which a part of a snake joins its neighbours.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Joins([Option<Direction>; 2]);

impl Joins {
    /// A neighbour that is not next to the cell is across a wrap.
    pub fn of(cell: Cell, neighbours: [Option<&Cell>; 2]) -> Self {
        let way = |&other: &Cell| {
            let way = match (other.0 - cell.0, other.1 - cell.1) {
                (1.., _) => Direction::Right,
                (..=-1, _) => Direction::Left,
                (_, 1..) => Direction::Down,
                _ => Direction::Up,
            };
            if cell.distance(other) > 1 { way.opposite() } else { way }
        };
        Self(neighbours.map(|neighbour| neighbour.map(way)))
    }

    pub fn ways(self) -> impl Iterator<Item = Direction> {
        self.0.into_iter().flatten()
    }

    /// Up, down, left and right.
    pub fn all(self) -> [bool; 4] {
        let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        ways.map(|way| self.0.contains(&Some(way)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sprite {
    Head {
        heading: Direction,
        joins: Joins,
        is_dead: bool,
    },
    Body(Skin, Joins),
    /// A meal on its way down.
    Lump(Joins),
    Tail(Skin, Joins),
    Food,
    Mongoose,
    /// Where a snake crashed.
    Bang,
    /// The points that a meal gave.
    Gain(u32),
    Shade(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    pub sprite: Sprite,
    pub hue: Hue,
}

impl Tile {
    pub const FOOD: Self = Self { sprite: Sprite::Food, hue: Hue::Red };
    pub const MONGOOSE: Self = Self { sprite: Sprite::Mongoose, hue: Hue::Orange };
    pub const BANG: Self = Self { sprite: Sprite::Bang, hue: Hue::Red };
    pub const WALL: Self = Self { sprite: Sprite::Shade("▓"), hue: Hue::Grey };
    pub const CLOSING: Self = Self { sprite: Sprite::Shade("░"), hue: Hue::Red };
}
