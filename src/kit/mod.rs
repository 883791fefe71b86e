//! What games are made from, and what the rest of the arcade knows them by.

mod cabinet;
mod catalog;
pub mod choices;
#[cfg(test)]
mod conformance;
pub mod duel;
mod fixtures;
mod form;
pub mod library;
mod narrator;
pub mod parts;
pub mod party;
mod planner;
pub mod stage;

pub use self::{
    cabinet::Briefing,
    cabinet::{Artwork, Cabinet, Daily, PICTURE_SIZE, Variant},
    catalog::{Catalog, GAME_KEYS},
    choices::{Choices, PlayRequest, Rival, Setup},
    fixtures::SINGLE_MATCH,
    form::{Field, Mode, TypedForm},
    library::{Library, Packs},
    narrator::{Narrator, Reading},
    planner::{PartyGame, Role},
};
use crate::engine::{Leaderboard, Ranking};

/// For any game in which people beat each other.
pub const WINS_BOARD: Leaderboard =
    Leaderboard::new("wins", "Wins against people", "Wins", Ranking::Total);
