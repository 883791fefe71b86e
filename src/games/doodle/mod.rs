//! Doodle: one draws, and the rest race to guess what it is.

mod achievements;
mod rules;
mod stage;
#[cfg(test)]
mod tests;
mod turn;
mod word;

use std::time::Duration;

use self::rules::Studio;
use crate::{
    engine::PackKind,
    kit::{
        Briefing, Info,
        library::THINGS,
        party::{self, Defaults, Script},
    },
    ui::{Canvas, Hue, Ink},
};

pub fn info() -> Info {
    let defaults = Defaults {
        blurb: "One draws, and the rest race to guess it. \
            Next you get an invitation to send them.",
        pack_kind: PackKind::Words,
        packs: &[THINGS],
        rounds: 2,
        night_rounds: Studio::ROUNDS,
        length: |rounds, people| Duration::from_secs(60 * rules::turns(rounds, people) as u64),
    };
    Info {
        tagline: "Draw it, guess it",
        hue: Hue::Blue,
        briefing: Briefing {
            goal: "One of you draws a secret word, and the rest race to guess it. The first right guess is \
                   3 points, the second 2 and later ones 1. The drawer gets 1 for each, up to 3.",
            keys: "Type guesses, each with Enter. Draw by dragging the mouse, or with the arrows.",
            action: None,
            touch: "Type your guesses. Draw with a finger.",
        },
        picture: Some(picture),
        emblem: Some(include_str!("emblem.svg")),
        ..party::info::<Studio>(defaults)
    }
}

fn picture(canvas: &mut Canvas) {
    canvas.text(1, 0, " ▄▀▀▄", Hue::Red.ink());
    canvas.text(1, 1, "█▀▀▀▀█", Hue::Orange.ink());
    canvas.text(1, 2, "█▄██▄█", Hue::Orange.ink());
    canvas.text(10, 0, "▄█▄", Hue::Gold.ink());
    canvas.text(10, 1, " ▀", Hue::Gold.ink());
    canvas.centred(3, "_ O _ _ E", Ink::BOLD);
}
