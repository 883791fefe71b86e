//! A page in cells.

mod areas;
mod briefing;
mod chat;
mod column;
mod finale;
mod form;
mod group_table;
mod layout;
mod list;
mod lobby;
mod logo;
mod menu;
mod people;
mod podium;
mod qr_code;
mod room;
mod score_card;
mod setup;
mod standings;
mod tabs;
mod tournament;

pub use self::{
    areas::Areas,
    layout::{draw, has_text_to_copy, needs},
};
