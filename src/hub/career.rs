//! Totals, streaks and head-to-head records, from a list of matches.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    base::text::counted,
    kit::Catalog,
    store::{PastMatch, WinOrLoss},
};

const RIVALS_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WinsAndLosses {
    won: u32,
    lost: u32,
}

#[derive(Debug, Default)]
pub struct Career {
    /// Every finished match, private ones too.
    pub played: u32,
    /// How many of those the rest was worked out from.
    seen: u32,
    by_game: BTreeMap<String, u32>,
    record: WinsAndLosses,
    streak: u32,
    best_streak: u32,
    rivals: Vec<(Arc<str>, WinsAndLosses)>,
    /// The viewer's record against this player.
    viewers: Option<WinsAndLosses>,
}

fn head_to_head(matches: &[PastMatch]) -> BTreeMap<Arc<str>, WinsAndLosses> {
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
    pub(super) fn of(played: u32, matches: &[PastMatch]) -> Self {
        let mut career = Self { played, seen: matches.len() as u32, ..Self::default() };
        for past in matches.iter().rev() {
            *career.by_game.entry(past.game.clone()).or_default() += 1;
            match past.result {
                WinOrLoss::Won => {
                    (career.record.won, career.streak) = (career.record.won + 1, career.streak + 1)
                }
                WinOrLoss::Lost => {
                    (career.record.lost, career.streak) = (career.record.lost + 1, 0)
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

    pub(super) fn compare_with(&mut self, name: &str, viewers_matches: &[PastMatch]) {
        self.viewers = head_to_head(viewers_matches).get(name).copied();
    }

    /// Each a label and its figures.
    pub fn lines(&self, catalog: &Catalog) -> Vec<(&'static str, String)> {
        let mut lines = vec![(
            "Played",
            match self.played - self.seen.min(self.played) {
                0 => matches(self.played),
                _ if self.seen == 0 => format!("{}, all in private", matches(self.played)),
                _ => format!("{}, {} counted below", matches(self.played), self.seen),
            },
        )];
        let games =
            self.by_game.iter().map(|(game, count)| format!("{} {count}", catalog.name(game)));
        if !self.by_game.is_empty() {
            lines.push(("Games", games.collect::<Vec<_>>().join(", ")));
        }
        if self.record != WinsAndLosses::default() {
            lines.push(("Results", format!("{} won, {} lost", self.record.won, self.record.lost)));
        }
        if self.best_streak > 0 {
            lines.push((
                "Streak",
                format!("{}, best {}", counted(self.streak, "win"), self.best_streak),
            ));
        }
        let rivals = self
            .rivals
            .iter()
            .map(|(name, record)| format!("{name} {}-{}", record.won, record.lost));
        if !self.rivals.is_empty() {
            lines.push(("Against", rivals.collect::<Vec<_>>().join(", ")));
        }
        if let Some(WinsAndLosses { won, lost }) = self.viewers {
            lines.push(("You", format!("{won} won and {lost} lost against them")));
        }
        lines
    }
}

fn matches(count: u32) -> String {
    if count == 1 { "1 match".into() } else { format!("{count} matches") }
}
