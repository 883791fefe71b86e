//! A room, as a pure state machine: [`Room::handle`] takes an event and returns effects. It never
//! waits, and knows no clock, database or lock.
//!
//! Its parts know nothing of the room, keep their fields to themselves, and note their own changes:
//! the stored `party` (`members`, the `schedule` with its `playlist` and `contest`, the `evening`, its `packs`),
//! the `table`s with their `live` matches and `absences`, `audience`, `embargo`, `saver`, `timers`, `host_watch` and `claims`.
//! What takes several parts is in `seating`, `handlers`, `starting`, `briefing`, `playing`, `drafts`, `secrets`,
//! `forgetting`, `saving` and `showing`.

mod absences;
mod audience;
mod briefing;
mod claims;
mod contest;
mod drafts;
mod embargo;
mod evening;
mod event;
mod forgetting;
mod format;
mod handlers;
mod host_watch;
mod live;
mod match_clock;
mod members;
mod naming;
mod packs;
mod party;
mod playing;
mod playlist;
mod saver;
mod saving;
mod schedule;
mod seating;
mod secrets;
mod showing;
mod starting;
mod table;
mod table_draw;
#[cfg(test)]
mod tests;
mod thinking;
mod timers;

use std::sync::Arc;

use self::{
    audience::Audience,
    claims::Claims,
    drafts::Drafts,
    embargo::Embargo,
    format::Format,
    host_watch::HostWatch,
    live::Live,
    saver::{HeldReply, Saver},
    saving::Closing,
    showing::Described,
    table::{Table, Tables},
    timers::{Timer, Timers},
};
pub use self::{
    claims::{Claim, ClaimState},
    contest::Contest,
    evening::{Evening, Ranked},
    event::*,
    host_watch::Vote,
    live::fault,
    members::{Member, NextEvening},
    naming::find_by_name,
    packs::LARGEST_ROOM_PACK,
    party::Party,
    playlist::{PlaylistEdit, Shown},
    schedule::Next,
    thinking::{BotTurn, Thought},
};
use crate::{
    base::{Player, PlayerId, Refusal, RefusalKind, RoomCode},
    engine::{Change, Repertoire, Rng, RoomConfig, Rulebook, Seat, Seed},
    rooms::{Chat, Command, Halt},
    store::{StoredMatch, nobody_plays},
};

/// What a room knows of the arcade's games.
#[derive(Clone)]
pub struct Games {
    pub rulebook: Rulebook,
    pub repertoire: Arc<dyn Repertoire>,
}

