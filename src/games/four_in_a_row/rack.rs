//! The grid on a screen, at whatever size fits.

use super::position::{COLUMNS, Cells, Column, Position, ROWS, cell};
use crate::ui::{Canvas, Hue, Ink, Press};

/// For whoever moved first, and the other.
pub const SIDES: [(&str, Hue); 2] = [("X", Hue::Red), ("O", Hue::Gold)];

/// Largest first, and as round as each size allows with half a row of frame under it. The last is for
/// when there is only a row to a cell.
const SHAPES: [&[&str]; 5] = [
    &["  ▄████▄  ", "▄████████▄", "██████████", " ▀██████▀ ", "   ▀▀▀▀   "],
    &[" ▄████▄ ", "████████", "▀██████▀", "  ▀▀▀▀  "],
    &["▄████▄", "██████", " ▀▀▀▀ "],
    &["████", "▀▀▀▀"],
    &["███"],
];

/// What is to be seen besides the discs.
#[derive(Default)]
pub struct Marks {
    pub line: Cells,
    pub last: Cells,
    pub cursor: Option<Column>,
    pub advised: Vec<Column>,
    /// How many rows the last disc has still to fall.
    pub falling: usize,
}

#[derive(Clone, Copy)]
pub struct Rack(&'static [&'static str]);

impl Rack {
    pub fn fitting(width: i32, height: i32) -> Self {
        let fits = |rack: &Self| rack.size().0 <= width && rack.size().1 <= height;
        SHAPES.map(Self).into_iter().find(fits).unwrap_or(Self(SHAPES[SHAPES.len() - 1]))
    }

    fn disc_size(self) -> (i32, i32) {
        (self.0[0].chars().count() as i32, self.0.len() as i32)
    }

    /// With a row above for the cursor, and one below for the numbers.
    pub fn size(self) -> (i32, i32) {
        let (width, height) = self.disc_size();
        ((width + 1) * COLUMNS as i32 + 1, height * ROWS as i32 + 2)
    }

    pub fn draw(self, canvas: &mut Canvas, position: Position, marks: &Marks) {
        let (width, height) = self.disc_size();
        let is_painted = canvas.look().has_colour() && canvas.look().has_unicode();
        let frame = if is_painted { Hue::Blue.fill() } else { Ink::PLAIN };
        let bottom = canvas.height - 1;
        canvas.rows(1, bottom - 1).fill(if is_painted { " " } else { "│" }, frame);
        canvas.rows(bottom, 1).fill(if is_painted { " " } else { "─" }, frame);
        let players = position.by_player();
        for column in (0..COLUMNS).filter_map(Column::at) {
            let mut strip =
                canvas.part(1 + column.index() as i32 * (width + 1), 0, width, canvas.height);
            if marks.cursor == Some(column) {
                let (_, hue) = SIDES[position.moves_made() as usize % 2];
                strip.centred(0, &"▼".repeat(2 - width as usize % 2), hue.ink().bold());
            } else if marks.advised.contains(&column) {
                strip.centred(0, "★", Hue::Green.ink().bold());
            }
            strip.centred(bottom, &column.to_string(), frame.bold());
            for row in 0..ROWS {
                let mut at = cell(column.index(), row);
                if marks.falling > 0 && marks.last & column.cells() != 0 {
                    // The disc is shown above where it will land, and its own cell as still empty.
                    at = if at >> marks.falling == marks.last {
                        marks.last
                    } else {
                        at & !marks.last
                    };
                }
                let side = players.iter().position(|discs| discs & at != 0);
                let mut place = strip.rows(1 + (ROWS - 1 - row) as i32 * height, height);
                let (is_in_line, is_last) =
                    (marks.line & at != 0 && marks.falling == 0, marks.last & at != 0);
                if is_painted {
                    self.paint(&mut place, side, is_in_line, is_last)
                } else {
                    spell(&mut place, side, is_in_line, is_last)
                }
            }
            canvas
                .part(column.index() as i32 * (width + 1), 0, width + 2, canvas.height)
                .on_click(Some(Press::Pick(column.index())));
        }
    }

    fn paint(self, place: &mut Canvas, side: Option<usize>, is_in_line: bool, is_last: bool) {
        let ground = if is_in_line { Hue::Green } else { Hue::Blue };
        let hue = side.map(|side| SIDES[side].1);
        for (y, row) in (0..).zip(self.0) {
            for (x, part) in (0..).zip(row.chars()) {
                // A hole is the terminal's own background, so the frame around it is what is drawn.
                let (symbol, ink) = match (part, hue) {
                    (' ', _) => (" ", ground.fill()),
                    ('▄', Some(hue)) => ("▄", hue.ink().on(ground)),
                    ('▀', Some(hue)) => ("▀", hue.ink().on(ground)),
                    (_, Some(hue)) => (" ", hue.fill()),
                    ('▄', None) => ("▀", ground.ink()),
                    ('▀', None) => ("▄", ground.ink()),
                    (_, None) => (" ", Ink::PLAIN),
                };
                place.text(x, y, symbol, ink);
            }
        }
        if let Some((sign, hue)) = side.map(|side| SIDES[side]) {
            // Colour alone must not tell the sides apart.
            let face = match (place.width % 2, sign) {
                _ if is_in_line => "★".repeat(2 - place.width as usize % 2),
                (0, "X") => "><".into(),
                (0, _) => "()".into(),
                _ => sign.into(),
            };
            place.centred(
                (place.height - 1) / 2,
                &face,
                if is_last { hue.fill().bold().underlined() } else { hue.fill() },
            );
        }
    }
}

/// Without colour or blocks, a disc is its letter.
fn spell(place: &mut Canvas, side: Option<usize>, is_in_line: bool, is_last: bool) {
    place.fill(" ", Ink::PLAIN);
    let middle = place.height / 2;
    let Some((sign, hue)) = side.map(|side| SIDES[side]) else {
        return place.centred(middle, "·", Ink::QUIET);
    };
    let (face, ink) = match (is_in_line, is_last) {
        (true, _) => (format!("*{sign}*"), hue.fill().bold()),
        (_, true) => (format!("({sign})"), hue.ink().bold()),
        _ => (sign.into(), hue.ink().bold()),
    };
    place.centred(middle, &face, ink);
}
