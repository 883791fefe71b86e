//! Text that a player puts in a move.

use crate::{
    base::Refusal,
    kit::parts::read_writing,
    ui::{Canvas, Field, Ink, Press, keys::*},
};

/// A game's own text field on a terminal. While it is put down, the room has the keys.
pub struct TextBox {
    field: Field,
    longest: usize,
    /// The step that it was last typed in.
    step: u32,
    is_put_down: bool,
    /// Whether it has been typed in since its last draft.
    has_changed: bool,
}

impl TextBox {
    pub fn new(longest: usize) -> Self {
        Self {
            field: Field::new(longest),
            longest,
            step: 0,
            is_put_down: false,
            has_changed: false,
        }
    }

    /// Each step begins with it empty and in hand.
    fn turn_to(&mut self, step: u32) {
        if self.step != step {
            *self = Self { step, ..Self::new(self.longest) };
        }
    }

    pub fn is_put_down(&self, step: u32) -> bool {
        self.step == step && self.is_put_down
    }

    pub fn set_put_down(&mut self, step: u32, is_put_down: bool) {
        self.turn_to(step);
        self.is_put_down = is_put_down;
    }

    fn has_text(&self) -> bool {
        !self.field.value().trim().is_empty()
    }

    pub fn awaits_last_call(&self, step: u32) -> bool {
        self.step == step && self.has_changed
    }

    /// The text stays, since its writer may yet finish it.
    pub fn draft(&mut self) -> Option<String> {
        self.has_changed = false;
        read_writing(self.field.value(), self.longest).ok()
    }

    /// Whether that is meant for it, while it is in hand.
    pub fn takes(press: Press) -> bool {
        matches!(press, Press::Typed(_) | Press::Action(CONFIRM | BACK))
    }

    /// Returns what was written, when that is sent.
    pub fn press(&mut self, press: Press, step: u32) -> Option<Result<String, Refusal>> {
        self.turn_to(step);
        match press {
            Press::Typed(key) => {
                self.field.key(key);
                self.has_changed = true;
            }
            Press::Action(BACK) => self.is_put_down = true,
            Press::Action(CONFIRM) if self.has_text() => {
                let field = std::mem::replace(&mut self.field, Field::new(self.longest));
                return Some(read_writing(field.value(), self.longest));
            }
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, row: &mut Canvas, label: &str, step: u32, has_keys: bool) {
        self.turn_to(step);
        let x = row.text(0, 0, label, if has_keys { Ink::FOCUS } else { Ink::QUIET });
        self.field.draw(&mut row.part(x, 0, row.width - x, 1), has_keys);
    }
}
