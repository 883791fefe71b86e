//! How each version of the party games' rules compares what people write.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::base::Spelling;

/// Two texts count as the same if their letters are equal.
pub fn letters_of(text: &str, version: u32) -> String {
    if version > 1 {
        return Spelling::of(text).letters().into();
    }
    // Version 1 kept only letters and digits, and knew only accents that Unicode takes apart.
    let is_accent = |c: char| is_combining_mark(c) && c < '\u{370}';
    let plain = text.nfkd().filter(|&c| !is_accent(c)).flat_map(char::to_lowercase).nfc();
    let letters: String = plain.filter(|&c| c.is_alphanumeric() || is_combining_mark(c)).collect();
    if letters.contains(char::is_alphanumeric) { letters } else { text.into() }
}
