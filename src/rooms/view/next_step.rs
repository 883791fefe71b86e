//! What a viewer can do to move a room on. Screens offer it on Enter, and plain lines say what to type.

use super::{Phase, RoomView, permissions::Starting, verbs::Verb};
use crate::{engine::PackKind, rooms::party::NextGame};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextStep {
    StartFirstMatch,
    PlayAgain,
    /// The top of the playlist.
    StartListedGame,
    /// Cuts short a tournament's break.
    StartRound,
    ShowPodium,
    GoOnWithoutHost,
    GoOnWithoutMissing,
    /// The next game needs more in the room's own pack.
    FillPack(PackKind),
    /// While waiting for a stranger.
    PlayBot,
}

impl NextStep {
    pub(super) fn of(view: &RoomView) -> Option<Self> {
        let (room, may) = (&view.room, view.may());
        if room.phase == Phase::Briefing {
            return None;
        } else if may.allows(Verb::Bot) {
            return Some(Self::PlayBot);
        } else if !may.allows(Verb::Start) {
            let can_add =
                |&kind: &PackKind| room.phase != Phase::Playing && may.allows(Verb::EditPack(kind));
            return room.next.short_pack.filter(can_add).map(Self::FillPack);
        }
        Some(match may.starting(Verb::Start).ok()? {
            Starting::Next(NextGame::Current) if view.play.is_none() => Self::StartFirstMatch,
            Starting::Next(NextGame::Current) | Starting::OwnTable(_) => Self::PlayAgain,
            Starting::Next(NextGame::Listed(_)) => Self::StartListedGame,
            Starting::Next(NextGame::Podium) => Self::ShowPodium,
            Starting::NextRound => Self::StartRound,
            Starting::Vote => Self::GoOnWithoutHost,
            Starting::WithoutTheMissing => Self::GoOnWithoutMissing,
            Starting::AlreadyBegun => return None,
        })
    }

    pub fn verb(self) -> Verb {
        match self {
            // Unlike `start`, this is no error if someone else has just asked for the same match.
            Self::StartFirstMatch | Self::PlayAgain => Verb::Again,
            Self::FillPack(kind) => Verb::EditPack(kind),
            Self::PlayBot => Verb::Bot,
            _ => Verb::Start,
        }
    }
}
