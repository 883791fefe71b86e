//! A room's link, for a phone's camera.

use qrcode::{Color, EcLevel};

use crate::ui::{Canvas, Ink};

/// In modules. The standard asks for four, and cameras manage with two.
const MARGIN: i32 = 2;

pub struct QrCode {
    side: i32,
    is_dark: Vec<bool>,
}

impl QrCode {
    pub fn of(link: &str) -> Option<Self> {
        let code = qrcode::QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
        let is_dark = code.to_colors().into_iter().map(|module| module == Color::Dark).collect();
        Some(Self { side: code.width() as i32, is_dark })
    }

    /// Columns and rows.
    pub fn size(&self) -> (i32, i32) {
        let modules = self.side + 2 * MARGIN;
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
            let range = 0..self.side;
            range.contains(&x) && range.contains(&y) && self.is_dark[(y * self.side + x) as usize]
        };
        let (width, height) = self.size();
        canvas.middle(width, height).pixels(Ink::PRINT, is_dark);
    }
}
