//! One person's place in a room.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::time::Instant;

use super::evening::Tally;
use crate::{
    base::{Nickname, Player, PlayerId, Timestamp, round_trip::POOR_ROUND_TRIP_MS},
    engine::Outfit,
};

const IDLE_ROUNDS_ALLOWED: u32 = 5;
const GUESTS_PLACE_KEPT: Duration = Duration::from_hours(24);

/// One connection's stay in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ViewerId(pub u64);

/// Someone who wants to play here. Membership needs no seat. Spectators are not members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// Only the id is stored, since a name can change.
    #[serde(with = "by_id")]
    pub player: Player,
    /// A guest's name in this room, whatever they have called themselves elsewhere since.
    pub nickname: Option<Nickname>,
    /// An ssh key or a browser's cookie. A guest with neither is a stranger on each connection.
    pub has_key: bool,
    /// When they last came or went.
    pub seen: Timestamp,
    pub preference: Value,
    /// Wants to be in the next match.
    pub ready: bool,
    /// Left on purpose, so the room need not be offered to them again.
    pub parted: bool,
    /// Wins and prizes add up over the room's whole life, and `tally` over one evening.
    pub wins: u32,
    pub prizes: u32,
    pub tally: Tally,
    /// The host has benched them: left them out of the next matches.
    pub sits_out: bool,
    /// Was a player, not a watcher, when they last left, so a match without a clock may seat them.
    pub holds_seat: bool,
    /// The start of the club's evening that they last answered for, and whether they are coming.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<(Timestamp, bool)>,
    /// The id of the game that they would like next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vote: Option<String>,
    /// As it was when they last came in.
    #[serde(skip)]
    pub outfit: Outfit,
    #[serde(skip)]
    pub viewer: Option<ViewerId>,
    /// Among friends, for someone who has just been cut off: until when a start waits for them.
    #[serde(skip)]
    pub expected_until: Option<Instant>,
    /// Measured only in a private room, and 0 until then.
    #[serde(skip)]
    pub round_trip_ms: u32,
    /// In a hall: the rounds in a row with no sign of life, and whether this one has had any.
    #[serde(skip)]
    pub idle_rounds: u32,
    #[serde(skip)]
    pub active: bool,
}

pub(in crate::rooms) mod by_id {
    use super::*;

    pub fn serialize<S: serde::Serializer>(player: &Player, to: S) -> Result<S::Ok, S::Error> {
        player.id.serialize(to)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Player, D::Error> {
        PlayerId::deserialize(from).map(Player::guest)
    }
}

impl Member {
    pub fn new(player: Player) -> Self {
        Self {
            nickname: player.nickname(),
            player,
            has_key: false,
            seen: Timestamp::default(),
            preference: Value::Null,
            ready: false,
            parted: false,
            wins: 0,
            prizes: 0,
            tally: Tally::default(),
            sits_out: false,
            outfit: Outfit::default(),
            holds_seat: false,
            answer: None,
            vote: None,
            viewer: None,
            expected_until: None,
            round_trip_ms: 0,
            idle_rounds: 0,
            active: false,
        }
    }

    pub fn id(&self) -> PlayerId {
        self.player.id
    }

    pub fn set_player(&mut self, player: Player) {
        (self.nickname, self.player) = (player.nickname(), player);
    }

    /// A guest who has been away for so long that one without a key could not come back.
    pub fn is_lapsed(&self, now: Timestamp) -> bool {
        self.is_absent_guest() && self.seen.after(GUESTS_PLACE_KEPT) < now
    }

    pub fn is_present(&self) -> bool {
        self.viewer.is_some()
    }

    /// Here, and not left out by the host.
    pub fn can_play(&self) -> bool {
        self.is_present() && !self.sits_out
    }

    /// Cut off a moment ago, and wanted for the next match.
    pub fn is_expected_back(&self) -> bool {
        self.expected_until.is_some() && self.viewer.is_none() && !self.sits_out
    }

    /// Their round trip, if they are here and it is poor.
    pub fn slow_link_ms(&self) -> Option<u32> {
        Some(self.round_trip_ms).filter(|&ms| self.is_present() && ms >= POOR_ROUND_TRIP_MS)
    }

    pub fn is_absent_guest(&self) -> bool {
        self.player.guest && !self.is_present()
    }

    pub fn is_keyless_guest(&self) -> bool {
        self.player.guest && !self.has_key
    }

    pub fn is_idle(&self) -> bool {
        self.idle_rounds >= IDLE_ROUNDS_ALLOWED
    }

    /// Takes over all that the same person has won as another member.
    pub fn absorb(&mut self, other: &Self) {
        let wins_apart = self.tally.wins + other.tally.wins;
        self.tally.absorb(other.tally.clone());
        let counted_twice = wins_apart - self.tally.wins;
        self.credit(other.wins.saturating_sub(counted_twice), other.prizes);
    }

    pub fn credit(&mut self, wins: u32, prizes: u32) {
        self.wins = self.wins.saturating_add(wins);
        self.prizes = self.prizes.saturating_add(prizes);
    }
}
