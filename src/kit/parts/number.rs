//! Choosing something by typing its number.

use std::time::Duration;

use crate::{engine::MatchTime, term::Key, ui::Press};

/// What is left half typed for longer is forgotten, so that it cannot spoil the next move.
const NEXT_KEY_WITHIN: Duration = Duration::from_millis(2500);

/// How much longer a key that was pressed `then` waits for the next. `None` once it is forgotten.
pub fn time_left(then: MatchTime, now: MatchTime) -> Option<Duration> {
    NEXT_KEY_WITHIN.checked_sub(now.since(then)).filter(|left| !left.is_zero())
}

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

#[derive(Clone, Copy)]
enum Begun {
    /// The letter or the dash of B-12, which a space may follow.
    Prefix,
    Digit(u8),
    /// A whole number. Many people follow that with Enter, which must not play another.
    Whole,
}

/// Typing a number that is called out, such as 12 or B-12. The player is in a race, so it seldom
/// needs Enter.
#[derive(Clone, Copy, Default)]
pub struct Call(Option<(Begun, MatchTime)>);

impl Call {
    fn begun(self, now: MatchTime) -> Option<Begun> {
        let (begun, typed) = self.0?;
        time_left(typed, now).map(|_| begun)
    }

    /// A digit that another may follow.
    pub fn digit(self, now: MatchTime) -> Option<u8> {
        match self.begun(now)? {
            Begun::Digit(digit) => Some(digit),
            _ => None,
        }
    }

    /// `None` unless a call is being typed.
    pub fn time_left(self, now: MatchTime) -> Option<Duration> {
        time_left(self.0?.1, now)
    }

    /// Ends it. Returns the number that was waiting for a second digit.
    pub fn finish(&mut self, now: MatchTime) -> Option<u8> {
        std::mem::take(self).digit(now)
    }

    /// Returns a number to play. `due` has the numbers that the player is likely to be typing.
    pub fn type_in(&mut self, typed: char, now: MatchTime, highest: u8, due: &[u8]) -> Option<u8> {
        let Some(digit) = typed.to_digit(10).map(|digit| digit as u8) else {
            self.0 = Some((Begun::Prefix, now));
            return None;
        };
        let tens = self.digit(now);
        self.0 = Some((Begun::Whole, now));
        if let Some(tens) = tens {
            return Some(tens * 10 + digit);
        }
        let is_whole = digit * 10 > highest || due.contains(&digit);
        if !is_whole || due.iter().any(|number| number / 10 == digit) {
            self.0 = Some((Begun::Digit(digit), now));
        }
        // Playing a number that is due does no harm, even if a second digit follows.
        is_whole.then_some(digit)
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
