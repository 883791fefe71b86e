use tui_input::{Input, InputRequest};

use super::{Canvas, Ink, width_of};
use crate::{base::text, term::Key};

/// How far a form's field goes on past its limit, so that what is too long is seen whole and refused.
pub const OVERFLOW: usize = 256;

/// One line of text being typed.
#[derive(Default)]
pub struct TextField {
    input: Input,
    longest: usize,
    /// In characters. More are turned away.
    capacity: usize,
    secret: bool,
    /// A suggestion, which the first letter typed replaces.
    suggested: bool,
    /// Whether the last letter was turned away.
    is_full: bool,
}

/// Readline's keys, and the usual ones of other editors.
fn request(key: Key) -> Option<InputRequest> {
    let key = if matches!(key, Key::Alt(_)) { key.physical() } else { key };
    Some(match key {
        Key::Char(c) if !c.is_control() => InputRequest::InsertChar(c),
        Key::Left | Key::Ctrl('b') => InputRequest::GoToPrevChar,
        Key::Right | Key::Ctrl('f') => InputRequest::GoToNextChar,
        Key::WordLeft | Key::Alt('b') => InputRequest::GoToPrevWord,
        Key::WordRight | Key::Alt('f') => InputRequest::GoToNextWord,
        Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
        Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
        Key::Backspace => InputRequest::DeletePrevChar,
        Key::Delete | Key::Ctrl('d') => InputRequest::DeleteNextChar,
        Key::WordBackspace | Key::Ctrl('w') => InputRequest::DeletePrevWord,
        Key::WordDelete | Key::Alt('d') => InputRequest::DeleteNextWord,
        Key::Ctrl('k') => InputRequest::DeleteTillEnd,
        Key::Ctrl('u') => InputRequest::DeleteLine,
        _ => return None,
    })
}

impl TextField {
    pub fn new(longest: usize) -> Self {
        Self { longest, capacity: longest, ..Self::default() }
    }

    pub fn in_form(longest: usize, secret: bool, suggestion: Option<&str>) -> Self {
        let (input, suggested) = (suggestion.unwrap_or_default().into(), suggestion.is_some());
        Self { input, longest, capacity: longest + OVERFLOW, secret, suggested, is_full: false }
    }

    /// Whether that is more than a form's field may hold, or so much that it may have been cut.
    pub fn is_too_long(typed: &str, longest: usize) -> bool {
        text::length(typed.trim()) > longest || typed.chars().count() >= longest + OVERFLOW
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

    /// Whether a key is one for a field, and so no action's while one is open.
    pub fn uses(key: Key) -> bool {
        request(key).is_some()
    }

    pub fn key(&mut self, key: Key) {
        let Some(request) = request(key) else { return };
        let is_letter = matches!(request, InputRequest::InsertChar(_));
        if std::mem::take(&mut self.suggested) && is_letter {
            self.input.reset();
        }
        self.is_full = is_letter && self.value().chars().count() >= self.capacity;
        if !self.is_full {
            self.input.handle(request);
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        let pasted = text::clean(pasted.trim(), self.capacity + 1);
        if !pasted.is_empty() && std::mem::take(&mut self.suggested) {
            self.input.reset();
        }
        // All at once, since each letter by itself would cost the length of a long list.
        let (letters, at): (Vec<_>, _) = (self.value().chars().collect(), self.input.cursor());
        let (room, length) = (self.capacity.saturating_sub(letters.len()), pasted.chars().count());
        let (before, after) = letters.split_at(at);
        let value =
            before.iter().copied().chain(pasted.chars().take(room)).chain(after.iter().copied());
        self.input = Input::new(value.collect()).with_cursor(at + length.min(room));
        self.is_full = length > room;
    }

    /// Draws the text, scrolled so that the cursor shows.
    pub fn draw(&self, canvas: &mut Canvas, focused: bool) {
        let is_over_limit = self.is_full || Self::is_too_long(self.value(), self.longest);
        let limit = if is_over_limit {
            format!(" max {longest}", longest = self.longest)
        } else {
            String::new()
        };
        canvas.right(0, &limit, Ink::ERROR);
        let mut canvas = canvas.part(0, 0, canvas.width - width_of(&limit), 1);
        let shown = |c| if self.secret { '•' } else { c };
        let mut letters = self.value().chars().map(shown);
        let before: String = letters.by_ref().take(self.input.cursor()).collect();
        let after: String = letters.collect();
        let x = (canvas.width - width_of(&before) - 2).min(0);
        let caret = canvas.text(x, 0, &before, Ink::BOLD);
        canvas.text(caret, 0, &after, Ink::BOLD);
        if focused {
            canvas.place_caret(caret, 0);
        }
    }
}
