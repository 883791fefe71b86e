//! Puzzles for one. A [`Puzzle`] says how one is dealt, what a move does and how far it has come.
//! The family adds playing alone, the daily, races, leaderboards, lines to share and secrecy.

mod choices;
mod ending;
mod rules;
mod stage;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::{
    choices::{daily_board, info, timed_board},
    ending::{solved, solved_at, solved_within},
    rules::{Options, PuzzleGame},
    stage::StagedPuzzle,
};
use crate::{
    base::{Refusal, word_enum},
    engine::{Achievement, Leaderboard, Luck, stopwatch_reading},
};

word_enum! {
    pub enum Level {
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
        Expert = "expert",
    }
}

word_enum! {
    #[derive(Default)]
    pub enum State {
        #[default]
        Open = "open",
        Solved = "solved",
        Failed = "failed",
        /// No move is left, in a puzzle that is played for a score.
        Ended = "ended",
        OutOfTime = "out-of-time",
        GivenUp = "given-up",
    }
}

/// How far someone is. It gives nothing of the puzzle away, so rivals see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub state: State,
    /// It places those who have not finished a race. Out of 100, if the puzzle can be solved.
    pub progress: u32,
    /// For a puzzle that is not ranked by time.
    pub points: u32,
    /// What its leaderboards tally, such as the guesses needed.
    pub tally: u32,
    /// In a race: what mistakes have cost.
    pub penalty_ms: u32,
    /// The family fills this in as the run ends. It includes any penalty.
    pub time_ms: Option<u64>,
}

impl Standing {
    fn time(&self) -> Duration {
        Duration::from_millis(self.time_ms.unwrap_or(0))
    }
}

/// One player's copy of a puzzle, as far as they have played it.
pub trait Puzzle: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Stored with every match, so it never changes.
    const ID: &'static str;
    /// As people write it.
    const NAME: &'static str;
    /// The first is the usual one. The daily is medium. A puzzle that has none is dealt as medium.
    const LEVELS: &'static [Level] = &[];
    const RACE_LEVEL: Level = Level::Medium;
    const RACE_TIME: Duration = Duration::from_mins(3);
    /// One for each level, with the level's name as its id, or else just one. The daily's is last.
    const BOARDS: &'static [Leaderboard];
    const ACHIEVEMENTS: &'static [Achievement];
    /// False if it goes on until no move is left.
    const CAN_BE_SOLVED: bool = true;
    /// Whether each move is on disk before it is answered. Otherwise it is there within a second.
    const HAS_TURNS: bool = false;

    type Move: Serialize + DeserializeOwned;
    /// What its player sees.
    type Sight: PartialEq + Serialize + Send + Sync + 'static;

    /// It must take a bounded time.
    fn deal(level: Level, luck: Luck) -> Self;

    /// A refused move changes nothing.
    fn play(&mut self, play: Self::Move, is_race: bool) -> Result<(), Refusal>;

    fn standing(&self) -> Standing;

    /// It `shows_answer` once nobody in the match can use that.
    fn sight(&self, shows_answer: bool) -> Self::Sight;

    /// Whether a state read from disk is one that the other methods can work on.
    fn is_sound(&self) -> bool;

    /// The progress that places an unfinished racer, if it would be a hint while they play.
    fn final_progress(&self) -> u32 {
        self.standing().progress
    }

    /// A standing in at most seven characters.
    fn figure(standing: Standing) -> String {
        match standing.state {
            State::Solved => stopwatch_reading(standing.time()),
            _ => format!("{}%", standing.progress),
        }
    }

    /// Rows of emoji to share with a daily's result, which spoil nothing.
    fn picture(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a line of chat holds the answer.
    fn is_given_away_by(&self, _text: &str) -> bool {
        false
    }

    /// Changes what its player cannot see yet, for the conformance suite.
    #[cfg(test)]
    fn change_secret(&mut self, rng: &mut crate::engine::Rng);
}
