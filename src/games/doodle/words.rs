//! Sentences about a turn, shared by the screens and line mode.

use super::{
    rules::{Doodle, Exhibit},
    turn::{Guess, Phase},
};
use crate::{
    base::text::counted, engine::Scene, kit::party::words::names, kit::sheet::picture::Stroke,
};

pub const LONGEST_GUESS: usize = 40;
pub const NO_TURNS: &str = "Nobody drew: Doodle needs someone on a screen, or in a browser.";

pub fn is_drawer(scene: &Scene) -> bool {
    scene.playing() && scene.is_mine(scene.public::<Doodle>().game.drawer)
}

pub fn may_draw(scene: &Scene) -> bool {
    is_drawer(scene) && scene.public::<Doodle>().game.phase == Phase::Drawing
}

pub fn may_guess(scene: &Scene) -> bool {
    let party = scene.public::<Doodle>();
    let is_awaited = scene.seat().is_some_and(|seat| party.steps.is_awaited(seat));
    scene.playing() && party.game.phase == Phase::Drawing && is_awaited
}

pub fn turn(scene: &Scene) -> String {
    let game = &scene.public::<Doodle>().game;
    format!("Turn {} of {}", game.turn, game.turns)
}

/// The word, if the viewer may know it.
pub fn known_word(scene: &Scene) -> Option<&str> {
    let own = scene.private::<Doodle>().and_then(|own| own.word.as_deref());
    scene.public::<Doodle>().game.word.as_deref().or(own)
}

/// The picture, unless the viewer ignores its drawer.
pub fn strokes(scene: &Scene) -> &[Stroke] {
    let game = &scene.public::<Doodle>().game;
    if scene.ignores(game.drawer) { &[] } else { &game.picture }
}

/// What stands on the sheet in place of a picture.
pub fn notice_on_sheet(scene: &Scene) -> Option<String> {
    let game = &scene.public::<Doodle>().game;
    let drawer = scene.name(game.drawer);
    match game.phase {
        Phase::Choosing => Some(format!("{drawer} is choosing a word.")),
        _ if game.is_wiped => Some("The host has wiped this drawing.".into()),
        _ if scene.ignores(game.drawer) => Some(format!("You ignore {drawer}, so this is hidden.")),
        _ => None,
    }
}

/// Those that have something to see, for this viewer.
pub fn gallery(scene: &Scene) -> Vec<&Exhibit> {
    let all = scene.public::<Doodle>().game.gallery.iter();
    all.filter(|exhibit| !exhibit.picture.is_empty() && !scene.ignores(exhibit.drawer)).collect()
}

pub fn guesses(scene: &Scene) -> impl DoubleEndedIterator<Item = &Guess> {
    let all = scene.public::<Doodle>().game.guesses.iter();
    all.filter(|guess| guess.text.is_none() || !scene.ignores(guess.seat))
}

pub fn close(scene: &Scene) -> Option<String> {
    let guess = scene.private::<Doodle>()?.close.as_ref().filter(|_| may_guess(scene))?;
    Some(format!("\"{guess}\" is close!"))
}

/// "c _ _   _ _ _".
pub fn spaced(hint: &str) -> String {
    use unicode_segmentation::UnicodeSegmentation;
    hint.graphemes(true).collect::<Vec<_>>().join(" ")
}

/// "3 and 5 letters".
pub fn lengths(hint: &str) -> String {
    let counts: Vec<_> = hint.split([' ', '-']).map(crate::base::text::length).collect();
    match counts[..] {
        [only] => counted(only, "letter"),
        _ => format!("{} letters", crate::base::text::listed(counts)),
    }
}

/// How the turn came out.
pub fn solvers(scene: &Scene) -> String {
    match &scene.public::<Doodle>().game.solvers[..] {
        [] => "Nobody got it.".into(),
        solvers if solvers.len() > 4 => format!("{} people got it.", solvers.len()),
        solvers => format!("{} got it.", names(scene, solvers)),
    }
}
