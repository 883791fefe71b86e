//! A room's link, for a phone's camera.

use qrcode::{Color, EcLevel};

use crate::ui::{Canvas, Ink};

/// In modules. The standard asks for four, and cameras manage with two.
const MARGIN: i32 = 2;

pub struct QrCode(qrcode::QrCode);

impl QrCode {
    pub fn of(link: &str) -> Option<Self> {
        qrcode::QrCode::with_error_correction_level(link, EcLevel::L).ok().map(Self)
    }

    /// Columns and rows.
    pub fn size(&self) -> (i32, i32) {
        let modules = self.0.width() as i32 + 2 * MARGIN;
        (modules, (modules + 1) / 2)
    }

    /// It must be dark on light, whatever the terminal's own colours are.
    pub fn fits(&self, canvas: &Canvas) -> bool {
        let (look, (width, height)) = (canvas.look(), self.size());
        look.has_colour() && look.has_unicode() && width <= canvas.width && height <= canvas.height
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let is_dark = |x: i32, y: i32| {
            let (x, y) = (x - MARGIN, y - MARGIN);
            let is_inside = x.min(y) >= 0 && x.max(y) < self.0.width() as i32;
            is_inside && self.0[(x as usize, y as usize)] == Color::Dark
        };
        let (width, height) = self.size();
        canvas.middle(width, height).pixels(Ink::PRINT, is_dark);
    }
}
