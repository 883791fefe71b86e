//! A room, as a pure state machine: [`Room::handle`] takes an event and returns effects. It never
//! waits, and knows no clock, database or lock.
//!
//! Its parts know nothing of the room, keep their fields to themselves, and note their own changes.
//! What takes several parts is in `handlers`, `seating`, `handover`, `choosing`, `starting`, `saving`
//! and `showing`.

mod attendance;
mod audience;
mod briefing;
mod choosing;
mod event;
mod factory;
mod handlers;
mod handover;
mod held_views;
mod host_watch;
mod naming;
mod saver;
mod saving;
mod seating;
mod secrets;
mod showing;
mod starting;
mod table;
mod table_draw;
#[cfg(test)]
mod tests;
mod timers;

use std::sync::Arc;

use self::{
    attendance::Attendance,
    audience::Audience,
    briefing::Briefing,
    choosing::Closing,
    factory::MatchFactory,
    held_views::HeldViews,
    host_watch::HostWatch,
    saver::{HeldReply, Saver},
    seating::LEFT_FOR_GOOD,
    secrets::WithheldNames,
    showing::Described,
    table::{Table, Tables},
    timers::{Timer, Timers},
};
pub use self::{event::*, factory::Games};
use super::{
    live::LiveMatch,
    party::{Claims, Member, Party, RoomKind},
    view::{Chat, Halt},
};
use crate::{
    base::{Refusal, RefusalKind, RoomCode},
    engine::{Change, RoomConfig, Seed},
    store::{StoredMatch, nobody_plays},
};

pub struct Room {
    code: RoomCode,
    party: Party,
    tables: Tables,
    audience: Audience,
    saver: Saver,
    held_views: HeldViews,
    timers: Timers,
    host_watch: HostWatch,
    claims: Claims,
    chat: Chat,
    briefing: Briefing,
    withheld_names: WithheldNames,
    factory: MatchFactory,
    closing: Option<Closing>,
    /// A friend who is away, and whom the next match is to keep a seat for.
    challenged: Option<Box<Member>>,
    /// A guest with no key whom the host has just removed, and who could come straight back.
    lock_advice: Option<Arc<str>>,
    /// Why a match was given up as the room woke, for whoever woke it.
    failure: Option<Refusal>,
    described: Option<Described>,
    /// The time of the event being handled, and its effects so far.
    now: Now,
    effects: Vec<Effect>,
}

impl Room {
    /// A room with nobody in it, whose matches are as they were stored. `seed` must be secret.
    pub fn wake(
        code: RoomCode,
        party: Party,
        stored: Vec<StoredMatch>,
        games: Games,
        seed: Seed,
        now: Now,
    ) -> Self {
        let mut room = Self {
            code,
            party,
            tables: Tables::default(),
            audience: Audience::default(),
            saver: Saver::default(),
            held_views: HeldViews::default(),
            timers: Timers::default(),
            host_watch: HostWatch::default(),
            claims: Claims::default(),
            chat: Chat::default(),
            briefing: Briefing::default(),
            withheld_names: WithheldNames::default(),
            factory: MatchFactory { games, seed },
            closing: None,
            challenged: None,
            lock_advice: None,
            failure: None,
            described: None,
            now,
            effects: Vec::new(),
        };
        stored.into_iter().for_each(|stored| room.resume(stored));
        // Seats were read with each guest's latest nickname, which may be from another room.
        for member in room.party.members.all().to_vec() {
            room.replace_player(member.id(), &member.player);
        }
        room.party.take_change();
        room.collect_progress();
        room.wait_for_contestants();
        room.close_forgotten_evening();
        room
    }

