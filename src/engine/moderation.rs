//! What people write or draw in a match, and what the room can do about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Seat;

/// Something that a player makes with a move, and that others are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Work {
    /// Others see it later, if at all.
    SealedText,
    /// Others may see it at once, as they do chat.
    OpenText(Arc<str>),
    Drawing,
}

impl Work {
    pub fn is_text(&self) -> bool {
        *self != Self::Drawing
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removable {
    Answers,
    Drawings,
}

/// What a game makes of a text that others are about to see.
pub enum Overheard<A> {
    Harmless,
    /// It would give a secret away, and is not said.
    Spoiler,
    /// It is this move, and is not said.
    Move(A),
}

/// An order from the host or the room. It is no seat's move, since the host may have no seat.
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
