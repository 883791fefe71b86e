//! Who is at their table, and so whether each match's clock may run.

use std::time::Duration;

use tokio::time::Instant;

use super::{audience::Audience, table::Tables};
use crate::{
    base::PlayerId,
    engine::{MatchId, Timing},
    rooms::{
        live::LiveMatch,
        party::{Claims, Party, RoomKind},
    },
};

/// A stranger or a tournament cannot be kept waiting for longer.
const WAIT_FOR_OTHER_PAGE: Duration = Duration::from_secs(30);
/// In effect for ever, since friends have a host who can go on or stop.
const WAIT_AMONG_FRIENDS: Duration = Duration::from_hours(24);

pub struct Attendance<'a> {
    party: &'a Party,
    audience: &'a Audience,
    claims: &'a Claims,
}

impl<'a> Attendance<'a> {
    pub fn new(party: &'a Party, audience: &'a Audience, claims: &'a Claims) -> Self {
        Self { party, audience, claims }
    }

    /// Friends can wait for each other, unless the rest of a tournament would have to wait too.
    fn can_be_patient(&self) -> bool {
        self.party.kind() == RoomKind::Friends && self.party.schedule.running_tournament().is_none()
    }

    /// Whether all who are still in a match among friends are away.
    fn is_deserted(&self, live: &LiveMatch) -> bool {
        let mut playing = live.still_playing().peekable();
        self.can_be_patient()
            && playing.peek().is_some()
            && !playing.any(|player| self.party.members.is_present(player))
    }

    fn misses_too_many(&self, live: &LiveMatch) -> bool {
        live.misses_too_many(|player| self.party.members.is_present(player))
    }

    fn is_on_another_page(&self, player: PlayerId) -> bool {
        let viewer = self.party.members.get(player).and_then(|it| self.audience.of_member(it));
        viewer.is_some_and(|viewer| viewer.is_on_another_page)
    }

    /// Here and able to see their match, or about to have the place back.
    fn is_at_table(&self, player: PlayerId) -> bool {
        let is_here = self.party.members.is_present(player) && !self.is_on_another_page(player);
        is_here || self.claims.is_promised(player)
    }

    /// Keeps a new match's clock from starting while one of its players cannot see it.
    pub fn wait_for_other_pages(&self, live: &mut LiveMatch, now: Instant) {
        let is_unseen = self.party.kind().alerts_players()
            && live.game().deadline().is_some()
            && live.asks_for_moves
            && live.players().any(|player| self.is_on_another_page(player));
        if is_unseen {
            let wait = if self.can_be_patient() { WAIT_AMONG_FRIENDS } else { WAIT_FOR_OTHER_PAGE };
            live.grace_until = Some(now + wait);
        }
    }

    /// The players for whom a match's clock stands still.
    pub fn missing_from(&self, live: &LiveMatch) -> Vec<PlayerId> {
        if live.is_in_grace() {
            live.still_playing().filter(|&player| !self.is_at_table(player)).collect()
        } else if self.misses_too_many(live) {
            live.absent_seats().into_iter().filter_map(|seat| live.player_in(seat)).collect()
        } else {
            Vec::new()
        }
    }

    /// Whether there are matches, and every one waits for someone.
    pub fn do_all_wait(&self, tables: &Tables) -> bool {
        let waits = |live: &LiveMatch| {
            self.is_deserted(live) || self.misses_too_many(live) || live.is_in_grace()
        };
        tables.unfinished().next().is_some() && tables.unfinished().all(waits)
    }

    /// Whether the host could go on without someone. In a game for two that would only run out
    /// their clock.
    pub fn can_stop_waiting(&self, tables: &Tables) -> bool {
        let is_waiting =
            |live: &LiveMatch| !self.is_deserted(live) && !self.missing_from(live).is_empty();
        self.party.kind() == RoomKind::Friends
            && !self.party.config().is_for_two()
            && tables.in_play().any(is_waiting)
    }

    /// Has every table that is waiting go on without those who are missing from it.
    pub fn stop_waiting(&self, tables: &mut Tables, now: Instant) {
        for live in tables.playing().filter(|live| !self.missing_from(live).is_empty()) {
            live.end_grace();
            for seat in live.absent_seats() {
                live.go_on_without(seat, now);
            }
        }
    }

    /// Match time passes only while someone is here to play, and nothing has stopped the room.
    /// Returns the matches whose clocks have started again.
    pub fn run_clocks(&self, tables: &mut Tables, is_stopped: bool, now: Instant) -> Vec<MatchId> {
        let is_stopped =
            is_stopped || self.party.schedule.is_paused() || self.audience.count() == 0;
        let (is_relaxed, mut restarted) = (self.party.schedule.is_relaxed(), Vec::new());
        for (live, is_over) in tables.matches_and_whether_over() {
            let are_all_back = || live.still_playing().all(|player| self.is_at_table(player));
            if !is_over && live.grace_until.is_some_and(|until| until <= now || are_all_back()) {
                live.end_grace();
            }
            let waits = live.grace_until.is_some()
                || (!is_over && (self.is_deserted(live) || self.misses_too_many(live)));
            let running = !is_stopped && !waits && live.shown().is_some();
            let was_running = live.clock().is_running();
            if (was_running, live.clock().is_relaxed()) != (running, is_relaxed) {
                live.set_running(running, is_relaxed, now);
                if running && !was_running && std::mem::replace(&mut live.has_run, true) {
                    live.note_restart(now);
                    restarted.push(live.id);
                }
                if self.party.schedule.is_paused() {
                    live.note_timing(Timing::Paused, now);
                }
            }
        }
        restarted
    }
}
