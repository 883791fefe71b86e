//! Which key a character sits on, for when it is meant as a key and not as text.

use unicode_normalization::UnicodeNormalization;

use super::Key;

const QWERTY: &str = "qwertyuiopasdfghjklzxcvbnm";

/// The letters of each layout, in the order of [`QWERTY`]. A space is a key with no letter of its own.
const LAYOUTS: [&str; 10] = [
    // Russian, and where Ukrainian and Belarusian differ from it.
    "йцукенгшщзфывапролдячсмить",
    "        ў  і              ",
    // Greek.
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    // Hebrew.
    " \u{5f3}קראטוןםפשדגכעיחלךזסבהנמצ",
    // Arabic, and where Persian differs from it.
    "ضصثقفغعهخحشسيبلاتنمئءؤر\u{fefb}ىة",
    "            ی      ظطز ذدپ",
    // Korean, two-set.
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    // Thai, Kedmanee.
    "ๆไำพะ\u{e31}\u{e35}รนยฟหกดเ\u{e49}\u{e48}าสผปแอ\u{e34}\u{e37}ท",
    // Georgian.
    "ქწერტყუიოპასდფგჰჯკლზხცვბნმ",
    // The vowels, which a Japanese input method turns into kana at once.
    "  え   ういお あ               ",
];

/// Arabic, Persian and Devanagari. The other nine digits follow each.
const ZEROS: [char; 3] = ['\u{660}', '\u{6f0}', '\u{966}'];

fn key_under(typed: char) -> char {
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    if lower.is_ascii() {
        return lower;
    }
    for layout in LAYOUTS {
        if let Some((_, key)) = layout.chars().zip(QWERTY.chars()).find(|(own, _)| *own == lower) {
            return key;
        }
    }
    for zero in ZEROS {
        let digit = u32::from(lower).checked_sub(zero.into());
        if let Some(digit) = digit.and_then(|digit| char::from_digit(digit, 10)) {
            return digit;
        }
    }
    match lower {
        '؟' => '?',
        'ー' => '-',
        // Full-width forms. The rest of NFKC would make the ² beside AZERTY's 1 a move.
        '\u{3000}' | '\u{ff01}'..='\u{ff5e}' => [lower].into_iter().nfkc().next().unwrap_or(lower),
        _ => lower,
    }
}

impl Key {
    /// The key itself, whatever the layout, the input method and Caps Lock made of it.
    pub fn physical(self) -> Self {
        match self {
            Self::Char(c) => Self::Char(key_under(c)),
            Self::Alt(c) => Self::Alt(key_under(c)),
            Self::WordLeft => Self::Left,
            Self::WordRight => Self::Right,
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_layout_has_a_place_for_each_key_and_no_letter_has_two() {
        let mut seen = HashSet::new();
        for layout in LAYOUTS {
            assert_eq!(layout.chars().count(), QWERTY.len(), "{layout}");
            assert!(layout.chars().all(|letter| letter == ' ' || seen.insert(letter)), "{layout}");
        }
    }

    #[test]
    fn a_letter_is_the_key_that_it_sits_on() {
        for (key, letters) in [
            ('w', "WцЦςصㅈไწｗＷ"),
            ('a', "фαשشㅁฟაあ"),
            ('s', "ыіσדسㄴ"),
            ('d', "вδגيیㅇ"),
            ('b', "иβנذㅠ"),
            ('o', "щўお"),
            ('4', "４٤۴४"),
            ('?', "？؟"),
            ('é', "éÉ"),
            ('²', "²"),
        ] {
            for letter in letters.chars() {
                assert_eq!(Key::Char(letter).physical(), Key::Char(key), "{letter}");
            }
        }
    }
}
