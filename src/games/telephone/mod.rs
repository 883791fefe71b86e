//! Telephone: a phrase is drawn, the drawing described, and so on round the room.

mod chain;
mod feats;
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
        blurb: "Draw a phrase, describe a drawing, and see what each has become.",
        pack_kind: PackKind::Words,
        packs: &[THINGS],
        rounds: 1,
        night_rounds: 1..=1,
        length: |_, people| Duration::from_secs(185 + 32 * people as u64),
    };
    GameInfo {
        tagline: "Draw it, pass it on",
        hue: Hue::Pink,
        briefing: Briefing {
            keys: "Type, and press Enter. Draw by dragging the mouse, or with the arrows.",
            ..Briefing::of::<rules::Telephone>("Type what you see. Draw with a finger.")
        },
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..party::info::<rules::Relay>(defaults)
    }
}
