//! A die on the screen.

use super::bid::Bid;
use crate::ui::{Canvas, Hue, Ink};

/// With its pips.
pub const LARGE: (i32, i32) = (7, 3);
/// With its number.
pub const SMALL_WIDTH: i32 = 3;

const PIPS: [[&str; 3]; 6] = [
    ["     ", "  o  ", "     "],
    ["o    ", "     ", "    o"],
    ["o    ", "  o  ", "    o"],
    ["o   o", "     ", "o   o"],
    ["o   o", "  o  ", "o   o"],
    ["o   o", "o   o", "o   o"],
];

/// A row of dice from the left. A canvas of five rows gives them edges, and one of three only pips.
/// Those that count towards the bid stand out.
pub fn draw_dice(canvas: &mut Canvas, dice: &[u8], bid: Option<Bid>) {
    let has_unicode = canvas.look().has_unicode();
    for (at, &die) in (0..).zip(dice) {
        let counts = bid.is_some_and(|bid| bid.is_matched_by(die));
        let edge = if counts { Hue::Gold.ink() } else { Ink::PLAIN };
        // Without colour, only those that count are solid.
        let is_solid = counts || bid.is_none() || canvas.look().has_colour();
        let face = if is_solid { edge.reversed() } else { edge };
        let sides = if is_solid { [" ", " "] } else { ["[", "]"] };
        if canvas.height < LARGE.1 {
            canvas.text(at * (SMALL_WIDTH + 1), 0, &format!("{}{die}{}", sides[0], sides[1]), face);
            continue;
        }
        let (x, top) = (at * (LARGE.0 + 1), (canvas.height - LARGE.1) / 2);
        if top > 0 && has_unicode && is_solid {
            canvas.part(x, top - 1, LARGE.0, 1).fill("▄", edge);
            canvas.part(x, top + LARGE.1, LARGE.0, 1).fill("▀", edge);
        }
        for (y, row) in (top..).zip(PIPS[usize::from(die - 1)]) {
            let pips = if has_unicode { row.replace('o', "●") } else { row.into() };
            canvas.text(x, y, &format!("{}{pips}{}", sides[0], sides[1]), face);
        }
    }
}

pub fn width_of_large(dice: usize) -> i32 {
    dice as i32 * (LARGE.0 + 1) - 1
}
