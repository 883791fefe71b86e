//! Codes that people read aloud and type.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Refusal, refuse, text::quoted};

/// No 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V. `H` is last, so that it can be left out of a draw.
const ALPHABET: &[u8] = b"34679ACDEFGJKMNPQRTWXYH";
const ROOM_CODE_LENGTH: usize = 5;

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

fn normalised(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace() && *c != '-').collect::<String>().to_uppercase()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; ROOM_CODE_LENGTH]);

impl RoomCode {
    /// Never starts with `H`, which is kept for halls.
    pub fn random() -> Self {
        Self(std::array::from_fn(|at| {
            draw(&ALPHABET[..ALPHABET.len() - usize::from(at == 0)]) as u8
        }))
    }

    /// The same for a hall every time, so that it is found again after a restart.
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

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match <[u8; ROOM_CODE_LENGTH]>::try_from(normalised(text).as_bytes()) {
            Ok(code) if code.iter().all(u8::is_ascii_alphanumeric) => Ok(Self(code)),
            _ => {
                refuse!(NotFound: "No room has the code {}: a code is 5 letters and digits", quoted(text))
            }
        }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

impl TryFrom<String> for RoomCode {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.to_string()
    }
}

/// A code that proves who someone is. Only its hash is stored, and it has no `Debug` to log it by.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// A new code with at least this many random bits.
    pub fn random(bits: u32) -> Self {
        let letters = (f64::from(bits) / (ALPHABET.len() as f64).log2()).ceil() as usize;
        Self((0..letters.next_multiple_of(4)).map(|_| draw(ALPHABET)).collect())
    }

    pub fn typed(text: &str) -> Self {
        Self(normalised(text))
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
    fn secrets_have_their_bits_and_survive_retyping() {
        for bits in [60, 100] {
            let secret = Secret::random(bits);
            assert!((ALPHABET.len() as f64).powi(secret.0.len() as i32).log2() >= f64::from(bits));
            let retyped = secret.to_string().to_lowercase().replace('-', " ");
            assert_eq!(Secret::typed(&retyped).hash(), secret.hash());
        }
    }
}
