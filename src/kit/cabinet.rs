//! A game's rules, joined to what shows them.

use super::Narrator;
use crate::{
    engine::{Game, Rules},
    ui::GameScreen,
};

/// One set of rules, with the screen and the words for it.
#[derive(Clone, Copy)]
pub struct Variant {
    pub rules: Rules,
    pub screen: fn() -> Box<dyn GameScreen>,
    pub narrator: &'static dyn Narrator,
    /// Why the game cannot be followed in sentences, if it cannot.
    pub unspeakable: Option<&'static str>,
}

impl Variant {
    pub fn staged<G: super::stage::Staged>() -> Self {
        use super::stage::{Screen, Show};
        Self {
            rules: Rules::of::<G>(),
            screen: || Box::new(Screen::new(Show::of::<G>())),
            narrator: const { &Show::of::<G>() },
            unspeakable: None,
        }
    }

    pub fn of<G: Game, S: GameScreen + Default + 'static>(narrator: &'static dyn Narrator) -> Self {
        Self {
            rules: Rules::of::<G>(),
            screen: || Box::new(S::default()),
            narrator,
            unspeakable: None,
        }
    }
}
