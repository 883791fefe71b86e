//! The rack and its discs, at whatever size fits.

use std::{
    any::Any,
    time::{Duration, Instant},
};

use maud::{Markup, html};

use super::position::{COLUMNS, Cells, Column, Position, ROWS, cell, lines_in};
use crate::{
    kit::{
        parts::{GridPicture, Spots},
        stage::Space,
    },
    ui::{Canvas, Hue, Ink, drawing::tiles},
};

/// The sign and the colour of whoever moved first, and of the other player.
pub const SIDES: [(&str, Hue); 2] = [("X", Hue::Red), ("O", Hue::Gold)];

/// The discs, largest first. Each is as round as its size allows with half a row of frame under it.
/// The last is for when there is only a row to a cell.
const SHAPES: [Shape; 6] = [
    &[
        "  ▄▄████▄▄  ",
        " ██████████ ",
        "████████████",
        "████████████",
        " ▀████████▀ ",
        "    ▀▀▀▀    ",
    ],
    &["  ▄████▄  ", "▄████████▄", "██████████", " ▀██████▀ ", "   ▀▀▀▀   "],
    &[" ▄████▄ ", "████████", "▀██████▀", "  ▀▀▀▀  "],
    &["▄████▄", "██████", " ▀▀▀▀ "],
    &["████", "▀▀▀▀"],
    &["███"],
];

const COLOURS: [&str; 2] = ["red", "yellow"];
const FALL_A_ROW: Duration = Duration::from_millis(55);

type Shape = &'static [&'static str];

/// The whole rack, with a row above for the cursor and one below for the numbers.
fn size(shape: Shape) -> Space {
    let (width, height) = (shape[0].chars().count() as i32, shape.len() as i32);
    Space::new((width + 1) * COLUMNS as i32 + 1, height * ROWS as i32 + 2)
}

fn shape_within(space: Space) -> Option<Shape> {
    SHAPES.into_iter().find(|shape| space.holds(size(shape)))
}

#[derive(Default)]
pub struct Rack {
    pub position: Position,
    /// The last disc's column, and its row from 0.
    pub last: Option<(Column, usize)>,
    pub advised: Vec<Column>,
    /// In the order of [`SIDES`].
    pub players: [String; 2],
    /// When the last disc first appeared, if the viewer saw that.
    pub dropped_at: Option<Instant>,
}

impl Rack {
    pub fn of(position: Position) -> Self {
        Self { position, ..Self::default() }
    }

    fn last_cell(&self) -> Cells {
        self.last.map_or(0, |(column, row)| cell(column.index(), row))
    }

    /// How many rows the last disc has still to fall.
    fn falling(&self) -> usize {
        let Some(((_, row), at)) = self.last.zip(self.dropped_at) else { return 0 };
        (ROWS - 1 - row).saturating_sub(at.elapsed().div_duration_f32(FALL_A_ROW) as usize)
    }

    fn side_at(&self, cell: Cells) -> Option<usize> {
        self.position.by_player().iter().position(|discs| discs & cell != 0)
    }

    /// Whose each disc in a column is, from the bottom.
    fn sides_in(&self, column: Column) -> impl Iterator<Item = usize> {
        (0..ROWS).map_while(move |row| self.side_at(cell(column.index(), row)))
    }

    fn column(&self, column: Column, spots: &Spots) -> Markup {
        let discs: Vec<_> = self.sides_in(column).map(|side| COLOURS[side]).collect();
        let label = match discs.is_empty() {
            true => format!("Column {column}"),
            false => format!("Column {column}: {discs}", discs = discs.join(", ")),
        };
        let holes = html! { @for row in 0..ROWS {
            @let is_in = |cells| cells & cell(column.index(), row) != 0;
            span { @if let Some(colour) = discs.get(row) {
                i.last[is_in(self.last_cell())].wins[is_in(lines_in(self.position.other))] data-colour=(colour) {}
            } }
        } };
        let class = if self.advised.contains(&column) { "advised" } else { "" };
        spots.button(column.index(), &label, class, holes)
    }
}

impl GridPicture for Rack {
    fn fit(&self, space: Space) -> Option<Space> {
        shape_within(space).map(size)
    }