    fn resume(&mut self, stored: StoredMatch) {
        let (id, finished) = (stored.id, stored.outcome.is_some());
        let was_given_up = !finished && nobody_plays(&stored.seats);
        if was_given_up || (finished && !self.kind().remembers_members()) {
            return;
        }
        let rules = self.factory.games.rulebook.exact(&stored.config.rules, stored.version);
        match rules.and_then(|rules| LiveMatch::resume(rules, stored, self.now.instant)) {
            Ok(live) if finished => self.tables.add(Table::Over(live.into())),
            Ok(live) => self.tables.add(Table::Playing(live.into())),
            Err(_) if finished => {}
            Err(why) => {
                tracing::error!(r#match = %id, %why, "gave up a match that cannot be played on");
                self.tables.give_up(id);
                self.failure = Some(why);
                self.saver.note_urgent_change();
            }
        }
    }

    pub fn handle(&mut self, now: Now, event: RoomEvent) -> Effects {
        self.now = now;
        // A view and a save. Left to grow, the list takes a size that is slow to allocate.
        self.effects.reserve_exact(2);
        // A tick that is due comes before whatever has arrived, as it will in the replay.
        self.tick();
        let is_coming_or_going =
            matches!(event, RoomEvent::Request(_, Request::Enter(..)) | RoomEvent::Departed(_));
        match event {
            RoomEvent::Request(id, request) => self.answer(id, request),
            RoomEvent::Departed(viewer) => self.see_out(viewer),
            RoomEvent::RoundTrip(viewer, ms) => self.note_round_trip(viewer, ms),
            RoomEvent::Deadline => {}
            RoomEvent::Saved(result) => self.saved(result),
            RoomEvent::Prepared(preparation) => self.start_match(preparation),
            RoomEvent::Thought(thought) => {
                if let Some(live) = self.tables.find_mut(thought.id) {
                    live.take_thought(*thought);
                }
            }
            RoomEvent::OpponentElsewhere => self.send_seeker_away(),
        }
        self.advance(is_coming_or_going);
        let list = self.held_views.pass(std::mem::take(&mut self.effects), &self.saver);
        Effects { list, wake_at: self.wake_at() }
    }

    fn answer(&mut self, id: RequestId, request: Request) {
        let is_ahead = |room: &Self| room.tables.unfinished().any(LiveMatch::is_ahead);
        let mut reply =
            HeldReply { request: id, result: Ok(()), entrant: None, needs_success: false };
        let waits = match request {
            Request::Enter(viewer, arrival) => {
                // A display must be stored, to be let past a lock after a crash.
                let watches_stored_room =
                    arrival.spectator && arrival.display.is_none() && self.described.is_some();
                let was_ahead = is_ahead(self);
                (reply.result, reply.entrant) = (self.admit(viewer, *arrival), Some(viewer));
                self.collect_progress();
                !watches_stored_room
                    && (was_ahead || self.saver.is_urgent() || self.tables.is_one_starting())
            }
            Request::Command(viewer, command) => {
                let (is_move, is_stored) = (command.is_move(), command.is_stored_first());
                reply.result = self.command(viewer, command);
                if is_move { is_ahead(self) } else { is_stored && reply.result.is_ok() }
            }
            Request::Renamed(player) => {
                self.rename(player);
                false
            }
            Request::Abandon(player) => {
                (reply.result, reply.needs_success) = (self.abandon(player), true);
                true
            }
            Request::Leave(player) => {
                self.expel(player, LEFT_FOR_GOOD);
                reply.needs_success = true;
                true
            }
            Request::Forget(player) => {
                reply.needs_success = self.forget(player);
                reply.needs_success
            }
            Request::Silence(player) => {
                self.silence(player);
                false
            }
            Request::HandOver { guest, account } => {
                self.sign_in(guest, account);
                reply.needs_success = true;
                true
            }
            Request::Challenge(friend) => {
                self.challenged =
                    Some(Member::new(friend).into()).filter(|_| self.tables.are_clear());
                false
            }
            Request::Decline(friend) => {
                self.withdraw_challenge(friend);
                true
            }
            Request::Flush => {
                self.saver.hurry();
                reply.needs_success = true;
                true
            }
        };
        self.collect_progress();
        self.saver.hold(reply, waits);
    }

    /// Follows every event. People and the schedule come first, since they decide which matches
    /// start and run. Then all that has changed is saved, then shown, and only then answered, so
    /// that whoever has a reply also has the view of what they did.
    fn advance(&mut self, mut is_coming_or_going: bool) {
        self.timers.stop_if_due(Timer::Rematch, self.now.instant);
        if self.kind() == RoomKind::Friends {
            for player in self.withheld_names.take_harmless(&self.tables) {
                self.replace_player(player.id, &player);
            }
            self.follow_drops();
            self.settle_claims();
            // Someone's going can carry the vote, and what that changes must be stored first.
            is_coming_or_going &= !self.follow_host();
            self.briefing.follow(&self.party, &mut self.timers, self.now.instant);
            self.advance_evening();
        }
        self.prepare_match();
        self.run_clocks();
        let awaits_bot = self.move_bots();
        self.dismiss_from_failed_matches();
        self.tables.update_phases();
        self.collect_changes(is_coming_or_going);
        self.save_if_due();
        let more_follows = self.tables.is_one_starting() || awaits_bot;
        let replies = self.saver.release(more_follows);
        for id in replies.iter().filter_map(|reply| reply.entrant) {
            self.audience.let_in(id);
        }
        self.publish();
        for HeldReply { request, mut result, needs_success, .. } in replies {
            if let (true, Some(why)) = (needs_success, self.saver.trouble()) {
                let halt = Halt::CannotSave(why.clone());
                result = Err(RefusalKind::Unavailable.because(halt.to_string()));
            }
            self.effects.push(Effect::Reply(request, result));
        }
    }

    /// Asks each part whether it has changed, and arranges to save and show it.
    fn collect_changes(&mut self, is_coming_or_going: bool) {
        self.collect_progress();
        let is_party_changed = self.party.take_change();
        if is_party_changed && self.kind().remembers_members() {
            self.saver.note_party_change(self.now.instant);
            // Who is here is true whatever is stored, so nobody need wait to see that.
            if self.saver.is_urgent()
                && !is_coming_or_going
                && let Some(described) = &self.described
            {
                self.held_views.extend_to(self.saver.latest(), described.room.clone());
            }
        }
        let others = [
            self.tables.take_change(),
            self.timers.take_change(),
            self.host_watch.take_change(),
            self.claims.take_change(),
        ];
        if is_party_changed || others.contains(&true) {
            self.audience.note_room_change();
        }
    }

    /// Arranges to save and show what has happened in the matches, as far as its kind requires.
    /// Returns whether any of it must be stored before it is seen.
    fn collect_progress(&mut self) -> bool {
        let mut is_durable = false;
        for live in self.tables.matches_mut() {
            match live.take_progress() {
                Change::Nothing => {}
                Change::Hidden | Change::Own => self.saver.note_change(self.now.instant),
                Change::Shown => {
                    self.saver.note_change(self.now.instant);
                    self.audience.note_match_change();
                }
                Change::Durable => {
                    self.saver.note_urgent_change();
                    is_durable = true;
                }
            }
        }
        is_durable
    }

    fn tick(&mut self) {
        let now = self.now.instant;
        let is_behind = self.saver.is_behind(now);
        for live in self.tables.playing() {
            if !is_behind && live.tick(now) {
                self.audience.hurry();
            }
            live.report_absences(now);
        }
        self.collect_progress();
    }

    fn run_clocks(&mut self) {
        let is_stopped =
            self.saver.trouble().is_some() || self.timers.get(Timer::TournamentGrace).is_some();
        let attendance = Attendance::new(&self.party, &self.audience, &self.claims);
        for id in attendance.run_clocks(&mut self.tables, is_stopped, self.now.instant) {
            self.alert_players(id, Some(Vec::new()));
        }
    }

    /// Returns whether replies must wait for a bot that is thinking.
    fn move_bots(&mut self) -> bool {
        if !self.tables.unfinished().any(LiveMatch::has_bots) {
            return false;
        }
        // In line mode a lone player's next line may be waiting, so the bot answers first.
        let hurry = self.kind() == RoomKind::Solo
            && self.audience.viewers().any(|it| !it.spectator && it.mode != ClientMode::Screen);
        self.tables.move_bots(hurry, self.factory.seed, self.now.instant, &mut self.effects);
        if self.collect_progress() && hurry {
            self.saver.hold_longer();
        }
        hurry && self.tables.unfinished().any(LiveMatch::is_thinking)
    }

    fn dismiss_from_failed_matches(&mut self) {
        for id in self.tables.report_faults(&mut self.effects) {
            self.party.members.edit_all(|member| member.ready = false);
            let why =
                RefusalKind::Unavailable.because("This match kept failing, and has been given up");
            self.dismiss_all(|viewer| viewer.table.is_none_or(|table| table == id), why);
            self.saver.note_party_change(self.now.instant);
            self.saver.note_urgent_change();
        }
    }

    /// The earliest moment at which any part has something to do.
    fn wake_at(&mut self) -> Option<tokio::time::Instant> {
        let now = self.now.instant;
        let mut next_tick = None;
        if !self.saver.is_behind(now) {
            next_tick = self.tables.playing().filter_map(|live| live.wake_at(now)).min();
        }
        let end_of_grace = self.tables.unfinished().filter_map(|live| live.grace_until).min();
        let next_save = self.saver.wake_at(next_tick).filter(|_| !self.tables.is_one_starting());
        let next_timer = self.timers.next(self.may_start_a_match() && self.tables.are_clear());
        let moments = [next_tick, end_of_grace, next_save, next_timer, self.audience.wake_at()];
        moments.into_iter().flatten().min()
    }

    fn kind(&self) -> RoomKind {
        self.party.kind()
    }

    pub fn config(&self) -> &RoomConfig {
        self.party.config()
    }

    /// Whether nobody is here and everything is stored, so that the room can be dropped.
    pub fn can_sleep(&self) -> bool {
        self.audience.count() == 0 && self.saver.is_idle() && !self.tables.is_one_starting()
    }

    /// Whether there is nothing in it that anyone could come back to.
    pub fn is_spent(&self) -> bool {
        self.tables.are_clear() && !self.kind().outlasts_its_matches(&self.party)
    }
}
