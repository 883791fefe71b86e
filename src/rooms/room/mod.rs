//! A room, as a pure state machine: [`Room::handle`] takes an event and returns effects. It never
//! waits, and knows no clock, database or lock.
//!
//! The parts (`party` with its `evening` and `contest`, `table` with its `live` match and `thinking`, `format`,
//! `audience`, `saver`) know nothing of the room. `state` holds them. The other files are the room's
//! rules: `naming`, `seating`, `directing`, `starting`, `hosting`, `commands`, `playing`, `saving`,
//! `showing`, and this one.

mod audience;
mod commands;
mod contest;
mod directing;
mod evening;
mod event;
mod format;
mod hosting;
mod live;
mod match_clock;
mod naming;
mod party;
mod playing;
mod saver;
mod saving;
mod seating;
mod showing;
mod starting;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod thinking;

use tokio::time::Instant;

use self::{
    audience::Audience,
    format::Format,
    live::Live,
    saver::{HeldReply, Saver},
    table::{Table, Tables},
};
pub use self::{
    contest::Contest,
    evening::{Evening, Ranked, standings},
    event::*,
    hosting::{FINISH_BEFORE_SWITCHING, check_host},
    live::fault,
    naming::find_by_name,
    party::{Member, Party, Playlist},
    state::Room,
    thinking::{BotTurn, Thought},
};
use crate::{
    base::{RefusalKind, RoomCode},
    engine::{Change, Input, RoomConfig, Rulebook, Seat, Seed},
    rooms::{Chat, Halt},
    store::{StoredMatch, nobody_plays},
};

impl Room {
    /// A room with nobody in it, whose matches are as they were stored. `seed` must be secret.
    pub fn wake(
        code: RoomCode,
        party: Party,
        stored: Vec<StoredMatch>,
        rulebook: Rulebook,
        seed: Seed,
        now: Now,
    ) -> Self {
        let mut room = Self {
            code,
            party,
            tables: Tables::default(),
            audience: Audience::default(),
            saver: Saver::default(),
            chat: Chat::default(),
            starts_at: None,
            rematch_until: None,
            grace_until: None,
            new_table_shown: false,
            given_up: Vec::new(),
            given_up_in_save: 0,
            failure: None,
            described: None,
            rulebook,
            seed,
            bots_rng: None,
            now,
            effects: Vec::new(),
        };
        stored.into_iter().for_each(|stored| room.resume(stored));
        // Seats were read with each guest's latest nickname, which may be from another room.
        for member in room.party.members.clone() {
            room.replace_player(member.player.id, &member.player);
        }
        if room.party.running_contest().is_some() {
            // All its tables wait together, and not for as long as a lone match would.
            room.grace_until = Some(now.instant + directing::GRACE);
            room.tables.playing().for_each(|live| live.grace_until = None);
        }
        room.close_forgotten_evening();
        room
    }

