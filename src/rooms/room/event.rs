//! Everything that can happen to a room, and everything that it can ask for in return.

use std::sync::Arc;

use serde_json::Value;
use tokio::time::Instant;

use crate::{
    base::{Language, Nickname, Player, PlayerId, Refusal, RoomCode, Timestamp, Zone},
    engine::{Deal, MatchId, Outfit, RoomConfig, Seed, SeedOrigin},
    rooms::{
        live::{BotTurn, Thought},
        party::ViewerId,
        view::{Command, Display, Listing, RoomView},
    },
    store::{MatchNews, RoomSave, Urgency},
};

/// The room reads no clock: it is told the time with each event.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    pub instant: Instant,
    pub date: Timestamp,
    /// Whether real-time play is running late, anywhere in the arcade.
    pub is_strained: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RequestId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientMode {
    Screen,
    Plain,
    Json,
}

#[derive(Clone, Debug)]
pub struct Arrival {
    pub player: Player,
    /// What a guest has just asked to be called. If it is taken they are turned away.
    pub nickname: Option<Nickname>,
    pub has_key: bool,
    pub is_muted: bool,
    pub outfit: Outfit,
    /// The player's time zone, if their client has said.
    pub zone: Option<Zone>,
    pub language: Language,
    pub mode: ClientMode,
    pub spectator: bool,
    /// A display is a spectator too.
    pub display: Option<Display>,
    pub preference: Value,
    /// For pairing, in a rated queue.
    pub rating: u32,
}

/// Each is answered exactly once, when what it did can be seen.
#[derive(Clone, Debug)]
pub enum Request {
    Enter(ViewerId, Box<Arrival>),
    Command(ViewerId, Command),
    /// Gives up a player's match, and with it their place unless the room is a club.
    Abandon(PlayerId),
    /// Gives up a player's match and place.
    Leave(PlayerId),
    /// Takes away the match, the place and the name of a player who is being deleted.
    Forget(PlayerId),
    /// Takes away what a player has said, written and drawn.
    Silence(PlayerId),
    /// A guest has signed in, and their seat and place become the account's.
    HandOver {
        guest: PlayerId,
        account: Player,
    },
    /// A player has taken a name, or been given another.
    Renamed(Player),
    /// A friend who is away has been challenged. The match begins without them, if it can.
    Challenge(Player),
    /// That friend has declined.
    Decline(PlayerId),
    /// Answered once all that has happened so far is stored.
    Flush,
}

#[derive(Debug)]
pub enum RoomEvent {
    Request(RequestId, Request),
    Departed(ViewerId),
    /// In milliseconds, as it has just been measured.
    RoundTrip(ViewerId, u32),
    /// The time that the room asked to be woken at has come.
    Deadline,
    /// Answers [`Effect::Save`]: what each finished match changed, or why nothing was stored.
    Saved(Result<Vec<(MatchId, MatchNews)>, String>),
    /// Answers [`Effect::Prepare`].
    Prepared(Result<Box<Preparation>, Refusal>),
    /// Answers [`Effect::Think`].
    Thought(Box<Thought>),
    /// Someone is waiting for an opponent in another room, so whoever waits here should go there.
    OpponentElsewhere,
}

/// A match that is about to start.
pub struct Preparing {
    pub config: Arc<RoomConfig>,
    pub lineup: Vec<PlayerId>,
    /// Whether their meetings must be counted.
    pub are_rivals: bool,
    pub unbriefed: Vec<PlayerId>,
}

/// What a match is about to start from, as far as only the store knows.
#[derive(Debug)]
pub struct Preparation {
    pub id: MatchId,
    /// `None` leaves the room to draw a fresh seed.
    pub seed: Option<(Seed, SeedOrigin)>,
    pub deal: Option<Deal>,
    pub room_record: Option<Value>,
    /// How many matches each two of the players have begun together today.
    pub meetings: Vec<([PlayerId; 2], u32)>,
    /// The unbriefed players who have never played the game.
    pub newcomers: Vec<PlayerId>,
}

/// Tells a player that time is passing for them, wherever they are looking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alert {
    pub room: RoomCode,
    pub game: String,
    /// False if the alert is only that the match has begun.
    pub is_own_turn: bool,
}

#[expect(clippy::large_enum_variant, reason = "most are views, and a box would cost each step")]
pub enum Effect {
    /// At most one is under way at a time.
    Save(Box<RoomSave>, Urgency),
    /// Someone now waits for the save that is under way.
    HurrySave,
    /// At most one is under way at a time.
    Prepare(Preparing),
    Show {
        viewer: ViewerId,
        view: RoomView,
        not_before: Instant,
    },
    Think(Box<BotTurn>),
    Dismiss(ViewerId, Refusal),
    Reply(RequestId, Result<(), Refusal>),
    /// The viewer is `None` for someone who is not in the room.
    Alert(PlayerId, Option<ViewerId>, Alert),
    /// Something for one viewer alone.
    Tell(ViewerId, String),
    List(Listing),
    Finished,
    /// A game's code panicked.
    Fault(MatchId),
}

#[derive(Default)]
pub struct Effects {
    pub list: Vec<Effect>,
    pub wake_at: Option<Instant>,
}
