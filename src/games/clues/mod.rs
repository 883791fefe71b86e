//! Clues: two teams race to find their own words, from clues of one word each.

mod rules;
mod stage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::{
    engine::PackKind,
    kit::{
        Briefing, GameInfo,
        library::DOUBLE_MEANINGS,
        party::{self, Defaults},
    },
    ui::Hue,
};

pub fn info() -> GameInfo {
    let defaults = Defaults {
        blurb: "In two teams, find your words from one-word clues.",
        pack_kind: PackKind::Words,
        packs: &[DOUBLE_MEANINGS],
        rounds: 1,
        night_rounds: 1..=1,
        length: |_, _| Duration::from_mins(5),
    };
    GameInfo {
        tagline: "One word, two teams",
        hue: Hue::Orange,
        briefing: Briefing {
            keys: "Type a clue, such as ocean 2, and press Enter. To point at a word, type its number.",
            ..Briefing::of::<rules::Clues>(
                "Type a clue, such as ocean 2. To point at a word, tap it.",
            )
        },
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..party::info::<rules::Hunt>(defaults)
    }
}
