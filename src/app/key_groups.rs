//! Every set of actions that is ever listened for together.

use super::{chat::ChatBox, chrome::EVERYWHERE, help, keys, lobby, replay, room};
use crate::{
    base::text::capitalised,
    games::Catalog,
    pages::{club, leaderboard, people, rooms, saves, settings, setup, today, trophies},
    render::terminal::{HANDOUT, form_controls},
    ui::{Controls, Keymap, keys::LIST},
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
    add("rooms", room::controls::on_page());
    add("rooms", room::controls::watching(Controls::default()));
    add("rooms", room::controls::playing(Controls::default()));
    add("rooms", room::controls::in_menu());
    for cabinet in catalog.cabinets() {
        for screen in cabinet.variants().iter().map(|variant| (variant.screen)()) {
            add(cabinet.name(), room::controls::playing(screen.controls(true)));
            add(cabinet.name(), room::controls::watching(screen.controls(false)));
            add(cabinet.name(), room::controls::watching_friends(screen.controls(false)));
            add("replays", replay::controls(&*screen));
        }
    }
    add("lobby", lobby::controls());
    add("chat", ChatBox::controls());
    add("forms", form_controls());
    add("handouts", Controls::of(&[HANDOUT]));
    add("help", help::controls());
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
