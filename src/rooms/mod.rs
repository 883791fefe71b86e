//! Who is where. A room is a pure state machine, run by a task, and sleeps in the store when empty.

mod chat;
mod command;
mod directory;
mod ghosts;
mod handle;
mod listing;
mod loading;
mod next_step;
mod permissions;
mod presence;
mod replays;
mod room;
mod session;
mod status;
mod task;
mod thinker;
mod verbs;
mod view;

use self::permissions::{ONLY_A_DISPLAY, SWITCHED_OFF, Starting, check_playable};
pub use self::{
    chat::{Chat, ChatLine},
    command::{Argument, Command, PackEdit},
    directory::Rooms,
    ghosts::Ghost,
    handle::RoomHandle,
    listing::{Listing, Seeker},
    loading::RoomPreview,
    next_step::NextStep,
    permissions::Permissions,
    presence::{ChatWatch, Lobby, LobbyWatch, Presence, Whereabouts},
    replays::Playback,
    room::{
        Alert, Arrival, ClientMode, Contest, Display, Games, LARGEST_ROOM_PACK, Member, Next,
        NextEvening, PlaylistEdit, Ranked, Shown, find_by_name,
    },
    session::{Ending, Invitation, Notice, Session},
    status::{RoomQuestion, Status},
    verbs::{Takes, Verb},
    view::{
        Door, Halt, Onlookers, Phase, Play, RoomState, RoomView, TableSummary, Upcoming, Waits,
        catch_up,
    },
};
