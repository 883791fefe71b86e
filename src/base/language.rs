//! The language of a player's words, or of a column in a pack.

use std::{fmt, str::FromStr};

use super::{Refusal, refuse, serde_as_text, text::quoted};

/// ISO 639-1, with the first letter and then each second letter that it takes.
const CODES: [(char, &str); 26] = [
    ('a', "abefkmnrsvyz"),
    ('b', "aegimnors"),
    ('c', "aehorsuvy"),
    ('d', "aevz"),
    ('e', "elnostu"),
    ('f', "afijory"),
    ('g', "adlnuv"),
    ('h', "aeiortuyz"),
    ('i', "adegikostu"),
    ('j', "av"),
    ('k', "agijklmnorsuvwy"),
    ('l', "abginotuv"),
    ('m', "ghiklnrsty"),
    ('n', "abdeglnorvy"),
    ('o', "cjmrs"),
    ('p', "ailst"),
    ('q', "u"),
    ('r', "mnouw"),
    ('s', "acdegiklmnoqrstuvw"),
    ('t', "aeghiklnorstwy"),
    ('u', "gkrz"),
    ('v', "eio"),
    ('w', "ao"),
    ('x', "h"),
    ('y', "io"),
    ('z', "ahu"),
];

/// The built-in packs' languages: each one's code, its own name and its name in English.
const NAMES: [(&str, &str, &str); 5] = [
    ("en", "English", "English"),
    ("es", "Español", "Spanish"),
    ("fr", "Français", "French"),
    ("de", "Deutsch", "German"),
    ("pt", "Português", "Portuguese"),
];

/// A code of two letters, such as `es`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Language([u8; 2]);

impl Language {
    pub const ENGLISH: Self = Self(*b"en");

    /// What its speakers call it, or else its code.
    pub fn name(self) -> String {
        let code = self.to_string();
        NAMES.iter().find(|(it, ..)| *it == code).map_or(code, |(_, name, _)| name.to_string())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

/// Also reads a locale, such as `pt_BR.UTF-8` or `pt-BR`, and the name of a built-in language.
impl FromStr for Language {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = text.trim().to_lowercase();
        let is_called = |name: &str| name.to_lowercase() == typed;
        let named = NAMES.iter().find(|(_, own, english)| is_called(own) || is_called(english));
        let code = match named {
            Some((code, ..)) => code,
            None => typed.split(['_', '-', '.', '@']).next().unwrap_or_default(),
        };
        if let [first, second] = *code.as_bytes()
            && CODES
                .iter()
                .any(|(it, rest)| *it == first.into() && rest.contains(char::from(second)))
        {
            return Ok(Self([first, second]));
        }
        refuse!(Invalid: "{text} is not a language's code, such as en, es, fr, de or pt", text = quoted(text))
    }
}

serde_as_text!(Language);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_read_from_a_code_a_locale_or_a_name() {
        let read = |text: &str| text.parse::<Language>().ok().map(|it| it.to_string());
        for text in ["pt", " PT ", "pt-BR", "pt_PT.UTF-8", "Portuguese", "português"] {
            assert_eq!(read(text).as_deref(), Some("pt"), "{text}");
        }
        for text in ["", "C", "C.UTF-8", "POSIX", "ox", "é", "spanglish"] {
            assert_eq!(read(text), None, "{text}");
        }
        assert_eq!(CODES.iter().map(|(_, rest)| rest.len()).sum::<usize>(), 183);
    }
}
