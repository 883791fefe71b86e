//! How results add up to a player's row on each chart.

use std::collections::BTreeMap;

use super::{BoardKey, Period, ResultRow};
use crate::{
    base::Day,
    engine::{Leaderboard, Ranking},
};

const HIGHEST_SCORE: i64 = i32::MAX as i64;
const RESULT_BITS: u32 = 32;

/// A row's sort key, lowest first: the score, inverted, above the id of the result that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SortKey(pub i64);

impl SortKey {
    fn new(score: i64, result: i64) -> Self {
        Self((HIGHEST_SCORE - score).max(0) << RESULT_BITS | result)
    }

    pub fn score(self) -> i64 {
        HIGHEST_SCORE - (self.0 >> RESULT_BITS)
    }

    fn result(self) -> i64 {
        self.0 & ((1 << RESULT_BITS) - 1)
    }

    /// The order of the two does not matter, so results can be counted in any order.
    pub fn combined(self, other: Self, ranking: Ranking) -> Self {
        match ranking {
            Ranking::Best => Self(self.0.min(other.0)),
            Ranking::Latest => std::cmp::max_by_key(self, other, |place| place.result()),
            Ranking::Total => {
                Self::new(self.score() + other.score(), self.result().max(other.result()))
            }
        }
    }
}

pub(super) struct BoardTotal {
    pub place: SortKey,
    pub ranking: Ranking,
    pub last_day: Option<Day>,
}

/// Some of one player's results, by the key of each chart that they count on.
#[derive(Default)]
pub(super) struct BoardTotals(pub BTreeMap<String, BoardTotal>);

impl BoardTotals {
    /// Periods that ended before `from` are left out.
    pub fn add(&mut self, result: &ResultRow, from: Day) {
        let (place, ranking) = (SortKey::new(result.score.into(), result.id), result.ranking);
        for chart in charts(result) {
            let last_day = chart.period.last_day(result.day);
            if last_day.is_some_and(|last| last < from) {
                continue;
            }
            self.0
                .entry(chart.key(result.day))
                .and_modify(|entry| entry.place = entry.place.combined(place, ranking))
                .or_insert(BoardTotal { place, ranking, last_day });
        }
    }
}

/// Every chart that a result counts on.
fn charts(result: &ResultRow) -> Vec<BoardKey> {
    if result.score == 0 && result.board == Leaderboard::DAILY_ID {
        return Vec::new();
    }
    let periods = if result.ranking == Ranking::Latest { &[Period::All] } else { Period::ALL };
    let mut charts: Vec<_> = periods.iter().map(|&period| result.chart(period)).collect();
    for (facet, value) in result.details.iter().filter(|(name, _)| result.facets.contains(name)) {
        for mut narrowed in charts.clone() {
            narrowed.filters.insert(facet.clone(), value.clone());
            charts.push(narrowed);
        }
    }
    charts
}
