//! Sentences about a round, shared by the screens and line mode.

use super::rules::{Revealed, TalesView, TallTales};
use crate::{engine::Scene, kit::party::words::names};

pub const STRUCK: &str = "(struck by the host)";
pub const LATECOMER: &str = "You play from the next step.";

/// The prompt, if it is a word whose meaning is wanted.
pub fn lone_word(view: &TalesView) -> Option<&str> {
    let is_word = view.prompt.chars().all(|c| c.is_alphabetic() || c == '-');
    (view.has_truth && is_word).then_some(&view.prompt)
}

pub fn question(view: &TalesView) -> String {
    match lone_word(view) {
        Some(word) => format!("What does \"{word}\" mean?"),
        None => view.prompt.to_string(),
    }
}

pub fn round(view: &TalesView) -> String {
    format!("Round {} of {}", view.round, view.rounds)
}

pub fn how_to_write(view: &TalesView) -> &'static str {
    if view.has_truth { "Make up an answer that sounds true." } else { "Write the best answer." }
}

pub fn how_to_vote(view: &TalesView) -> &'static str {
    if view.has_truth { "Which is true?" } else { "Which is best?" }
}

/// An answer by someone whom the viewer ignores is hidden only once its author is known. Until then,
/// hiding it would show that it is not the truth.
pub fn answer(scene: &Scene, at: usize) -> &str {
    let view = &scene.public::<TallTales>().game;
    let authors =
        view.revealed.iter().find(|it| it.answer == at).and_then(|it| it.authors.as_ref());
    match (&view.answers[at], authors) {
        (None, _) if view.withdrawn.contains(&at) => "(gone with its writer)",
        (None, _) => STRUCK,
        (_, Some(seats)) if !seats.is_empty() && seats.iter().all(|&it| scene.ignores(it)) => {
            "(by someone that you ignore)"
        }
        (Some(text), _) => text,
    }
}

pub fn is_truth(shown: &Revealed) -> bool {
    shown.authors.as_ref().is_some_and(Vec::is_empty)
}

pub fn voters(scene: &Scene, shown: &Revealed) -> String {
    let (has_truth, who) =
        (scene.public::<TallTales>().game.has_truth, names(scene, &shown.voters));
    match &shown.authors {
        _ if shown.voters.is_empty() && is_truth(shown) => "Nobody believed it.".into(),
        _ if shown.voters.is_empty() => "No votes.".into(),
        _ if is_truth(shown) => format!("{who} found it: +2."),
        Some(_) if has_truth => format!("{who} fell for it!"),
        _ => format!("{who} chose this one."),
    }
}

/// `None` while the room is kept in suspense.
pub fn origin(scene: &Scene, shown: &Revealed) -> Option<String> {
    let authors = shown.authors.as_ref()?;
    let is_struck = scene.public::<TallTales>().game.answers[shown.answer].is_none();
    Some(match shown.voters.len() {
        _ if authors.is_empty() => "The truth!".into(),
        votes @ 1.. if !is_struck => format!("{} wrote it: +{votes}.", names(scene, authors)),
        _ => format!("{} wrote it.", names(scene, authors)),
    })
}