    fn resume(&mut self, stored: StoredMatch) {
        let (id, finished) = (stored.id, stored.outcome.is_some());
        let was_given_up = !finished && nobody_plays(&stored.seats);
        if was_given_up || (finished && !Format::of(&self.party.config).remembers_members()) {
            return;
        }
        let rules = self.rulebook.exact(&stored.config.rules, stored.version);
        match rules.and_then(|rules| Live::resume(rules, stored, self.now.instant)) {
            Ok(live) if finished => self.tables.0.push(Table::Over(live.into())),
            Ok(mut live) => {
                // After a crash, nobody was there to be seen leaving.
                for seat in (0..live.seats.len()).map(Seat::at) {
                    if live.player_in(seat).is_some() {
                        let change = live.apply(Input::Away(seat), self.now.instant);
                        self.match_changed(change.unwrap_or(Change::Nothing), None);
                    }
                }
                self.tables.0.push(Table::Playing(live.into()));
            }
            Err(_) if finished => {}
            Err(why) => {
                tracing::error!(r#match = %id, %why, "gave up a match that cannot be played on");
                self.given_up.push(id);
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
        match event {
            Event::Request(id, request) => self.answer(id, request),
            Event::Departed(viewer) => self.see_out(viewer),
            Event::Deadline => {}
            Event::Saved(result) => self.saved(result),
            Event::Prepared(preparation) => self.start_match(preparation),
            Event::Thought(thought) => self.take_thought(*thought),
            Event::OpponentElsewhere => self.send_seeker_away(),
        }
        self.advance();
        Effects { list: std::mem::take(&mut self.effects), wake_at: self.wake_at() }
    }

    fn answer(&mut self, id: RequestId, request: Request) {
        let is_ahead = |room: &Self| room.tables.unfinished().any(Live::is_ahead);
        let mut reply =
            HeldReply { request: id, result: Ok(()), entrant: None, needs_success: false };
        let waits = match request {
            Request::Enter(viewer, arrival) => {
                let watches_stored_room = arrival.spectator && self.described.is_some();
                let was_ahead = is_ahead(self);
                (reply.result, reply.entrant) = (self.admit(viewer, *arrival), Some(viewer));
                !watches_stored_room
                    && (was_ahead || self.saver.is_urgent() || self.tables.is_one_starting())
            }
            Request::Command(viewer, command) => {
                let (is_move, is_talk) = (
                    matches!(command, Command::Act(_)),
                    matches!(
                        command,
                        Command::Say(_)
                            | Command::Activity
                            | Command::Part
                            | Command::Prefer(_)
                            | Command::Watch(_)
                    ),
                );
                reply.result = self.command(viewer, command);
                if is_move { is_ahead(self) } else { !is_talk && reply.result.is_ok() }
            }
            Request::Abandon(player) => {
                self.expel(player, "You have left this room for good");
                reply.needs_success = true;
                true
            }
            Request::HandOver { guest, account } => {
                self.hand_over(guest, account);
                reply.needs_success = true;
                true
            }
            Request::Renamed(player) => {
                self.replace_player(player.id, &player);
                false
            }
            Request::Flush => {
                self.saver.hurry();
                reply.needs_success = true;
                true
            }
        };
        self.saver.hold(reply, waits);
    }

    fn send_seeker_away(&mut self) {
        let Some(viewer) = self.seeker().and_then(|id| self.audience.viewers.get_mut(&id)) else {
            // The directory must hear again who is waiting here.
            self.audience.changes.room = true;
            return;
        };
        viewer.told_to_requeue = true;
        if let Some(member) = self.party.member_mut(viewer.player.id) {
            member.ready = false;
        }
        self.audience.changes.room = true;
    }

    /// Does whatever the room's state now calls for.
    fn advance(&mut self) {
        if self.rematch_until.take_if(|until| *until <= self.now.instant).is_some() {
            self.audience.changes.room = true;
        }
        self.end_grace_if_due();
        self.prepare_match();
        self.regulate_clocks();
        self.move_bots();
        self.deal_with_faults();
        self.tables.0.iter_mut().for_each(Table::update_phase);
        self.save_if_due();
        let replies =
            self.saver.release(self.tables.is_one_starting() || self.awaits_hurried_bot());
        for id in replies.iter().filter_map(|reply| reply.entrant) {
            self.audience.viewers.entry(id).and_modify(|viewer| viewer.entering = false);
            self.audience.unserved_viewers.push(id);
        }
        self.publish();
        for HeldReply { request, mut result, needs_success, .. } in replies {
            if let (true, Some(why)) = (needs_success, &self.saver.trouble) {
                result = Err(
                    RefusalKind::Unavailable.because(Halt::CannotSave(why.clone()).to_string())
                );
            }
            self.effects.push(Effect::Reply(request, result));
        }
    }

    fn wake_at(&mut self) -> Option<Instant> {
        let now = self.now.instant;
        let mut next_tick = None;
        if !self.saver.is_behind(now) {
            next_tick = self.tables.playing().filter_map(|live| live.wake_at(now)).min();
        }
        let next_save =
            if self.tables.is_one_starting() { None } else { self.saver.wake_at(next_tick) };
        let can_start = self.saver.lets_matches_start() && self.tables.are_clear();
        let next_start = if can_start { self.starts_at } else { None };
        let end_of_grace = self.tables.unfinished().filter_map(|live| live.grace_until).min();
        let times = [
            next_tick,
            next_save,
            next_start,
            end_of_grace,
            self.grace_until,
            self.rematch_until,
            self.audience.wake_at(),
        ];
        times.into_iter().flatten().min()
    }

    pub fn config(&self) -> &RoomConfig {
        &self.party.config
    }

    /// Whether nobody is here and everything is stored, so that the room can be dropped.
    pub fn can_sleep(&self) -> bool {
        self.audience.viewers.is_empty() && self.saver.is_idle() && !self.tables.is_one_starting()
    }

    /// Whether there is nothing in it that anyone could come back to.
    pub fn is_spent(&self) -> bool {
        self.tables.are_clear() && !self.format().outlasts_its_matches(&self.party)
    }
}
