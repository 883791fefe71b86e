//! What every game of turns for two shares: opponents, move clocks, resigning, rematches, ratings,
//! bot levels and their boards. A game supplies a [`Board`], and its own picture and commands.

mod bot;
mod choices;
mod options;
mod rules;
mod stage;
#[cfg(test)]
mod tests;

use std::{
    fmt::{Debug, Display},
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};

pub use self::{
    choices::{DuelOption, config, info, modes, suggestions, title},
    options::{First, Level, Opponent, Options},
    rules::{Action, Defeat, Duel, DuelView, beat_bot, other},
    stage::{Review, StagedBoard, move_made, read_move, subject, turn},
};
use crate::{
    base::Refusal,
    engine::{Achievement, Budget, Fact, Leaderboard, Ranking, Rng, Scale, Score, Seat},
};

const BOT_BOARD: Leaderboard = Leaderboard {
    details: &["level"],
    scale: Scale::Words(|details| details.get("level").cloned().unwrap_or_default()),
    ..Leaderboard::new("bot", "Hardest bot beaten", "Score", Ranking::Best)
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
    const ACHIEVEMENTS: &'static [Achievement] = &[];
    /// The `ending` in JSON of a match that was decided on the board.
    const DECIDED: &'static str = "decided";

    /// What a player can choose about the board. A struct, or `()`. A rated match has the default.
    type Settings: Copy + Debug + Default + Serialize + DeserializeOwned + Send + Sync;
    type Move: Copy + Debug + Display + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    fn start(settings: Self::Settings) -> Result<Self, Refusal>;

    /// Every legal move. There is one until the game has ended.
    fn moves(&self) -> Vec<Self::Move>;

    /// The position after a move, or why it cannot be made.
    fn play(&self, chosen: Self::Move) -> Result<Self, Refusal>;

    fn ending(&self) -> Option<Ending>;

    /// The bot's move. It may take a few milliseconds even when the budget is spent.
    fn choose(&self, level: Level, rng: &mut Rng, budget: &mut Budget) -> Option<Self::Move> {
        bot::choose(self, level, rng, budget)
    }

    /// Good moves, for a hint. This must be quick.
    fn advice(&self) -> Vec<Self::Move> {
        bot::hint(self)
    }

    /// What beating that bot unaided is worth on a leaderboard, if anything.
    fn bot_score(_: Self::Settings, level: Level, winner: Seat) -> Option<Score> {
        Some(BOT_BOARD.score(winner, level.number() * 10).with("level", level))
    }

    /// The facts of a finished match, besides each seat's `moves` and the bot's `level`.
    fn facts(&self, _: Self::Settings, _winner: Seat) -> Vec<Fact> {
        Vec::new()
    }

    /// The options that change the settings.
    fn options() -> Vec<DuelOption<Self::Settings>> {
        Vec::new()
    }

    /// A word or two on the board, which start a match's title.
    fn summary(_: Self::Settings) -> String {
        "one on one".into()
    }

    /// Roughly, for one match.
    fn length(_: Self::Settings) -> Duration {
        Duration::from_mins(2)
    }
}
