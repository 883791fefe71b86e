//! Drawing from a terminal, with its mouse or its keys.

use ratatui::layout::{Position, Rect};

use super::picture::{Colour, Edit, PAPER, Pen, Point, SHEET, Width};
use crate::{
    term::Key,
    ui::{Canvas, Controls, Ink, KeyAction, Press, Response, keys::*},
};

pub const WIDTH: KeyAction =
    KeyAction::new("doodle.width", &[Key::Char('w')], "width", "draw thin or thick");
pub const UNDO: KeyAction =
    KeyAction::new("doodle.undo", &[Key::Char('u'), Key::Backspace], "undo", "undo the last line");
pub const CLEAR: KeyAction =
    KeyAction::new("doodle.clear", &[Key::Char('x')], "clear", "clear the sheet");
/// Clicks on the colours are numbered from here, clear of those on the words.
pub const FIRST_COLOUR: usize = 10;

pub fn controls() -> Controls {
    Controls {
        typed_moves: "12345678",
        advice: "Draw by dragging the mouse. Or move with the arrows, and put the pen down or lift \
                 it with Space: Home, End, PgUp and PgDn go diagonally. 1 to 8 are the colours.",
        ..Controls::of(&[ARROWS, &[FIRST, LAST, PAGE_UP, PAGE_DOWN, PLAY, WIDTH, UNDO, CLEAR]])
    }
}

#[derive(Default)]
pub struct Pencil {
    /// Where the sheet was last drawn.
    sheet: Rect,
    /// `None` until a key moves it.
    tip: Option<Point>,
    pub is_down: bool,
    is_dragging: bool,
}

fn direction(action: KeyAction) -> Option<(i32, i32)> {
    Some(match action {
        LEFT => (-1, 0),
        RIGHT => (1, 0),
        UP => (0, -1),
        DOWN => (0, 1),
        FIRST => (-1, -1),
        PAGE_UP => (1, -1),
        LAST => (-1, 1),
        PAGE_DOWN => (1, 1),
        _ => return None,
    })
}

impl Pencil {
    /// The middle of a cell's upper pixel, which may be off the sheet.
    fn point_in(&self, cell: Position) -> Point {
        let (x, y) = (
            i32::from(cell.x) - i32::from(self.sheet.x),
            i32::from(cell.y) - i32::from(self.sheet.y),
        );
        let (columns, rows) =
            (i32::from(self.sheet.width).max(1), i32::from(self.sheet.height).max(1));
        Point::nearest((2 * x + 1) * SHEET.0 / (2 * columns), (4 * y + 1) * SHEET.1 / (4 * rows))
    }

    pub fn drag(&mut self, cells: &[Position], begins: bool) -> Response {
        if begins {
            self.is_dragging = false;
        }
        // A drag that begins beside the sheet draws from where it comes onto it.
        let is_off = |cell: &&Position| !self.is_dragging && !self.sheet.contains(**cell);
        let points: Vec<_> = cells.iter().skip_while(is_off).map(|&it| self.point_in(it)).collect();
        if points.is_empty() {
            return Response::Ignored;
        }
        (self.tip, self.is_down) = (None, false);
        let goes_on = std::mem::replace(&mut self.is_dragging, true);
        Response::act(if goes_on { Edit::More(points) } else { Edit::Line(points) })
    }

    /// `line_ends_at` is the picture's last point.
    pub fn press(
        &mut self,
        press: Press,
        pen: Pen,
        line_ends_at: Option<(Pen, Point)>,
    ) -> Response {
        let tip = self.tip.unwrap_or(Point::CENTRE);
        let colour = |at: usize| match Colour::ALL.get(at) {
            Some(&colour) => Response::act(Edit::Colour(colour)),
            None => Response::Ignored,
        };
        match press {
            Press::Action(action) if let Some((across, down)) = direction(action) => {
                // One column of a terminal, or in a browser about as far.
                let columns = if self.sheet.is_empty() { 52 } else { i32::from(self.sheet.width) };
                let step = (SHEET.0 + columns - 1) / columns;
                let to = *self
                    .tip
                    .insert(Point::nearest(tip.x() + across * step, tip.y() + down * step));
                match self.is_down && to != tip {
                    false => Response::Redraw,
                    true if line_ends_at == Some((pen, tip)) => Response::act(Edit::More(vec![to])),
                    true => Response::act(Edit::Line(vec![tip, to])),
                }
            }
            Press::Action(PLAY) => {
                (self.tip, self.is_down) = (Some(tip), !self.is_down);
                if self.is_down { Response::act(Edit::Line(vec![tip])) } else { Response::Redraw }
            }
            Press::Action(WIDTH) => Response::act(Edit::Width(match pen.width {
                Width::Thin => Width::Thick,
                Width::Thick => Width::Thin,
            })),
            Press::Action(UNDO) => Response::act(Edit::Undo),
            Press::Action(CLEAR) => Response::act(Edit::Clear),
            Press::Typed(Key::Char(digit @ '1'..='8')) => colour(usize::from(digit as u8 - b'1')),
            Press::Pick(at @ FIRST_COLOUR..) => colour(at - FIRST_COLOUR),
            _ => Response::Ignored,
        }
    }

    pub fn tip(&self) -> Option<Point> {
        self.tip
    }

    /// Notes where the sheet is, and marks the tip on it.
    pub fn draw_on(&mut self, sheet: &mut Canvas, pen: Pen) {
        self.sheet = sheet.area();
        if let Some(tip) = self.tip {
            let (x, y) = (tip.x() * sheet.width / SHEET.0, tip.y() * sheet.height / SHEET.1);
            let ink = if sheet.look().has_colour() {
                Ink::exact(pen.colour.rgb(), PAPER)
            } else {
                Ink::PLAIN
            };
            sheet.text(x, y, if self.is_down { "●" } else { "+" }, ink.bold());
        }
    }
}

/// The colours, and the tools after them as far as they fit. Each can be clicked.
pub fn draw_tools(row: &mut Canvas, pen: Pen) {
    let mut x = 0;
    for (at, &colour) in Colour::ALL.iter().enumerate() {
        let label =
            if colour == pen.colour { format!("[{}]", at + 1) } else { format!(" {} ", at + 1) };
        let is_light = matches!(colour, Colour::Orange | Colour::Yellow);
        let ink = Ink::exact(if is_light { 0 } else { PAPER }, colour.rgb()).bold();
        let ink = if row.look().has_colour() { ink } else { Ink::PLAIN };
        row.part(x, 0, 3, 1).on_click(Some(Press::Pick(FIRST_COLOUR + at)));
        x = row.text(x, 0, &label, ink);
    }
    if !row.look().has_colour() {
        x = row.text(x + 1, 0, &format!("{:6}", pen.colour), Ink::PLAIN);
    }
    for (action, label) in [(WIDTH, pen.width.word()), (UNDO, "undo"), (CLEAR, "clear")] {
        let (key, start) = (row.key_for(action), x + 2);
        if start + (key.len() + 1 + label.len()) as i32 <= row.width {
            x = row.spans(start, 0, &[(&key, Ink::FOCUS), (" ", Ink::PLAIN), (label, Ink::PLAIN)]);
            row.part(start, 0, x - start, 1).on_click(Some(Press::Action(action)));
        }
    }
}
