//! A card of words on a terminal. Where columns of one width would break a word, the tiles of its
//! row make way for it.

use textwrap::WordSplitter::NoHyphenation;

use super::{Accent, Card, Grid, Spots, Tile};
use crate::{
    kit::stage::Space,
    ui::{Canvas, Hue, Ink, shortened, width_of, wrapped},
};

/// A tile's size includes the line before it, and any under it.
const LARGEST_TILE: Space = Space::new(24, 6);
const SMALLEST_TILE: Space = Space::new(7, 2);

/// A low tile has no line under it, since its words may need that row.
fn has_lines(tile: Space) -> bool {
    tile.height > if tile.width > 11 { 3 } else { 4 }
}

/// The largest tile that fits, and the card's size with that. Its last row is its footer.
pub fn fit(grid: &Grid, space: Space) -> Option<(Space, Space)> {
    let (columns, rows) = (grid.columns as i32, grid.rows() as i32);
    let width = (space.width / columns).min(LARGEST_TILE.width);
    let mut tile = Space::new(width, (space.height / rows).min(LARGEST_TILE.height));
    if !has_lines(tile) {
        tile.height = (space.height - 1) / rows;
    }
    let size = Space::new(width * columns, tile.height * rows + i32::from(!has_lines(tile)));
    tile.holds(SMALLEST_TILE).then_some((tile, size))
}

/// Shares `room` among a row's phrases, as evenly as their words allow.
fn widths(phrases: &[String], room: i32, rows: usize) -> Vec<i32> {
    let needed = |phrase: &String| {
        let longest = phrase.split(' ').map(width_of).max().unwrap_or(0).max(2);
        (longest..room).find(|&width| wrapped(phrase, width).len() <= rows).unwrap_or(room)
    };
    let mut widths: Vec<_> = phrases.iter().map(needed).collect();
    // Halving one word may spare all the others.
    while widths.iter().sum::<i32>() > room
        && let Some(widest) = widths.iter_mut().max()
    {
        *widest = (*widest / 2 + 2).min(*widest - 1);
    }
    while widths.iter().sum::<i32>() < room
        && let Some(narrowest) = widths.iter_mut().min()
    {
        *narrowest += 1;
    }
    widths
}

/// A word that is too long is divided evenly, with hyphens.
fn divided(word: &str, width: i32) -> String {
    let width = width.max(2) as usize;
    if word.len() <= width || !word.is_ascii() {
        return word.into();
    }
    let length = word.len().div_ceil(word.len().div_ceil(width - 1));
    let pieces = word.as_bytes().chunks(length).map(String::from_utf8_lossy);
    pieces.collect::<Vec<_>>().join("- ")
}

/// A phrase fills every row to its end only if it must, and is cut short only if that is not enough.
fn lines(phrase: &str, width: i32, rows: usize) -> Vec<String> {
    let words: Vec<_> = phrase.split(' ').map(|word| divided(word, width)).collect();
    let lines: Vec<String> = wrapped(&words.join(" "), width).into_iter().map(Into::into).collect();
    if lines.len() <= rows {
        return lines;
    }
    let unbroken = phrase.replace(' ', "\u{a0}");
    let whole = textwrap::Options::new(width.max(1) as usize).word_splitter(NoHyphenation);
    let mut lines: Vec<_> =
        textwrap::wrap(&unbroken, whole).iter().map(|it| it.replace('\u{a0}', " ")).collect();
    let rest = lines.split_off(lines.len().min(rows - 1)).concat();
    lines.extend((!rest.is_empty()).then(|| shortened(&rest, width)));
    lines
}

/// A sign in the line before a tile says in shape what its ink says in colour.
fn draw_tile(place: &mut Canvas, tile: &Tile, phrase: &str, has_cursor: bool) {
    let (sign, ink) = match (tile.accent, tile.piece) {
        (Accent::Decisive, _) => ("*", Hue::Gold.fill().bold()),
        (Accent::Advised, _) => (">", Ink::WIN),
        (_, Some((_, hue))) => ("", hue.fill()),
        _ => ("", Ink::PLAIN),
    };
    let lines = lines(phrase, place.width - 1, place.height as usize);
    let top = (place.height - lines.len() as i32) / 2;
    let (sign, sign_ink) = if has_cursor { ("►", Ink::FOCUS) } else { (sign, Ink::WIN) };
    place.text(0, top, sign, sign_ink);
    let mut inside = place.part(1, 0, place.width - 1, place.height);
    inside.fill(" ", ink);
    for (y, line) in (top..).zip(&lines) {
        inside.centred(y, line, if has_cursor { ink.bold().underlined() } else { ink });
    }
}

pub fn draw(canvas: &mut Canvas, spots: &Spots, card: &Card, size: Space) {
    let grid = spots.grid;
    let (rows, ink) = (size.height - i32::from(has_lines(size)), grid.hue.ink());
    let phrase = |tile: &Tile| match (tile.number, tile.piece) {
        (None, Some((sign, _))) => sign.to_string(),
        _ => grid.name_of(tile),
    };
    for (row, tiles) in grid.tiles.chunks(grid.columns).enumerate() {
        let (mut x, y) = (0, row as i32 * size.height);
        canvas.rows(y + rows, size.height - rows).fill("─", Ink::QUIET);
        let phrases: Vec<_> = tiles.iter().map(phrase).collect();
        let widths = widths(&phrases, canvas.width - grid.columns as i32, rows as usize);
        for (column, tile) in tiles.iter().enumerate() {
            let index = row * grid.columns + column;
            let mut place = canvas.part(x, y, widths[column] + 1, rows);
            if column > 0 {
                place.part(0, 0, 1, rows).fill("│", Ink::QUIET);
            }
            spots.mark(&mut place, index);
            draw_tile(&mut place, tile, &phrases[column], spots.cursor == Some(index));
            x += place.width;
        }
    }
    let (mut last, [progress, end]) = (canvas.rows(canvas.height - 1, 1), card.footer());
    last.fill("━", ink);
    let spans = [(" ", ink), (&card.title, ink.bold()), (": ", ink), progress, end, (" ", ink)];
    last.centred_spans(0, &spans);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_makes_way_for_a_long_word_and_one_that_cannot_divides_it_evenly() {
        let row = ["stakeholders", "a phone buzzes", "★", "end of the day", "action items"];
        assert_eq!(widths(&row.map(String::from), 35, 4), [12, 6, 6, 5, 6]);
        assert_eq!(widths(&row.map(String::from), 75, 3), [15; 5]);
        assert_eq!(lines("quick question", 7, 4), ["quick", "ques-", "tion"]);
    }
}
