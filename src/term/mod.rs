//! The virtual terminal: cells to bytes, and bytes to keys and lines.

mod abilities;
mod ansi;
mod decoder;
mod key;
mod layouts;
mod lines;
mod link;
mod liveness;
mod message;
mod pen;
mod stand_ins;
mod terminal;
#[cfg(test)]
mod tests;

pub use abilities::{Abilities, Colours, Environment, Glyphs};
pub use ansi::restore;
pub use decoder::{Decoder, InputEvent};
pub use key::Key;
pub use lines::{LineError, LineReader};
pub use link::{Gone, Inbox, Link, Output, Pace, Received};
pub use liveness::{Liveness, STALLED};
pub use message::{Control, Message, Tap};
pub use terminal::Terminal;
