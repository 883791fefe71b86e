//! Dice, and what can be bid on them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::{Refusal, refuse};

pub const WILD: u8 = 1;
pub const FACES: std::ops::RangeInclusive<u8> = 2..=6;

/// One player's dice, lowest first.
pub type Hand = Vec<u8>;

/// A claim that all the dice hold at least `count` of `face`. Bids sort from lowest to highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "(u32, u32)", into = "(u32, u32)")]
pub struct Bid {
    count: u32,
    face: u8,
}

impl Bid {
    pub fn new(count: u32, face: u32) -> Result<Self, Refusal> {
        match u8::try_from(face) {
            _ if count == 0 => refuse!("A bid is for one die or more"),
            Ok(face) if FACES.contains(&face) => Ok(Self { count, face }),
            _ => refuse!("A bid is on a face from 2 to 6. Ones are wild"),
        }
    }

    pub fn count(self) -> u32 {
        self.count
    }

    pub fn face(self) -> u8 {
        self.face
    }

    /// The lowest bid on that face that is higher than this one.
    pub fn raised_to(self, face: u8) -> Self {
        let count = if face > self.face { self.count } else { self.count.saturating_add(1) };
        Self { count, face }
    }

    pub fn is_matched_by(self, die: u8) -> bool {
        die == self.face || die == WILD
    }

    pub fn matches_in(self, hand: &[u8]) -> u32 {
        hand.iter().filter(|&&die| self.is_matched_by(die)).count() as u32
    }

    /// "3 fours", "1 six".
    pub fn dice_in_words(self, count: u32) -> String {
        let names = match count {
            1 => ["two", "three", "four", "five", "six"],
            _ => ["twos", "threes", "fours", "fives", "sixes"],
        };
        format!("{count} {face}", face = names[usize::from(self.face - 2)])
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.dice_in_words(self.count))
    }
}

impl TryFrom<(u32, u32)> for Bid {
    type Error = Refusal;

    fn try_from((count, face): (u32, u32)) -> Result<Self, Refusal> {
        Self::new(count, face)
    }
}

impl From<Bid> for (u32, u32) {
    fn from(bid: Bid) -> Self {
        (bid.count, bid.face.into())
    }
}
