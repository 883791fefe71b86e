//! Sudoku: each digit once in every row, column and box.

mod dealer;
mod grid;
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
        tagline: "One to nine",
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..puzzle::info::<rules::Sudoku>("Daily Sudoku", "Tap a square, and then a digit.")
    }
}

fn picture(canvas: &mut Canvas) {
    canvas.spans(0, 0, &[("4 · 9 ", Ink::BOLD), ("│", Hue::Blue.ink()), (" · 7 ·", Ink::BOLD)]);
    canvas.spans(
        0,
        1,
        &[
            ("· ", Ink::BOLD),
            ("8", Hue::Cyan.fill()),
            (" 2 ", Ink::BOLD),
            ("│", Hue::Blue.ink()),
            (" 6 · 1", Ink::BOLD),
        ],
    );
    canvas.text(0, 2, "──────┼──────", Hue::Blue.ink());
    canvas.spans(0, 3, &[("1 · · ", Ink::BOLD), ("│", Hue::Blue.ink()), (" · 5 3", Ink::BOLD)]);
}
