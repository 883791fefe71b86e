//! What a game is: a pure state machine, with its own time and seeded randomness. No I/O.

mod game;
mod outcome;
mod plan;
mod random;
mod replay;
mod rules;
mod scene;
mod time;

pub use game::{BotMove, Change, Entrant, Game, Input, Opening, Seat, SeedOrigin, Sitter};
pub use outcome::{Board, Facet, Ledger, Outcome, Owner, Ranking, Score};
pub use plan::{Access, MatchId, Plan, Start};
pub use random::{Dice, Seed};
pub use replay::{Entry, Recording, Replay};
pub use rules::{Match, Rulebook, Rules, View, erased};
pub use scene::{Nameplate, Scene};
pub use time::MatchTime;
