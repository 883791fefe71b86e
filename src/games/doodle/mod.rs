//! Doodle: one draws, and the rest race to guess what it is.

mod achievements;
mod gallery;
mod html;
mod json;
mod narrator;
mod pencil;
mod picture;
mod raster;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod turn;
mod word;
mod words;

use std::{ops::RangeInclusive, time::Duration};

use self::rules::{Doodle, Studio};
use crate::{
    engine::PackKind,
    kit::{
        Artwork, Briefing, Variant,
        library::THINGS,
        party::{Bill, PartyCabinet, Script},
    },
    ui::{Canvas, Hue, Ink},
};

pub type DoodleCabinet = PartyCabinet<Studio>;

impl Bill for Studio {
    const TAGLINE: &'static str = "Draw it, guess it";
    const HUE: Hue = Hue::Blue;
    const ARTWORK: Artwork =
        Artwork { emblem: include_str!("emblem.svg"), style: include_str!("style.css") };
    const BRIEFING: Briefing = Briefing {
        goal: "One of you draws a secret word, and the rest race to guess it. The first right guess is \
               3 points, the second 2 and later ones 1. The drawer gets 1 for each, up to 3.",
        keys: "Type guesses, each with Enter. Draw by dragging the mouse, or with the arrows.",
        action: None,
        touch: "Type your guesses. Draw with a finger.",
    };
    const PACK_KIND: PackKind = PackKind::Words;
    const USUAL_PACK: &'static str = THINGS;
    const USUAL_ROUNDS: u8 = 2;
    const BLURB: &'static str = "One draws, and the rest race to guess it. \
        Next you get an invitation to send them.";
    const NIGHT_PACKS: &'static [&'static str] = &[THINGS];
    const NIGHT_ROUNDS: RangeInclusive<u8> = Self::ROUNDS;

    fn picture(canvas: &mut Canvas) {
        canvas.text(1, 0, " ▄▀▀▄", Hue::Red.ink());
        canvas.text(1, 1, "█▀▀▀▀█", Hue::Orange.ink());
        canvas.text(1, 2, "█▄██▄█", Hue::Orange.ink());
        canvas.text(10, 0, "▄█▄", Hue::Gold.ink());
        canvas.text(10, 1, " ▀", Hue::Gold.ink());
        canvas.centred(3, "_ O _ _ E", Ink::BOLD);
    }

    fn variant() -> Variant {
        Variant::of::<Doodle, screen::DoodleScreen>(&narrator::DoodleNarrator)
    }

    fn length(rounds: u8, people: usize) -> Duration {
        Duration::from_secs(60 * rules::turns(rounds, people) as u64)
    }
}
