//! The people of a room, and what it remembers from match to match.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::event::ViewerId;
use crate::{
    base::{Nickname, Player, PlayerId, Timestamp},
    engine::{MatchId, RoomConfig},
};

const MOST_MEMBERS: usize = 1000;
const MOST_REMOVED: usize = 200;
const IDLE_ROUNDS_ALLOWED: u32 = 5;
const GUESTS_PLACE_KEPT: Duration = Duration::from_hours(24);

/// Someone who wants to play here. Membership needs no seat. Spectators are not members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// Only the id is stored, since a name can change.
    #[serde(with = "by_id")]
    pub player: Player,
    /// A guest's name in this room, whatever they have called themselves elsewhere since.
    #[serde(default)]
    pub nickname: Option<Nickname>,
    /// When they last came or went.
    #[serde(default)]
    pub seen: Timestamp,
    pub preference: Value,
    /// Wants to be in the next match.
    pub ready: bool,
    /// Left on purpose, so the room need not be offered to them again.
    pub parted: bool,
    pub wins: u32,
    pub prizes: u32,
    /// Was a player, not a watcher, when they last left, so a match without a clock may seat them.
    #[serde(default = "yes")]
    pub holds_seat: bool,
    #[serde(skip)]
    pub viewer: Option<ViewerId>,
    #[serde(skip)]
    pub idle_rounds: u32,
    #[serde(skip)]
    pub active: bool,
}

fn yes() -> bool {
    true
}

mod by_id {
    use super::*;

    pub fn serialize<S: serde::Serializer>(player: &Player, to: S) -> Result<S::Ok, S::Error> {
        player.id.serialize(to)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Player, D::Error> {
        PlayerId::deserialize(from).map(Player::guest)
    }
}

impl Member {
    pub fn new(player: Player, ready: bool) -> Self {
        Self {
            nickname: player.nickname(),
            player,
            seen: Timestamp::default(),
            preference: Value::Null,
            ready,
            parted: false,
            wins: 0,
            prizes: 0,
            holds_seat: false,
            viewer: None,
            idle_rounds: 0,
            active: false,
        }
    }

    pub fn set_player(&mut self, player: Player) {
        (self.nickname, self.player) = (player.nickname(), player);
    }

    /// A guest who has been away for so long that one without a key could not come back.
    pub fn is_lapsed(&self, now: Timestamp) -> bool {
        self.player.guest && !self.is_present() && self.seen.after(GUESTS_PLACE_KEPT) < now
    }

    pub fn is_present(&self) -> bool {
        self.viewer.is_some()
    }

    pub fn is_benched(&self) -> bool {
        self.idle_rounds >= IDLE_ROUNDS_ALLOWED
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    #[serde(rename = "plan")]
    pub config: Arc<RoomConfig>,
    /// In order of arrival.
    pub members: Vec<Member>,
    pub removed: Vec<PlayerId>,
    pub locked: bool,
    pub paused: bool,
    pub round: u32,
    pub lot: u32,
    pub last_match: Option<MatchId>,
    /// The matches at its tables when it was saved.
    #[serde(default)]
    pub matches: Vec<MatchId>,
}

impl Party {
    pub fn new(config: RoomConfig, lot: u32) -> Self {
        Self {
            config: config.into(),
            members: Vec::new(),
            removed: Vec::new(),
            locked: false,
            paused: false,
            round: 0,
            lot,
            matches: Vec::new(),
            last_match: None,
        }
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.player.id == id)
    }

    pub fn member_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.player.id == id)
    }

    pub fn present(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_present())
    }

    /// The earliest arrival who is here, so the job passes on when they leave and back when they
    /// return.
    pub fn host(&self) -> Option<PlayerId> {
        if !self.config.access.is_private() {
            return None;
        }
        self.present().next().map(|member| member.player.id)
    }

    /// The matches that a room needs in order to wake. The first release stored only the last.
    pub fn matches_to_load(&self) -> Vec<MatchId> {
        if self.matches.is_empty() {
            self.last_match.into_iter().collect()
        } else {
            self.matches.clone()
        }
    }

    pub fn bar(&mut self, player: PlayerId) {
        if self.removed.len() == MOST_REMOVED {
            self.removed.remove(0);
        }
        self.removed.push(player);
    }

    /// Returns false if it is full of people who are here, or who have a tally or a seat.
    pub fn make_room(&mut self) -> bool {
        if self.members.len() < MOST_MEMBERS {
            return true;
        }
        let has_nothing = |member: &Member| {
            !member.is_present() && !member.holds_seat && member.wins == 0 && member.prizes == 0
        };
        self.members.iter().position(has_nothing).map(|at| self.members.remove(at)).is_some()
    }

    /// Adds to a member's tally.
    pub fn credit(&mut self, player: PlayerId, wins: u32, prizes: u32) {
        if let Some(member) = self.member_mut(player) {
            member.wins = member.wins.saturating_add(wins);
            member.prizes = member.prizes.saturating_add(prizes);
        }
    }
}
