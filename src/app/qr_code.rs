//! A room's link, for a phone's camera.

use async_trait::async_trait;
use qrcode::{Color, EcLevel};

use super::screen::{Next, Screen, Step, otherwise};
use crate::ui::{Canvas, Hint, Ink, Press, font::half_block, keys::CONFIRM};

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
        let mut place = canvas.middle(width, height);
        for y in 0..height {
            let cell = |x| half_block(is_dark(x, y * 2), is_dark(x, y * 2 + 1));
            place.text(0, y, &(0..width).map(cell).collect::<String>(), Ink::PRINT);
        }
    }
}

pub struct QrScreen(pub String);

#[async_trait]
impl Screen for QrScreen {
    fn title(&self) -> String {
        "Join from a phone".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut above = canvas.rows(0, canvas.height - 2);
        match QrCode::of(&self.0).filter(|code| code.fits(&above)) {
            Some(code) => code.draw(&mut above),
            None => above.empty_state("A QR code needs a larger window, colour and Unicode."),
        }
        canvas.centred_paragraph(canvas.height - 2, &self.0, Ink::FOCUS);
    }

    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    fn help(&self) -> String {
        "Point a phone's camera at it, or open the link.".into()
    }

    fn has_text_to_copy(&self) -> bool {
        true
    }

    async fn press(&mut self, press: Press) -> Next {
        if press == Press::Action(CONFIRM) { Ok(Step::Back) } else { otherwise(press) }
    }
}
