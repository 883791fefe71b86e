//! People coming and going.

use serde_json::Value;

use super::{
    audience::Viewer,
    event::{Arrival, ClientMode, ViewerId},
    party::Member,
    state::Room,
    table::Table,
};
use crate::{
    base::{Player, PlayerId, Refusal, RefusalKind, refuse},
    engine::{Change, Entrant, Input, PlayerKind, Start},
    store::{Driver, Occupant, SeatRow},
};

const MOST_VIEWERS: usize = 1000;
/// Seats outlast their players, so coming and going must not add them for ever.
const MOST_SEATS: usize = 1500;

pub fn entrant(member: &Member) -> Entrant {
    let kind = if member.player.guest { PlayerKind::Guest } else { PlayerKind::Account };
    Entrant { kind, preference: member.preference.clone() }
}

impl Room {
    pub(super) fn seat_row(&self, member: &Member) -> SeatRow {
        let viewer = member.viewer.and_then(|id| self.audience.viewers.get(&id));
        let is_program = viewer.is_some_and(|viewer| viewer.mode == ClientMode::Json);
        SeatRow {
            occupant: Occupant::Person(member.player.clone()),
            driver: if is_program { Driver::LikelyProgram } else { Driver::Person },
            playing: true,
            taken: self.now.date,
        }
    }

    pub(super) fn admit(&mut self, id: ViewerId, arrival: Arrival) -> Result<(), Refusal> {
        let Arrival { player, nickname, outfit, mode, spectator, preference, rating } = arrival;
        let was_seated = self.tables.seat_of(player.id).is_some();
        let known = was_seated || self.party.member(player.id).is_some();
        let spectator = spectator
            || !(known || self.format().takes_member(&self.party, mode == ClientMode::Json));
        if let Some(why) = self.failure.take() {
            return Err(why);
        } else if self.party.is_removed(player.id) {
            refuse!(Forbidden: "The host has removed you from this room");
        } else if self.party.locked && !known {
            refuse!(Forbidden: "The host has locked this room");
        }
        // A member replaces their own connection, so only they are sure to add none.
        let crowded = self.audience.viewers.len() >= MOST_VIEWERS && (spectator || !known);
        // Named first, so that nobody loses their place to someone who is then turned away.
        let player = self.name_arrival(&player, nickname.as_ref())?;
        if crowded || (!known && !spectator && !self.make_room(&player)) {
            refuse!(Limit: "This {} is full", if self.party.club.is_some() { "club" } else { "room" });
        }
        if nickname.is_some() {
            self.replace_player(player.id, &player);
        }
        let viewer = Viewer {
            player: player.clone(),
            mode,
            spectator,
            rating,
            table: None,
            seat: None,
            is_idle: false,
            entering: true,
            told_to_requeue: false,
        };
        self.audience.viewers.insert(id, Box::new(viewer));
        if !spectator {
            // Where the host runs the evening, two arrivals must not start a match by themselves.
            let is_run_by_host = self.party.playlist.is_some() || self.party.evening.finished;
            let ready = (!was_seated && !is_run_by_host) || self.format().rest().is_some();
            self.welcome_contestant(&player);
            self.become_member(id, player, preference, ready).outfit = outfit;
            self.take_seat(id);
        }
        self.place_viewers(Some(id));
        Ok(())
    }

    pub(super) fn make_room(&mut self, newcomer: &Player) -> bool {
        let is_playing = |id| self.tables.is_busy(id) || self.tables.is_about_to_seat(id);
        self.party.make_room(newcomer, self.now.date, is_playing)
    }

    fn become_member(
        &mut self,
        id: ViewerId,
        player: Player,
        preference: Value,
        ready: bool,
    ) -> &mut Member {
        let player_id = player.id;
        if self.party.member(player.id).is_none() {
            // Set now as well as on leaving, since nobody is seen to leave in a crash.
            let holds_seat = self.party.members.len() < self.party.config.most_people;
            self.party.members.push(Member { holds_seat, ..Member::new(player.clone(), ready) });
        }
        let member = self.party.member_mut(player.id).expect("just made a member");
        member.set_player(player);
        (member.parted, member.idle_rounds, member.seen) = (false, 0, self.now.date);
        if !preference.is_null() {
            member.preference = preference;
        }
        if let Some(first) = member.viewer.replace(id) {
            self.dismiss(
                first,
                RefusalKind::Ended.because("You took this seat from another connection"),
            );
        }
        self.party_changed();
        if self.format().remembers_members() {
            self.saver.note_urgent_change();
        }
        self.party.member_mut(player_id).expect("just made a member")
    }

