//! What people write or draw in a match, and what the room can do about it.

use serde::{Deserialize, Serialize};

use super::Seat;

/// The word of the host or of the room. It is nobody's move: the host may have no seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moderation {
    /// Takes away the answer with that number, counted from 0.
    Strike(usize),
    /// Takes away the drawing that is on show.
    Wipe,
    /// The seat's player is deleted or banned, so their work leaves the play.
    Withdraw(Seat),
    CanDraw(Seat, bool),
}

impl Moderation {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Strike(_) | Self::Wipe => None,
            Self::Withdraw(seat) | Self::CanDraw(seat, _) => Some(seat),
        }
    }
}
