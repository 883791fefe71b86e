//! The `view` of a state in JSON. Every field is a public interface.

use std::sync::Arc;

use serde::Serialize;

use super::{
    card::{Ball, Balls, Card, Style},
    jackpot::Jackpot,
    pattern::Pattern,
    rules::{Bingo, Daub, Phase},
    view::own_hand,
};
use crate::engine::{Scene, Seat};

const MOST_CLOSEST: usize = 5;

#[derive(Serialize)]
pub struct View<'a> {
    balls: Style,
    called: &'a [Ball],
    cards: Vec<Vec<Vec<u8>>>,
    daubed: Option<Balls>,
    to_go: Option<u32>,
    barred_calls: Option<usize>,
    commitment: &'a str,
    seed: Option<&'a str>,
    pattern: Pattern,
    daub: Daub,
    prize: u32,
    jackpot: Option<Jackpot>,
    claims: Vec<&'a str>,
    false_claims: Vec<&'a str>,
    closest: Vec<Contender<'a>>,
    wins: Vec<Win<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    words: &'a [Arc<str>],
}

#[derive(Serialize)]
struct Contender<'a> {
    name: &'a str,
    to_go: u32,
}

#[derive(Serialize)]
struct Win<'a> {
    pattern: Pattern,
    calls: usize,
    winners: Vec<&'a str>,
    tickets_each: u32,
    jackpot_winners: Vec<&'a str>,
}

pub fn view(scene: &Scene) -> View<'_> {
    let (floor, hand) = (scene.public::<Bingo>(), own_hand(scene));
    let names = |seats: &[Seat]| seats.iter().map(|&seat| scene.name(seat)).collect();
    let closest = floor.closest.iter().take(MOST_CLOSEST);
    let wins = floor.wins.iter().map(|win| Win {
        pattern: win.pattern,
        calls: win.calls,
        winners: names(&win.winners),
        tickets_each: win.tickets_each,
        jackpot_winners: names(&win.jackpot_winners),
    });
    View {
        balls: floor.style,
        called: &floor.called,
        cards: hand.iter().flat_map(|hand| hand.cards.iter().map(Card::rows)).collect(),
        daubed: hand.filter(|_| floor.daub == Daub::Manual).map(|hand| hand.daubed),
        to_go: hand.map(|hand| floor.to_go(hand)),
        barred_calls: hand.map(|hand| hand.barred_until.saturating_sub(floor.called.len())),
        commitment: &floor.commitment,
        seed: floor.seed.as_deref(),
        pattern: floor.pattern,
        daub: floor.daub,
        prize: floor.prize,
        jackpot: floor.jackpot,
        claims: if let Phase::Claims(seats) = &floor.phase { names(seats) } else { Vec::new() },
        false_claims: floor.false_claims.iter().map(|&(_, seat)| scene.name(seat)).collect(),
        closest: closest
            .map(|&(to_go, seat)| Contender { name: scene.name(seat), to_go })
            .collect(),
        wins: wins.collect(),
        words: &floor.words,
    }
}
