//! How someone has fared against other people. Every match compares every two people in it.

use std::{cmp::Ordering, collections::BTreeMap};

use rusqlite::Row;
use serde::Serialize;

use super::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Record {
    pub matches: u32,
    pub ahead: u32,
    pub level: u32,
    pub behind: u32,
}

impl Record {
    pub(super) fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            matches: row.get("matches")?,
            ahead: row.get("ahead")?,
            level: row.get("level")?,
            behind: row.get("behind")?,
        })
    }

    /// The share of comparisons won, a level one counting half, as a numerator and a denominator.
    fn share(self) -> (u64, u64) {
        let comparisons = u64::from(self.ahead) + u64::from(self.level) + u64::from(self.behind);
        (2 * u64::from(self.ahead) + u64::from(self.level), 2 * comparisons.max(1))
    }

    /// To the nearest.
    pub fn percent(self) -> u64 {
        let (won, all) = self.share();
        (100 * won + all / 2) / all
    }

    pub fn compare_shares(self, other: Self) -> Ordering {
        let ((won, all), (others_won, others_all)) = (self.share(), other.share());
        (u128::from(won) * u128::from(others_all)).cmp(&(u128::from(others_won) * u128::from(all)))
    }
}

/// A record in all, and in each game.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Records {
    #[serde(flatten)]
    pub total: Record,
    pub games: BTreeMap<String, Record>,
}

impl Records {
    pub(super) fn add(&mut self, game: String, record: Record) {
        self.total.matches += record.matches;
        self.total.ahead += record.ahead;
        self.total.level += record.level;
        self.total.behind += record.behind;
        self.games.insert(game, record);
    }
}