    fn draw(&self, canvas: &mut Canvas, spots: &Spots) {
        let Some(shape) = shape_within(Space::of(canvas)) else { return };
        let (width, height) = (shape[0].chars().count() as i32, shape.len() as i32);
        let is_painted = canvas.look().has_colour() && canvas.look().has_unicode();
        let frame = if is_painted { Hue::Blue.fill() } else { Ink::PLAIN };
        let bottom = canvas.height - 1;
        canvas.rows(1, bottom - 1).fill(if is_painted { " " } else { "│" }, frame);
        canvas.rows(bottom, 1).fill(if is_painted { " " } else { "─" }, frame);
        let falling = if canvas.look().motion { self.falling() } else { 0 };
        let (last, line) = (self.last_cell(), lines_in(self.position.other));
        for column in (0..COLUMNS).filter_map(Column::at) {
            let left = column.index() as i32 * (width + 1);
            spots.mark(&mut canvas.part(left, 0, width + 2, canvas.height), column.index());
            let mut strip = canvas.part(left + 1, 0, width, canvas.height);
            if spots.cursor == Some(column.index()) {
                let (_, hue) = SIDES[self.position.moves_made() as usize % 2];
                strip.centred(0, &"▼".repeat(2 - width as usize % 2), hue.ink().bold());
            } else if self.advised.contains(&column) {
                strip.centred(0, "★", Hue::Green.ink().bold());
            }
            strip.centred(bottom, &column.to_string(), frame.bold());
            for row in 0..ROWS {
                let mut at = cell(column.index(), row);
                if falling > 0 && last & column.cells() != 0 {
                    // The disc is shown above where it will land, and its own cell as still empty.
                    at = if at >> falling == last { last } else { at & !last };
                }
                let mut place = strip.rows(1 + (ROWS - 1 - row) as i32 * height, height);
                let (is_in_line, is_last) = (line & at != 0 && falling == 0, last & at != 0);
                if is_painted {
                    paint(&mut place, shape, self.side_at(at), is_in_line, is_last)
                } else {
                    spell(&mut place, self.side_at(at), is_in_line, is_last)
                }
            }
        }
        if falling > 0 {
            canvas.repaint_after(FALL_A_ROW);
        }
    }

    /// Each column is a button, and the style sheet drops a new disc down it.
    fn html(&self, spots: &Spots) -> Markup {
        let columns = (0..COLUMNS).filter_map(Column::at);
        let rack = html! {
            div.rack role="group" aria-label="The rack" { @for it in columns { (self.column(it, spots)) } }
        };
        tiles(COLUMNS as f32 / ROWS as f32, rack)
    }

    fn describe(&self) -> Vec<String> {
        let mut lines = vec![format!(
            "X is {first}, and O is {second}.",
            first = self.players[0],
            second = self.players[1]
        )];
        for column in (0..COLUMNS).filter_map(Column::at) {
            let discs: Vec<_> = self.sides_in(column).map(|side| SIDES[side].0).collect();
            if !discs.is_empty() {
                lines.push(format!(
                    "Column {column}, from the bottom: {discs}.",
                    discs = discs.join(" ")
                ));
            }
        }
        if self.last.is_none() {
            lines.push("All seven columns are empty.".into());
        }
        lines
    }

    fn succeed(&mut self, old: &dyn Any) {
        let Some(old) = old.downcast_ref::<Self>() else { return };
        if self.position.moves_made() > old.position.moves_made() {
            self.dropped_at = Some(Instant::now());
        } else if self.last == old.last {
            self.dropped_at = old.dropped_at;
        }
    }
}

fn paint(place: &mut Canvas, shape: Shape, side: Option<usize>, is_in_line: bool, is_last: bool) {
    let ground = if is_in_line { Hue::Green } else { Hue::Blue };
    let hue = side.map(|side| SIDES[side].1);
    for (y, row) in (0..).zip(shape) {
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
    if let Some(side) = side {
        let (sign, hue) = SIDES[side];
        // Colour alone must not tell the sides apart.
        let face = match (place.width % 2, side) {
            _ if is_in_line => "★".repeat(2 - place.width as usize % 2),
            (0, 0) => "><".into(),
            (0, _) => "()".into(),
            _ => sign.into(),
        };
        let ink = if is_last { hue.fill().bold().underlined() } else { hue.fill() };
        place.centred((place.height - 1) / 2, &face, ink);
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
