//! Glicko-2 ratings, for any game that pairs two strangers.

use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Leaderboard, Ranking, Score, Seat};

pub const RATING_BOARD: Leaderboard = Leaderboard {
    details: &["matches", "status"],
    ..Leaderboard::new("rating", "Rating", "Rating", Ranking::Latest)
};
/// A rating less sure than this is provisional.
const ESTABLISHED_DEVIATION: f64 = 110.0;

/// Stored as the player's record for those rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "version", rename = "1")]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub matches: u32,
}

impl Default for Rating {
    fn default() -> Self {
        let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
        Self { rating, deviation, volatility, matches: 0 }
    }
}

impl Rating {
    fn glicko(self) -> Glicko2Rating {
        let Self { rating, deviation, volatility, .. } = self;
        Glicko2Rating { rating, deviation, volatility }
    }

    /// Each match is a rating period of its own.
    pub(super) fn after(self, result: Outcomes, opponent: Self) -> Self {
        let (new, _) = glicko2(&self.glicko(), &opponent.glicko(), &result, &Glicko2Config::new());
        let Glicko2Rating { rating, deviation, volatility } = new;
        Self { rating, deviation, volatility, matches: self.matches + 1 }
    }

    pub fn status(self) -> &'static str {
        if self.deviation > ESTABLISHED_DEVIATION { "provisional" } else { "established" }
    }

    pub(super) fn score(self, seat: Seat) -> Score {
        let score = RATING_BOARD.score(seat, self.rating.round() as u32);
        score.with("matches", self.matches).with("status", self.status())
    }

    pub(super) fn news(self, before: Self) -> String {
        let (now, gain) = (self.rating.round(), self.rating.round() - before.rating.round());
        format!("Your rating is now {now} ({gain:+}), {}.", self.status())
    }

    /// Machines may round differently.
    pub fn is_close_to(self, other: Self) -> bool {
        let close = |a: f64, b: f64| (a - b).abs() < 1e-6;
        self.matches == other.matches
            && close(self.rating, other.rating)
            && close(self.deviation, other.deviation)
            && close(self.volatility, other.volatility)
    }
}
