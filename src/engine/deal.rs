//! A puzzle is dealt before its match starts, and copied into the opening. So a replay never has to
//! search for it again, and a better dealer alters no replay.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Seed;
use crate::base::Day;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    /// What [`Game::deal`](super::Game::deal) gave.
    pub puzzle: Value,
    /// Whether it is a daily that its player has seen before, which makes it practice.
    pub is_retry: bool,
}

/// What a puzzle is dealt from.
#[derive(Clone, Copy)]
pub struct Luck {
    pub seed: Seed,
    /// For a daily: its day, and a secret seed that is the same on every day.
    pub series: Option<(Day, Seed)>,
}

impl From<Seed> for Luck {
    fn from(seed: Seed) -> Self {
        Self { seed, series: None }
    }
}

impl Luck {
    /// One of `count` things, from 0. The dailies go through them all before they repeat any.
    pub fn one_of(&self, count: usize) -> usize {
        let Some((day, series)) = self.series else {
            return self.seed.rng("one of", 0).below(count);
        };
        let mut order: Vec<_> = (0..count).collect();
        series.rng("order", 0).shuffle(&mut order);
        order[day.0.rem_euclid(count as i64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn dailies_repeat_nothing_until_all_is_used_and_each_arcade_has_its_own_order() {
        let days_from = |first: i64, arcade: u64| -> Vec<_> {
            let series = |day| Some((Day(day), Seed::numbered(arcade)));
            let luck = |day| Luck { seed: Seed::numbered(0), series: series(day) };
            (first..first + 50).map(|day| luck(day).one_of(50)).collect()
        };
        assert_eq!(BTreeSet::from_iter(days_from(20_623, 1)).len(), 50);
        assert_ne!(days_from(20_623, 1), days_from(20_623, 2));
    }
}
