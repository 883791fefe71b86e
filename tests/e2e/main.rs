//! The real binary on loopback, used through real SSH.

mod accounts;
mod bingo;
mod commands;
mod crashes;
mod database_file;
mod docs;
mod faults;
mod friends;
mod heavy_players;
mod hosting;
mod layers;
mod limits;
mod line_mode;
mod notakto;
mod proof;
mod releases;
mod snake;
#[path = "../support/mod.rs"]
pub mod support;
mod terminals;
mod whole_visit;
