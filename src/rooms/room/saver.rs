//! When a room must be saved, and who is waiting for that.

use std::time::Duration;

use tokio::time::Instant;

use super::event::RequestId;
use crate::{base::Refusal, rooms::party::ViewerId, store::Urgency};

/// With `SLACK` and the writer's wait for other changes on top, a crash loses at most a second.
const SAVE_WITHIN: Duration = Duration::from_millis(750);
/// A save may wait this long for the match's next tick, and so spare the room a wake-up.
const SLACK: Duration = Duration::from_millis(125);
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// An answer that must not be given before a save has been tried.
pub struct HeldReply {
    pub request: RequestId,
    pub result: Result<(), Refusal>,
    /// The arriving viewer, whose first view goes with this reply.
    pub entrant: Option<ViewerId>,
    /// Whether a failed save makes it a refusal.
    pub needs_success: bool,
}

#[derive(Default)]
pub struct Saver {
    /// Why the last save failed. Play stops until one succeeds.
    trouble: Option<String>,
    party_changed: bool,
    due: Option<Instant>,
    urgent: bool,
    /// How many saves have been begun. All but the one under way have ended.
    begun: u64,
    under_way: Option<Urgency>,
    /// The number of a save that no new match may overtake.
    fence: u64,
    /// Each with the number of the save that it waits for.
    held: Vec<(u64, HeldReply)>,
    ready: Vec<HeldReply>,
}

impl Saver {
    pub fn trouble(&self) -> Option<&String> {
        self.trouble.as_ref()
    }

    pub fn note_party_change(&mut self, now: Instant) {
        self.party_changed = true;
        self.note_change(now);
    }

    /// Whether the save that is beginning must hold the party.
    pub fn take_party_change(&mut self) -> bool {
        std::mem::take(&mut self.party_changed)
    }

    pub fn note_change(&mut self, now: Instant) {
        self.due.get_or_insert(now + SAVE_WITHIN);
    }

    pub fn note_urgent_change(&mut self) {
        self.urgent = true;
    }

    /// Makes whatever is unsaved urgent.
    pub fn hurry(&mut self) {
        if self.due.is_some() {
            self.urgent = true;
        }
    }

    pub fn is_idle(&self) -> bool {
        self.due.is_none() && !self.urgent && self.under_way.is_none() && self.held.is_empty()
    }

    /// Whether the next save is due while the last is still under way. Real-time play waits then,
    /// which is what keeps a slow disk from costing more of it in a crash.
    pub fn is_behind(&self, now: Instant) -> bool {
        self.under_way.is_some() && self.due.is_some_and(|due| due <= now)
    }

    /// Returns how urgent the save is, if it is time for one.
    pub fn begin(&mut self, now: Instant) -> Option<Urgency> {
        if self.under_way.is_some() || !(self.urgent || self.due.is_some_and(|due| due <= now)) {
            return None;
        }
        let urgency =
            if self.urgent || self.trouble.is_some() { Urgency::Now } else { Urgency::Soon };
        (self.due, self.urgent, self.under_way) = (None, false, Some(urgency));
        self.begun += 1;
        Some(urgency)
    }

    /// Returns true, once, when something comes to wait for a save that was in no hurry.
    pub fn must_hurry(&mut self, now: Instant) -> bool {
        let awaited = self.urgent || !self.held.is_empty() || self.is_behind(now);
        if awaited && self.under_way == Some(Urgency::Soon) {
            self.under_way = Some(Urgency::Now);
            return true;
        }
        false
    }

    pub fn end(&mut self, trouble: Option<String>, now: Instant) {
        self.under_way = None;
        if trouble.is_some() {
            (self.party_changed, self.due) = (true, Some(now + RETRY_AFTER));
        }
        self.trouble = trouble;
    }

    /// When to wake for saving, given when a match will wake the room anyway.
    pub fn wake_at(&self, next_tick: Option<Instant>) -> Option<Instant> {
        let due = self.due?;
        let spared = next_tick.is_some_and(|tick| tick <= due + SLACK);
        if self.under_way.is_some() || spared { None } else { Some(due) }
    }

    /// The number of the save that holds, or will hold, every urgent change so far.
    pub fn latest(&self) -> u64 {
        self.begun + u64::from(self.urgent)
    }

    /// No match starts until everything so far is stored.
    pub fn raise_fence(&mut self) {
        self.urgent = true;
        self.fence = self.latest();
    }

    /// How many saves have ended, well or badly.
    pub fn ended(&self) -> u64 {
        self.begun - u64::from(self.under_way.is_some())
    }

    pub fn lets_matches_start(&self) -> bool {
        self.trouble.is_none() && self.ended() >= self.fence
    }

    pub fn is_urgent(&self) -> bool {
        self.urgent
    }

    /// Unless it `waits`, the reply is released as soon as the room has been shown.
    pub fn hold(&mut self, reply: HeldReply, waits: bool) {
        if waits { self.held.push((self.latest(), reply)) } else { self.ready.push(reply) }
    }

    /// Makes the held replies wait for what has just followed from their requests, too.
    pub fn hold_longer(&mut self) {
        let latest = self.latest();
        self.held.iter_mut().for_each(|(save, _)| *save = latest);
    }

    /// While a match is starting, or a bot is to answer at once, replies must wait for that too.
    pub fn release(&mut self, more_follows: bool) -> Vec<HeldReply> {
        let mut replies = std::mem::take(&mut self.ready);
        if !more_follows {
            let ended = self.ended();
            replies.extend(
                self.held.extract_if(.., |(save, _)| *save <= ended).map(|(_, reply)| reply),
            );
        }
        replies
    }
}
