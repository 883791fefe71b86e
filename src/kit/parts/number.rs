//! Choosing something by typing its number.

use crate::{term::Key, ui::Press};

pub enum Typed {
    Whole(usize),
    /// A digit that may be a number, or only the start of one.
    Begun(usize),
}

#[derive(Clone, Copy, Default)]
pub struct Number {
    begun: Option<usize>,
}

impl Number {
    pub fn begun(self) -> Option<usize> {
        self.begun
    }

    /// `None` unless it is a digit. Any other key ends the number.
    pub fn press(&mut self, press: Press, highest: usize) -> Option<Typed> {
        let begun = self.begun.take();
        let Press::Typed(Key::Char(digit)) = press else { return None };
        let digit = digit.to_digit(10)? as usize;
        let longer = begun.map(|tens| tens * 10 + digit).filter(|&number| number <= highest);
        if longer.is_none() && digit > 0 && digit * 10 <= highest {
            self.begun = Some(digit);
            return Some(Typed::Begun(digit));
        }
        Some(Typed::Whole(longer.unwrap_or(digit)))
    }
}

/// The keys that choose it.
#[cfg(test)]
pub fn presses(number: usize, highest: usize) -> Vec<Press> {
    let mut presses = typing(&number.to_string());
    presses.extend((number * 10 <= highest).then_some(Press::Action(crate::ui::keys::PLAY)));
    presses
}

#[cfg(test)]
pub fn typing(text: &str) -> Vec<Press> {
    text.chars().map(|c| Press::Typed(Key::Char(c))).collect()
}
