//! What a guest asks to be called.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::{Refusal, refuse, text};

/// Comes before every nickname. No account's name can hold it.
pub const NICKNAME_MARK: char = '~';

/// Cleaned text in any script. It is shown with its mark, and stored without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nickname(String);

impl Nickname {
    pub const LONGEST: usize = 16;

    /// Whether reading it would cut it.
    pub fn is_too_long(typed: &str) -> bool {
        let whole = tidied(typed);
        text::clean(&whole, Self::LONGEST) != whole
    }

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

/// Without the mark, and with single spaces.
fn tidied(typed: &str) -> String {
    text::tidy(&typed.replace(is_blank, " ")).trim_start_matches([NICKNAME_MARK, ' ']).into()
}

impl FromStr for Nickname {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let nickname = text::clean(&tidied(typed), Self::LONGEST).trim_end().to_owned();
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

/// Whether Unicode lists two letters as confusable: as they are, in lower case or in upper case.
/// Folding the case first would not do, since Cyrillic М looks like M but м does not look like m.
fn letters_look_alike(a: char, b: char) -> bool {
    let alike = |a: String, b: String| skeleton(&a).eq(skeleton(&b));
    a == b
        || alike(a.into(), b.into())
        || alike(a.to_lowercase().collect(), b.to_lowercase().collect())
        || alike(a.to_uppercase().collect(), b.to_uppercase().collect())
}

/// Goes letter by letter, because in a terminal's cells `rn` does not look like `m`.
fn nicknames_look_alike(a: &str, b: &str) -> bool {
    let letters = |name: &str| name.nfkd().filter(|&c| !is_invisible(c)).collect::<Vec<_>>();
    let (a, b) = (letters(a), letters(b));
    a.len() == b.len() && a.into_iter().zip(b).all(|(a, b)| letters_look_alike(a, b))
}

/// Whether two names differ only in case, or in how their letters are encoded. Two nicknames are also
/// the same if they look alike. Accounts' names are not, since both `Ian` and `lan` may be registered.
pub fn is_same_name(a: &str, b: &str) -> bool {
    if let (Some(a), Some(b)) = (a.strip_prefix(NICKNAME_MARK), b.strip_prefix(NICKNAME_MARK)) {
        return nicknames_look_alike(a, b);
    }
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

    #[test]
    fn nicknames_that_look_alike_are_the_same_but_accounts_are_not() {
        for (a, b) in [
            ("Sam", "S\u{430}m"),
            ("sam", "\u{405}\u{410}\u{41c}"),
            ("Tom", "\u{3a4}\u{3bf}m"),
            ("zoé", "zo\u{435}\u{301}"),
            ("Alice", "AIice"),
            ("BOB", "B0B"),
        ] {
            assert!(is_same_name(&format!("~{a}"), &format!("~{b}")), "{a} {b}");
            assert!(!is_same_name(a, b), "{a} {b}");
        }
        for (a, b) in [("~amy", "~arny"), ("~zoé", "~zoe"), ("~tim", "~tlm"), ("~sam", "~sam2")] {
            assert!(!is_same_name(a, b), "{a} {b}");
        }
    }
}
