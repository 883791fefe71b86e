//! The people of a room, and what it remembers from match to match.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::handle::ViewerId;
use crate::{
    base::{Player, PlayerId},
    engine::{Access, MatchId, RoomConfig, Start},
};

const IDLE_ROUNDS_ALLOWED: u32 = 5;

/// Someone who wants to play here. Spectators are not members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    /// Only the id is stored, since a name can change.
    #[serde(with = "by_id")]
    pub player: Player,
    pub preference: Value,
    pub ready: bool,
    /// Left on purpose, so the room need not be offered to them again.
    pub parted: bool,
    pub wins: u32,
    pub prizes: u32,
    #[serde(skip)]
    pub viewer: Option<ViewerId>,
    #[serde(skip)]
    pub idle_rounds: u32,
    #[serde(skip)]
    pub active: bool,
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
            player,
            preference: Value::Null,
            ready,
            parted: false,
            wins: 0,
            prizes: 0,
            viewer: None,
            idle_rounds: 0,
            active: false,
        }
    }

    pub fn is_present(&self) -> bool {
        self.viewer.is_some()
    }

    pub fn is_benched(&self) -> bool {
        self.idle_rounds >= IDLE_ROUNDS_ALLOWED
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Party {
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
}

impl Party {
    pub fn new(config: RoomConfig) -> Self {
        Self {
            config: config.into(),
            members: Vec::new(),
            removed: Vec::new(),
            locked: false,
            paused: false,
            round: 0,
            lot: rand::random(),
            last_match: None,
        }
    }

    pub fn is_private(&self) -> bool {
        self.config.access == Access::Friends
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
        self.present().next().filter(|_| self.is_private()).map(|member| member.player.id)
    }

    /// Who would play if a match began now, in seat order. Friends' turn-taking games seat the
    /// absent too, so that two people need never be online together.
    pub fn lineup(&self) -> Vec<&Member> {
        let willing = || self.members.iter().filter(|member| member.ready && !member.is_benched());
        let mut present = self.config.most_people;
        let mut absent = match self.is_private() && self.config.start == Start::WhenSeated {
            true => present.saturating_sub(willing().filter(|it| it.is_present()).count()),
            false => 0,
        };
        let seated = |member: &&Member| {
            let seats = if member.is_present() { &mut present } else { &mut absent };
            seats.checked_sub(1).map(|left| *seats = left).is_some()
        };
        willing().filter(seated).collect()
    }
}
