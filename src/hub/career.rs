//! Totals, streaks and head-to-head records, from a list of matches.

use std::{collections::BTreeMap, sync::Arc};

use crate::store::{PastMatch, WinOrLoss};

const RIVALS_SHOWN: usize = 3;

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
    pub rivals: Vec<(Arc<str>, WinsAndLosses)>,
    /// The viewer's record against this player.
    pub viewers: Option<WinsAndLosses>,
}

pub(super) fn head_to_head(matches: &[PastMatch]) -> BTreeMap<Arc<str>, WinsAndLosses> {
    let mut records = BTreeMap::<_, WinsAndLosses>::new();
    for past in matches {
        if let [opponent] = &past.opponents.named[..] {
            let record = records.entry(opponent.clone()).or_default();
            record.won += u32::from(past.result == WinOrLoss::Won);
            record.lost += u32::from(past.result == WinOrLoss::Lost);
        }
    }
    records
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
        career.rivals = head_to_head(matches).into_iter().collect();
        career.rivals.sort_by_key(|(_, record)| std::cmp::Reverse(record.won + record.lost));
        career.rivals.truncate(RIVALS_SHOWN);
        career
    }
}
