//! How long a battle lasts, as one choice on a form.

use std::{fmt, num::NonZeroU8, str::FromStr};

use super::battle::MOST_ROUNDS_TO_WIN;
use crate::base::{Refusal, text::counted};

#[derive(Clone, Copy)]
pub struct BattleLength {
    pub rounds_to_win: u32,
    pub most_rounds: Option<NonZeroU8>,
}

impl BattleLength {
    fn new(rounds_to_win: u32, most_rounds: u8) -> Self {
        Self { rounds_to_win, most_rounds: NonZeroU8::new(most_rounds) }
    }

    pub fn offered() -> impl Iterator<Item = Self> {
        let races = (1..=MOST_ROUNDS_TO_WIN).map(|wins| Self::new(wins, 0));
        races.chain([Self::new(3, 3), Self::new(5, 5)])
    }

    /// The number of rounds, if all will be played whoever takes them.
    pub fn fixed_rounds(self) -> Option<u32> {
        self.last_round().filter(|&last| last <= self.rounds_to_win)
    }

    pub fn last_round(self) -> Option<u32> {
        self.most_rounds.map(|most| most.get().into())
    }

    /// What follows "with" in a sentence.
    pub fn in_words(self) -> String {
        let wins = counted(self.rounds_to_win, "round");
        match (self.fixed_rounds(), self.last_round()) {
            (Some(rounds), _) => counted(rounds, "round"),
            (None, Some(rounds)) => format!("{wins} to win, of at most {rounds}"),
            (None, None) => format!("{wins} to win"),
        }
    }
}

impl fmt::Display for BattleLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wins = self.rounds_to_win;
        match (self.fixed_rounds(), self.last_round()) {
            (Some(rounds), _) => f.write_str(&counted(rounds, "round")),
            (None, Some(rounds)) => write!(f, "first to {wins} of {rounds}"),
            (None, None) => write!(f, "first to {wins}"),
        }
    }
}

/// A form gives back the value that it showed, which a command line may have made.
impl FromStr for BattleLength {
    type Err = Refusal;

    fn from_str(shown: &str) -> Result<Self, Refusal> {
        let with_limit = |most| (1..=MOST_ROUNDS_TO_WIN).map(move |wins| Self::new(wins, most));
        let found = (0..=u8::MAX).flat_map(with_limit).find(|it| it.to_string() == shown);
        found.ok_or("No battle has that length".into())
    }
}
