//! The `view` of a state in JSON. Every field is a public interface.

use std::sync::Arc;

use serde::Serialize;

use super::{rules::Doodle, turn::Phase, words};
use crate::{
    engine::{Scene, Seat},
    kit::party::{self, PartyView},
    kit::sheet::picture::{Pen, Stroke},
};

#[derive(Serialize)]
pub struct View<'a> {
    phase: Phase,
    turn: usize,
    drawer: &'a str,
    drawer_seat: Seat,
    choices: Option<&'a [Arc<str>]>,
    word: Option<&'a str>,
    hint: Option<&'a str>,
    strokes: &'a [Stroke],
    pen: Pen,
    guesses: Vec<Guess<'a>>,
    close: Option<&'a str>,
    solved: Vec<&'a str>,
    your_turn: bool,
    seconds: Option<u64>,
    scores: Vec<u32>,
    gallery: Option<Vec<Exhibit<'a>>>,
}

#[derive(Serialize)]
struct Guess<'a> {
    by: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct Exhibit<'a> {
    drawer: &'a str,
    word: &'a str,
    strokes: &'a [Stroke],
}

pub fn view(scene: &Scene) -> View<'_> {
    let (PartyView { steps, game }, own) = (scene.public::<Doodle>(), scene.private::<Doodle>());
    let guesses = words::guesses(scene)
        .filter_map(|it| Some(Guess { by: scene.name(it.seat), text: it.text.as_ref()? }));
    let gallery = words::gallery(scene).into_iter().map(|it| Exhibit {
        drawer: scene.name(it.drawer),
        word: &it.word,
        strokes: &it.picture,
    });
    View {
        phase: game.phase,
        turn: game.turn,
        drawer: scene.name(game.drawer),
        drawer_seat: game.drawer,
        choices: own.and_then(|own| own.choices.as_deref()),
        word: words::known_word(scene),
        hint: game.hint.as_deref(),
        strokes: words::strokes(scene),
        pen: game.pen,
        guesses: guesses.collect(),
        close: own.and_then(|own| own.close.as_deref()),
        solved: game.solvers.iter().map(|&seat| scene.name(seat)).collect(),
        your_turn: words::may_draw(scene) || scene.seat().is_some_and(|it| steps.is_awaited(it)),
        seconds: party::words::seconds_left(scene, steps),
        scores: party::words::points(steps),
        gallery: scene.outcome.as_ref().map(|_| gallery.collect()),
    }
}
