//! What a player has chosen about a game, as a typed value. A command line and a form are two ways
//! to change that value, and a room's config is made from it.

use std::time::Duration;

use clap::{ArgMatches, parser::ValueSource};

use super::Mode;
use crate::{
    base::Refusal,
    engine::{Leaderboard, RoomConfig},
};

/// What a player asked to play.
#[derive(Clone, Debug)]
pub struct PlayRequest {
    pub config: RoomConfig,
    pub preference: serde_json::Value,
    /// Race this run instead of following `config`.
    pub rival: Option<Rival>,
}

impl From<RoomConfig> for PlayRequest {
    fn from(config: RoomConfig) -> Self {
        Self { config, preference: serde_json::Value::Null, rival: None }
    }
}

#[derive(Clone, Debug)]
pub struct Rival {
    pub board: &'static Leaderboard,
    /// `me`, `leader`, `friend` or a name.
    pub who: String,
}

/// A game's own struct of what can be chosen about one way to play it.
pub trait Choices: Send + Sync + 'static {
    fn request(&self) -> PlayRequest;
}

/// A way to play in which nothing is left to choose.
impl Choices for RoomConfig {
    fn request(&self) -> PlayRequest {
        self.clone().into()
    }
}

/// The choices for a private room, which outlive a match: they are read back from the room's config,
/// shown, and changed a few at a time.
pub trait Setup: Choices {
    /// Changes what the line names, and keeps the rest.
    fn apply(&mut self, line: &ArgMatches) -> Result<(), Refusal>;

    /// Its line of the set-up screen, with a form that starts from these choices.
    fn mode(&self) -> Mode;

    /// For programs to read: each choice as `--flag=value`, without `--friend`.
    fn flags(&self) -> Vec<String>;

    /// A word or two that tell it from the game's other setups.
    fn summary(&self) -> String;

    /// Each choice that is neither the usual one nor in the summary, as words to follow "with".
    fn differences(&self) -> Vec<String>;

    /// Roughly, for one match.
    fn length(&self, people: usize) -> Duration;

    /// How each match of a tournament is played. `None` unless it is a game for two.
    fn for_tournament(&self) -> Option<Box<dyn Setup>> {
        None
    }
}

/// Reads a cabinet's own options back from what its command parsed.
pub fn parsed<T: clap::FromArgMatches>(line: &ArgMatches) -> Result<T, Refusal> {
    T::from_arg_matches(line).map_err(|error| error.to_string().into())
}

/// Tells an option that was typed from one that clap has filled in with its default.
pub fn was_typed(line: &ArgMatches, option: &str) -> bool {
    line.value_source(option) == Some(ValueSource::CommandLine)
}
