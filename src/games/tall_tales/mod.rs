//! Tall Tales, the parlour game of dictionary: make up an answer, and find the true one.

mod achievements;
mod answers;
mod feats;
mod rules;
mod stage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::rules::Tales;
use crate::{
    engine::PackKind,
    kit::{
        Briefing, GameInfo,
        library::{OPEN_PROMPTS, RARE_WORDS},
        party::{self, Defaults},
    },
    ui::{Canvas, Hue, Ink},
};

pub fn info() -> GameInfo {
    let defaults = Defaults {
        blurb: "Make up an answer to fool the others, then find the true one.",
        pack_kind: PackKind::Tales,
        packs: &[RARE_WORDS, OPEN_PROMPTS],
        rounds: 5,
        night_rounds: 2..=7,
        length: |rounds, people| Duration::from_secs(u64::from(rounds) * (65 + 4 * people as u64)),
    };
    GameInfo {
        tagline: "Fool your friends",
        hue: Hue::Violet,
        briefing: Briefing {
            keys: "Type your answer, and press Enter. To vote, type a number.",
            ..Briefing::of::<rules::TallTales>(
                "Type your answer, and send it. To vote, tap an answer.",
            )
        },
        sample: |_| Some(Box::new(stage::sample())),
        needs_english: |config| config.pack.as_ref().is_some_and(|pack| pack.name == RARE_WORDS),
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..party::info::<Tales>(defaults)
    }
}

fn picture(canvas: &mut Canvas) {
    canvas.centred(0, "ZARF?", Hue::Violet.ink().bold());
    canvas.spans(0, 1, &[("1 ", Ink::QUIET), ("a sneeze", Ink::PLAIN)]);
    canvas.text(0, 2, "2 a cup holder", Hue::Gold.fill());
    canvas.spans(0, 3, &[("3 ", Ink::QUIET), ("a sad goat", Ink::PLAIN)]);
}
