//! A key, and what it is called.

use std::{fmt, str::FromStr};

use crate::base::serde_as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Alt(char),
    Up,
    Down,
    Left,
    Right,
    /// Each `Word` key is its plain key with Ctrl or Alt.
    WordLeft,
    WordRight,
    WordBackspace,
    WordDelete,
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

/// Players' own keys are stored under these names, so none ever changes.
const NAMES: [(Key, &str); 19] = [
    (Key::Char(' '), "Space"),
    (Key::Up, "↑"),
    (Key::Down, "↓"),
    (Key::Left, "←"),
    (Key::Right, "→"),
    (Key::WordLeft, "Ctrl-←"),
    (Key::WordRight, "Ctrl-→"),
    (Key::WordBackspace, "Alt-Backspace"),
    (Key::WordDelete, "Ctrl-Delete"),
    (Key::Enter, "Enter"),
    (Key::Esc, "Esc"),
    (Key::Tab, "Tab"),
    (Key::BackTab, "Shift-Tab"),
    (Key::Backspace, "Backspace"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PgUp"),
    (Key::PageDown, "PgDn"),
];

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(key, _)| key == self), self) {
            (Some((_, name)), _) => f.write_str(name),
            (None, Self::Char(c)) => write!(f, "{c}"),
            (None, Self::Ctrl(c)) => write!(f, "Ctrl-{letter}", letter = c.to_ascii_uppercase()),
            (None, Self::Alt(c)) => write!(f, "Alt-{c}"),
            (None, _) => write!(f, "{self:?}"),
        }
    }
}

impl FromStr for Key {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((key, _)) = NAMES.iter().find(|(_, name)| *name == text) {
            return Ok(*key);
        }
        let letter = |text: &str| text.parse::<char>().map_err(|_| "no key has that name");
        match text.split_once('-') {
            Some(("Ctrl", rest)) => Ok(Self::Ctrl(letter(rest)?.to_ascii_lowercase())),
            Some(("Alt", rest)) => Ok(Self::Alt(letter(rest)?)),
            _ => Ok(Self::Char(letter(text)?)),
        }
    }
}

serde_as_text!(Key);

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}
