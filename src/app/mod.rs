//! One player's full-screen visit: a stack of screens, each with its own state.

mod chat;
mod chrome;
mod help;
mod key_groups;
mod keys;
mod lobby;
mod page_screen;
mod replay;
mod room;
mod screen;
mod status;
#[cfg(test)]
mod tests;
mod visit;

pub use visit::{Entrance, run};
