//! A board on a terminal, with a line around each tile.

use ratatui::symbols::border;

use super::{Accent, Grid, Spots, Tile};
use crate::{
    kit::stage::Space,
    ui::{Canvas, Hue, Ink},
};

/// A tile's columns and rows, largest first.
const SIZES: [(i32, i32); 8] = [(17, 7), (13, 7), (11, 5), (9, 5), (7, 3), (5, 1), (3, 1), (2, 1)];
/// The largest tile that fits, and the grid's size with that.
pub fn fit(grid: &Grid, space: Space) -> Option<(Space, Space)> {
    let (columns, rows) = (grid.columns as i32, grid.rows() as i32);
    let sized = |(width, height)| {
        (Space::new(width, height), Space::new((width + 1) * columns + 1, (height + 1) * rows + 1))
    };
    SIZES.into_iter().map(sized).find(|(_, size)| space.holds(*size))
}

pub fn draw(canvas: &mut Canvas, spots: &Spots, Space { width, height }: Space) {
    let grid = spots.grid;
    let (columns, rows) = (grid.columns as i32, grid.rows() as i32);
    let letter = grid.letter.map(String::from).unwrap_or_default();
    let (mut inside, ink) = match grid.is_dead {
        true => (canvas.quiet_frame(&format!("{letter} dead")), Ink::QUIET),
        false => (canvas.frame(border::ROUNDED, &letter, grid.hue.ink()), grid.hue.ink()),
    };
    for column in 1..columns {
        inside.part(column * (width + 1) - 1, 0, 1, inside.height).fill("│", ink);
    }
    let rule = vec!["─".repeat(width as usize); columns as usize].join("┼");
    for row in 1..rows {
        inside.text(0, row * (height + 1) - 1, &rule, ink);
    }
    for (at, tile) in (0..).zip(&grid.tiles) {
        let (x, y) = (at % columns * (width + 1) + 1, at / columns * (height + 1) + 1);
        // A finger needs more than one row, so the lines after a tile count as the tile.
        spots.mark(&mut canvas.part(x, y, width + 1, height + 1), at as usize);
        let has_cursor = spots.cursor == Some(at as usize);
        draw_tile(&mut canvas.part(x, y, width, height), tile, grid.is_dead, has_cursor);
    }
}

/// Brackets and stars say in shape what the inks say in colour.
fn draw_tile(place: &mut Canvas, tile: &Tile, is_dead: bool, has_cursor: bool) {
    let ([before, after], ink) = match (tile.accent, tile.piece) {
        (Accent::Newest, _) => (["(", ")"], Ink::WIN),
        (Accent::Advised, _) => (["*", "*"], Hue::Green.ink().bold()),
        (_, Some((_, hue))) if !is_dead => (["", ""], hue.ink().bold()),
        _ => (["", ""], Ink::QUIET),
    };
    let ink = match tile.accent {
        Accent::Decisive if is_dead => Hue::Red.fill(),
        Accent::Decisive => Hue::Gold.fill(),
        _ if has_cursor => Hue::Cyan.fill(),
        _ => ink,
    };
    place.fill(" ", ink);
    let (middle, before) = (place.height / 2, if place.width < 3 { "" } else { before });
    let label = match tile.piece {
        Some((piece, _)) if place.height > 1 => {
            match piece {
                "X" => place.cross(ink),
                _ => place.large(piece, ink),
            }
            place.text(0, middle, before, ink);
            return place.right(middle, after, ink);
        }
        Some((piece, _)) => piece.to_string(),
        None if is_dead && before.is_empty() => "·".into(),
        None => tile.digits(),
    };
    place.centred_spans(middle, &[(before, ink), (&label, ink), (after, ink)]);
}
