//! The `view` of a state in JSON. Every field is a public interface.

use serde::Serialize;

use super::{
    bid::{Bid, Hand},
    rules::{LiarsDice, Player},
};
use crate::engine::Scene;

#[derive(Serialize)]
pub struct View<'a> {
    dice: Option<&'a Hand>,
    counts: Vec<usize>,
    played_for: Vec<bool>,
    bid: Option<Bid>,
    bids: Vec<BidBy<'a>>,
    your_turn: bool,
    turn: Option<&'a str>,
    seconds: Option<u64>,
    round: u32,
    shown: Option<&'a [Hand]>,
    challenge: Option<Challenge<'a>>,
    hands: Option<&'a [Hand]>,
}

#[derive(Serialize)]
struct BidBy<'a> {
    by: &'a str,
    bid: Bid,
}

#[derive(Serialize)]
struct Challenge<'a> {
    round: u32,
    bid: Bid,
    bidder: &'a str,
    caller: &'a str,
    found: u32,
    loser: &'a str,
}

pub fn view(scene: &Scene) -> View<'_> {
    let table = scene.public::<LiarsDice>();
    View {
        dice: scene.private::<LiarsDice>(),
        counts: table.players.iter().map(|player| player.dice).collect(),
        played_for: table.players.iter().map(Player::is_played_for).collect(),
        bid: table.bid(),
        bids: table.bids.iter().map(|&(seat, bid)| BidBy { by: scene.name(seat), bid }).collect(),
        your_turn: table.turn.is_some_and(|seat| scene.is_mine(seat)),
        turn: table.turn.map(|seat| scene.name(seat)),
        seconds: table.clock().map(|due| scene.seconds_until(due)),
        round: table.round,
        shown: table.shown.as_ref().map(|shown| &shown.hands[..]),
        challenge: table.shown.as_ref().map(|shown| Challenge {
            round: shown.round,
            bid: shown.bid,
            bidder: scene.name(shown.bidder),
            caller: scene.name(shown.caller),
            found: shown.found(),
            loser: scene.name(shown.loser()),
        }),
        hands: table.open_hands.as_deref(),
    }
}
