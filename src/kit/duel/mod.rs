//! What every game of turns for two shares: opponents, move clocks, resigning, rematches, ratings,
//! bot levels and their boards. A game supplies a [`Board`], and its own picture and words.

mod choices;
mod options;
mod rules;
mod stage;

use std::fmt::{Debug, Display};

use serde::{Serialize, de::DeserializeOwned};

pub use self::{
    choices::{Arguments, BoardSettings, DuelChoices, modes},
    options::{First, Level, Opponent, Options},
    rules::{Action, Defeat, Duel, DuelView, beat_bot, other},
    stage::{Review, StagedBoard, move_made, read_move, subject, turn},
};
use crate::{
    base::Refusal,
    engine::{Achievement, Budget, Fact, Rng, Score, Seat},
};

/// How the last move ended the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    MoverWon,
    MoverLost,
    Draw,
}

/// A position in a game where two players move in turn, and see everything.
pub trait Board: Clone + Debug + Send + Sync + 'static {
    /// The id of the game, and of its rules.
    const ID: &'static str;
    const ACHIEVEMENTS: &'static [Achievement];
    /// The `ending` in JSON of a match that was decided on the board.
    const DECIDED: &'static str;

    /// What a player can choose about the board. A struct, which may have no fields.
    type Settings: Copy + Debug + Serialize + DeserializeOwned + Send + Sync;
    type Move: Copy + Debug + Display + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    fn start(settings: Self::Settings) -> Result<Self, Refusal>;

    /// The position after a move, or why it cannot be made.
    fn play(&self, chosen: Self::Move) -> Result<Self, Refusal>;

    fn ending(&self) -> Option<Ending>;

    /// The bot's move. It may take a few milliseconds even when the budget is spent.
    fn choose(&self, level: Level, rng: &mut Rng, budget: &mut Budget) -> Option<Self::Move>;

    /// Good moves, for a hint. This must be quick.
    fn advice(&self) -> Vec<Self::Move>;

    /// What beating that bot unaided is worth on a leaderboard, if anything.
    fn bot_score(settings: Self::Settings, level: Level, winner: Seat) -> Option<Score>;

    /// Of a finished match, besides each seat's `moves` and the bot's `level`.
    fn facts(&self, settings: Self::Settings, winner: Seat) -> Vec<Fact>;
}
