//! What games are made from, and what the rest of the arcade knows them by.

mod catalog;
mod choices;
#[cfg(test)]
mod conformance;
pub mod duel;
mod fixtures;
mod form;
mod info;
pub mod library;
mod options;
pub mod parts;
pub mod party;
mod planner;
pub mod sheet;
pub mod stage;
mod variant;
mod ways;

pub use self::{
    catalog::{Catalog, GAME_KEYS},
    choices::{OptionTable, PlayRequest, Rival},
    fixtures::SINGLE_MATCH,
    form::{OptionField, OptionForm},
    info::{Briefing, Daily, Info, PICTURE_SIZE},
    library::{Library, Packs},
    options::{GameOption, Values},
    planner::Role,
    stage::Reading,
    variant::Variant,
    ways::{FRIEND, Way},
};
use crate::engine::{Leaderboard, Ranking};

/// For any game in which people beat each other.
pub const WINS_BOARD: Leaderboard =
    Leaderboard::new("wins", "Wins against people", "Wins", Ranking::Total);
