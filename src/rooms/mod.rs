//! Who is where. A room is a pure state machine, run by a task, and sleeps in the store when empty.
//!
//! Each folder imports only from those before it: `live` (one match), `party` (what a room stores),
//! `view` (what viewers see and may send), `room` (the state machine), and then the files here, which run it.

mod directory;
mod ghosts;
mod handle;
mod live;
mod loading;
mod party;
mod preparing;
mod presence;
mod replays;
mod room;
mod session;
mod task;
mod thinker;
mod view;

pub use self::{
    directory::Rooms,
    ghosts::Ghost,
    handle::RoomHandle,
    loading::RoomPreview,
    party::{
        LARGEST_ROOM_PACK, Member, NextEvening, NextGame, PackEdit, PlaylistEdit, Ranked,
        RoomTournament, ShownEntry,
    },
    presence::{ChatWatch, Lobby, LobbyWatch, Presence, Whereabouts},
    replays::Playback,
    room::{Alert, Arrival, ClientMode, Games, Request},
    session::{Invitation, Notice, Session, SessionEnd},
    view::{
        Argument, Chat, ChatLine, Command, Display, Halt, Listing, NextStep, Phase, Play,
        RoomQuestion, RoomState, RoomView, Status, Takes, Verb, catch_up, find_by_name,
    },
};
