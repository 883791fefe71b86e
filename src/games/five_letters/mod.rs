//! Five Letters: find the word in six guesses.

mod rules;
mod stage;
#[cfg(test)]
mod tests;

use crate::{
    kit::{GameInfo, puzzle},
    ui::{Canvas, Hue, Ink},
};

pub fn info() -> GameInfo {
    GameInfo {
        tagline: "Find the word",
        picture: Some(picture),
        needs_english: |_| true,
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..puzzle::info::<rules::FiveLetters>("Daily Five Letters", "Tap the letters, and then Go.")
    }
}

fn picture(canvas: &mut Canvas) {
    let (right, elsewhere) = (Hue::Green.fill().bold(), Hue::Gold.fill().bold());
    let rows = [("CRANE", "--+-+"), ("METAL", "++-+-"), ("GAMMA", "===--"), ("GAMES", "=====")];
    for (y, (word, marks)) in (0..).zip(rows) {
        for (x, (letter, mark)) in (0..).zip(word.chars().zip(marks.chars())) {
            let ink = match mark {
                rules::RIGHT => right,
                rules::ELSEWHERE => elsewhere,
                _ => Ink::QUIET,
            };
            canvas.text(3 * x, y, &format!("{letter} "), ink);
        }
    }
}