    /// Gives a member their seat back or, where the game takes latecomers, a new one.
    pub(super) fn take_seat(&mut self, id: ViewerId) {
        let Some(member) = self.party.members.iter().find(|member| member.viewer == Some(id))
        else {
            return;
        };
        let (row, entrant, player) = (self.seat_row(member), entrant(member), member.player.id);
        let (config, now) = (&self.party.config, self.now.instant);
        let takes_latecomers = config.start != Start::WhenSeated
            && !member.sits_out
            && self.party.present().filter(|member| !member.sits_out).count() <= config.most_people
            && !self.tables.is_busy(player)
            && !self.tables.is_reserved(player);
        let mut change = Change::Nothing;
        for live in self.tables.playing() {
            if let Some(seat) = live.seat_of(player) {
                live.change_seat(seat, |old| {
                    (old.occupant, old.taken) = (row.occupant, row.taken);
                    if old.driver == Driver::LikelyProgram {
                        old.driver = row.driver;
                    }
                });
                change = live
                    .apply(Input::Back(seat), now)
                    .unwrap_or(Change::Nothing)
                    .max(Change::Hidden);
                break;
            } else if takes_latecomers
                && live.seats.len() < MOST_SEATS
                && let Ok(joined) = live.apply(Input::Join(entrant.clone()), now)
            {
                live.add_seat(row);
                change = joined.max(Change::Own);
                break;
            }
        }
        self.match_changed(change, Some(id));
    }

    pub(super) fn see_out(&mut self, id: ViewerId) {
        let Some(viewer) = self.audience.viewers.remove(&id) else { return };
        self.audience.changes.room = true;
        if let Some(at) = self.party.members.iter().position(|member| member.viewer == Some(id)) {
            self.mark_absent(at, viewer.player.id);
        }
    }

    fn mark_absent(&mut self, at: usize, player: PlayerId) {
        let seated = self.tables.seat_of(player).is_some();
        let holds_seat = seated || at < self.party.config.most_people;
        let member = &mut self.party.members[at];
        (member.viewer, member.seen) = (None, self.now.date);
        let seat_changed = std::mem::replace(&mut member.holds_seat, holds_seat) != holds_seat;
        if seat_changed || member.nickname.is_some() {
            self.party_changed();
        }
        if !self.format().keeps_place(seated) {
            self.party.members.remove(at);
            self.party_changed();
        }
        self.tables.cancel_reservation(player);
        let now = self.now.instant;
        let away = self
            .tables
            .playing()
            .find_map(|live| live.apply(Input::Away(live.seat_of(player)?), now).ok());
        self.match_changed(away.unwrap_or(Change::Nothing), None);
    }

    /// Takes a player out of their match.
    pub(super) fn resign(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if self.tables.playing().next().is_none() {
            refuse!("There is no match to give up");
        }
        let own = self.tables.playing().find_map(|live| {
            let seat = live.seat_of(player).filter(|seat| live.seats[seat.index()].playing)?;
            Some((live, seat))
        });
        let (live, seat) = own.ok_or("You are not playing in this match")?;
        let change = live.resign(seat, self.now.instant)?;
        self.match_changed(change, None);
        Ok(())
    }

    /// Takes a player out of their match and the party, and out of the room if they are in it.
    pub(super) fn expel(&mut self, player: PlayerId, why: &'static str) {
        let _ = self.resign(player);
        for id in self.viewers_where(|viewer| viewer.player.id == player) {
            self.dismiss(id, RefusalKind::Ended.because(why));
        }
        self.tables.cancel_reservation(player);
        self.party.members.retain(|member| member.player.id != player);
        self.party_changed();
        self.saver.note_urgent_change();
    }

    pub(super) fn hand_over(&mut self, guest: PlayerId, account: Player) {
        if self.tables.is_busy(guest) && self.tables.is_busy(account.id) {
            return self.expel(guest, "Your account already has a seat here");
        }
        self.tables.cancel_reservation(guest);
        if self.party.member(account.id).is_some()
            && let Some(at) = self.party.members.iter().position(|member| member.player.id == guest)
        {
            let member = self.party.members.remove(at);
            self.party.credit(account.id, member.wins, member.prizes);
            if let Some(own) = self.party.member_mut(account.id) {
                own.tally.absorb(member.tally);
            }
            if let Some(id) = member.viewer {
                self.dismiss(
                    id,
                    RefusalKind::Ended.because("Your account is already in this room"),
                );
            }
        }
        self.replace_player(guest, &account);
        if let Some(contest) = &mut self.party.contest {
            contest.set_walked_out(account.id, false);
        }
        self.place_viewers(None);
        self.party_changed();
        self.saver.note_urgent_change();
    }

    /// Puts `new` wherever `old` is, except in a match or a tournament that both are in.
    pub(super) fn replace_player(&mut self, old: PlayerId, new: &Player) {
        for live in self.tables.0.iter_mut().filter_map(Table::live_mut) {
            if let Some(seat) = live.seat_of(old)
                && live.seat_of(new.id).is_none_or(|own| own == seat)
            {
                live.change_seat(seat, |row| row.occupant = Occupant::Person(new.clone()));
            }
        }
        if let Some(member) = self.party.member_mut(old) {
            member.set_player(new.clone());
        }
        if self.party.chosen_host == Some(old) {
            self.party.chosen_host = Some(new.id);
        }
        if let Some(contest) = &mut self.party.contest
            && let Some(entrant) = contest.number_of(old)
            && contest.number_of(new.id).is_none_or(|own| own == entrant)
        {
            contest.contestants[entrant].player = new.clone();
        }
        for viewer in self.audience.viewers.values_mut().filter(|viewer| viewer.player.id == old) {
            viewer.player = new.clone();
        }
        self.audience.changes.room = true;
    }
}
