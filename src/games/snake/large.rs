//! Draws cells of three pixels across or more, in characters of four quarters each.

use std::collections::BTreeMap;

use super::{
    grid::{Cell, Direction},
    shapes::hue_at,
    sprites::{Sprite, Tile},
};
use crate::ui::{Canvas, Hue, Ink};

/// By which quarters are lit: 1 is the top left, 2 the top right, 4 and 8 those below.
const QUARTERS: [&str; 16] =
    [" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛", "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"];
/// From this size, eyes have whites.
const WIDE_EYED_FROM: i32 = 6;
const EYE: Ink = Ink::exact(0x000000, 0xffffff);

/// In the order of the bits of [`QUARTERS`].
type Quarters = [Option<Hue>; 4];

pub struct LargeCells {
    side: i32,
    /// With an odd side, two cells share a row of characters, which must wait for both.
    shared: BTreeMap<(i32, i32), Quarters>,
}

impl LargeCells {
    pub fn new(side: i32) -> Self {
        Self { side, shared: BTreeMap::new() }
    }

    pub fn add(&mut self, inside: &mut Canvas, cell: Cell, tile: Tile) {
        let side = self.side;
        let (left, top) = (i32::from(cell.0) * side, i32::from(cell.1) * side);
        for y in top / 2..(top + side + 1) / 2 {
            let half_rows = [2 * y - top, 2 * y + 1 - top];
            let is_own_row = half_rows.iter().all(|half| (0..side).contains(half));
            for x in 0..side {
                let mut own = [None; 4];
                let quarters = if is_own_row {
                    &mut own
                } else {
                    self.shared.entry((left + x, y)).or_default()
                };
                for (pair, half_row) in quarters.chunks_mut(2).zip(half_rows) {
                    if (0..side).contains(&half_row) {
                        pair[0] = hue_at(tile, 2 * x, half_row, side);
                        pair[1] = hue_at(tile, 2 * x + 1, half_row, side);
                    }
                }
                draw_quarters(inside, left + x, y, own);
            }
        }
        let first_row = (top + 1) / 2;
        let rows = match tile.sprite {
            // A shade has no halves, so it takes the row that it shares below.
            Sprite::Shade(_) => (top + side + 1) / 2 - first_row,
            _ => (top + side) / 2 - first_row,
        };
        draw_marks(&mut inside.part(left, first_row, side, rows), cell, tile);
    }

    pub fn finish(self, inside: &mut Canvas) {
        for ((x, y), quarters) in self.shared {
            draw_quarters(inside, x, y, quarters);
        }
    }
}

/// A snake is all in one reversed ink, which leaves no seams and spares the bytes of changing it.
fn draw_quarters(inside: &mut Canvas, x: i32, y: i32, quarters: Quarters) {
    let Some(hue) = quarters.into_iter().flatten().last() else { return };
    let bits_of = |wanted: Option<Hue>| -> usize {
        (0..4).filter(|&at| quarters[at] == wanted).map(|at| 1 << at).sum()
    };
    let (look, unlit) = (inside.look(), bits_of(None));
    let other = quarters.into_iter().flatten().find(|&other| other != hue);
    match other {
        _ if !look.has_unicode() && (quarters[2].is_none() || quarters[3].is_none()) => x,
        _ if !look.has_unicode() => inside.text(x, y, " ", hue.ink().reversed()),
        Some(other) if unlit == 0 && look.has_colour() => {
            inside.text(x, y, QUARTERS[bits_of(Some(other))], other.ink().on(hue))
        }
        _ => inside.text(x, y, QUARTERS[unlit], hue.ink().reversed()),
    };
}

fn draw_eyes(head: &mut Canvas, heading: Direction, is_dead: bool, ink: Ink) {
    let (side, last_row) = (head.width, head.height - 1);
    let is_sideways = matches!(heading, Direction::Left | Direction::Right);
    let pupil = match head.look().has_unicode() {
        _ if is_dead => "x",
        true if side > 4 || (side == 4 && is_sideways) => "●",
        true => "•",
        false => "o",
    };
    if is_sideways && last_row == 0 && !is_dead {
        return head.centred(0, if heading == Direction::Left { "<: " } else { " :>" }, ink);
    }
    let (width, ink) = if side >= WIDE_EYED_FROM { (2, EYE) } else { (1, ink) };
    let (inset_x, inset_y) = (side / 4 - (width - 1).min(side / 7), head.height / 5);
    let (near_x, far_x) = (inset_x, side - width - inset_x);
    let (forward_x, forward_y) = ((side - width + 1) / 2 + side / 8, (last_row + 1) / 3);
    let eyes = match heading {
        _ if last_row == 0 => [(near_x, 0), (far_x, 0)],
        Direction::Up => [(near_x, forward_y), (far_x, forward_y)],
        Direction::Down => [(near_x, last_row - forward_y), (far_x, last_row - forward_y)],
        Direction::Right => [(forward_x, inset_y), (forward_x, last_row - inset_y)],
        Direction::Left => {
            let x = side - width - forward_x;
            [(x, inset_y), (x, last_row - inset_y)]
        }
    };
    for (x, y) in eyes {
        head.part(x, y, width, 1).fill(" ", ink);
        let looks_right = if is_sideways { heading == Direction::Right } else { x == near_x };
        head.text(x + if looks_right { width - 1 } else { 0 }, y, pupil, ink);
    }
}

/// What is written on a tile, in the rows that it has to itself.
fn draw_marks(place: &mut Canvas, cell: Cell, tile: Tile) {
    let (look, ink, middle) = (place.look(), tile.hue.ink().reversed(), place.height / 2);
    match tile.sprite {
        Sprite::Shade(shade) => place.fill(shade, tile.hue.ink()),
        Sprite::Gain(points) => place.large(&format!("+{points}"), Ink::WIN),
        Sprite::Head { heading, is_dead, .. } => draw_eyes(place, heading, is_dead, ink),
        Sprite::Mongoose => {
            let face = if look.has_unicode() { "Ò▼Ó" } else { ">v<" };
            place.centred((place.height - 1) / 2, face, ink);
        }
        Sprite::Bang if !look.has_colour() || !look.has_unicode() => {
            place.centred(middle, "***", ink)
        }
        Sprite::Food if !look.has_colour() || !look.has_unicode() => {
            place.centred(middle, "@", ink)
        }
        Sprite::Body(skin, _) => {
            if let Some(mark) = skin.mark_on_solid_body(cell, look) {
                place.centred(middle, &mark, ink);
            }
        }
        Sprite::Bang | Sprite::Food | Sprite::Lump(_) | Sprite::Tail(..) => {}
    }
}
