//! A room: its match, its chat, and what comes before and after a match.

mod briefing;
mod finale;
mod focus;
mod menu;
mod model;
mod next_evening;
mod offers;
mod pack;
mod same_again;
mod score_card;
mod standings;
mod verbs;
mod way_in;
mod whole;

pub use self::{
    model::RoomPage,
    whole::{next_evening, whole_page},
};