pub struct Room {
    code: RoomCode,
    party: Party,
    tables: Tables,
    audience: Audience,
    saver: Saver,
    embargo: Embargo,
    timers: Timers,
    host_watch: HostWatch,
    claims: Claims,
    chat: Chat,
    drafts: Drafts,
    closing: Option<Closing>,
    /// Those whose new names would give a secret away, and are not shown yet.
    renamed: Vec<Player>,
    /// Those whom a briefing waits for.
    unready: Vec<PlayerId>,
    /// A guest with no key whom the host has just removed, and who could come straight back.
    lock_advice: Option<Arc<str>>,
    /// Why a match was given up as the room woke, for whoever woke it.
    failure: Option<Refusal>,
    described: Option<Described>,
    games: Games,
    /// Every fresh seed derives from it.
    seed: Seed,
    bots_rng: Option<Box<Rng>>,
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
            embargo: Embargo::default(),
            timers: Timers::default(),
            host_watch: HostWatch::default(),
            claims: Claims::default(),
            chat: Chat::default(),
            drafts: Drafts::default(),
            closing: None,
            renamed: Vec::new(),
            unready: Vec::new(),
            lock_advice: None,
            failure: None,
            described: None,
            games,
            seed,
            bots_rng: None,
            now,
            effects: Vec::new(),
        };
        stored.into_iter().for_each(|stored| room.resume(stored));
        // Seats were read with each guest's latest nickname, which may be from another room.
        for member in room.party.members.all().to_vec() {
            room.replace_player(member.id(), &member.player);
        }
        room.party.take_change();
        room.wait_for_contestants();
        room.close_forgotten_evening();
        room
    }

    fn resume(&mut self, stored: StoredMatch) {
        let (id, finished) = (stored.id, stored.outcome.is_some());
        let was_given_up = !finished && nobody_plays(&stored.seats);
        if was_given_up || (finished && !self.format().remembers_members()) {
            return;
        }
        let rules = self.games.rulebook.exact(&stored.config.rules, stored.version);
        match rules.and_then(|rules| Live::resume(rules, stored, self.now.instant)) {
            Ok(live) if finished => self.tables.add(Table::Over(live.into())),
            Ok(mut live) => {
                for seat in live.hidden_seats().clone() {
                    let change = live.hide_work(seat, self.now.instant);
                    self.match_changed(change, None);
                }
                // After a crash, nobody was there to be seen leaving.
                for seat in (0..live.seats.len()).map(Seat::at) {
                    if live.player_in(seat).is_some() {
                        let change = live.note_away(seat, true, self.now.instant);
                        self.match_changed(change, None);
                    }
                }
                self.tables.add(Table::Playing(live.into()));
            }
            Err(_) if finished => {}
            Err(why) => {
                tracing::error!(r#match = %id, %why, "gave up a match that cannot be played on");
                self.tables.give_up(id);
                self.failure = Some(why);
                self.saver.note_urgent_change();
            }
        }
    }

    pub fn handle(&mut self, now: Now, event: Event) -> Effects {
        self.now = now;
        // A view and a save. Left to grow, the list takes a size that is slow to allocate.
        self.effects.reserve_exact(2);
        // A tick that is due comes before whatever has arrived, as it will in the replay.
        self.tick();
        self.report_absences();
        let is_coming_or_going =
            matches!(event, Event::Request(_, Request::Enter(..)) | Event::Departed(_));
        match event {
            Event::Request(id, request) => self.answer(id, request),
            Event::Departed(viewer) => self.see_out(viewer),
            Event::RoundTrip(viewer, ms) => self.note_round_trip(viewer, ms),
            Event::Deadline => {}
            Event::Saved(result) => self.saved(result),
            Event::Prepared(preparation) => self.start_match(preparation),
            Event::Thought(thought) => self.take_thought(*thought),
            Event::OpponentElsewhere => self.send_seeker_away(),
        }
        self.advance(is_coming_or_going);
        let list = self.embargo.pass(std::mem::take(&mut self.effects), &self.saver);
        Effects { list, wake_at: self.wake_at() }
    }

    fn answer(&mut self, id: RequestId, request: Request) {
        let is_ahead = |room: &Self| room.tables.unfinished().any(Live::is_ahead);
        let mut reply =
            HeldReply { request: id, result: Ok(()), entrant: None, needs_success: false };
        let waits = match request {
            Request::Enter(viewer, arrival) => {
                // A display must be stored, to be let past a lock after a crash.
                let watches_stored_room =
                    arrival.spectator && arrival.display.is_none() && self.described.is_some();
                let was_ahead = is_ahead(self);
                (reply.result, reply.entrant) = (self.admit(viewer, *arrival), Some(viewer));
                !watches_stored_room
                    && (was_ahead || self.saver.is_urgent() || self.tables.is_one_starting())
            }
            Request::Command(viewer, command) => {
                let (is_move, is_stored) =
                    (matches!(command, Command::Act(_)), command.is_stored_first());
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
                self.expel(player, "You have left this room for good");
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
            Request::Flush => {
                self.saver.hurry();
                reply.needs_success = true;
                true
            }
        };
        self.saver.hold(reply, waits);
    }

    /// Follows every event. People and the schedule come first, since they decide which matches
    /// start and run. Then all that has changed is saved, then shown, and only then answered, so
    /// that whoever has a reply also has the view of what they did.
    fn advance(&mut self, is_coming_or_going: bool) {
        self.timers.stop_if_due(Timer::Rematch, self.now.instant);
        if self.format() == Format::Friends {
            self.show_new_names();
            self.follow_drops();
            self.settle_claims();
            self.follow_host();
            self.follow_briefing();
            self.advance_evening();
        }
        self.prepare_match();
        self.regulate_clocks();
        self.move_bots();
        self.deal_with_faults();
        self.tables.update_phases();
        self.collect_changes(is_coming_or_going);
        self.save_if_due();
        let more_follows = self.tables.is_one_starting() || self.awaits_hurried_bot();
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
        let is_party_changed = self.party.take_change();
        if is_party_changed && self.format().remembers_members() {
            self.saver.note_party_change(self.now.instant);
            // Who is here is true whatever is stored, so nobody need wait to see that.
            if self.saver.is_urgent()
                && !is_coming_or_going
                && let Some(described) = &self.described
            {
                self.embargo.extend_to(self.saver.latest(), described.room.clone());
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

    /// Arranges to save and show a match's change, as far as its kind requires.
    fn match_changed(&mut self, change: Change, by: Option<ViewerId>) {
        match change {
            Change::Nothing => return,
            Change::Hidden | Change::Own => self.saver.note_change(self.now.instant),
            Change::Shown => {
                self.saver.note_change(self.now.instant);
                self.audience.note_match_change();
            }
            Change::Durable => self.saver.note_urgent_change(),
        }
        if let (Change::Own | Change::Shown, Some(id)) = (change, by) {
            self.audience.serve(id);
        }
    }

    /// Sets the timers that follow from the parts, and returns the earliest of all.
    fn wake_at(&mut self) -> Option<tokio::time::Instant> {
        let now = self.now.instant;
        let mut next_tick = None;
        if !self.saver.is_behind(now) {
            next_tick = self.tables.playing().filter_map(|live| live.wake_at(now)).min();
        }
        let end_of_grace = self.tables.unfinished().filter_map(|live| live.grace_until).min();
        self.timers.set(Timer::Play, next_tick);
        self.timers.set(Timer::MatchGrace, end_of_grace);
        self.timers.set(Timer::Save, self.saver.wake_at(next_tick));
        self.timers.set(Timer::Show, self.audience.wake_at());
        self.timers.next(|timer| match timer {
            Timer::Save => !self.tables.is_one_starting(),
            Timer::NextMatch => self.may_start_a_match() && self.tables.are_clear(),
            _ => true,
        })
    }

    fn format(&self) -> Format {
        self.party.format()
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
        self.tables.are_clear() && !self.format().outlasts_its_matches(&self.party)
    }
}
