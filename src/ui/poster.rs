//! Pictures made of coloured pixels, two to a cell.

use super::{Canvas, Hue, Ink};

/// In columns and rows. It has twice as many rows of pixels.
pub const POSTER_SIZE: (i32, i32) = (20, 8);

fn hue_of(pixel: u8) -> Option<Hue> {
    Some(match pixel {
        b'r' => Hue::Red,
        b'o' => Hue::Orange,
        b'y' => Hue::Gold,
        b'g' => Hue::Green,
        b'l' => Hue::Lime,
        b'c' => Hue::Cyan,
        b'b' => Hue::Blue,
        b'v' => Hue::Violet,
        b'p' => Hue::Pink,
        b'n' => Hue::Brown,
        b's' => Hue::Slate,
        b'w' => Hue::Grey,
        _ => return None,
    })
}

impl Canvas<'_> {
    /// Without colour a poster would be a blot.
    pub fn can_show_poster(&self) -> bool {
        let (look, (width, height)) = (self.look(), POSTER_SIZE);
        look.has_colour() && look.has_unicode() && self.width >= width && self.height >= height
    }

    /// Draws it in the middle. Each line is a row of pixels, with a letter for a hue or a dot for none.
    pub fn poster(&mut self, pixels: &str) {
        let mut place = self.middle(POSTER_SIZE.0, POSTER_SIZE.1);
        let rows: Vec<_> = pixels.lines().collect();
        for (y, &[upper, lower]) in (0..).zip(rows.as_chunks().0) {
            for (x, (upper, lower)) in (0..).zip(upper.bytes().zip(lower.bytes())) {
                let (symbol, ink) = match (hue_of(upper), hue_of(lower)) {
                    (Some(upper), Some(lower)) if upper == lower => ("█", upper.ink()),
                    (Some(upper), Some(lower)) => ("▀", upper.ink().on(lower)),
                    (Some(upper), None) => ("▀", upper.ink()),
                    (None, Some(lower)) => ("▄", lower.ink()),
                    (None, None) => (" ", Ink::PLAIN),
                };
                place.text(x, y, symbol, ink);
            }
        }
    }
}
