//! The size of the box on a terminal, and where it leaves room for its panel.

use super::grid::Cell;
use crate::{kit::stage::Space, ui::Needs};

const WIDEST_PANEL: i32 = 30;

/// With larger cells, a step would take over 500 bytes.
const LARGEST_SIDE: i32 = 9;

/// The box at one scale.
#[derive(Clone, Copy)]
pub struct Floor {
    columns: i32,
    rows: i32,
    /// A cell's columns. It has half as many rows, so that it looks square.
    pub side: i32,
}

impl Floor {
    /// The largest that fits with its walls, or else the smallest.
    pub fn fitting(cells: (i8, i8), Space { width, height }: Space) -> Self {
        let floor = Self::across(cells, width);
        Self { side: floor.side.min(2 * (height - 2) / floor.rows).max(1), ..floor }
    }

    /// The largest that fits in this width.
    pub fn across((columns, rows): (i8, i8), width: i32) -> Self {
        let (columns, rows) = (i32::from(columns), i32::from(rows));
        Self { columns, rows, side: ((width - 2) / columns).clamp(1, LARGEST_SIDE) }
    }

    pub fn size(self) -> Space {
        Space::new(self.columns * self.side + 2, (self.rows * self.side + 1) / 2 + 2)
    }

    /// Column, row, width and height inside the walls, with any row that it shares.
    pub fn place(self, Cell(x, y): Cell) -> (i32, i32, i32, i32) {
        let (left, top) = (i32::from(x) * self.side, i32::from(y) * self.side);
        (left, top / 2, self.side, (top + self.side + 1) / 2 - top / 2)
    }
}

/// A box and its panel, which goes beside it, or over it where that leaves the box larger.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub cells: (i8, i8),
    /// Its least width beside the box, and its greatest height over it.
    pub panel: Space,
}

impl Arrangement {
    pub fn floor_beside_panel(self, window: Space) -> Floor {
        Floor::fitting(self.cells, Space::new(window.width - self.panel.width, window.height))
    }

    fn floor_under_panel(self, window: Space) -> Floor {
        Floor::fitting(self.cells, Space::new(window.width, window.height - self.panel.height))
    }

    /// The columns that the panel has beside the box, or 0 if it goes over it.
    pub fn side_width(self, window: Space) -> i32 {
        let beside = self.floor_beside_panel(window);
        let spare = window.width - beside.size().width;
        if spare < self.panel.width || self.floor_under_panel(window).side > beside.side {
            return 0;
        }
        spare.min(WIDEST_PANEL)
    }

    pub fn height(self, window: Space) -> i32 {
        match self.side_width(window) {
            0 => self.floor_under_panel(window).size().height + self.panel.height,
            _ => self.floor_beside_panel(window).size().height,
        }
    }

    /// The least that it can do with, and the rows that it takes in a window of the usual height.
    pub fn needs(self, width: i32) -> Needs {
        let usual = if width < 50 { 27 } else { 22 };
        Needs {
            height: self.height(Space::new(width, 0)).max(12),
            comfortable_height: self.height(Space::new(width, usual)).max(16),
            ..Needs::USUAL
        }
    }
}
