//! Every set of actions that is ever listened for together.

use super::{
    club, keys, leaderboard, lobby, people, replay, room::actions as room, rooms, saves, settings,
    setup, today, trophies,
};
use crate::{
    base::text::capitalised,
    kit::{Catalog, GAME_KEYS},
    ui::{Controls, Keymap, keys::*},
};

pub struct KeyGroup {
    /// Where they are used.
    pub title: String,
    pub controls: Controls,
}

pub fn key_groups(catalog: &Catalog) -> Vec<KeyGroup> {
    let mut groups = Vec::new();
    let mut add = |title: &str, controls: Controls| {
        groups.push(KeyGroup { title: capitalised(title), controls: controls.with(EVERYWHERE) });
    };
    add("everywhere", Controls::of(&[EVERYWHERE, LIST, setup::ACTIONS]));
    for actions in [room::ON_STANDINGS, room::WATCHING, room::playing(&Controls::default())] {
        add("rooms", Controls::of(&[actions]));
    }
    add("rooms", Controls::of(&[room::IN_MENU, LIST]));
    for info in catalog.games() {
        for variant in &info.variants {
            add(info.name, variant.controls(true).with(room::playing(&variant.controls(true))));
            add(info.name, variant.controls(false).with(room::WATCHING));
            add(info.name, variant.controls(false).with(room::WATCHING_FRIENDS));
            add("replays", variant.controls(false).with(replay::ACTIONS));
        }
    }
    add("lobby", Controls { typed_moves: GAME_KEYS, ..Controls::of(&[lobby::ACTIONS]) });
    add("forms", Controls::text(FORM));
    add("handouts", Controls::of(&[COPYING]));
    for (title, actions) in [
        ("leaderboard", leaderboard::ACTIONS),
        ("people", people::ACTIONS),
        ("today", today::ACTIONS),
        ("profiles", &[trophies::TROPHIES]),
        ("room list", rooms::ACTIONS),
        ("unfinished", saves::ACTIONS),
        ("clubs", club::ACTIONS),
        ("settings", settings::ACTIONS),
        ("settings", keys::ACTIONS),
    ] {
        add(title, Controls::of(&[actions, LIST]));
    }
    groups
}

/// Every key that has two uses somewhere, in words.
pub fn clashes(groups: &[KeyGroup], keymap: &Keymap) -> Vec<String> {
    let mut found = Vec::new();
    for KeyGroup { title, controls } in groups {
        found.extend(keymap.clashes(controls).iter().map(|clash| format!("{title}: {clash}")));
    }
    found
}

/// The first that a change would add. A new action's default may clash with a key that a player
/// chose before it existed, which must not stop them from changing others.
pub fn new_clash(groups: &[KeyGroup], before: &Keymap, after: &Keymap) -> Option<String> {
    let old = clashes(groups, before);
    clashes(groups, after).into_iter().find(|clash| !old.contains(clash))
}
