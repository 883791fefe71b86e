//! One player's keys: each action's defaults, except where they have chosen their own.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Controls, Hint, KeyAction, Press, TextField, is_browsers_key, keys::STEERING};
use crate::term::Key;

/// Each with its keys for up, left, down and right.
pub const STEERING_PRESETS: [(&str, &str); 6] = [
    ("WASD", "wasd"),
    ("ZQSD", "zqsd"),
    ("hjkl", "khjl"),
    ("Dvorak", ",aoe"),
    ("Colemak", "wars"),
    ("keypad", "8426"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keymap(Option<Arc<BTreeMap<String, Key>>>);

/// A key that has two uses on one screen.
#[derive(Debug, PartialEq)]
pub enum Clash {
    Actions(Key, KeyAction, KeyAction),
    TypedMove(Key),
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Actions(key, a, b) => {
                write!(
                    f,
                    "{key} would both {first} and {second}",
                    first = a.meaning,
                    second = b.meaning
                )
            }
            Self::TypedMove(key) => write!(f, "{key} is needed for typing moves"),
        }
    }
}

/// These always do what they do by default, so that nobody can lock themselves out.
pub fn is_fixed(key: Key) -> bool {
    matches!(
        key,
        Key::Up | Key::Down | Key::Left | Key::Right | Key::Enter | Key::Esc | Key::Ctrl('c')
    )
}

impl Keymap {
    pub fn own_key(&self, action: KeyAction) -> Option<Key> {
        self.0.as_ref()?.get(action.name).copied()
    }

    /// `None` gives the action its default keys again.
    pub fn bind(&mut self, action: KeyAction, key: Option<Key>) {
        let own = Arc::make_mut(self.0.get_or_insert_default());
        match key {
            Some(key) => own.insert(action.name.into(), key),
            None => own.remove(action.name),
        };
        self.0.take_if(|own| own.is_empty());
    }

    /// The player's own first. It replaces all the defaults but the fixed ones.
    pub fn keys(&self, action: KeyAction) -> impl Iterator<Item = Key> {
        let own = self.own_key(action);
        let defaults = action.default_keys.iter().copied();
        own.into_iter().chain(defaults.filter(move |&key| own.is_none() || is_fixed(key)))
    }

    pub fn press(&self, key: Key, controls: &Controls) -> Press {
        if controls.is_text && TextField::uses(key) {
            return Press::Typed(key);
        }
        let key = key.physical();
        let actions = || controls.actions.iter().copied();
        // A later release may give a new action a key that the player has already put to use.
        let chosen = actions().find(|&action| self.own_key(action) == Some(key));
        let found =
            chosen.or_else(|| actions().find(|&action| self.keys(action).any(|own| own == key)));
        found.map_or(Press::Typed(key), Press::Action)
    }

    /// The key to tell the player of.
    pub fn name(&self, action: KeyAction) -> String {
        self.keys(action).next().map(String::from).unwrap_or_default()
    }

    /// The action's first key, passing over any that an open text field would take.
    pub fn main_key(&self, action: KeyAction, is_text: bool) -> Option<Key> {
        let works = |&key: &Key| !(is_text && TextField::uses(key));
        self.keys(action).find(works).or(self.keys(action).next())
    }

    /// "↑↓", "zqsd", "Home End".
    pub fn hint_keys(&self, hint: &Hint, is_text: bool) -> String {
        let keys = hint.actions.iter().map(|&action| self.main_key(action, is_text));
        let names: Vec<_> = keys.map(|key| key.map(String::from).unwrap_or_default()).collect();
        let are_single = names.iter().all(|name| name.chars().count() == 1);
        let keys = names.join(if are_single { "" } else { " " });
        match hint.typed {
            Some(example) if keys.is_empty() => example.into(),
            Some(example) => format!("{keys} or {example}"),
            None => keys,
        }
    }

    pub fn all_names(&self, action: KeyAction, is_browser: bool) -> String {
        let usable = self.keys(action).filter(|&key| !(is_browser && is_browsers_key(key)));
        usable.map(String::from).collect::<Vec<_>>().join(" ")
    }

    pub fn clashes(&self, controls: &Controls) -> Vec<Clash> {
        let mut clashes = Vec::new();
        for (at, &action) in controls.actions.iter().enumerate() {
            for key in self.keys(action).filter(|&key| !(controls.is_text && TextField::uses(key)))
            {
                let shares_it = |other: &&KeyAction| self.keys(**other).any(|own| own == key);
                if let Some(&other) = controls.actions[..at].iter().find(shares_it) {
                    clashes.push(Clash::Actions(key, other, action));
                }
                if matches!(key, Key::Char(c) if controls.typed_moves.contains(c)) {
                    clashes.push(Clash::TypedMove(key));
                }
            }
        }
        clashes
    }

    /// `None` is the defaults.
    pub fn steer_with(&mut self, preset: Option<usize>) {
        for (at, &action) in STEERING.iter().enumerate() {
            let letter = preset.and_then(|preset| STEERING_PRESETS[preset].1.chars().nth(at));
            self.bind(action, letter.map(Key::Char));
        }
    }

    pub fn steering_preset(&self) -> Option<usize> {
        STEERING_PRESETS.iter().position(|(_, letters)| {
            let own = STEERING.iter().map(|&action| self.own_key(action));
            own.eq(letters.chars().map(|letter| Some(Key::Char(letter))))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::keys::*;

    #[test]
    fn an_own_key_replaces_the_letters_and_leaves_the_arrow() {
        let (mut keymap, controls) = (Keymap::default(), Controls::of(&[STEERING]));
        keymap.bind(STEER_UP, Some(Key::Char('z')));
        let keymap: Keymap = serde_json::from_value(serde_json::to_value(keymap).unwrap()).unwrap();
        for key in [Key::Up, Key::Char('z'), Key::Char('Z'), Key::Char('я')] {
            assert_eq!(keymap.press(key, &controls), Press::Action(STEER_UP));
        }
        assert_eq!(keymap.press(Key::Char('w'), &controls), Press::Typed(Key::Char('w')));
    }

    #[test]
    fn a_text_field_gets_its_letters_as_they_were_typed() {
        let mut keymap = Keymap::default();
        keymap.bind(CONFIRM, Some(Key::Char('w')));
        let controls = Controls::text(&[]);
        assert_eq!(keymap.press(Key::Char('Ц'), &controls), Press::Typed(Key::Char('Ц')));
        assert_eq!(keymap.hint_keys(&CONFIRM.hint(), true), "Enter");
    }

    #[test]
    fn a_clash_names_both_uses() {
        let mut keymap = Keymap::default();
        let controls = Controls { typed_moves: "e", ..Controls::of(&[STEERING, &[PAUSE]]) };
        let clashes = |keymap: &Keymap| {
            keymap.clashes(&controls).iter().map(Clash::to_string).collect::<Vec<_>>()
        };
        assert_eq!(clashes(&keymap), [""; 0]);
        keymap.bind(PAUSE, Some(Key::Char('k')));
        assert_eq!(clashes(&keymap), ["k would both steer up and pause, or go on"]);
        keymap.bind(PAUSE, Some(Key::Char('e')));
        assert_eq!(clashes(&keymap), ["e is needed for typing moves"]);
    }
}
