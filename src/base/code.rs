//! Codes that people read aloud and type.

use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::{
    Refusal, refuse, serde_as_text,
    text::{self, quoted},
};

/// No 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V. `H` is last, so that it can be left out of a draw.
const ALPHABET: &[u8] = b"34679ACDEFGJKMNPQRTWXYH";
const ROOM_CODE_LENGTH: usize = 5;
const BEFORE_A_ROOM_CODE: [&str; 5] = ["join", "watch", "j", "room", "code"];
const SHORTEST_SECRET: usize = 16;

pub(super) fn spell(mut number: u64, length: usize) -> String {
    let base = ALPHABET.len() as u64;
    let next = || {
        let letter = ALPHABET[(number % base) as usize];
        number /= base;
        char::from(letter)
    };
    std::iter::repeat_with(next).take(length).collect()
}

fn draw(from: &[u8]) -> char {
    char::from(from[rand::random_range(..from.len())])
}

/// Undoes what a chat program or an input method does to letters, such as making them wide.
fn undressed(text: &str) -> String {
    text::clean(text, usize::MAX).nfkc().filter(|c| !matches!(c, '\u{200c}' | '\u{200d}')).collect()
}

fn letters_and_digits(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_uppercase()
}

fn is_in_alphabet(word: &str) -> bool {
    word.bytes().all(|letter| ALPHABET.contains(&letter.to_ascii_uppercase()))
}

/// The likeliest code in a sentence or a link. Words such as "match" have only a code's letters, so
/// capitals and the word before it decide, and then coming first.
fn room_code_within(text: &str) -> Option<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let (mut best, mut before) = (None, "");
    for word in words {
        let is_announced = BEFORE_A_ROOM_CODE.iter().any(|lead| lead.eq_ignore_ascii_case(before));
        let merit = (word == word.to_uppercase(), is_announced);
        let could_be = word.len() == ROOM_CODE_LENGTH && is_in_alphabet(word);
        if could_be && best.is_none_or(|(_, to_beat)| merit > to_beat) {
            best = Some((word, merit));
        }
        before = word;
    }
    best.map(|(word, _)| word.to_uppercase())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode([u8; ROOM_CODE_LENGTH]);

impl RoomCode {
    /// Never starts with `H`, which is kept for halls.
    pub fn random() -> Self {
        Self(std::array::from_fn(|at| {
            draw(&ALPHABET[..ALPHABET.len() - usize::from(at == 0)]) as u8
        }))
    }

    /// A hall always gets the same code, so that it is found again after a restart.
    pub fn of_hall(hall: &str, twin: usize) -> Self {
        let hash = Sha256::digest(format!("{hall}#{twin}"));
        Self(std::array::from_fn(|at| match at {
            0 => b'H',
            _ => ALPHABET[usize::from(hash[at]) % ALPHABET.len()],
        }))
    }
}

impl FromStr for RoomCode {
    type Err = Refusal;

    /// Takes the code alone, or whatever was pasted with it.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let plain = undressed(text);
        let code = room_code_within(&plain).unwrap_or_else(|| letters_and_digits(&plain));
        match <[u8; ROOM_CODE_LENGTH]>::try_from(code.as_bytes()) {
            Ok(code) if code.iter().all(u8::is_ascii_alphanumeric) => Ok(Self(code)),
            _ => {
                refuse!(NotFound: "No room has the code {code}: a code is 5 letters and digits", code = quoted(text))
            }
        }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

serde_as_text!(RoomCode);

/// A code that proves who someone is. Only its hash is stored, and it has no `Debug` to log it by.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// A new code with at least this many random bits.
    pub fn random(bits: u32) -> Self {
        let letters = (f64::from(bits) / (ALPHABET.len() as f64).log2()).ceil() as usize;
        Self((0..letters.next_multiple_of(4)).map(|_| draw(ALPHABET)).collect())
    }

    /// Takes the code alone, or whatever was pasted with it.
    pub fn typed(text: &str) -> Self {
        let plain = undressed(text);
        let is_code = |word: &String| word.len() >= SHORTEST_SECRET && is_in_alphabet(word);
        let within = plain.split([' ', '=', ':', ',']).map(letters_and_digits).find(is_code);
        let after_command = || {
            let rest =
                ["rejoin ", "link ", "recover "].iter().find_map(|word| plain.rsplit_once(word));
            letters_and_digits(rest.map_or(&plain, |(_, code)| code))
        };
        Self(within.unwrap_or_else(after_command))
    }

    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(&self.0))
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> = self.0.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
        f.pad(&groups.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_codes_ignore_case_and_have_no_look_alikes() {
        for _ in 0..500 {
            let code = RoomCode::random();
            let text = code.to_string();
            assert!(!text.starts_with('H') && !text.contains(|c| "0O1IL2Z5S8BUV".contains(c)));
            assert_eq!(format!(" {} ", text.to_lowercase()).parse(), Ok(code));
        }
    }

    #[test]
    fn codes_are_found_in_what_a_chat_makes_of_them() {
        let secret = Secret("KQ7MD3XYACDE4679".into());
        for dress in [
            "ssh -t -p 2222 arcade.example.org join CODE.",
            "`CODE`",
            "**CODE**, see you there",
            "“CODE”",
            "\u{200e}<CODE>\u{200b}\u{a0}",
            "Great match! Then take CODE, when ready",
        ] {
            let room: RoomCode = dress.replace("CODE", "KQ7MD").parse().unwrap();
            assert_eq!(room.to_string(), "KQ7MD", "{dress}");
            let pasted = dress.replace("CODE", &secret.to_string().replace('-', "\u{2011}"));
            assert_eq!(Secret::typed(&pasted).0, secret.0, "{dress}");
        }
        for text in
            ["https://arcade.example.org/j/kq7md?x=1", "ＫＱ７ＭＤ", "kq 7-md", "match: join kq7md"]
        {
            assert_eq!(text.parse::<RoomCode>().unwrap().to_string(), "KQ7MD", "{text}");
        }
        assert!("KQ7MDX".parse::<RoomCode>().is_err());
    }

    #[test]
    fn secrets_have_their_bits_and_survive_retyping() {
        for bits in [60, 100] {
            let secret = Secret::random(bits);
            assert!((ALPHABET.len() as f64).powi(secret.0.len() as i32).log2() >= f64::from(bits));
            let retyped = secret.to_string().to_lowercase().replace('-', " ");
            assert_eq!(Secret::typed(&retyped).hash(), secret.hash());
        }
    }
}
