//! A bot's turn in a game of turns: asked for once, thought about elsewhere, and then played.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use serde_json::Value;

use crate::engine::{BotMove, Budget, Match, MatchId, MatchTime, Rng, Seat};

/// Where a match's bots are with the present position. Any change to it starts them afresh.
#[derive(Default)]
pub enum Thinking {
    #[default]
    NotBegun,
    Asked {
        ticket: usize,
        seat: Seat,
        at: MatchTime,
    },
    /// The move is held back until then, for effect.
    Decided {
        seat: Seat,
        action: Value,
        due: MatchTime,
    },
    /// No bot has anything to do.
    Idle,
}

pub struct BotTurn {
    pub id: MatchId,
    /// Tells its answer from a late one about an earlier position.
    pub ticket: usize,
    pub game: Arc<dyn Match>,
    pub seat: Seat,
    pub rng: Rng,
}

#[derive(Debug)]
pub struct Thought {
    pub id: MatchId,
    pub ticket: usize,
    pub choice: Result<Option<BotMove<Value>>, Panicked>,
}

#[derive(Debug)]
pub struct Panicked;

impl BotTurn {
    pub fn answer(self, budget: &mut Budget) -> Thought {
        let Self { id, ticket, game, seat, mut rng } = self;
        let choose = || game.bot(&game.public(), seat, &mut rng, budget);
        Thought { id, ticket, choice: catch_unwind(AssertUnwindSafe(choose)).map_err(|_| Panicked) }
    }
}
