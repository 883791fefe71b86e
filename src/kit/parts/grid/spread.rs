//! How some grids share a terminal's space.

use ratatui::layout::Rect;

use super::{Grid, Grids, daubed, ruled, worded};
use crate::{kit::stage::Space, ui::Canvas};

#[derive(Clone, Copy)]
pub struct Spread {
    /// How many are on show.
    count: i32,
    pub per_row: i32,
    /// Between neighbours. With -1 they share a border.
    gap: i32,
    tile: Space,
    grid: Space,
    is_daubed: bool,
}

impl Spread {
    /// With the largest tiles that fit, and then in the fewest rows. The last cards are left out if
    /// they must be, but never a board.
    pub fn fitting(grids: &[Grid], space: Space) -> Option<Self> {
        let (all, first) = (grids.len() as i32, grids.first()?);
        let (least, gaps) = if first.card.is_some() { (1, &[-1, 0][..]) } else { (all, &[1][..]) };
        for count in (least..=all).rev() {
            let ways = (1..=count).rev().flat_map(|rows| gaps.iter().map(move |&gap| (rows, gap)));
            let spreads = ways.filter_map(|(rows, gap)| Self::of(first, count, rows, gap, space));
            if let Some(best) = spreads.max_by_key(|it| it.tile.width * it.tile.height) {
                return Some(best);
            }
        }
        None
    }

    fn of(first: &Grid, count: i32, rows: i32, gap: i32, space: Space) -> Option<Self> {
        let per_row = (count + rows - 1) / rows;
        let share = Space::new((space.width + gap) / per_row - gap, space.height / rows);
        let (tile, grid) = match &first.card {
            Some(card) if card.has_words() => worded::fit(first, share),
            Some(card) => daubed::fit(first, card, share),
            None => ruled::fit(first, share),
        }?;
        let is_daubed = first.card.as_ref().is_some_and(|card| !card.has_words());
        Some(Self { count, per_row, gap, tile, grid, is_daubed })
    }

    pub fn size(self) -> Space {
        let rows = (self.count + self.per_row - 1) / self.per_row;
        Space::new((self.grid.width + self.gap) * self.per_row - self.gap, self.grid.height * rows)
    }

    /// Once a daub is round, more width adds nothing to it.
    pub fn worth(self) -> i32 {
        const EACH_GRID: i32 = 1000;
        let width = if self.is_daubed { self.tile.width.min(5) } else { self.tile.width };
        self.count * EACH_GRID + width * self.tile.height
    }

    /// A short last row is in the middle.
    fn corner(self, at: i32) -> (i32, i32) {
        let missing = ((at / self.per_row + 1) * self.per_row - self.count).max(0);
        let x = (2 * (at % self.per_row) + missing) * (self.grid.width + self.gap) / 2;
        (x, at / self.per_row * self.grid.height)
    }

    pub fn draw(self, canvas: &mut Canvas, grids: &Grids) {
        for (at, grid) in (0..self.count).zip(&grids.grids) {
            let ((x, y), spots) = (self.corner(at), &grids.spots(at as usize));
            let place = &mut canvas.part(x, y, self.grid.width, self.grid.height);
            match &grid.card {
                _ if place.is_hidden() => {}
                Some(card) if self.is_daubed => daubed::draw(place, spots, card, self.tile),
                Some(card) => worded::draw(place, spots, card, self.tile),
                None => ruled::draw(place, spots, self.tile),
            }
        }
    }

    /// The tiles and the footers that differ, of cards that were drawn in `area`. `None` if more does.
    pub fn changes(self, area: Rect, old: &[Grid], new: &[Grid]) -> Option<Vec<Rect>> {
        let mut changes = Vec::new();
        if old.len() != new.len() {
            return None;
        }
        for ((at, old), new) in (0..self.count).zip(old).zip(new).filter(|((_, a), b)| a != b) {
            let (was, card) = (old.card.as_ref()?, new.card.as_ref()?);
            let is_same_frame = was.title == card.title && old.hue == new.hue;
            if !self.is_daubed || !is_same_frame || old.has_won() != new.has_won() {
                return None;
            }
            let (left, top) = self.corner(at);
            let mut add = |(x, y): (i32, i32), size: Space| {
                let (x, y) = (area.x + (left + x) as u16, area.y + (top + y) as u16);
                changes.push(Rect::new(x, y, size.width as u16, size.height as u16));
            };
            for (index, (was, tile)) in old.tiles.iter().zip(&new.tiles).enumerate() {
                if (was.number, was.piece, was.accent) != (tile.number, tile.piece, tile.accent) {
                    add(daubed::corner(new, card, self.tile, index), self.tile);
                }
            }
            if was.footer() != card.footer() {
                add((0, self.grid.height - 1), Space::new(self.grid.width, 1));
            }
        }
        Some(changes)
    }
}
