//! The outlines of the things in the box, for cells of three pixels across or more. A pixel is a
//! column wide and half a row high.

use super::{
    grid::Direction,
    sprites::{Joins, Sprite, Tile},
};
use crate::ui::Hue;

/// In pixels from the middle of a cell.
#[derive(Clone, Copy)]
struct Point {
    x: f32,
    y: f32,
}

impl Point {
    fn distance_to(self, x: f32, y: f32) -> f32 {
        ((self.x - x).powi(2) + (self.y - y).powi(2)).sqrt()
    }

    /// How far it is in that direction, and how far to either side of it.
    fn along_and_across(self, way: Direction) -> (f32, f32) {
        match way {
            Direction::Up => (-self.y, self.x.abs()),
            Direction::Down => (self.y, self.x.abs()),
            Direction::Left => (-self.x, self.y.abs()),
            Direction::Right => (self.x, self.y.abs()),
        }
    }
}

/// A snake's body, which is thinner than its cell so that its coils stay apart.
struct Tube {
    radius: f32,
    /// How far below the middle it runs, for its edges to fall between pixels.
    sag: f32,
}

impl Tube {
    fn in_cell(side: i32) -> Self {
        let gap = (side + 2) / 5;
        Self { radius: (side - gap) as f32 / 2.0, sag: (gap % 2) as f32 / 2.0 }
    }

    fn covers(&self, at: Point, joins: Joins) -> bool {
        let at = Point { y: at.y - self.sag, ..at };
        let is_on_arm = |way| {
            let (along, across) = at.along_and_across(way);
            along >= 0.0 && across < self.radius
        };
        at.distance_to(0.0, 0.0) < self.radius || joins.ways().any(is_on_arm)
    }

    /// It narrows to a point, away from the rest. In a small cell it ends halfway, which spares a
    /// step one row's bytes.
    fn tail_covers(&self, at: Point, joins: Joins, side: f32) -> bool {
        let past_middle = (side / 2.0 - 2.0).max(0.0);
        joins.ways().any(|way| {
            let (along, _) = at.along_and_across(way);
            let (_, across) = Point { y: at.y - self.sag, ..at }.along_and_across(way);
            let fullness = (along + past_middle) / (side / 2.0 + past_middle);
            across < self.radius * fullness.clamp(0.0, 1.0).sqrt()
        })
    }
}

fn apple(at: Point, side: f32) -> Option<Hue> {
    let is_leaf = at.y < (1.0 - side / 2.0).max(-0.3 * side) && (0.0..0.3 * side).contains(&at.x);
    if is_leaf {
        return Some(Hue::Green);
    }
    (at.distance_to(0.0, 0.12 * side) < (0.4 * side + 0.25)).then_some(Hue::Red)
}

fn is_on_mongoose(at: Point, side: f32) -> bool {
    let mirrored = Point { x: at.x.abs(), ..at };
    let is_on_ear = mirrored.distance_to(0.36 * side, -0.34 * side) < 0.17 * side;
    let is_on_face = at.y > -0.3 * side && mirrored.x < (0.72 * side - at.y).min(0.45 * side);
    is_on_ear || is_on_face
}

fn bang(at: Point, side: f32) -> Option<Hue> {
    let (x, y) = (at.x.abs(), at.y.abs());
    if at.distance_to(0.0, 0.0) < 0.28 * side {
        return Some(Hue::Gold);
    }
    (x.min(y) < 0.09 * side || (x - y).abs() < 0.12 * side).then_some(Hue::Red)
}

/// The hue at a place in a cell, counted from its top left in half columns and half rows.
pub fn hue_at(tile: Tile, half_column: i32, half_row: i32, side: i32) -> Option<Hue> {
    let (tube, side) = (Tube::in_cell(side), side as f32);
    let at = Point {
        x: (half_column as f32 + 0.5) / 2.0 - side / 2.0,
        y: half_row as f32 + 0.5 - side / 2.0,
    };
    let is_lit = match tile.sprite {
        Sprite::Food => return apple(at, side),
        Sprite::Bang => return bang(at, side),
        Sprite::Mongoose => is_on_mongoose(at, side),
        Sprite::Head { joins, .. } | Sprite::Lump(joins) => {
            at.distance_to(0.0, 0.0) < 0.53 * side || tube.covers(at, joins)
        }
        Sprite::Body(_, joins) => tube.covers(at, joins),
        Sprite::Tail(_, joins) => tube.tail_covers(at, joins, side),
        Sprite::Shade(_) | Sprite::Gain(_) => false,
    };
    is_lit.then_some(tile.hue)
}
