//! Pages, each written once as data. A [`Model`] gives its [`Page`] and is sent [`Intent`]s, and
//! `render` draws the page for a terminal, as HTML or in plain text.

pub mod account;
pub mod arrival;
mod blocks;
pub mod club;
mod flow;
mod game_night;
pub mod group_table;
pub mod hall_of_fame;
pub mod key_groups;
pub mod keys;
pub mod leaderboard;
pub mod lobby;
pub mod lobby_actions;
mod page;
pub mod people;
pub mod places;
pub mod profile;
pub mod prompt;
pub mod recap;
pub mod replay;
pub mod rivals;
pub mod room;
pub mod room_actions;
pub mod rooms;
pub mod saves;
pub mod settings;
pub mod setup;
pub mod sign_in;
#[cfg(test)]
mod tests;
pub mod today;
pub mod trophies;
pub mod waiting;
pub mod welcome;

pub use self::{
    blocks::*,
    flow::{Intent, Model, Step, StepResult, join, open, replace_with},
    page::*,
};
