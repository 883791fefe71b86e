//! What is in the box, for any medium to draw.

use super::{
    grid::{Cell, Snake},
    pit::Pit,
    skin::Skin,
    sprites::{Joins, Sprite, Tile},
};
use crate::ui::Hue;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Own,
    Rival,
    Ghost,
    Wreck,
}

/// A snake, and how it looks.
#[derive(PartialEq)]
pub struct Actor {
    pub snake: Snake,
    pub role: Role,
    pub hue: Hue,
    pub skin: Skin,
    /// Its seat, which tells it from the others.
    pub number: usize,
    /// For a tag by its head.
    pub name: Option<String>,
    /// How far from its head its last meal is.
    pub lump: Option<usize>,
}

impl Actor {
    pub fn new(snake: Snake, role: Role, hue: Hue) -> Self {
        Self { snake, role, hue, skin: Skin::Solid, number: 0, name: None, lump: None }
    }

    /// From its tail to its head, so that the head is drawn last.
    fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let Snake { body, heading, .. } = &self.snake;
        body.iter().enumerate().rev().map(move |(at, &cell)| {
            let joins = Joins::of(cell, [body.get(at.wrapping_sub(1)), body.get(at + 1)]);
            let sprite = match (self.role, at) {
                (Role::Ghost, _) => Sprite::Shade("░"),
                (role, 0) => {
                    Sprite::Head { heading: *heading, joins, is_dead: role == Role::Wreck }
                }
                _ if self.lump == Some(at) => {
                    return (cell, Tile { sprite: Sprite::Lump(joins), hue: Hue::Gold });
                }
                _ if at + 1 == body.len() => Sprite::Tail(self.skin, joins),
                _ => Sprite::Body(self.skin, joins),
            };
            (cell, Tile { sprite, hue: self.hue })
        })
    }

    pub fn lump_cell(&self) -> Option<Cell> {
        self.snake.body.get(self.lump?).copied()
    }

    /// Whether it differs from `old` only at its ends and its lump.
    pub fn is_a_step_from(&self, old: &Self) -> bool {
        let look = |it: &Self| (it.role, it.hue, it.skin, it.number);
        let (body, was) = (&self.snake.body, &old.snake.body);
        let has_moved = body.len().wrapping_sub(was.len()) <= 1
            && body.iter().skip(1).zip(was.iter()).all(|(now, then)| now == then);
        look(self) == look(old) && self.name == old.name && (has_moved || body == was)
    }
}

#[derive(Default)]
pub struct Contents {
    pub actors: Vec<Actor>,
    /// Food, the mongoose and crashes.
    pub things: Vec<(Cell, Tile)>,
    /// The rings that a battle's pit has lost, and those that it will have lost in a moment.
    pub margins: (i8, i8),
    pub step: u32,
    /// A run's snake waits before a fatal step.
    pub is_teetering: bool,
}

impl Contents {
    /// Later tiles cover earlier ones.
    pub fn each_tile(&self, mut draw: impl FnMut(Cell, Tile)) {
        let (margin, coming) = self.margins;
        if coming > 0 {
            for cell in Pit::cells().filter(|&cell| !Pit::within(coming, cell)) {
                draw(cell, if Pit::within(margin, cell) { Tile::CLOSING } else { Tile::WALL });
            }
        }
        // A ghost and a wreck are no obstacles, so things show through them.
        let is_beneath = |actor: &&Actor| matches!(actor.role, Role::Ghost | Role::Wreck);
        for actor in self.actors.iter().filter(is_beneath) {
            actor.tiles().for_each(|(cell, tile)| draw(cell, tile));
        }
        for &(cell, tile) in &self.things {
            draw(cell, tile);
        }
        for actor in self.actors.iter().filter(|actor| !is_beneath(actor)) {
            actor.tiles().for_each(|(cell, tile)| draw(cell, tile));
        }
    }
}
