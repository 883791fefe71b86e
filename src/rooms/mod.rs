//! Who is where. Each room is a task that owns its match, and sleeps in the store when empty.

mod chat;
mod commands;
mod directory;
mod handle;
mod live;
mod party;
mod presence;
mod publishing;
mod replays;
mod room;
mod saving;
mod seating;
mod session;
mod view;
mod waking;

pub use self::{
    chat::{Chat, ChatLine},
    commands::FINISH_BEFORE_SWITCHING,
    directory::{Listing, Rooms},
    handle::{Arrival, ClientMode, Command, RoomHandle},
    presence::{Lobby, LobbyWatch, Presence, Whereabouts},
    replays::Playback,
    session::{Ending, Invitation, Notice, Session},
    view::{Halt, Person, Play, RoomState, RoomView},
};
