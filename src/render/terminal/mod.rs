//! A page in cells.

mod briefing;
mod chat;
mod form;
mod frame;
mod list;
mod lobby;
mod marquee;
mod menu;
mod people;
mod podium;
mod qr_code;
mod room;
mod score_card;
mod setup;
mod shelf;
mod stack;
mod standings;
mod tournament;

pub use self::frame::{Frame, has_text_to_copy, needs};
