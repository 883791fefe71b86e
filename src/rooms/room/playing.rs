//! What matches do by themselves: clocks, ticks and bots.

use super::{
    event::{ClientMode, Effect},
    format::Format,
    live::Live,
    state::Room,
    thinking::Thought,
};
use crate::{base::RefusalKind, engine::Change};

/// A match that panics this often is given up, or its room would do nothing else.
const MOST_FAULTS: u32 = 3;

impl Room {
    /// Match time passes only while someone is here, and nothing has stopped play.
    pub(super) fn regulate_clocks(&mut self) {
        let now = self.now.instant;
        let stopped = self.saver.trouble.is_some()
            || self.party.paused
            || self.grace_until.is_some()
            || self.audience.viewers.is_empty();
        let is_here = |id| self.party.is_present(id);
        let mut restarted = Vec::new();
        for (at, table) in self.tables.0.iter_mut().enumerate() {
            let Some(live) = table.live_mut() else { continue };
            if let Some(until) = live.grace_until {
                let playing = live.seats.iter().filter(|row| row.playing);
                if until <= now || playing.filter_map(|row| row.occupant.id()).all(is_here) {
                    live.grace_until = None;
                    self.audience.changes.room = true;
                }
            }
            let running = !stopped && live.grace_until.is_none() && live.shown().is_some();
            if live.clock().is_running() != running {
                live.set_running(running, now);
                self.audience.changes.room = true;
                if running && std::mem::replace(&mut live.has_run, true) {
                    restarted.push(at);
                }
            }
        }
        for at in restarted {
            self.alert_players(at, Some(Vec::new()));
        }
    }

    pub(super) fn tick(&mut self) {
        let now = self.now.instant;
        if self.saver.is_behind(now) {
            return;
        }
        let changes: Vec<_> = self.tables.playing().filter_map(|live| live.tick(now)).collect();
        for change in changes {
            self.match_changed(change, None);
            if change == Change::Shown {
                self.audience.changes.urgent = true;
            }
        }
    }

    /// In line mode a lone player's next line may be waiting, so the bot answers first.
    fn bots_must_hurry(&self) -> bool {
        let mut players = self.audience.viewers.values().filter(|viewer| !viewer.spectator);
        self.format() == Format::Solo && players.any(|player| player.mode != ClientMode::Screen)
    }

    pub(super) fn awaits_hurried_bot(&self) -> bool {
        self.tables.unfinished().any(Live::is_thinking) && self.bots_must_hurry()
    }

    pub(super) fn take_thought(&mut self, thought: Thought) {
        if let Some(live) = self.tables.find_mut(thought.id) {
            live.take_thought(thought);
        }
    }

    pub(super) fn move_bots(&mut self) {
        let (hurry, mut changes) = (self.bots_must_hurry(), Vec::new());
        for live in self.tables.playing().filter(|live| live.has_bots()) {
            let rng = self.bots_rng.get_or_insert_with(|| self.seed.rng("bots", 0).into());
            while let Some(change) = live.move_bot(hurry, rng, self.now.instant) {
                changes.push(change);
            }
            self.effects.extend(live.question(rng, self.now.instant).map(Effect::Think));
        }
        for change in changes {
            self.match_changed(change, None);
            if hurry && change == Change::Durable {
                self.saver.hold_longer();
            }
        }
    }

    /// Reports panics, and gives up a match that has had too many.
    pub(super) fn deal_with_faults(&mut self) {
        let mut hopeless = Vec::new();
        for live in self.tables.playing() {
            while live.faults_reported < live.faults {
                live.faults_reported += 1;
                self.effects.push(Effect::Fault(live.id));
            }
            if live.faults >= MOST_FAULTS {
                hopeless.push(live.id);
            }
        }
        for id in hopeless {
            self.tables.0.retain(|table| table.live().is_none_or(|live| live.id != id));
            self.given_up.push(id);
            self.party.members.iter_mut().for_each(|member| member.ready = false);
            for viewer in self.viewers_where(|viewer| viewer.table.is_none_or(|table| table == id))
            {
                let why = "This match kept failing, and has been given up";
                self.dismiss(viewer, RefusalKind::Unavailable.because(why));
            }
            self.saver.party_changed = true;
            self.saver.note_urgent_change();
        }
    }
}
