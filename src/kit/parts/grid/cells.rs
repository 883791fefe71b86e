//! Grids on a terminal, at whatever size there is room for.

use ratatui::symbols::border;

use super::{Accent, Grid, Spots, Tile};
use crate::{
    kit::stage::Space,
    ui::{Canvas, Hue, Ink},
};

/// A tile's columns and rows, largest first.
const SIZES: [(i32, i32); 6] = [(17, 7), (11, 5), (7, 3), (5, 1), (3, 1), (2, 1)];
const GAP: i32 = 1;

/// How some grids share a space.
#[derive(Clone, Copy)]
pub struct Spread {
    count: i32,
    shape: (i32, i32),
    pub per_row: i32,
    pub tile: (i32, i32),
}

impl Spread {
    /// With the largest tiles that fit, and then in the fewest rows.
    pub fn fitting(grids: &[Grid], space: Space) -> Option<Self> {
        let (count, first) = (grids.len() as i32, grids.first()?);
        let shape = (first.columns as i32, first.rows() as i32);
        let spreads = SIZES.into_iter().flat_map(|tile| {
            (1..=count).map(move |rows| Self {
                count,
                shape,
                per_row: (count + rows - 1) / rows,
                tile,
            })
        });
        spreads.into_iter().find(|spread| space.holds(spread.size()))
    }

    /// With a line around each tile.
    fn grid_size(self) -> (i32, i32) {
        ((self.tile.0 + 1) * self.shape.0 + 1, (self.tile.1 + 1) * self.shape.1 + 1)
    }

    pub fn size(self) -> Space {
        let ((width, height), rows) =
            (self.grid_size(), (self.count + self.per_row - 1) / self.per_row);
        Space::new((width + GAP) * self.per_row - GAP, height * rows)
    }

    pub fn draw(self, canvas: &mut Canvas, spots: &Spots) {
        let (width, height) = self.grid_size();
        for (at, grid) in (0..).zip(spots.grids) {
            // A short last row is in the middle.
            let missing = ((at / self.per_row + 1) * self.per_row - self.count).max(0);
            let x = (2 * (at % self.per_row) + missing) * (width + GAP) / 2;
            let y = at / self.per_row * height;
            let first = at as usize * grid.tiles.len();
            self.draw_grid(&mut canvas.part(x, y, width, height), grid, first, spots);
        }
    }

    /// `first` is the number of its first tile.
    fn draw_grid(self, canvas: &mut Canvas, grid: &Grid, first: usize, spots: &Spots) {
        let ((width, height), (columns, rows)) = (self.tile, self.shape);
        let letter = grid.letter.map(String::from).unwrap_or_default();
        let (title, ink) = match grid.is_dead {
            true => (format!("{letter} dead"), Ink::QUIET),
            false => (letter, grid.hue.ink()),
        };
        let mut inside = canvas.frame(border::ROUNDED, &title, ink);
        for column in 1..columns {
            inside.part(column * (width + 1) - 1, 0, 1, inside.height).fill("│", ink);
        }
        let rule = vec!["─".repeat(width as usize); columns as usize].join("┼");
        for row in 1..rows {
            inside.text(0, row * (height + 1) - 1, &rule, ink);
        }
        for (at, tile) in (0..).zip(&grid.tiles) {
            let (x, y) = (at % columns * (width + 1) + 1, at / columns * (height + 1) + 1);
            let number = first + at as usize;
            // A finger needs more than one row, so the lines after a tile count as the tile.
            spots.mark(&mut canvas.part(x, y, width + 1, height + 1), number);
            let has_cursor = spots.cursor == Some(number);
            draw_tile(&mut canvas.part(x, y, width, height), tile, grid.is_dead, has_cursor);
        }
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
            place.large(piece, ink);
            place.text(0, middle, before, ink);
            return place.right(middle, after, ink);
        }
        Some((piece, _)) => piece,
        None if is_dead && before.is_empty() => "·",
        None => &tile.name,
    };
    place.centred_spans(middle, &[(before, ink), (label, ink), (after, ink)]);
}
