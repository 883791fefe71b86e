//! The house's players. They reckon the odds from their own dice, and sometimes bluff.

use std::time::Duration;

use super::{
    bid::{Bid, Hand},
    rules::{Action, DiceView},
};
use crate::engine::Rng;

/// The chance that an unseen die is a given face, or wild.
const CHANCE_OF_A_MATCH: f64 = 1.0 / 3.0;
const PERCENT_BLUFFS: usize = 15;
/// A bluff must still be this likely to be true.
const BOLDEST_BLUFF: f64 = 0.4;
/// A bot jumps ahead to a higher count for as long as the bid stays this likely.
const SAFE: f64 = 0.8;
/// Whoever bids on a face probably holds some, so a call must be better than the bare odds say.
const BENEFIT_OF_THE_DOUBT: f64 = 0.1;

/// The chance that a bid is true, for someone who sees only this hand.
pub fn chance(bid: Bid, hand: &Hand, dice_in_play: u32) -> f64 {
    let unseen = dice_in_play.saturating_sub(hand.len() as u32);
    let needed = bid.count().saturating_sub(bid.matches_in(hand));
    // The terms of a binomial distribution, each from the one before.
    let (mut exactly, mut total) = ((1.0 - CHANCE_OF_A_MATCH).powi(unseen as i32), 0.0);
    for matches in 0..=unseen {
        if matches >= needed {
            total += exactly;
        }
        exactly *= f64::from(unseen - matches) / f64::from(matches + 1) * CHANCE_OF_A_MATCH
            / (1.0 - CHANCE_OF_A_MATCH);
    }
    total
}

pub fn choose(table: &DiceView, hand: &Hand, rng: &mut Rng) -> Action {
    let chance = |bid: Bid| chance(bid, hand, table.dice_in_play());
    let mut raises = table.lowest_raises();
    rng.shuffle(&mut raises);
    // Of equally likely bids, the last is taken: the one on the face that it holds most of.
    raises.sort_by_key(|bid| bid.matches_in(hand));
    let Some(mut best) = raises.iter().copied().max_by(|a, b| chance(*a).total_cmp(&chance(*b)))
    else {
        return Action::Liar;
    };
    if table.bid().is_some_and(|bid| {
        1.0 - chance(bid) > chance(best) + BENEFIT_OF_THE_DOUBT || chance(bid) == 0.0
    }) {
        return Action::Liar;
    }
    if rng.percent(PERCENT_BLUFFS) {
        let believable = raises.iter().copied().filter(|&bid| chance(bid) >= BOLDEST_BLUFF);
        best = believable.min_by_key(|bid| bid.matches_in(hand)).unwrap_or(best);
    }
    while chance(best.raised_to(best.face())) >= SAFE {
        best = best.raised_to(best.face());
    }
    Action::Bid(best)
}

/// Long enough to follow, and after a challenge to see the dice. Bots hurry when no person plays.
pub fn pause(table: &DiceView) -> Duration {
    let follows_showdown = table.bids.is_empty() && table.shown.is_some();
    Duration::from_millis(match (table.has_people_playing(), follows_showdown) {
        (true, true) => 5000,
        (true, false) => 1300,
        (false, true) if table.has_people_in() => 3000,
        (false, true) => 1500,
        (false, false) => 250,
    })
}
