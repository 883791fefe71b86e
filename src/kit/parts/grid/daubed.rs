//! A card of numbers on a terminal.

use ratatui::symbols::border;

use super::{Accent, Card, Grid, Spots, Tile};
use crate::{
    kit::stage::Space,
    ui::{Canvas, Hue, Ink},
};

const MOST_ROWS: i32 = 7;
/// The width of two digits in large type.
const LARGE_WIDTH: i32 = 7;

/// The largest tile that fits, and the card's size with that.
pub fn fit(grid: &Grid, card: &Card, space: Space) -> Option<(Space, Space)> {
    let (columns, rows) = (grid.columns as i32, grid.rows() as i32);
    let trim = 2 + i32::from(!card.heads.is_empty());
    let across = (space.width - 2) / columns;
    let down = ((space.height - trim) / rows).min((across / 2 + 1).max(3)).min(MOST_ROWS);
    // With an odd number of rows, a number is in the middle of its daub.
    let down = if down > 2 { down - 1 + down % 2 } else { down };
    let tile = Space::new(across.min(down * 2 + 3), down);
    (across >= 3 && down >= 1)
        .then_some((tile, Space::new(tile.width * columns + 2, down * rows + trim)))
}

/// Where a tile is on its card.
pub fn corner(grid: &Grid, card: &Card, tile: Space, index: usize) -> (i32, i32) {
    let (column, row) = ((index % grid.columns) as i32, (index / grid.columns) as i32);
    (1 + column * tile.width, 1 + i32::from(!card.heads.is_empty()) + row * tile.height)
}

pub fn draw(canvas: &mut Canvas, spots: &Spots, card: &Card, size: Space) {
    let grid = spots.grid;
    let (set, ink) = match card.is_own {
        _ if grid.has_won() => (border::DOUBLE, Ink::WIN),
        true => (border::THICK, grid.hue.ink()),
        false => (border::ROUNDED, grid.hue.ink()),
    };
    canvas.frame(set, "", ink);
    let (title, [progress, end]) = (&card.title, card.footer());
    // The longest name has no room for a margin on the smallest card.
    let margin = if title.chars().count() as i32 + 3 < canvas.width { " " } else { "" };
    canvas.centred_spans(0, &[(margin, ink), (title, ink.bold()), (margin, ink)]);
    canvas.centred_spans(canvas.height - 1, &[(" ", ink), progress, end, (" ", ink)]);
    for (column, (head, hue)) in (0..).zip(card.heads) {
        canvas.text(1 + column * size.width + size.width / 2, 1, head, hue.ink().bold());
    }
    for (index, tile) in grid.tiles.iter().enumerate() {
        let (x, y) = corner(grid, card, size, index);
        let mut place = canvas.part(x, y, size.width, size.height);
        if !place.is_hidden() {
            spots.mark(&mut place, index);
            draw_tile(&mut place, tile, spots.cursor == Some(index));
        }
    }
}

/// The signs around a number say in shape what its ink says in colour.
fn draw_tile(place: &mut Canvas, tile: &Tile, has_cursor: bool) {
    let has_won = tile.accent == Accent::Decisive;
    let hue = tile.piece.map(|(_, hue)| if has_won { Hue::Gold } else { hue });
    // Daubs in rows that touch would run together.
    let blot = hue.filter(|_| place.height > 1 || has_won);
    let sign = tile.piece.filter(|_| tile.number.is_some()).map(|(sign, _)| sign);
    let [before, after] = match (tile.accent, sign) {
        _ if has_cursor => [Some("►"), None],
        (Accent::Decisive, _) => [Some("*"); 2],
        (Accent::Newest, _) => [Some("("), Some(")")],
        (Accent::Advised, _) => [Some(">"), Some("<")],
        (_, Some(Tile::DAUB)) if blot.is_some() => [None; 2],
        (_, sign) => [sign, blot.and(sign)],
    };
    let ink = match (blot, hue) {
        (Some(hue), _) => hue.fill().bold(),
        _ if has_cursor => Ink::FOCUS.underlined(),
        (_, Some(hue)) => hue.ink().bold(),
        _ if tile.accent == Accent::Advised => Ink::WIN,
        _ if tile.number.is_none() => Ink::QUIET,
        _ => Ink::PLAIN,
    };
    // One column is left between neighbours. In a narrow tile the sign goes there.
    let (width, middle) = ((place.width - 1) / 2 * 2, (place.height - 1) / 2);
    // A disc of four columns is a cross, so one of six is worth touching its neighbour.
    let width = if (place.width, place.height) == (6, 3) { 6 } else { width };
    let left = (place.width - width + 1) / 2;
    if let Some(hue) = blot {
        let rows = if place.height < 3 { 1 } else { place.height };
        draw_disc(&mut place.part(left, 0, width, rows), hue, 1);
    }
    let label = match tile.number {
        Some(_) => tile.digits(),
        None => tile.piece.map_or("·", |(sign, _)| sign).into(),
    };
    // On a daub, large digits need a margin, or they run into the background.
    let is_large = place.height >= 5 && width >= LARGE_WIDTH + 3 && place.look().has_unicode();
    let length = if is_large && tile.number.is_some() { LARGE_WIDTH } else { 2 };
    let x = left + (width - length) / 2;
    if length == LARGE_WIDTH {
        place.part(x, middle - 1, length, 3).large(&label, ink);
    } else {
        place.text(x, middle, &format!("{label:>2}"), ink);
    }
    for (x, sign) in [(x - 1, before), (x + length, after)] {
        let off_blot = blot.filter(|_| !(left..left + width).contains(&x));
        if let Some(sign) = sign {
            place.text(x, middle, sign, off_blot.map_or(ink, |hue| hue.ink().bold()));
        }
    }
}

/// Fills the canvas with a blot that is as round as it allows. The `margin` above and below is
/// in half rows.
pub fn draw_disc(canvas: &mut Canvas, hue: Hue, margin: i32) {
    /// A little squarer than a circle, which leaves room for what is written on it.
    const POWER: f32 = 2.2;
    let (width, height) = (canvas.width, canvas.height);
    if height < 3 {
        return canvas.fill(" ", hue.fill());
    }
    let inset = |half_row: i32| {
        let from_middle = (half_row as f32 + 0.5 - height as f32).abs() / (height - margin) as f32;
        let reach = (1.0 - from_middle.powf(POWER)).max(0.0).powf(POWER.recip());
        (width as f32 / 2.0 * (1.0 - reach)).round() as i32
    };
    for y in 0..height {
        let (upper, lower) = (inset(2 * y), inset(2 * y + 1));
        let (rim, body) = (upper.min(lower), upper.max(lower));
        if rim < body && canvas.look().has_unicode() {
            let half = if upper > lower { "▄" } else { "▀" };
            canvas.part(rim, y, width - 2 * rim, 1).fill(half, hue.ink());
        }
        canvas.part(body, y, width - 2 * body, 1).fill(" ", hue.fill());
    }
}
