//! The people of a room, and what it remembers from match to match.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    contest::Contest,
    evening::{Evening, Tally},
    event::ViewerId,
};
use crate::{
    base::{Nickname, Player, PlayerId, Timestamp},
    engine::{Fixture, MatchId, Outfit, RoomConfig},
};

const MOST_MEMBERS: usize = 1000;
pub const MOST_CLUB_MEMBERS: usize = 100;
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
    /// These two run for as long as the room does.
    pub wins: u32,
    pub prizes: u32,
    #[serde(default)]
    pub tally: Tally,
    /// The host has left them out of the next matches.
    #[serde(default)]
    pub sits_out: bool,
    /// Was a player, not a watcher, when they last left, so a match without a clock may seat them.
    #[serde(default = "yes")]
    pub holds_seat: bool,
    /// As it was when they last came in.
    #[serde(skip)]
    pub outfit: Outfit,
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

/// The first release kept only the ids of those who were removed.
fn members_or_ids<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Member>, D::Error> {
    let member = |stored: Value| match PlayerId::deserialize(&stored) {
        Ok(id) => Ok(Member::new(Player::guest(id), false)),
        Err(_) => Member::deserialize(stored).map_err(serde::de::Error::custom),
    };
    Vec::<Value>::deserialize(from)?.into_iter().map(member).collect()
}

pub(super) mod by_id {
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
            tally: Tally::default(),
            sits_out: false,
            outfit: Outfit::default(),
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

    pub fn is_idle(&self) -> bool {
        self.idle_rounds >= IDLE_ROUNDS_ALLOWED
    }
}

/// What a game night has still to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Playlist {
    /// Whatever suits those who are here, until the host starts it or edits it.
    Suggested,
    Chosen(Arc<[Fixture]>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    #[serde(rename = "plan")]
    pub config: Arc<RoomConfig>,
    /// In order of arrival.
    pub members: Vec<Member>,
    /// With their tallies, for if they are readmitted.
    #[serde(deserialize_with = "members_or_ids")]
    pub removed: Vec<Member>,
    pub locked: bool,
    pub paused: bool,
    pub round: u32,
    pub lot: u32,
    pub last_match: Option<MatchId>,
    /// The matches at its tables when it was saved.
    #[serde(default)]
    pub matches: Vec<MatchId>,
    /// Whom the room was last handed to.
    #[serde(default)]
    pub chosen_host: Option<PlayerId>,
    /// The last settings of each game that it has switched away from.
    #[serde(default)]
    pub earlier_configs: Vec<Arc<RoomConfig>>,
    #[serde(default)]
    pub evening: Evening,
    /// The evening's latest tournament.
    #[serde(default)]
    pub contest: Option<Contest>,
    #[serde(default)]
    pub playlist: Option<Playlist>,
    /// Its name, if the room is a club.
    #[serde(default)]
    pub club: Option<String>,
}

impl Party {
    pub fn new(config: RoomConfig, lot: u32) -> Self {
        Self {
            config: config.into(),
            // Most rooms have one, and an empty list would grow straight to four.
            members: Vec::with_capacity(1),
            removed: Vec::new(),
            locked: false,
            paused: false,
            round: 0,
            lot,
            matches: Vec::new(),
            last_match: None,
            chosen_host: None,
            earlier_configs: Vec::new(),
            evening: Evening::default(),
            contest: None,
            playlist: None,
            club: None,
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

    pub fn is_present(&self, id: PlayerId) -> bool {
        self.member(id).is_some_and(Member::is_present)
    }

    pub fn is_removed(&self, id: PlayerId) -> bool {
        self.removed.iter().any(|member| member.player.id == id)
    }

    pub fn member_or_removed_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.members.iter_mut().chain(&mut self.removed).find(|member| member.player.id == id)
    }

    /// Whoever it was handed to, or else the earliest arrival, of those who are here. So the job
    /// passes on when they leave and back when they return.
    pub fn host(&self) -> Option<PlayerId> {
        if !self.config.access.is_private() {
            return None;
        }
        let chosen = self.chosen_host.filter(|&id| self.is_present(id));
        chosen.or_else(|| self.present().next().map(|member| member.player.id))
    }

    pub fn set_config(&mut self, config: Arc<RoomConfig>) {
        let old = std::mem::replace(&mut self.config, config);
        self.earlier_configs.retain(|earlier| earlier.game != old.game);
        self.earlier_configs.push(old);
    }

    /// The matches that a room needs in order to wake. The first release stored only the last.
    pub fn matches_to_load(&self) -> Vec<MatchId> {
        if self.matches.is_empty() {
            self.last_match.into_iter().collect()
        } else {
            self.matches.clone()
        }
    }

    pub fn bar(&mut self, member: Member) {
        if self.removed.len() == MOST_REMOVED {
            self.removed.remove(0);
        }
        // Deleting a guest reaches only the rooms where they have a place, so no name stays here.
        self.removed.push(Member { nickname: None, viewer: None, holds_seat: false, ..member });
    }

    /// Brings the members down to `size` by dropping guests who have gone: those without points
    /// first, and then the longest gone. Only for an account does one with points go before they
    /// have lapsed. Returns false, and drops nobody, if too few can go.
    pub fn drop_absent_guests(
        &mut self,
        size: usize,
        for_account: bool,
        now: Timestamp,
        is_playing: impl Fn(PlayerId) -> bool,
    ) -> bool {
        let can_go = |member: &&Member| {
            let is_gone =
                member.player.guest && !member.is_present() && !is_playing(member.player.id);
            is_gone && (member.tally.points == 0 || for_account || member.is_lapsed(now))
        };
        let mut gone: Vec<_> = self.members.iter().filter(can_go).collect();
        gone.sort_by_key(|member| (member.tally.points > 0, member.seen));
        let Some(dropped) = gone.get(..self.members.len().saturating_sub(size)) else {
            return false;
        };
        let dropped: Vec<_> = dropped.iter().map(|member| member.player.id).collect();
        self.members.retain(|member| !dropped.contains(&member.player.id));
        true
    }

    /// Returns false if it is full of people who are here, or who have something to come back to.
    pub fn make_room(
        &mut self,
        newcomer: &Player,
        now: Timestamp,
        is_playing: impl Fn(PlayerId) -> bool,
    ) -> bool {
        if self.club.is_some() {
            return self.drop_absent_guests(
                MOST_CLUB_MEMBERS - 1,
                !newcomer.guest,
                now,
                is_playing,
            );
        } else if self.members.len() < MOST_MEMBERS {
            return true;
        }
        let has_nothing = |member: &Member| {
            let has_scored = member.wins > 0 || member.prizes > 0 || member.tally.points > 0;
            !member.is_present() && !member.holds_seat && !has_scored
        };
        self.members.iter().position(has_nothing).map(|at| self.members.remove(at)).is_some()
    }

    /// Adds to what a member has won in the room.
    pub fn credit(&mut self, player: PlayerId, wins: u32, prizes: u32) {
        if let Some(member) = self.member_or_removed_mut(player) {
            member.wins = member.wins.saturating_add(wins);
            member.prizes = member.prizes.saturating_add(prizes);
        }
    }
}
