//! What is in the box, as SVG in which a cell is one unit. The style sheet slides each head and
//! tail along during a step, so a step is one small message.

use maud::{Markup, html};
use serde_json::json;

use super::{
    contents::{Actor, Contents, Role},
    grid::{Cell, Direction, Snake},
    pit::{HEIGHT, WIDTH},
    sprites::{Sprite, Tile},
};
use crate::ui::width_of;

const EYES: &str = "M.08 -.2h0M.08 .2h0";

/// Where a snake's tail has just been, which no view says.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    step: u32,
    head: Option<Cell>,
    tail: Option<Cell>,
    before: Option<Cell>,
    /// Whether this step came straight after the last one that was drawn.
    is_moving: bool,
}

impl Trail {
    pub fn follow(&mut self, snake: &Snake, step: u32) -> Self {
        if step != self.step {
            let has_held = self.head == Some(snake.head());
            (self.is_moving, self.before) = (step == self.step + 1 && !has_held, self.tail);
        }
        self.head = Some(snake.head());
        (self.step, self.tail) = (step, Some(snake.tail()));
        *self
    }
}

/// The cell beside `from` on the way to `to`, which is outside the box if the way wraps round.
fn towards(from: Cell, to: Cell) -> Cell {
    let sign = |gap: i8| if gap.abs() > 1 { -gap.signum() } else { gap };
    Cell(from.0 + sign(to.0 - from.0), from.1 + sign(to.1 - from.1))
}

/// Through the cells' middles.
fn path(cells: impl IntoIterator<Item = Cell>) -> Markup {
    let mut last = None;
    html! {
        @for cell in cells {
            @match last.replace(cell) {
                None => { "M" (cell.0) " " (cell.1) "h0" }
                Some(from) if from.distance(cell) > 1 => {
                    @let (out, back) = (towards(from, cell), towards(cell, from));
                    "L" (out.0) " " (out.1) "M" (back.0) " " (back.1) "L" (cell.0) " " (cell.1)
                }
                Some(_) => { "L" (cell.0) " " (cell.1) }
            }
        }
    }
}

/// With no `trail` it stands still.
pub fn snake(actor: &Actor, trail: Option<Trail>) -> Markup {
    let (snake, is_own) = (&actor.snake, actor.role == Role::Own);

    let (head, trail) = (snake.head(), trail.filter(|trail| trail.is_moving));
    let neck = snake.body.get(1).map_or(head, |&neck| towards(head, neck));
    let has_come = |way: &&Direction| neck.next(**way) == head;
    let came_by = Direction::ALL.iter().find(has_come).copied().unwrap_or(snake.heading);
    let body = path(snake.body.iter().skip(1).copied());
    let tail = trail.and_then(|it| it.tail.zip(it.before)).filter(|(now, before)| now != before);
    html! {
        g.mine[is_own] {
            // A new id at each step starts its animations again.
            g class={ "snake " (actor.hue.class()) @if trail.is_some() { " moving" } }
                id={ "snake-" (actor.number) "-" (trail.map_or(0, |trail| trail.step)) }
            {
                path.body d=(body) {}
                path.tail d=[tail.map(|(now, before)| path([now, towards(now, before)]))] {}
                path.neck d=(path([neck, head])) {}
                @if let Some(skin) = actor.skin.name() { path.body data-skin=(skin) d=(body) {} }
                @if let Some(Cell(x, y)) = actor.lump_cell().filter(|&cell| cell != head) {
                    circle.lump.gold cx=(x) cy=(y) r=".5" {}
                }
                g transform={ "translate(" (head.0) " " (head.1) ")" } {
                    g class={ "facing " (came_by.word()) } {
                        path.nose d="M0 0h.4" {}
                        g.face { circle r=".48" {} path.eyes d=(EYES) {} path.pupils d=(EYES) {} }
                    }
                }
            }
        }
    }
}

/// What `web/assets/forecast.js` goes on from.
pub fn forecast_basis(own: &Actor, contents: &Contents) -> String {
    let basis = json!({
        "cells": own.snake.body,
        "heading": own.snake.heading,
        "step": contents.step,
        "isTeetering": contents.is_teetering,
    });
    basis.to_string()
}

pub fn ghost(actor: &Actor) -> Markup {
    html! { path.ghost d=(path(actor.snake.body.iter().copied())) {} }
}

/// A name by each head, clear of the walls. Of two that would overlap, the first is shown.
pub fn tags(actors: &[Actor]) -> Markup {
    let mut placed: Vec<(&Actor, &str, Cell, i8)> = Vec::new();
    for actor in actors {
        let (Some(name), Cell(x, y)) = (&actor.name, actor.snake.head()) else { continue };
        // About three letters fit in two cells.
        let reach = (width_of(name) / 3 + 1).min(i32::from(WIDTH) / 2 - 1) as i8;
        let is_below = y < 2 || (actor.snake.heading == Direction::Down && y < HEIGHT - 1);
        let at = Cell(x.clamp(reach, WIDTH - 1 - reach), if is_below { y + 1 } else { y - 1 });
        let is_clear = |&(.., other, other_reach): &(_, _, Cell, i8)| {
            other.1 != at.1 || (other.0 - at.0).abs() >= reach + other_reach
        };
        if placed.iter().all(is_clear) {
            placed.push((actor, name, at, reach));
        }
    }
    html! {
        @for (actor, name, Cell(x, y), _) in placed {
            text class={ (actor.hue.class()) @if actor.role == Role::Own { " own" } } x=(x) y=(y) dy=".3" { (name) }
        }
    }
}

/// Everything in the box but the snakes.
pub fn scenery(contents: &Contents) -> Markup {
    let (margin, coming) = contents.margins;
    html! {
        @for (rings, class) in [(coming, "wall closing"), (margin, "wall")] { @if rings > 0 {
            rect class=(class) x="-.5" y="-.5" width=(WIDTH) height=(HEIGHT) stroke-width=(rings * 2) {}
        } }
        @for &(cell, tile) in &contents.things { (thing(cell, tile)) }
    }
}

/// An id keeps one thing from being turned into another, which would skip its animation.
fn thing(Cell(x, y): Cell, tile: Tile) -> Markup {
    html! {
        @match tile.sprite {
            Sprite::Gain(points) => text #gain.gold x=(x) y=(y) dy=".3" { "+" (points) },
            Sprite::Bang => circle.bang id={ "bang-" (x) "-" (y) } cx=(x) cy=(y) r=".36" {},
            Sprite::Mongoose => g #mongoose.orange transform={ "translate(" (x) " " (y) ")" } {
                g.pop {
                    path.fur d="M-.3 -.3L0 .3L.3 -.3L0 -.12z" {}
                    path.snout d="M-.16 -.06h0M.16 -.06h0M0 .33h0" {}
                }
            },
            _ => {
                circle.red cx=(x) cy=(y) r=".36" {}
                path.leaf d={ "M" (x) " " (y) "m.05 -.3l.16 -.12" } {}
            }
        }
    }
}
