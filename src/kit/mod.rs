//! What games are made from, and what the rest of the arcade knows them by.

mod catalog;
mod choices;
#[cfg(test)]
mod conformance;
pub mod duel;
mod form;
mod info;
pub mod library;
mod modes;
mod options;
pub mod parts;
pub mod party;
mod planned_games;
mod planner;
pub mod puzzle;
mod ruleset;
pub mod sheet;
pub mod stage;

pub use self::{
    catalog::{Catalog, GAME_KEYS},
    choices::{OptionTable, PlayRequest, Rival, Runner},
    form::{OptionField, OptionForm},
    info::{Briefing, Company, Daily, GameInfo, PICTURE_SIZE},
    library::{Library, Packs},
    modes::{FRIEND, GameMode},
    options::{GameOption, Values},
    planned_games::SINGLE_MATCH,
    planner::Role,
    ruleset::Ruleset,
    stage::Reading,
};
use crate::engine::{Leaderboard, Ranking};

/// For any game in which people beat each other.
pub const WINS_BOARD: Leaderboard =
    Leaderboard::new("wins", "Wins against people", "Wins", Ranking::Total);
