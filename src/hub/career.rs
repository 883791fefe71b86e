//! Totals and streaks, from a list of matches.

use std::collections::BTreeMap;

use crate::store::{PastMatch, WinOrLoss};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WinsAndLosses {
    pub won: u32,
    pub lost: u32,
}

#[derive(Debug, Default)]
pub struct Career {
    /// How many matches it was worked out from.
    pub seen: u32,
    pub by_game: BTreeMap<String, u32>,
    pub record: WinsAndLosses,
    pub streak: u32,
    pub best_streak: u32,
}

impl Career {
    /// `matches` are newest first.
    pub(super) fn of(matches: &[PastMatch]) -> Self {
        let mut career = Self { seen: matches.len() as u32, ..Self::default() };
        for past in matches.iter().rev() {
            *career.by_game.entry(past.game.clone()).or_default() += 1;
            match past.result {
                WinOrLoss::Won => {
                    career.record.won += 1;
                    career.streak += 1;
                }
                WinOrLoss::Lost => {
                    career.record.lost += 1;
                    career.streak = 0;
                }
                WinOrLoss::Drawn | WinOrLoss::NoWinner => {}
            }
            career.best_streak = career.best_streak.max(career.streak);
        }
        career
    }
}
