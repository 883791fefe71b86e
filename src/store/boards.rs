//! What tells one leaderboard from another: its board, its period and its filters.

use std::collections::BTreeMap;

use crate::base::{Day, Month, word_enum};

word_enum! {
    #[derive(Default)]
    pub enum Period {
        Day = "day",
        Week = "week",
        Month = "month",
        #[default]
        All = "all",
    }
}

impl Period {
    /// The first and the last day of the period that holds `day`. All time has neither.
    pub(super) fn days(self, day: Day) -> Option<(Day, Day)> {
        let first = match self {
            Self::Day | Self::All => day,
            Self::Week => day.monday(),
            Self::Month => Month::of(day).0,
        };
        Some((first, self.last_day(day)?))
    }

    /// The last day of the period that holds `day`.
    pub(super) fn last_day(self, day: Day) -> Option<Day> {
        match self {
            Self::Day => Some(day),
            Self::Week => Some(Day(day.monday().0 + 6)),
            Self::Month => Some(Month::of(day).last_day()),
            Self::All => None,
        }
    }
}

/// One leaderboard: a board, narrowed to a period and to some of its facets. The tables call it a
/// chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardKey {
    pub game: String,
    pub board: String,
    pub bots: bool,
    pub period: Period,
    pub filters: BTreeMap<String, String>,
}

impl BoardKey {
    pub(super) fn key(&self, day: Day) -> String {
        let Self { game, board, period, .. } = self;
        let mut key =
            format!("{game}/{board}/{}/{period}", if self.bots { "bots" } else { "people" });
        key.extend(period.last_day(day).map(|last| format!("@{}", last.0)));
        key.extend(self.filters.iter().map(|(facet, value)| format!("/{facet}={value}")));
        key
    }
}
