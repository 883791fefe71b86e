//! Every set of actions that is ever listened for together.

use super::{
    club, group_table, leaderboard, lobby_actions, people, profile, recap, replay, room_actions,
    rooms, saves, setup, today,
};
use crate::{
    base::text::capitalised,
    kit::{Catalog, GAME_KEYS},
    term::Key::{self, Char},
    ui::{Controls, KeyAction, Keymap, keys::*},
};

// The actions of Settings and of Keys are declared here, since Keys imports this module.
pub const CHANGE: KeyAction =
    KeyAction::new("settings.change", &[Key::Right, Char(' ')], "change", "change the setting");
pub const SETTINGS: &[KeyAction] = &[LEFT, CHANGE];
pub const RESET: KeyAction = KeyAction::new(
    "settings.reset-key",
    &[Key::Backspace, Key::Delete],
    "usual key",
    "give an action its usual keys again",
);
pub const KEYS: &[KeyAction] = &[RESET, LEFT, RIGHT];

pub struct KeyGroup {
    /// Where they are used.
    pub title: String,
    pub controls: Controls,
    pub is_game: bool,
}

fn group(title: &str, controls: Controls) -> KeyGroup {
    KeyGroup { title: capitalised(title), controls: controls.with(EVERYWHERE), is_game: false }
}

pub fn key_groups(catalog: &Catalog) -> Vec<KeyGroup> {
    let mut groups = vec![group("everywhere", Controls::of(&[EVERYWHERE, LIST, setup::ACTIONS]))];
    for actions in [
        room_actions::ON_STANDINGS,
        room_actions::WATCHING,
        room_actions::playing(&Controls::default()),
    ] {
        groups.push(group("rooms", Controls::of(&[actions])));
    }
    groups.push(group("rooms", Controls::of(&[room_actions::IN_MENU, LIST])));
    for info in catalog.games() {
        let game = |controls| KeyGroup { is_game: true, ..group(info.name, controls) };
        for ruleset in &info.rulesets {
            groups.extend([
                game(ruleset.controls(true).with(room_actions::playing(&ruleset.controls(true)))),
                game(ruleset.controls(false).with(room_actions::WATCHING)),
                game(ruleset.controls(false).with(room_actions::WATCHING_FRIENDS)),
                group("replays", ruleset.controls(false).with(replay::ACTIONS)),
            ]);
        }
    }
    let mut add = |title, controls| groups.push(group(title, controls));
    add("lobby", Controls { typed_moves: GAME_KEYS, ..Controls::of(&[lobby_actions::ACTIONS]) });
    add("forms", Controls::text(FORM));
    add("copying", Controls::of(&[COPYING]));
    for (title, actions) in [
        ("leaderboard", leaderboard::ACTIONS),
        ("people", people::ACTIONS),
        ("today", today::ACTIONS),
        ("profiles", profile::ACTIONS),
        ("leaderboard", group_table::ACTIONS),
        ("recaps", recap::ACTIONS),
        ("room list", rooms::ACTIONS),
        ("unfinished", saves::ACTIONS),
        ("clubs", club::ACTIONS),
        ("settings", SETTINGS),
        ("settings", KEYS),
    ] {
        add(title, Controls::of(&[actions, LIST]));
    }
    groups
}

/// The first clash that a change would add. A new action's default may clash with a key that a player
/// chose before it existed, which must not stop them from changing others.
pub fn new_clash(groups: &[KeyGroup], before: &Keymap, after: &Keymap) -> Option<String> {
    groups.iter().find_map(|KeyGroup { title, controls, .. }| {
        let old = before.clashes(controls);
        let clash = after.clashes(controls).into_iter().find(|clash| !old.contains(clash))?;
        Some(format!("{title}: {clash}"))
    })
}
