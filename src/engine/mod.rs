//! What a game is: a pure state machine, with its own time and seeded randomness. No I/O.

mod game;
mod log;
mod outcome;
mod plan;
mod random;
mod ranking;
mod rating;
mod replay;
mod rules;
mod scene;
mod time;

pub use game::{BotMove, Change, Entrant, Game, Input, Opening, Seat, SeedOrigin, Sitter};
pub use log::{Entry, Log, LogBuilder};
pub use outcome::{Board, Facet, Ledger, Outcome, Owner, Ranking, Score};
pub use plan::{Access, MatchId, Plan, Start};
pub use random::{Dice, Seed};
pub use ranking::{Circumstances, judge};
pub use rating::{RATING_BOARD, Rating};
pub use replay::{Recording, Replay};
pub use rules::{Match, Rulebook, Rules, View, erased};
pub use scene::{Nameplate, Scene};
pub use time::MatchTime;
