//! One player's full-screen visit: a stack of screens, each with its own state.

mod account;
mod arrival;
mod chat;
mod chrome;
mod club;
mod gate;
mod hall_of_fame;
mod help;
mod key_groups;
mod keys;
mod leaderboard;
mod lobby;
mod people;
mod podium;
mod profile;
mod prompt;
mod public_rooms;
mod qr_code;
mod replay;
mod room;
mod saves;
mod screen;
mod settings;
mod setup;
mod status;
#[cfg(test)]
mod tests;
mod today;
mod trophies;
mod visit;
mod welcome;

pub use visit::{Entrance, run};
