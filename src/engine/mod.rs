//! What a game is: a pure state machine, with its own time and seeded randomness. No I/O.

mod achievement;
mod budget;
mod censor;
mod deal;
mod feat;
mod game;
mod house_run;
mod log;
pub mod milestones;
mod moderation;
mod outcome;
mod outfit;
mod pack;
mod pack_kind;
mod pack_text;
mod phrase;
mod properties;
mod random;
mod ranking;
mod rating;
mod replay;
mod room_config;
mod rules;
mod scene;
mod time;
mod tournament;

pub use achievement::{Achievement, Counting, Performance};
pub use budget::Budget;
pub use censor::{Censor, work_of};
pub use deal::{Deal, Luck};
pub use feat::{Feat, FeatKind, Keepsake, Moment, feats_in};
#[cfg(test)]
pub use game::GameSecret;
pub use game::{
    BotMove, Change, Entrant, Game, Input, Opening, PlayerKind, Round, Seat, SeedOrigin, Steer,
    Timing,
};
pub use house_run::{HouseRival, HouseRun, Medal};
pub use log::{Entry, Log, LogBuilder};
pub use moderation::{Moderation, Overheard, Removable, Work};
pub use outcome::{
    Facet, Fact, FactValue, Leaderboard, Ledger, Outcome, Ranking, Scale, Score, places_by,
};
pub use outfit::{Outfit, Slot, Wearable};
pub use pack::{
    Joining, LARGEST_PACK, LONGEST_ANSWER, Pack, PackEntry, PackListing, PackName, ROOM_PACK,
    repeat_key,
};
pub use pack_kind::PackKind;
pub use pack_text::{PackReading, PackSource};
pub use phrase::Phrase;
pub use properties::{Outline, Properties};
pub use random::{Rng, Seed};
pub use ranking::{Award, Circumstances, RankingTerms, SeatTerms, describe_rivalry, judge};
pub use rating::{RATING_BOARD, Rating};
pub use replay::{Recording, Replay};
pub use room_config::{
    Access, CatalogForRooms, EveningNeeds, LONGEST_PLAYLIST, MatchId, MeetingPoint, PlannedGame,
    RecentGames, RoomConfig, Start, TournamentConfig,
};
pub use rules::{Match, Rulebook, Rules, View, erased, first_version};
pub use scene::{Nameplate, OwnRecord, Scene, Targets, Winners};
pub use time::{MatchTime, stopwatch_reading, stretch};
pub use tournament::{Decision, ENTRANTS, Pairing, Tournament, TournamentFormat};
