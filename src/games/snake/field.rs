//! The box on a screen, at whatever scale fits.

use ratatui::{layout::Rect, symbols::border};

use super::grid::{Cell, Direction};
use crate::ui::{
    Canvas, Hue, Ink, Press,
    keys::{STEER_DOWN, STEER_LEFT, STEER_RIGHT, STEER_UP},
};

pub fn direction(press: Press) -> Option<Direction> {
    match press {
        Press::Action(STEER_UP) => Some(Direction::Up),
        Press::Action(STEER_DOWN) => Some(Direction::Down),
        Press::Action(STEER_LEFT) => Some(Direction::Left),
        Press::Action(STEER_RIGHT) => Some(Direction::Right),
        _ => None,
    }
}

/// How one cell looks. The face tells things apart where colour cannot.
#[derive(Clone, Copy)]
pub struct Tile {
    /// Two columns.
    pub face: &'static str,
    pub hue: Hue,
    pub solid: bool,
    /// One column, for half blocks without colour. `None` draws a plain half block.
    pub small: Option<&'static str>,
    /// Whether `small` shows in colour too, wherever it hides nothing else.
    pub signed: bool,
}

impl Tile {
    pub const FOOD: Self = Self::thing("()", "o", Hue::Red);

    pub const fn thing(face: &'static str, small: &'static str, hue: Hue) -> Self {
        Self { small: Some(small), ..Self::body(face, hue) }
    }

    pub const fn body(face: &'static str, hue: Hue) -> Self {
        Self { face, hue, solid: true, small: None, signed: false }
    }

    pub fn head(heading: Direction, hue: Hue) -> Self {
        let (face, small) = match heading {
            Direction::Up => ("/\\", "^"),
            Direction::Down => ("\\/", "v"),
            Direction::Left => ("<:", "<"),
            Direction::Right => (":>", ">"),
        };
        Self { signed: true, ..Self::thing(face, small, hue) }
    }
}

/// A cell is twice as many columns as rows, so that it looks square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    columns: i32,
    rows: i32,
    /// Rows to a cell, or 0 for two cells to a row.
    scale: i32,
    /// Where the top left cell was last drawn.
    origin: (u16, u16),
}

impl Field {
    /// The largest that fits, border included.
    pub fn fitting(columns: i8, rows: i8, width: i32, height: i32) -> Self {
        let (columns, rows) = (i32::from(columns), i32::from(rows));
        let scale = ((width - 2) / (columns * 2)).min((height - 2) / rows).clamp(0, 4);
        Self { columns, rows, scale, origin: (0, 0) }
    }

    pub fn size(self) -> (i32, i32) {
        match self.scale {
            0 => (self.columns + 2, self.rows / 2 + 2),
            scale => (self.columns * scale * 2 + 2, self.rows * scale + 2),
        }
    }

    /// Column, row, width and height inside the border.
    pub fn place(self, Cell(x, y): Cell) -> (i32, i32, i32, i32) {
        let (x, y) = (i32::from(x), i32::from(y));
        match self.scale {
            0 => (x, y / 2, 1, 1),
            scale => (x * scale * 2, y * scale, scale * 2, scale),
        }
    }

    /// Where a cell was on the screen in the last frame.
    pub fn on_screen(self, cell: Cell) -> Rect {
        let (x, y, width, height) = self.place(cell);
        Rect::new(self.origin.0 + x as u16, self.origin.1 + y as u16, width as u16, height as u16)
    }

    /// Later tiles cover earlier ones. Returns the canvas inside the border.
    pub fn draw<'a>(
        &mut self,
        canvas: &'a mut Canvas,
        walls: border::Set,
        ink: Ink,
        tiles: impl Iterator<Item = (Cell, Tile)>,
    ) -> Canvas<'a> {
        let mut inside = canvas.frame(walls, "", ink);
        let corner = inside.locate(0, 0, 1, 1);
        self.origin = (corner.x, corner.y);
        if self.scale == 0 {
            self.draw_halves(&mut inside, tiles);
            return inside;
        }
        for (cell, tile) in tiles {
            let (x, y, width, height) = self.place(cell);
            let mut place = inside.part(x, y, width, height);
            if place.is_hidden() {
                continue;
            }
            let ink = if tile.solid { tile.hue.fill() } else { tile.hue.ink() };
            if self.scale > 1 {
                place.fill(if tile.solid { " " } else { &tile.face[..tile.face.len() / 2] }, ink);
            }
            place.text(width / 2 - 1, (height - 1) / 2, tile.face, ink);
        }
        inside
    }

    fn draw_halves(self, canvas: &mut Canvas, tiles: impl Iterator<Item = (Cell, Tile)>) {
        let mut halves = std::collections::BTreeMap::<(i32, i32), [Option<Tile>; 2]>::new();
        for (cell, tile) in tiles {
            let (x, y, ..) = self.place(cell);
            if !canvas.part(x, y, 1, 1).is_hidden() {
                halves.entry((x, y)).or_default()[cell.1 as usize % 2] = Some(tile);
            }
        }
        let look = canvas.look();
        for ((x, y), pair) in halves {
            let sign = pair.iter().flatten().filter_map(|tile| Some((tile.small?, *tile)));
            let (symbol, ink) = match (pair, sign.max_by_key(|(_, tile)| tile.signed)) {
                (_, Some((sign, tile))) if !look.has_colour() || !look.has_unicode() => {
                    (sign, tile.hue.ink().bold())
                }
                ([None, _] | [_, None], Some((sign, tile))) if tile.signed => {
                    (sign, tile.hue.ink().bold())
                }
                ([Some(upper), Some(lower)], Some((sign, tile)))
                    if tile.signed && upper.hue == lower.hue =>
                {
                    (sign, tile.hue.fill().bold())
                }
                ([Some(upper), Some(lower)], _) if upper.hue != lower.hue && look.has_colour() => {
                    ("▀", upper.hue.ink().on(lower.hue))
                }
                ([Some(upper), Some(_)], _) => ("█", upper.hue.ink()),
                ([Some(upper), None], _) => ("▀", upper.hue.ink()),
                ([None, Some(lower)], _) => ("▄", lower.hue.ink()),
                ([None, None], _) => continue,
            };
            canvas.text(x, y, symbol, ink);
        }
    }
}
