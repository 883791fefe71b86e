//! The `view` of a state in JSON. Every field is a public interface.

use serde::Serialize;

use super::{
    rules::{Phase, Revealed, TallTales},
    words,
};
use crate::{
    engine::{Scene, Seat},
    kit::party,
};

#[derive(Serialize)]
pub struct View<'a> {
    phase: Phase,
    round: usize,
    rounds: usize,
    prompt: &'a str,
    has_truth: bool,
    yours: Option<&'a str>,
    answers: Option<Vec<&'a str>>,
    your_number: Option<usize>,
    your_vote: Option<usize>,
    your_turn: bool,
    acted: Vec<bool>,
    revealed: Vec<Reveal<'a>>,
    seconds: Option<u64>,
    scores: Vec<u32>,
}

#[derive(Serialize)]
struct Reveal<'a> {
    number: usize,
    voters: Vec<&'a str>,
    authors: Option<Vec<&'a str>>,
    truth: Option<bool>,
}

pub fn view(scene: &Scene) -> View<'_> {
    let (party::PartyView { steps, game }, own) =
        (scene.public::<TallTales>(), scene.private::<TallTales>());
    let names = |seats: &Vec<Seat>| seats.iter().map(|&seat| scene.name(seat)).collect();
    let reveal = |shown: &Revealed| Reveal {
        number: shown.answer + 1,
        voters: names(&shown.voters),
        authors: shown.authors.as_ref().map(names),
        truth: shown.authors.as_ref().map(Vec::is_empty),
    };
    let answers = (0..game.answers.len()).map(|at| words::answer(scene, at));
    View {
        phase: if game.phase == Phase::Scores { Phase::Reveal } else { game.phase },
        round: game.round,
        rounds: game.rounds,
        prompt: &game.prompt,
        has_truth: game.has_truth,
        yours: own.and_then(|own| own.written.as_deref()),
        answers: (game.phase != Phase::Writing).then(|| answers.collect()),
        your_number: own.and_then(|own| own.answer).map(|at| at + 1),
        your_vote: own.and_then(|own| own.vote).map(|at| at + 1),
        your_turn: scene.seat().is_some_and(|seat| steps.is_awaited(seat)),
        acted: party::words::acted(steps),
        revealed: game.revealed.iter().map(reveal).collect(),
        seconds: party::words::seconds_left(scene, steps),
        scores: party::words::points(steps),
    }
}
