//! A picture as a terminal shows it: two pixels to a cell.

use super::{
    fill::Patch,
    picture::{Colour, PAPER, SHEET, Stroke, Width, layers},
};
use crate::ui::{Canvas, Ink, font::half_block};

/// A column at each side marks the sheet's edge where colour cannot.
pub const EDGES: i32 = 2;

pub struct Raster {
    width: i32,
    height: i32,
    pixels: Vec<Option<Colour>>,
}

/// The columns and rows of the largest sheet that fits.
pub fn sheet_within(width: i32, height: i32) -> (i32, i32) {
    // To the nearest row, since half a row too many cannot be seen.
    let rows = height.min((width * SHEET.1 / SHEET.0 + 1) / 2).max(1);
    (width.min(rows * 2 * SHEET.0 / SHEET.1), rows)
}

/// `None` for the eraser.
fn ink_of(stroke: &Stroke) -> Option<Colour> {
    Some(stroke.pen.colour).filter(|&colour| colour != Colour::White)
}

impl Raster {
    pub fn blank(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![None; (width * height) as usize] }
    }

    pub fn of(strokes: &[Stroke], width: i32, height: i32, has_colour: bool) -> Self {
        let mut raster = Self::blank(width, height);
        for stroke in layers(strokes) {
            if let Some(patches) = &stroke.fill {
                patches.iter().for_each(|&patch| raster.patch(patch, ink_of(stroke), has_colour));
                continue;
            }
            // A thick line must look thicker however small the sheet is.
            let least = if stroke.pen.width == Width::Thick { 2 } else { 1 };
            let brush = ((stroke.pen.width.units() * width + SHEET.0 / 2) / SHEET.0).max(least);
            raster.stroke(stroke, brush);
        }
        raster
    }

    /// `brush` is its width in pixels.
    pub fn stroke(&mut self, stroke: &Stroke, brush: i32) {
        let mut from = None;
        for &point in stroke.points.iter() {
            let to = (point.x() * self.width / SHEET.0, point.y() * self.height / SHEET.1);
            self.line(from.unwrap_or(to), to, brush, ink_of(stroke));
            from = Some(to);
        }
    }

    /// Without colour it is dotted, or it would hide the lines around it.
    fn patch(
        &mut self,
        Patch(left, top, width, height): Patch,
        ink: Option<Colour>,
        has_colour: bool,
    ) {
        let pixels = |start: u16, length: u16, pixels: i32, units: i32| {
            let nearest = |at: i32| ((at * pixels + units / 2) / units).min(pixels);
            nearest(start.into())..nearest(i32::from(start) + i32::from(length))
        };
        for y in pixels(top, height, self.height, SHEET.1) {
            for x in pixels(left, width, self.width, SHEET.0) {
                let is_inked = has_colour || (y % 2 == 0 && (x + y) % 4 == 0);
                self.pixels[(y * self.width + x) as usize] = ink.filter(|_| is_inked);
            }
        }
    }

    fn line(&mut self, from: (i32, i32), to: (i32, i32), brush: i32, ink: Option<Colour>) {
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        let along = |from: i32, to: i32, step: i32| {
            (2 * (from * (steps - step) + to * step) + steps) / (2 * steps)
        };
        for step in 0..=steps {
            let left = along(from.0, to.0, step) - (brush - 1) / 2;
            let top = along(from.1, to.1, step) - (brush - 1) / 2;
            for y in top.max(0)..(top + brush).min(self.height) {
                let (start, end) = (left.max(0), (left + brush).min(self.width));
                self.pixels[(y * self.width + start) as usize..(y * self.width + end) as usize]
                    .fill(ink);
            }
        }
    }

    pub fn at(&self, x: i32, y: i32) -> Option<Colour> {
        self.pixels[(y * self.width + x) as usize]
    }

    /// On a canvas of its own width, and half its height.
    fn draw(&self, canvas: &mut Canvas) {
        let look = canvas.look();
        for y in 0..self.height / 2 {
            for x in 0..self.width {
                let (upper, lower) = (self.at(x, y * 2), self.at(x, y * 2 + 1));
                let symbol = half_block(upper.is_some(), lower.is_some());
                let (symbol, ink) = match (upper, lower) {
                    _ if !look.has_colour() => (symbol, Ink::PLAIN),
                    (Some(upper), Some(lower)) if look.has_unicode() => {
                        ("▀", Ink::exact(upper.rgb(), lower.rgb()))
                    }
                    _ => (symbol, Ink::exact(upper.or(lower).unwrap_or_default().rgb(), PAPER)),
                };
                canvas.text(x, y, symbol, ink);
            }
        }
    }
}

/// For line mode, in which a cell is twice as high as it is wide.
pub fn in_letters(strokes: &[Stroke]) -> Vec<String> {
    let raster = Raster::of(strokes, 64, 24, false);
    let row = |y| {
        let cells = (0..raster.width).map(|x| if raster.at(x, y).is_some() { '#' } else { ' ' });
        format!("|{}|", cells.collect::<String>())
    };
    (0..raster.height).map(row).collect()
}

/// Fills the canvas, but for the [`EDGES`].
pub fn draw_sheet(canvas: &mut Canvas, strokes: &[Stroke]) {
    let (width, height) = (canvas.width - EDGES, canvas.height);
    if canvas.is_hidden() || width < 1 {
        return;
    }
    let has_colour = canvas.look().has_colour();
    Raster::of(strokes, width, height * 2, has_colour).draw(&mut canvas.part(1, 0, width, height));
    if !has_colour {
        canvas.part(0, 0, 1, height).fill("│", Ink::QUIET);
        canvas.part(width + 1, 0, 1, height).fill("│", Ink::QUIET);
    }
}
