use tui_input::{Input, InputRequest};

use super::{Canvas, Hue, Ink, widgets::width_of};
use crate::{base::text, term::Key};

/// One line of text being typed.
pub struct Field {
    input: Input,
    longest: usize,
    secret: bool,
    /// A suggestion, which the first letter typed replaces.
    suggested: bool,
}

impl Field {
    pub fn new(longest: usize) -> Self {
        Self { input: Input::default(), longest, secret: false, suggested: false }
    }

    /// Long enough for the whole message that a code came in.
    pub fn for_code() -> Self {
        Self::new(1000)
    }

    pub fn secret(longest: usize) -> Self {
        Self { secret: true, ..Self::new(longest) }
    }

    pub fn suggesting(self, value: &str) -> Self {
        Self { input: value.into(), suggested: true, ..self }
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    /// A hidden mistake cannot be corrected, only typed again.
    pub fn forget_if_secret(&mut self) {
        if self.secret {
            self.input.reset();
        }
    }

    pub fn key(&mut self, key: Key) {
        if std::mem::take(&mut self.suggested) && matches!(key, Key::Char(_)) {
            self.input.reset();
        }
        self.input.handle(match key {
            Key::Char(c) if !c.is_control() && self.value().chars().count() < self.longest => {
                InputRequest::InsertChar(c)
            }
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            _ => return,
        });
    }

    pub fn paste(&mut self, pasted: &str) {
        text::clean(pasted.trim(), self.longest).chars().for_each(|c| self.key(Key::Char(c)));
    }

    /// Draws the text, scrolled so that the cursor shows.
    pub fn draw(&self, canvas: &mut Canvas, focused: bool) {
        let shown = |c| if self.secret { '•' } else { c };
        let mut letters = self.value().chars().map(shown);
        let before: String = letters.by_ref().take(self.input.cursor()).collect();
        let under = letters.next().unwrap_or(' ').to_string();
        let after: String = letters.collect();
        let cursor = if focused { Hue::Cyan.fill() } else { Ink::BOLD };
        let x = (canvas.width - width_of(&before) - 2).min(0);
        canvas.spans(x, 0, &[(&before, Ink::BOLD), (&under, cursor), (&after, Ink::BOLD)]);
    }
}
