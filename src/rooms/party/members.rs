//! Who has a place in a room, who is kept out, and who is its host.

use serde::{Deserialize, Serialize};

use super::member::{Member, ViewerId};
use crate::base::{Player, PlayerId, Refusal, Timestamp, refuse};

const MOST_MEMBERS: usize = 1000;
pub const MOST_CLUB_MEMBERS: usize = 100;
const MOST_REMOVED: usize = 200;
const ONLOOKERS_REMEMBERED: usize = 32;
/// Someone who has no place, but has been let in to look, and so is not new to a locked room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Onlooker {
    Display(PlayerId),
    /// One who was there when the room was locked.
    Watcher(PlayerId),
}

/// A room's people. Nobody is listed twice, whether as a member or as one of the removed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Members {
    /// In order of arrival.
    members: Vec<Member>,
    /// With their tallies, for if they are readmitted.
    removed: Vec<Member>,
    locked: bool,
    /// The latest, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    onlookers: Vec<Onlooker>,
    /// Whom the room was last handed to.
    chosen_host: Option<PlayerId>,
    #[serde(skip)]
    changed: bool,
}

impl Members {
    pub fn new() -> Self {
        // Most rooms have one member, and an empty list would grow straight to four.
        Self { members: Vec::with_capacity(1), ..Self::default() }
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn all(&self) -> &[Member] {
        &self.members
    }

    pub fn get(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id() == id)
    }

