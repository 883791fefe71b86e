//! What a guest asks to be called.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Refusal, refuse, text};

/// Comes before every nickname. No account's name can hold it.
pub const NICKNAME_MARK: char = '~';

/// Cleaned text in any script. It is shown with its mark, and stored without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nickname(String);

impl Nickname {
    pub const LONGEST: usize = 16;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Letters and symbols that are drawn as a space.
fn is_blank(c: char) -> bool {
    matches!(c, '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}')
}

/// Joiners and variation selectors, which may change nothing that can be seen.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

impl FromStr for Nickname {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let cleaned = text::clean(&typed.replace(is_blank, " "), usize::MAX);
        let words: Vec<_> =
            cleaned.trim_start_matches([NICKNAME_MARK, ' ']).split_whitespace().collect();
        let nickname = text::clean(&words.join(" "), Self::LONGEST).trim_end().to_owned();
        if nickname.is_empty() {
            refuse!(Invalid: "A nickname cannot be empty");
        }
        Ok(Self(nickname))
    }
}

impl fmt::Display for Nickname {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{NICKNAME_MARK}{}", self.0)
    }
}

/// Whether two names differ only in case, or in how their letters are encoded.
pub fn is_same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    let folded = |name: &str| -> String {
        name.nfkc().filter(|&c| !is_invisible(c)).collect::<String>().to_lowercase()
    };
    folded(a) == folded(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nickname_is_cleaned_and_marked_once() {
        for (typed, shown) in [
            (" Mary \t Ann ", "~Mary Ann"),
            ("~ ~nina", "~nina"),
            ("に\u{202e}な\x07", "~にな"),
            ("a name that is far too long", "~a name that is f"),
        ] {
            assert_eq!(typed.parse::<Nickname>().unwrap().to_string(), shown);
        }
        for empty in ["", "  ", "~", "\u{200b}\x1b", "\u{3164}\u{2800}"] {
            assert!(empty.parse::<Nickname>().is_err(), "{empty:?}");
        }
    }

    #[test]
    fn names_that_look_the_same_are_the_same() {
        for (a, b) in [("Нина", "нина"), ("zoé", "ZOE\u{301}"), ("ｎｉｎａ", "ni\u{200d}na")]
        {
            assert!(is_same_name(a, b), "{a} {b}");
        }
        assert!(!is_same_name("zoé", "zoe") && !is_same_name("~ada", "ada"));
    }
}
