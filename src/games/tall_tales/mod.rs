//! Tall Tales, the parlour game of dictionary: make up an answer, and find the true one.

mod achievements;
mod answers;
mod rules;
mod stage;
#[cfg(test)]
mod tests;

use std::{ops::RangeInclusive, time::Duration};

use self::rules::{Tales, TallTales};
use crate::{
    engine::PackKind,
    kit::{
        Artwork, Briefing, Variant,
        library::{OPEN_PROMPTS, RARE_WORDS},
        party::{Bill, PartyCabinet},
    },
    ui::{Canvas, Hue, Ink},
};

pub type TallTalesCabinet = PartyCabinet<Tales>;

impl Bill for Tales {
    const TAGLINE: &'static str = "Fool your friends";
    const HUE: Hue = Hue::Violet;
    const ARTWORK: Artwork = Artwork { emblem: include_str!("emblem.svg"), style: "" };
    const BRIEFING: Briefing = Briefing {
        goal: "Make up an answer to the prompt, good enough to fool the others. Then vote for the \
               true one, or with no truth for your favourite. The truth is 2 points, and each vote for yours 1.",
        keys: "Type your answer, and press Enter. To vote, type a number.",
        action: None,
        touch: "Type your answer, and send it. To vote, tap an answer.",
    };
    const PACK_KIND: PackKind = PackKind::Tales;
    const USUAL_PACK: &'static str = RARE_WORDS;
    const USUAL_ROUNDS: u8 = 5;
    const BLURB: &'static str = "Make up an answer to fool the others, then find the true one. \
        Next you get an invitation to send them.";
    const NIGHT_PACKS: &'static [&'static str] = &[RARE_WORDS, OPEN_PROMPTS];
    const NIGHT_ROUNDS: RangeInclusive<u8> = 2..=7;

    fn picture(canvas: &mut Canvas) {
        canvas.centred(0, "ZARF?", Self::HUE.ink().bold());
        canvas.spans(0, 1, &[("1 ", Ink::QUIET), ("a sneeze", Ink::PLAIN)]);
        canvas.text(0, 2, "2 a cup holder", Hue::Gold.fill());
        canvas.spans(0, 3, &[("3 ", Ink::QUIET), ("a sad goat", Ink::PLAIN)]);
    }

    fn variant() -> Variant {
        Variant::staged::<TallTales>()
    }

    fn length(rounds: u8, people: usize) -> Duration {
        Duration::from_secs(u64::from(rounds) * (65 + 4 * people as u64))
    }
}
