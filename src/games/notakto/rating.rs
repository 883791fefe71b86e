//! Glicko-2 ratings, with each match as a rating period of its own.

use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::RATING_BOARD;
use crate::engine::{Ledger, Owner, Seat, erased};

/// A rating less sure than this is provisional.
const ESTABLISHED_DEVIATION: f64 = 110.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "version")]
enum Record {
    #[serde(rename = "1")]
    First { rating: f64, deviation: f64, volatility: f64, matches: u32 },
}

fn read(ledger: &mut dyn Ledger, seat: Seat) -> (Glicko2Rating, u32) {
    match ledger.get(Owner::Player(seat)).and_then(|it| serde_json::from_value(it).ok()) {
        Some(Record::First { rating, deviation, volatility, matches }) => {
            (Glicko2Rating { rating, deviation, volatility }, matches)
        }
        None => (Glicko2Rating::new(), 0),
    }
}

pub fn settle(ledger: &mut dyn Ledger, winner: Seat, loser: Seat) {
    let seats = [winner, loser];
    if !seats.iter().all(|&seat| ledger.is_account(seat)) {
        for seat in seats {
            ledger.tell(seat, "Not rated: both players need a name.".into());
        }
        return;
    }
    let before = seats.map(|seat| read(ledger, seat));
    let after = glicko2(&before[0].0, &before[1].0, &Outcomes::WIN, &Glicko2Config::new());
    for ((seat, (old, matches)), new) in seats.into_iter().zip(before).zip([after.0, after.1]) {
        let (Glicko2Rating { rating, deviation, volatility }, matches) = (new, matches + 1);
        let record = Record::First { rating, deviation, volatility, matches };
        ledger.put(Owner::Player(seat), erased(&record));
        let status = if deviation > ESTABLISHED_DEVIATION { "provisional" } else { "established" };
        let score = RATING_BOARD.score(seat, rating.round() as u32);
        ledger.score(score.with("matches", matches).with("status", status));
        let gain = rating.round() - old.rating.round();
        ledger.tell(seat, format!("Your rating is now {} ({gain:+}), {status}.", rating.round()));
    }
}
