//! Draws cells of two characters, and those of half a character.

use super::{
    grid::{Cell, Direction},
    skin::Skin,
    sprites::{Joins, Sprite, Tile},
};
use crate::ui::{Canvas, Hue, Ink, Look};

/// In two columns of one row.
pub fn draw(place: &mut Canvas, cell: Cell, Tile { sprite, hue }: Tile) {
    let (look, ink, solid) = (place.look(), hue.ink(), hue.ink().reversed());
    let either = |unicode, ascii| if look.has_unicode() { unicode } else { ascii };
    match sprite {
        Sprite::Head { is_dead: true, .. } => place.text(0, 0, "xx", solid),
        Sprite::Head { heading: Direction::Left, .. } => place.text(0, 0, "<:", solid),
        Sprite::Head { heading: Direction::Right, .. } => place.text(0, 0, ":>", solid),
        Sprite::Head { .. } => place.text(0, 0, either("••", "oo"), solid),
        Sprite::Lump(_) => place.text(0, 0, "()", solid),
        Sprite::Body(skin, _) | Sprite::Tail(skin, _) if !look.has_unicode() => {
            if look.has_colour() {
                place.text(0, 0, "  ", solid)
            } else {
                place.text(0, 0, &skin.mark(false).repeat(2), ink.bold())
            }
        }
        Sprite::Body(skin, joins) => {
            place.spans(0, 0, &body(skin, joins, look).map(|half| (half, ink)))
        }
        Sprite::Tail(skin, joins) => {
            place.spans(0, 0, &tail(skin, joins, look).map(|half| (half, ink)))
        }
        Sprite::Food => {
            place.spans(0, 0, &[(either("●", "@"), ink.bold()), ("'", Hue::Green.ink().bold())])
        }
        Sprite::Mongoose => place.text(0, 0, either("ÒÓ", "><"), hue.fill().bold()),
        Sprite::Bang => place.text(0, 0, "**", hue.fill().bold()),
        Sprite::Gain(points) => place.text(0, 0, &format!("+{points}"), Ink::WIN),
        Sprite::Shade(shade) => place.spans(0, 0, &[(shade, ink); 2]),
    };
    if let Sprite::Body(skin, _) = sprite
        && look.has_colour()
        && let Some(mark) = skin.mark_on_solid_body(cell, look)
    {
        place.text(0, 0, &mark, solid);
    }
}

/// A solid snake is three quarters of a cell thick, so that its coils stay apart.
fn body(skin: Skin, joins: Joins, look: Look) -> [&'static str; 2] {
    let [up, down, left, right] = joins.all();
    match skin {
        Skin::Lined(&[across, upright, corners @ ..], _) if skin.is_pattern(look) => {
            let junction = match (up, down, left, right) {
                (false, false, ..) => across,
                (.., false, false) => upright,
                (false, _, false, _) => corners[0],
                (false, ..) => corners[1],
                (_, _, true, _) => corners[2],
                _ => corners[3],
            };
            [junction, if right { across } else { " " }]
        }
        Skin::Beaded(bead, _) | Skin::Ornament(bead, ..) if skin.is_pattern(look) => {
            [bead, if right { "─" } else { " " }]
        }
        _ => match (up, right) {
            (true, true) => ["█", "▆"],
            (true, false) => ["█", "▌"],
            (false, true) => ["▆", "▆"],
            (false, false) => ["▆", "▖"],
        },
    }
}

fn tail(skin: Skin, joins: Joins, look: Look) -> [&'static str; 2] {
    match joins.all() {
        [.., right] if skin.is_pattern(look) => ["·", if right { "─" } else { " " }],
        [true, ..] => ["▜", "▘"],
        [_, true, ..] => ["▟", "▖"],
        [.., true, _] => ["▄", "▂"],
        _ => ["▂", "▄"],
    }
}

/// One character for a whole tile, and whether it shows in colour too.
fn sign(tile: Tile, look: Look) -> Option<(String, bool)> {
    let sign = match tile.sprite {
        Sprite::Head { is_dead: true, .. } => "x",
        Sprite::Head { heading: Direction::Left | Direction::Right, .. } => ":",
        Sprite::Head { .. } => "\"",
        Sprite::Bang => "*",
        Sprite::Food => return Some(("@".into(), false)),
        Sprite::Mongoose => return Some(("M".into(), false)),
        Sprite::Shade(shade) => return Some((shade.into(), false)),
        Sprite::Body(skin, _) | Sprite::Tail(skin, _) if skin.is_pattern(look) => {
            return Some((skin.mark(look.has_unicode()), false));
        }
        Sprite::Body(..) | Sprite::Tail(..) | Sprite::Lump(_) | Sprite::Gain(_) => return None,
    };
    Some((sign.into(), true))
}

/// Two cells in one character, the upper first.
pub fn draw_halves(place: &mut Canvas, pair: [Option<Tile>; 2]) {
    let look = place.look();
    let is_plain = !look.has_colour() || !look.has_unicode();
    let signs = pair.iter().flatten().filter_map(|&tile| Some((sign(tile, look)?, tile.hue)));
    let sign = signs.max_by_key(|((_, is_vital), _)| *is_vital);
    let blocks = if look.has_unicode() { ["█", "▀", "▄"] } else { ["8", "'", "o"] };
    let (symbol, ink) = match (pair, &sign) {
        ([Some(upper), Some(lower)], _) if upper.hue != lower.hue && !is_plain => {
            ("▀", upper.hue.ink().on(lower.hue))
        }
        (_, Some(((sign, true), hue))) => (sign.as_str(), hue.fill().bold()),
        (_, Some(((sign, _), hue))) if is_plain => (sign.as_str(), hue.ink().bold()),
        ([Some(upper), Some(_)], _) => (blocks[0], upper.hue.ink()),
        ([Some(upper), None], _) => (blocks[1], upper.hue.ink()),
        ([None, Some(lower)], _) => (blocks[2], lower.hue.ink()),
        ([None, None], _) => return,
    };
    place.text(0, 0, symbol, ink);
}
