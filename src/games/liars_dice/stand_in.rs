//! The moves that the rules make for someone who is out of time or away. A replay makes them again,
//! so unlike the bot's they cannot change without a new version.

use std::time::Duration;

use super::rules::{Action, DiceView};

/// Calls the last bid a lie instead, if nothing is higher.
pub fn lowest_raise(table: &DiceView) -> Action {
    table.lowest_raises().first().map_or(Action::Liar, |&bid| Action::Bid(bid))
}

/// For someone who is away. It never looks at their dice, so being away is no way to play well.
pub fn choose(table: &DiceView) -> Action {
    // Stand-ins who only raised each other would take up to 200 bids over a round.
    let is_anyone_playing =
        table.players.iter().any(|player| player.dice > 0 && !player.is_played_for());
    match table.bid() {
        Some(bid) if !is_anyone_playing || bid.count() * 2 > table.dice_in_play() => Action::Liar,
        _ => lowest_raise(table),
    }
}

/// Just long enough to follow, and after a challenge to see the dice.
pub fn pause(table: &DiceView) -> Duration {
    let follows_showdown = table.bids.is_empty() && table.shown.is_some();
    Duration::from_millis(match (table.has_people_playing(), follows_showdown) {
        (true, true) => 5000,
        (true, false) => 700,
        (false, true) => 3000,
        (false, false) => 250,
    })
}
