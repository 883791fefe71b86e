//! Impostor: everyone adds to one picture, and one of them does not know what it is of.

mod rules;
mod stage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::{
    engine::PackKind,
    kit::{
        Briefing, GameInfo,
        library::THINGS,
        party::{self, Defaults},
    },
    ui::Hue,
};

pub fn info() -> GameInfo {
    let defaults = Defaults {
        blurb: "Draw one picture together, and find who does not know the word.",
        pack_kind: PackKind::Words,
        packs: &[THINGS],
        rounds: 3,
        night_rounds: 2..=3,
        length: |rounds, people| Duration::from_secs(u64::from(rounds) * (48 + 15 * people as u64)),
    };
    GameInfo {
        tagline: "Who is faking it?",
        hue: Hue::Red,
        briefing: Briefing {
            keys: "Draw by dragging the mouse, or with Space and the arrows. To vote, type a number.",
            ..Briefing::of::<rules::Impostor>(
                "Draw without lifting your finger. To vote, tap a name.",
            )
        },
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..party::info::<rules::Masquerade>(defaults)
    }
}
