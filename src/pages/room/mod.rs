//! A room: its match, its chat, and what comes before and after a match.

pub mod actions;
mod briefing;
pub mod evening;
mod focus;
mod menu;
mod model;
mod next_evening;
mod offers;
mod pack;
mod people;
mod score_card;
mod standings;
mod status;
mod tournament;
mod verbs;
mod way_in;
mod whole;

pub use self::{
    briefing::Briefing,
    model::RoomPage,
    people::{People, Person, Score},
    score_card::ScoreCard,
    standings::{JoinDetails, Lineup},
    status::RoomStatus,
    tournament::{CrossTableRow, Meeting, Tournament, TournamentChart},
    whole::{next_evening, whole_page},
};
