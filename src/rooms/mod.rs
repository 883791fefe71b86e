//! Who is where. A room is a pure state machine, run by a task, and sleeps in the store when empty.

mod chat;
mod directory;
mod ghosts;
mod handle;
mod listing;
mod loading;
mod presence;
mod replays;
mod room;
mod session;
mod task;
mod thinker;
mod view;

pub use self::{
    chat::{Chat, ChatLine},
    directory::Rooms,
    ghosts::Ghost,
    handle::RoomHandle,
    listing::{Listing, Seeker},
    presence::{ChatWatch, Lobby, LobbyWatch, Presence, Whereabouts},
    replays::Playback,
    room::{
        Alert, Arrival, ClientMode, Command, Contest, Evening, FINISH_BEFORE_SWITCHING,
        HostCommand, Member, Playlist, Ranked, find_by_name,
    },
    session::{Ending, Invitation, Notice, Session},
    view::{Halt, Play, RoomState, RoomView, TableSummary},
};
