//! One client's screen or command, as the rest of the arcade can reach it.

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
};

use parking_lot::{Mutex, MutexGuard};
use serde_json::Value;
use tokio::sync::Notify;

use super::{Whereabouts, room::Alert};
use crate::{
    base::{Player, PlayerId, RoomCode},
    engine::Outfit,
};

const MOST_NOTICES: usize = 8;
const MOST_ROOMS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub from: Player,
    pub room: RoomCode,
    /// The game and its kind, in words.
    pub to: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Text(String),
    /// An achievement that no single match earned, in words.
    Earned(String),
    Invitation(Invitation),
    Alert(Alert),
    /// [`SessionState::new_settings`] has been set, so a screen must be drawn again.
    SettingsChanged,
    /// The way in is another now, so invitations that are on show are out of date.
    AddressChanged {
        /// Whether a relay has replaced the link, so that the old one leads nowhere.
        has_moved: bool,
    },
    /// This player is deleted or banned, so a page must not go on showing what it has read of them.
    Withdrawn(Player),
    Ended(SessionEnd),
}

/// Why a session must end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionEnd {
    /// The player may come back, and so is also told whether their games are saved.
    Interrupted(String),
    Revoked(String),
}

pub struct SessionState {
    pub player: Player,
    /// Until this is true, `player` is a stand-in.
    pub is_identified: bool,
    pub outfit: Outfit,
    /// What the player has saved since the session last looked, as it is stored.
    pub new_settings: Option<Value>,
    pub muted: bool,
    /// `None` for a command that only answers and leaves.
    pub whereabouts: Option<Whereabouts>,
    pub friends: Arc<[PlayerId]>,
    pub ignored: HashSet<PlayerId>,
    /// The last few rooms that it has entered, newest last.
    pub rooms: Vec<RoomCode>,
    notices: VecDeque<Notice>,
    pub ending: Option<SessionEnd>,
}

pub struct Session {
    /// The fingerprint of the key that the client proved it holds.
    pub key: Option<String>,
    state: Mutex<SessionState>,
    noticed: Notify,
}

impl Session {
    pub fn new(player: Player, key: Option<String>) -> Self {
        let state = SessionState {
            player,
            is_identified: false,
            outfit: Outfit::default(),
            new_settings: None,
            muted: false,
            whereabouts: None,
            friends: Arc::default(),
            ignored: HashSet::new(),
            notices: VecDeque::new(),
            ending: None,
            rooms: Vec::new(),
        };
        Self { key, state: Mutex::new(state), noticed: Notify::new() }
    }

    pub fn state(&self) -> MutexGuard<'_, SessionState> {
        self.state.lock()
    }

    pub fn player(&self) -> Player {
        self.state().player.clone()
    }

    pub fn belongs_to(&self, player: PlayerId) -> bool {
        self.state().player.id == player
    }

    pub fn tell(&self, notice: Notice) {
        let mut state = self.state();
        match notice {
            Notice::Invitation(invitation) if state.ignored.contains(&invitation.from.id) => return,
            Notice::SettingsChanged | Notice::AddressChanged { .. }
                if state.notices.contains(&notice) =>
            {
                return;
            }
            Notice::Ended(ending) => _ = state.ending.get_or_insert(ending),
            notice => {
                if state.notices.len() == MOST_NOTICES {
                    state.notices.pop_front();
                }
                state.notices.push_back(notice);
            }
        }
        self.noticed.notify_one();
    }

    /// Safe to cancel. Once ended, a session is told so every time.
    pub async fn notice(&self) -> Notice {
        loop {
            let notice = {
                let mut state = self.state();
                state.ending.clone().map(Notice::Ended).or_else(|| state.notices.pop_front())
            };
            match notice {
                Some(notice) => return notice,
                None => self.noticed.notified().await,
            }
        }
    }

    pub fn note_room(&self, code: RoomCode) {
        let rooms = &mut self.state().rooms;
        rooms.retain(|room| *room != code);
        if rooms.len() == MOST_ROOMS {
            rooms.remove(0);
        }
        rooms.push(code);
    }
}
