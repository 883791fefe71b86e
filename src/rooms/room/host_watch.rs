//! Lets a room go on when its host is connected but does nothing.

use std::time::Duration;

use tokio::time::Instant;

use super::timers::{Timer, Timers};
use crate::{base::PlayerId, rooms::view::Vote};

const PATIENCE: Duration = Duration::from_secs(60);
/// Others may have wandered off too. After this long, only those who have stirred count in a vote.
const VOTE_WINDOW: Duration = Duration::from_secs(45);

#[derive(Default)]
pub struct HostWatch {
    host: Option<PlayerId>,
    /// `Some` while the host is idle.
    voters: Option<Vec<PlayerId>>,
    /// Who has shown a sign of life in this window of the vote.
    heard: Vec<PlayerId>,
    /// Who has let a whole window pass without one, and has given none since.
    silent: Vec<PlayerId>,
    /// The others have gone on without the host once, so they need not wait for them again.
    is_passed_over: bool,
    changed: bool,
}

impl HostWatch {
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// The host, if the room has gone on without them and they have done nothing since.
    pub fn passed_over(&self) -> Option<PlayerId> {
        self.host.filter(|_| self.is_passed_over)
    }

    /// `others` are the members who are here, besides the host.
    pub fn vote(&self, others: &[PlayerId]) -> Option<Vote> {
        let mut voters = self.voters.clone()?;
        voters.retain(|voter| others.contains(voter));
        let counted = others.iter().filter(|id| !self.silent.contains(id)).count();
        Some(Vote { voters, needed: counted / 2 + 1 })
    }

    fn stop_waiting(&mut self, timers: &mut Timers) {
        self.changed |= self.voters.take().is_some();
        self.heard.clear();
        timers.stop(Timer::HostIdle);
        timers.stop(Timer::VoteWindow);
    }

    /// Runs the host's minute for as long as someone is kept waiting.
    pub fn follow(
        &mut self,
        host: Option<PlayerId>,
        is_waited_for: bool,
        timers: &mut Timers,
        now: Instant,
    ) {
        if self.host != host {
            (self.host, self.is_passed_over) = (host, false);
            self.stop_waiting(timers);
        }
        if !is_waited_for {
            self.stop_waiting(timers);
        } else if self.voters.is_none() {
            if self.is_passed_over || timers.stop_if_due(Timer::HostIdle, now) {
                (self.voters, self.changed) = (Some(Vec::new()), true);
            } else {
                timers.start(Timer::HostIdle, now + PATIENCE);
            }
        }
    }

    pub fn note_sign_of_life(&mut self, player: PlayerId, timers: &mut Timers) {
        if self.host == Some(player) {
            self.is_passed_over = false;
            self.silent.clear();
            self.stop_waiting(timers);
        } else if let Some(at) = self.silent.iter().position(|&id| id == player) {
            self.silent.swap_remove(at);
            self.changed = true;
        }
        if timers.get(Timer::VoteWindow).is_some() && !self.heard.contains(&player) {
            self.heard.push(player);
        }
    }

    pub fn add_vote(&mut self, player: PlayerId, timers: &mut Timers, now: Instant) {
        if let Some(voters) = &mut self.voters {
            voters.push(player);
            timers.start(Timer::VoteWindow, now + VOTE_WINDOW);
            self.changed = true;
        }
    }

    /// Ends the vote and returns its voters, if it is carried. Someone who `is_occupied`, by a game
    /// that runs by itself, counts however silent they are.
    pub fn carry(
        &mut self,
        others: &[PlayerId],
        is_occupied: impl Fn(PlayerId) -> bool,
        timers: &mut Timers,
        now: Instant,
    ) -> Option<Vec<PlayerId>> {
        let voters = self.vote(others)?.voters;
        if timers.stop_if_due(Timer::VoteWindow, now) && !voters.is_empty() {
            let heard = std::mem::take(&mut self.heard);
            let counts =
                |id: &PlayerId| voters.contains(id) || heard.contains(id) || is_occupied(*id);
            self.silent = others.iter().copied().filter(|id| !counts(id)).collect();
            self.changed = true;
            timers.start(Timer::VoteWindow, now + VOTE_WINDOW);
        }
        let needed = self.vote(others)?.needed;
        if voters.len() < needed {
            return None;
        }
        self.is_passed_over = true;
        self.stop_waiting(timers);
        Some(voters)
    }
}
