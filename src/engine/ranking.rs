//! Decides what a finished match counts for in public. It is pure, so a check can decide again.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;

use super::{Outcome, Rating, RoomConfig, Score, Seat};

/// What is known of a match besides its outcome.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circumstances {
    pub accounts: Vec<Seat>,
    /// In a rated match, each seat's rating before it.
    pub ratings: Option<[Rating; 2]>,
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub scores: Vec<Score>,
    pub ratings: Vec<(Seat, Rating)>,
    /// What to tell each seat.
    pub news: Vec<(Seat, String)>,
}

pub fn judge(config: &RoomConfig, outcome: &Outcome, circumstances: &Circumstances) -> Verdict {
    let is_account = |seat| circumstances.accounts.contains(&seat);
    let counting = outcome.scores.iter().filter(|score| {
        !score.contested
            || outcome
                .places
                .concat()
                .into_iter()
                .any(|seat| seat != score.seat && is_account(seat))
    });
    let mut verdict = Verdict { scores: counting.cloned().collect(), ..Verdict::default() };
    let Some(ratings) = circumstances.ratings.filter(|_| config.is_rated()) else { return verdict };
    for (seat, opponent) in [(Seat(0), Seat(1)), (Seat(1), Seat(0))] {
        if !is_account(seat) || !is_account(opponent) {
            verdict.news.push((seat, "Not rated: both players need a name.".into()));
            continue;
        }
        let result = if outcome.winners.contains(&seat) { Outcomes::WIN } else { Outcomes::LOSS };
        let before = ratings[seat.index()];
        let after = before.after(result, ratings[opponent.index()]);
        verdict.scores.push(after.score(seat));
        verdict.ratings.push((seat, after));
        verdict.news.push((seat, after.news(before)));
    }
    verdict
}
