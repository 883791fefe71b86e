//! Chat on a screen, for the lobby and for rooms.

use crate::{
    hub::Visitor,
    rooms::Chat,
    term::Key,
    ui::{
        Canvas, Controls, Field, Hint, Hue, Ink, KeyAction, Press,
        keys::{BACK, CONFIRM},
        widgets::{width_of, wrapped},
    },
};

pub const TALK: KeyAction = KeyAction::new("talk", &[Key::Char('t')], "talk", "say something");

#[derive(Default)]
pub struct ChatBox(Option<Field>);

impl ChatBox {
    pub fn open(&mut self, visitor: &Visitor) {
        self.0 = Some(Field::new(visitor.house().limits.chat_characters.get() as usize));
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Returns a finished line.
    pub fn press(&mut self, press: Press) -> Option<String> {
        match press {
            Press::Action(CONFIRM) => {
                return Some(self.0.take()?.value().to_owned())
                    .filter(|line| !line.trim().is_empty());
            }
            Press::Action(BACK) => self.0 = None,
            Press::Typed(key) => self.0.as_mut()?.key(key),
            _ => {}
        }
        None
    }

    pub fn paste(&mut self, text: &str) {
        self.0.iter_mut().for_each(|field| field.paste(text));
    }

    pub fn controls() -> Controls {
        Controls::text(&[])
    }

    pub fn hints() -> Vec<Hint> {
        vec![CONFIRM.labelled("send")]
    }

    /// The newest lines that fit, above the line being typed.
    pub fn draw(&self, canvas: &mut Canvas, chat: &Chat, visitor: &Visitor) {
        if canvas.is_hidden() {
            return;
        }
        let mut y = canvas.rows_in_sight();
        if let Some(field) = &self.0 {
            y -= 1;
            canvas.rows(y, 1).fill(" ", Ink::PLAIN);
            let x = canvas.text(0, y, "Say: ", Ink::FOCUS);
            field.draw(&mut canvas.part(x, y, canvas.width - x, 1), true);
        }
        let (lines, me) = (visitor.social().hears(chat), visitor.player());
        if lines.is_empty() && !self.is_open() {
            canvas.text(0, y - 1, &format!("Press {} to talk.", canvas.key_for(TALK)), Ink::QUIET);
        }
        for line in lines.iter().rev() {
            // Later rows are indented, so that no text can pass for another player's line.
            let name = &line.from.name;
            let said = format!("{} {}", "_".repeat(width_of(name) as usize - 1), line.text);
            let rows = wrapped(&said, canvas.width - 2);
            y -= rows.len() as i32;
            let ink = if line.mentions(&me) { Hue::Gold.fill() } else { Ink::PLAIN };
            for (y, row) in (y..).zip(&rows) {
                canvas.text(2, y, row, ink);
            }
            let hue = Hue::RAINBOW[line.from.id.0 as usize % Hue::RAINBOW.len()];
            canvas.text(0, y, name, hue.ink().bold());
            canvas.text(width_of(name), y, ":", Ink::QUIET);
            if y <= 0 {
                break;
            }
        }
    }
}
