//! How a match for two is set up.

use serde::{Deserialize, Serialize};

use crate::base::word_enum;

word_enum! {
    #[derive(Default)]
    pub enum Level {
        ExtremelyEasy = "extremely-easy",
        Easy = "easy",
        #[default]
        Medium = "medium",
        Hard = "hard",
        ExtremelyHard = "extremely-hard",
    }
}

impl Level {
    /// From 1 to 5.
    pub fn number(self) -> u32 {
        self as u32 + 1
    }
}

word_enum! {
    #[derive(Default)]
    pub enum First {
        #[default]
        Me = "me",
        Them = "them",
        Random = "random",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Bot(Level),
    Friend,
    /// Rated.
    Stranger,
    /// Seat 0 makes both players' moves.
    SameKeyboard,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Options<S> {
    #[serde(flatten)]
    pub settings: S,
    pub first: First,
    pub opponent: Opponent,
    pub move_seconds: Option<u32>,
}

impl<S: Default> Options<S> {
    /// On the usual board, moving first, with no clock.
    pub fn against(opponent: Opponent) -> Self {
        Self { settings: S::default(), first: First::Me, opponent, move_seconds: None }
    }

    pub fn bot_level(&self) -> Option<Level> {
        match self.opponent {
            Opponent::Bot(level) => Some(level),
            _ => None,
        }
    }
}
