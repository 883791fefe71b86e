//! Where a visitor can ask to go.

use crate::{
    base::{RoomCode, Secret},
    kit::PlayRequest,
    rooms::Display,
};

#[derive(Clone)]
pub enum Destination {
    Play(Box<PlayRequest>),
    /// A private room, and whom to invite to it.
    Challenge(Box<PlayRequest>, String),
    /// A code as someone typed it, which may be a guess.
    Code {
        code: RoomCode,
        watch: bool,
    },
    /// A code that the arcade itself gave this player.
    Room {
        code: RoomCode,
        watch: bool,
    },
    /// A room to show on a shared screen. The code may be a guess.
    Display(RoomCode, Display),
    /// A new private room with a playlist, of so many minutes if the player has said.
    GameNight(Option<u32>),
    Resume(Option<&'static str>),
    Rejoin(Secret),
}

impl Destination {
    /// Its room's code, if that may be a guess.
    pub fn typed_code(&self) -> Option<RoomCode> {
        match *self {
            Self::Code { code, .. } | Self::Display(code, _) => Some(code),
            _ => None,
        }
    }
}
