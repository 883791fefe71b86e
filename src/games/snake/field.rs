//! The box on a screen, at whatever scale fits.

use ratatui::{layout::Rect, symbols::border};

use super::{
    grid::{Cell, Direction, Snake},
    sprites::{Joins, Skin, Sprite, Tile},
};
use crate::ui::{
    Canvas, Hue, Ink, Needs, Press,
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

/// A snake from its tail to its head, so that the head is drawn last.
pub fn snake_tiles(
    snake: &Snake,
    skin: Skin,
    hue: Hue,
    is_dead: bool,
) -> impl Iterator<Item = (Cell, Tile)> {
    let body = &snake.body;
    body.iter().enumerate().rev().map(move |(at, &cell)| {
        let joins = Joins::of(cell, [body.get(at.wrapping_sub(1)), body.get(at + 1)]);
        let sprite = match at {
            0 => Sprite::Head { heading: snake.heading, joins, is_dead },
            _ if at + 1 == body.len() => Sprite::Tail(skin, joins),
            _ => Sprite::Body(skin, joins),
        };
        (cell, Tile { sprite, hue })
    })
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
        // A cell of three rows doubles the bytes of a step, so it is kept for the tallest terminals.
        let largest = if height > 48 { 4 } else { 2 };
        let scale = ((width - 2) / (columns * 2)).min((height - 2) / rows).clamp(0, largest);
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
            if self.scale == 1 { tile.draw_small(&mut place) } else { tile.draw_large(&mut place) }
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
        let is_plain = !look.has_colour() || !look.has_unicode();
        for ((x, y), pair) in halves {
            let signs = pair
                .iter()
                .flatten()
                .filter_map(|tile| Some((tile.sign(look.has_unicode())?, tile.hue)));
            let sign = signs.max_by_key(|((_, is_vital), _)| *is_vital);
            let blocks = if look.has_unicode() { ["█", "▀", "▄"] } else { ["8", "\"", "o"] };
            let (symbol, ink) = match (pair, &sign) {
                ([Some(upper), Some(lower)], _) if upper.hue != lower.hue && !is_plain => {
                    ("▀", upper.hue.ink().on(lower.hue))
                }
                (_, Some(((sign, true), hue))) => (sign.as_str(), hue.fill().bold()),
                (_, Some(((sign, _), hue))) if is_plain => (sign.as_str(), hue.ink().bold()),
                ([Some(upper), Some(_)], _) => (blocks[0], upper.hue.ink()),
                ([Some(upper), None], _) => (blocks[1], upper.hue.ink()),
                ([None, Some(lower)], _) => (blocks[2], lower.hue.ink()),
                ([None, None], _) => continue,
            };
            canvas.text(x, y, symbol, ink);
        }
    }
}

/// A box, and its panel of figures: beside it, or above it where that leaves the box larger.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub field: Field,
    pub is_upright: bool,
}

impl Arrangement {
    /// `panel` is its width when it is beside the box, and its height when it is not.
    pub fn fitting((columns, rows): (i8, i8), panel: (i32, i32), width: i32, height: i32) -> Self {
        let beside = Field::fitting(columns, rows, width - panel.0, height);
        let under = Field::fitting(columns, rows, width, height - panel.1);
        let is_upright = under.scale > beside.scale || beside.size().0 + panel.0 > width;
        Self { field: if is_upright { under } else { beside }, is_upright }
    }

    /// The least that it can do with, and the rows that it takes in a window of the usual height.
    pub fn needs(cells: (i8, i8), panel: (i32, i32), width: i32) -> Needs {
        let height = |arranged: Self| {
            arranged.field.size().1 + if arranged.is_upright { panel.1 } else { 0 }
        };
        let usual = if width < 50 { 27 } else { 22 };
        Needs {
            width: 40,
            height: height(Self::fitting(cells, panel, width, 0)).max(12),
            comfortable_height: height(Self::fitting(cells, panel, width, usual)).max(16),
            ..Needs::USUAL
        }
    }
}
