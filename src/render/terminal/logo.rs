//! The host's banners.

use crate::{
    hub::Visitor,
    ui::{Banner, Canvas, Hue},
};

/// The host's banner, or if that cannot be shown here, a word in its place.
pub fn draw_banner(canvas: &mut Canvas, art: &Banner, instead: &str, hues: &[Hue]) {
    if !canvas.is_hidden() && !art.draw(canvas, hues) {
        canvas.large(instead, hues[0].ink());
    }
}

/// The logo at the top of the welcome and the lobby. Returns how many rows it took.
pub fn draw_logo(canvas: &mut Canvas, visitor: &Visitor, most_rows: i32) -> i32 {
    let art = &visitor.config().banners.welcome;
    let framed = most_rows >= 9;
    let rows = art.height().max(3).min(most_rows - if framed { 4 } else { 0 });
    let mut sign = canvas.rows(if framed { 2 } else { 0 }, rows);
    draw_banner(&mut sign, art, "ARCADE", &Hue::RAINBOW);
    let bulbs = (canvas.width - 1) / 3 + 1;
    let left = (canvas.width - (bulbs * 3 - 2)) / 2;
    let (rows_of_bulbs, height) = match most_rows - rows {
        _ if framed => (vec![0, rows + 3], rows + 4),
        1.. => (vec![rows], rows + 1),
        _ => (Vec::new(), rows),
    };
    for y in rows_of_bulbs {
        let mut row = canvas.rows(y, 1);
        for bulb in 0..if row.is_hidden() { 0 } else { bulbs } {
            row.text(left + bulb * 3, 0, "•", Hue::RAINBOW[(bulb * 6 / bulbs) as usize].ink());
        }
    }
    height
}
