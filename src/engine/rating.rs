//! Glicko-2 ratings, for any game that pairs two strangers.

use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Leaderboard, Ranking, Score, Seat};
use crate::base::Day;

pub const RATING_BOARD: Leaderboard = Leaderboard {
    details: &["matches", "status"],
    ..Leaderboard::new("rating", "Rating", "Rating", Ranking::Latest)
};
/// A rating less sure than this is provisional.
const ESTABLISHED_DEVIATION: f64 = 110.0;
/// Rating points to one unit of the scale that volatility is on.
const GLICKO_SCALE: f64 = 173.7178;

/// Stored as the player's record for those rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "version", rename = "1")]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub matches: u32,
    /// The day of the last match.
    #[serde(default)]
    pub played: Option<Day>,
}

impl Default for Rating {
    fn default() -> Self {
        let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
        Self { rating, deviation, volatility, matches: 0, played: None }
    }
}

impl Rating {
    /// The rating on a later day. It grows less sure with each whole week of absence, as in step 6
    /// of Glickman's "Example of the Glicko-2 system".
    pub fn on(self, day: Day) -> Self {
        let weeks = self.played.map_or(0, |played| (day.0 - played.0).max(0) / 7);
        let weekly = self.volatility * GLICKO_SCALE;
        let deviation = (self.deviation.powi(2) + weeks as f64 * weekly.powi(2)).sqrt();
        Self { deviation: deviation.min(Self::default().deviation), ..self }
    }

    fn glicko(self) -> Glicko2Rating {
        let Self { rating, deviation, volatility, .. } = self;
        Glicko2Rating { rating, deviation, volatility }
    }

    /// Each match is a rating period of its own.
    pub(super) fn after(self, result: Outcomes, opponent: Self, day: Day) -> Self {
        let (own, opponent) = (self.on(day).glicko(), opponent.on(day).glicko());
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2(&own, &opponent, &result, &Glicko2Config::new()).0;
        Self { rating, deviation, volatility, matches: self.matches + 1, played: Some(day) }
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
        format!("Your rating is now {now} ({gain:+}), {status}.", status = self.status())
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