    pub fn present(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_present())
    }

    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.can_play())
    }

    pub fn is_present(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(Member::is_present)
    }

    /// Their connection, if they are a member and are here.
    pub fn viewer_of(&self, id: PlayerId) -> Option<ViewerId> {
        self.get(id)?.viewer
    }

    pub fn removed(&self) -> &[Member] {
        &self.removed
    }

    pub fn is_removed(&self, id: PlayerId) -> bool {
        self.removed.iter().any(|member| member.id() == id)
    }

    /// Whoever the room was handed to, or else its earliest member.
    pub fn owner(&self) -> Option<PlayerId> {
        let chosen = self.chosen_host.filter(|&id| self.get(id).is_some());
        chosen.or(self.members.first().map(Member::id))
    }

    /// The owner, or while they are away the earliest arrival who is here.
    pub fn acting_host(&self) -> Option<PlayerId> {
        let owner = self.owner().filter(|&id| self.is_present(id));
        owner.or_else(|| self.present().next().map(Member::id))
    }

    pub fn choose_host(&mut self, id: PlayerId) {
        (self.chosen_host, self.changed) = (Some(id), true);
    }

    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// Refuses someone who is kept out. Whoever `is_known` gets past the lock, as a member does.
    pub fn check_door(&self, id: PlayerId, is_known: bool) -> Result<(), Refusal> {
        if self.is_removed(id) {
            refuse!(Forbidden: "The host has removed you from this room");
        } else if self.locked && !is_known && self.get(id).is_none() {
            refuse!(Forbidden: "The host has locked this room. If you were in it, your secret way back still works");
        }
        Ok(())
    }

    /// The present `spectators` can still come back.
    pub fn lock(&mut self, spectators: impl Iterator<Item = PlayerId>) {
        spectators.for_each(|id| self.remember_onlooker(Onlooker::Watcher(id)));
        (self.locked, self.changed) = (true, true);
    }

    pub fn unlock(&mut self) {
        self.onlookers.retain(|onlooker| matches!(onlooker, Onlooker::Display(_)));
        (self.locked, self.changed) = (false, true);
    }

    pub fn knows_onlooker(&self, onlooker: Onlooker) -> bool {
        self.onlookers.contains(&onlooker)
    }

    pub fn remember_onlooker(&mut self, onlooker: Onlooker) {
        if self.knows_onlooker(onlooker) {
            return;
        } else if self.onlookers.len() == ONLOOKERS_REMEMBERED {
            // A crowd of watchers must not push out the room's television.
            let watcher = self.onlookers.iter().position(|it| matches!(it, Onlooker::Watcher(_)));
            self.onlookers.remove(watcher.unwrap_or(0));
        }
        self.onlookers.push(onlooker);
        self.changed = true;
    }

    pub fn forget_displays(&mut self) {
        self.onlookers.retain(|onlooker| matches!(onlooker, Onlooker::Watcher(_)));
        self.changed = true;
    }

    /// Reaches one of the removed too, whose match may end after they have gone.
    pub fn edit(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        let mut everyone = self.members.iter_mut().chain(&mut self.removed);
        if let Some(member) = everyone.find(|member| member.id() == id) {
            change(member);
            self.changed = true;
        }
    }

    /// Reaches those who have been removed too.
    pub fn edit_all(&mut self, change: impl FnMut(&mut Member)) {
        self.members.iter_mut().chain(&mut self.removed).for_each(change);
        self.changed = true;
    }

    /// Returns whether they had been left out for being idle, since only then does any view change.
    pub fn note_activity(&mut self, id: PlayerId) -> bool {
        let Some(member) = self.members.iter_mut().find(|member| member.id() == id) else {
            return false;
        };
        let was_idle = member.is_idle();
        (member.active, member.idle_rounds) = (true, 0);
        was_idle
    }

    /// Returns whether anyone would see a difference. It is not stored.
    pub fn note_round_trip(&mut self, viewer: ViewerId, ms: u32) -> bool {
        let Some(member) = self.members.iter_mut().find(|it| it.viewer == Some(viewer)) else {
            return false;
        };
        let before = member.slow_link_ms();
        member.round_trip_ms = ms;
        member.slow_link_ms() != before
    }

    pub fn add(&mut self, member: Member) {
        if self.get(member.id()).is_none() {
            self.members.push(member);
            self.changed = true;
        }
    }

    pub fn retain(&mut self, keep: impl FnMut(&Member) -> bool) {
        let before = self.members.len();
        self.members.retain(keep);
        self.changed |= self.members.len() != before;
    }

    pub fn take(&mut self, id: PlayerId) -> Option<Member> {
        let at = self.members.iter().position(|member| member.id() == id)?;
        self.changed = true;
        Some(self.members.remove(at))
    }

    /// Keeps a player out, whether they were a member or only watched.
    pub fn bar(&mut self, player: &Player) {
        let member = self.take(player.id).unwrap_or_else(|| Member::new(player.clone()));
        if self.is_removed(player.id) {
            return;
        } else if self.removed.len() == MOST_REMOVED {
            self.removed.remove(0);
        }
        self.removed.push(Member { nickname: None, viewer: None, holds_seat: false, ..member });
        self.changed = true;
    }

    /// Takes a player off the list of the removed, and returns what was kept of them.
    pub fn unbar(&mut self, id: PlayerId) -> Option<Member> {
        let at = self.removed.iter().position(|member| member.id() == id)?;
        self.changed = true;
        Some(self.removed.remove(at))
    }

    /// Makes `old` the player `new`. If that is a member too, the two become one: the newer's
    /// connection, in the place of whichever came first, with all that both have won.
    pub fn replace(&mut self, old: PlayerId, new: &Player) {
        let place_of = |id| self.members.iter().position(|member| member.id() == id);
        match (place_of(old), place_of(new.id)) {
            (Some(from), Some(to)) if from != to => {
                let other = self.members[from].clone();
                let kept = &mut self.members[to];
                kept.absorb(&other);
                kept.sits_out |= other.sits_out;
                kept.answer = kept.answer.max(other.answer);
                kept.set_player(new.clone());
                self.members.swap(to, from.min(to));
                self.members.remove(from.max(to));
            }
            (Some(at), _) => self.members[at].set_player(new.clone()),
            (None, _) => return,
        }
        if self.chosen_host == Some(old) {
            self.chosen_host = Some(new.id);
        }
        self.changed = true;
    }

    /// Members are stored by id alone. Anyone whom `find` does not know loses their place.
    pub fn read_names<E>(
        &mut self,
        find: impl Fn(PlayerId) -> Result<Option<Player>, E>,
    ) -> Result<(), E> {
        for mut member in std::mem::take(&mut self.removed) {
            if let Some(player) = find(member.id())? {
                member.player = player;
                self.removed.push(member);
            }
        }
        for mut member in std::mem::take(&mut self.members) {
            if let Some(player) = find(member.id())? {
                member.set_player(player.going_by(member.nickname.as_ref()));
                self.members.push(member);
            }
        }
        Ok(())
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
            let is_gone = member.is_absent_guest() && !is_playing(member.id());
            is_gone && (member.tally.points == 0 || for_account || member.is_lapsed(now))
        };
        let mut gone: Vec<_> = self.members.iter().filter(can_go).collect();
        gone.sort_by_key(|member| (member.tally.points > 0, member.seen));
        let Some(dropped) = gone.get(..self.members.len().saturating_sub(size)) else {
            return false;
        };
        let dropped: Vec<_> = dropped.iter().map(|member| member.id()).collect();
        self.retain(|member| !dropped.contains(&member.id()));
        true
    }

    /// Returns false if it is full of people who are here, or who have something to come back to.
    pub fn make_room(
        &mut self,
        newcomer: &Player,
        is_club: bool,
        now: Timestamp,
        is_playing: impl Fn(PlayerId) -> bool,
    ) -> bool {
        if is_club {
            let for_account = !newcomer.guest;
            return self.drop_absent_guests(MOST_CLUB_MEMBERS - 1, for_account, now, is_playing);
        } else if self.members.len() < MOST_MEMBERS {
            return true;
        }
        let has_nothing = |member: &&Member| {
            let has_scored = member.wins > 0 || member.prizes > 0 || member.tally.points > 0;
            !member.is_present() && !member.holds_seat && !has_scored
        };
        let spare = self.members.iter().find(has_nothing).map(Member::id);
        spare.and_then(|id| self.take(id)).is_some()
    }
}
