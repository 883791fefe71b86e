//! People coming and going, and turning out to be someone else.

use super::{
    Room,
    absences::SHORT_DROP,
    audience::Viewer,
    claims::{Claim, ClaimState, SecretRound},
    event::{Arrival, ClientMode, Effect, ViewerId},
    format::Format,
    live::Live,
    members::{Member, Onlooker},
    naming::Names,
    secrets::check_harmless,
    timers::Timer,
};
use crate::{
    base::{Nickname, Player, PlayerId, Refusal, RefusalKind, refuse},
    engine::{Change, Entrant, Input, Moderation, PlayerKind, Start},
    store::{Driver, Occupant, SeatRow},
};

const MOST_VIEWERS: usize = 1000;
/// Seats outlast their players, so coming and going must not add them for ever.
const MOST_SEATS: usize = 1500;
pub const REMOVED: &str = "The host removed you from the room";

pub fn entrant(member: &Member) -> Entrant {
    let kind = if member.player.guest { PlayerKind::Guest } else { PlayerKind::Account };
    let turns_had = Some(member.tally.turns).filter(|&turns| turns > 0);
    Entrant { kind, preference: member.preference.clone(), turns_had }
}

impl Room {
    pub(super) fn names(&self) -> Names<'_> {
        Names(&self.party.members, &self.audience)
    }

    pub(super) fn seat_row(&self, member: &Member) -> SeatRow {
        let viewer = member.viewer.and_then(|id| self.audience.get(id));
        let is_program = viewer.is_some_and(|viewer| viewer.mode == ClientMode::Json);
        let driver = if is_program { Driver::LikelyProgram } else { Driver::Person };
        SeatRow::new(Occupant::Person(member.player.clone()), driver, self.now.date)
    }

    pub(super) fn admit(&mut self, id: ViewerId, mut arrival: Arrival) -> Result<(), Refusal> {
        let player_id = arrival.player.id;
        let was_seated = self.tables.seat_of(player_id).is_some();
        let known = was_seated || self.party.members.get(player_id).is_some();
        let is_program = arrival.mode == ClientMode::Json;
        arrival.spectator |= !(known || self.format().takes_member(&self.party, is_program));
        if let Some(why) = self.failure.take() {
            return Err(why);
        }
        let onlooker = match arrival.display {
            Some(_) => Onlooker::Display(player_id),
            None => Onlooker::Watcher(player_id),
        };
        let has_looked_on = arrival.spectator && self.party.members.knows_onlooker(onlooker);
        self.party.members.check_door(player_id, was_seated || has_looked_on)?;
        let claimed = self.place_claimed_by(&arrival);
        // Named first, so that nobody loses their place to someone who is then turned away.
        arrival.player = match arrival.nickname.as_ref().filter(|_| arrival.player.guest) {
            Some(wanted) if claimed.is_none() => self.take_nickname(&arrival.player, wanted)?,
            _ => self.names().usual(&arrival.player),
        };
        // A nickname that was taken elsewhere can be a secret word as well as one taken here.
        if let Some(nickname) = arrival.player.nickname()
            && !self.knows_by(player_id, &nickname)
            && check_harmless(&self.tables, player_id, nickname.as_str()).is_err()
        {
            arrival.player = arrival.player.going_by(None);
        }
        // So can an account's name, which then waits as a new one does.
        let waiting_name = self.hide_secret_name(&mut arrival.player);
        // A member replaces their own connection, so only they are sure to add none.
        let crowded = self.audience.count() >= MOST_VIEWERS && (arrival.spectator || !known);
        if crowded || (!known && !arrival.spectator && !self.make_room(&arrival.player)) {
            let room = if self.party.members.club().is_some() { "club" } else { "room" };
            refuse!(Limit: "This {room} is full");
        }
        if arrival.nickname.is_some() {
            self.replace_player(player_id, &arrival.player);
        }
        self.renamed.extend(waiting_name);
        self.audience.add(id, Viewer::arriving(&arrival));
        if arrival.display.is_some() && !has_looked_on && self.format() == Format::Friends {
            self.party.members.remember_onlooker(onlooker);
            self.saver.note_urgent_change();
        }
        if !arrival.spectator {
            match claimed {
                Some(away) => {
                    self.claims.put(Claim { away, back: player_id, state: ClaimState::Asked })
                }
                None => {
                    self.party.schedule.edit_contest(|contest| contest.welcome(&arrival.player))
                }
            }
            // Where the host runs the evening, two arrivals must not start a match by themselves.
            let is_run_by_host = self.party.schedule.playlist().is_some()
                || self.party.scoreboard.evening().finished;
            let is_in_time = self.is_briefing() && self.config().start == Start::ByHost;
            let is_fresh = (is_in_time || (!was_seated && !is_run_by_host)) && claimed.is_none();
            if self.is_briefing() && arrival.mode != ClientMode::Screen {
                self.tell_rules(id);
            }
            let zone = arrival.zone.take().filter(|_| self.config().access.is_private());
            self.become_member(id, arrival, is_fresh || self.format().rest().is_some());
            zone.iter().for_each(|zone| self.party.members.note_zone(player_id, zone));
            self.take_seat(id);
        }
        self.audience.place(&self.tables, Some(id));
        Ok(())
    }

    /// A screen asks for an absent guest's place by asking for their nickname.
    fn place_claimed_by(&self, arrival: &Arrival) -> Option<PlayerId> {
        let holder = self.names().holder(arrival.nickname.as_ref()?, arrival.player.id)?;
        let holder = self.party.members.get(holder.id)?;
        let can_claim = arrival.player.guest
            && arrival.mode == ClientMode::Screen
            && !arrival.spectator
            && self.config().access.is_private();
        (can_claim && !holder.is_present() && !holder.is_lapsed(self.now.date)).then(|| holder.id())
    }

    /// Whether the room already shows that member under that nickname.
    fn knows_by(&self, player: PlayerId, nickname: &Nickname) -> bool {
        self.party.members.get(player).is_some_and(|it| it.nickname.as_ref() == Some(nickname))
    }

    /// Someone without a key is a new guest every week, so a lapsed guest gives up their nickname.
    pub(super) fn take_nickname(
        &mut self,
        player: &Player,
        nickname: &Nickname,
    ) -> Result<Player, Refusal> {
        if !self.knows_by(player.id, nickname) {
            check_harmless(&self.tables, player.id, nickname.as_str())?;
        }
        let Some(holder) = self.names().holder(nickname, player.id).cloned() else {
            return Ok(player.going_by(Some(nickname)));
        };
        match self.party.members.get(holder.id) {
            Some(member) if member.is_lapsed(self.now.date) => {
                self.replace_player(holder.id, &holder.going_by(None));
                if !self.tables.is_busy(holder.id) {
                    self.party.members.take(holder.id);
                }
                Ok(player.going_by(Some(nickname)))
            }
            Some(member) if !member.is_present() => refuse!(
                "The nickname {0} is taken by someone who is away. If that is you, your secret \
                 rejoin line gets your place back, or come in under another and claim {0}",
                holder.name
            ),
            _ => refuse!("The nickname {} is taken in this room", holder.name),
        }
    }

    pub(super) fn make_room(&mut self, newcomer: &Player) -> bool {
        self.party.members.make_room(newcomer, self.now.date, |id| self.tables.needs(id))
    }

    fn become_member(&mut self, id: ViewerId, arrival: Arrival, ready: bool) {
        let Arrival { player, has_key, outfit, preference, .. } = arrival;
        // Set now as well as on leaving, since nobody is seen to leave in a crash.
        let holds_seat = self.party.members.all().len() < self.config().most_people;
        self.party.members.add(Member { holds_seat, ready, ..Member::new(player.clone()) });
        let mut replaced = None;
        self.party.members.edit(player.id, |member| {
            member.set_player(player);
            (member.has_key, member.outfit, member.seen) = (has_key, outfit, self.now.date);
            (member.parted, member.idle_rounds, member.round_trip_ms) = (false, 0, 0);
            if !preference.is_null() {
                member.preference = preference;
            }
            member.expected_until = None;
            replaced = member.viewer.replace(id);
        });
        if let Some(first) = replaced {
            let why = "You have opened this game in another connection, tab or device";
            self.dismiss(first, RefusalKind::Ended.because(why));
        }
        if self.format().remembers_members() {
            self.saver.note_urgent_change();
        }
    }

    /// Gives a member their seat back or, where the game takes latecomers, a new one.
    pub(super) fn take_seat(&mut self, id: ViewerId) {
        let members = &self.party.members;
        let Some(member) = members.all().iter().find(|member| member.viewer == Some(id)) else {
            return;
        };
        let (row, entrant, player) = (self.seat_row(member), entrant(member), member.id());
        let (config, now) = (self.party.config(), self.now.instant);
        let at_tables = self.party.schedule.people_at_tables();
        let is_by_host = config.start == Start::ByHost;
        let takes_latecomers = config.start != Start::WhenSeated
            && !member.sits_out
            && (is_by_host || members.players().count() <= config.most_people)
            && !self.tables.needs(player)
            && !self.claims.is_claimant(player)
            // Someone whose own table has finished does not get a second go at another.
            && (at_tables == 0 || self.tables.seat_of(player).is_none());
        let has_seat = |live: &&mut Live| {
            live.seats.len() < MOST_SEATS
                && (!is_by_host || live.still_playing().count() < config.most_people)
        };
        let own = self.tables.seat_in_play(player);
        let mut change = Change::Nothing;
        if let Some((seat, live)) = own {
            live.change_seat(seat, |old| {
                (old.occupant, old.taken) = (row.occupant, row.taken);
                if old.driver == Driver::LikelyProgram {
                    old.driver = row.driver;
                }
            });
            change = live.note_back(seat, now).max(Change::Hidden);
        } else if takes_latecomers
            && let Some(live) =
                self.tables.playing().filter(has_seat).min_by_key(|it| it.seats.len())
            && let Ok(joined) = live.apply(Input::Join(entrant), now)
        {
            live.add_seat(row);
            change = joined.max(Change::Own);
            if at_tables > 0 {
                self.party.schedule.set_people_at_tables(at_tables + 1);
            }
        }
        self.match_changed(change, Some(id));
        self.tell_match_who_can_draw(player);
    }

    /// Nobody can draw in plain lines, or while muted.
    pub(super) fn tell_match_who_can_draw(&mut self, player: PlayerId) {
        let viewer = self.party.members.get(player).and_then(|member| member.viewer);
        let Some(viewer) = viewer.and_then(|id| self.audience.get(id)) else { return };
        let (can_draw, now) =
            (viewer.mode != ClientMode::Plain && !viewer.is_muted, self.now.instant);
        let change =
            self.tables.playing().filter(|live| live.rules.properties.is_moderated()).find_map(
                |live| {
                    let note = Moderation::CanDraw(live.seat_of(player)?, can_draw);
                    live.apply(Input::Moderate(note), now).ok()
                },
            );
        self.match_changed(change.unwrap_or(Change::Nothing), None);
    }

    pub(super) fn note_round_trip(&mut self, id: ViewerId, ms: u32) {
        if self.party.members.note_round_trip(id, ms) {
            self.audience.note_room_change();
        }
    }

    pub(super) fn see_out(&mut self, id: ViewerId) {
        let Some(viewer) = self.audience.remove(id) else { return };
        let (members, player) = (&mut self.party.members, viewer.player.id);
        let Some(at) = members.all().iter().position(|member| member.viewer == Some(id)) else {
            return;
        };
        let seated = self.tables.seat_of(player).is_some();
        let was_cut_off = !members.all()[at].parted;
        let holds_seat = seated || at < self.party.schedule.config().most_people;
        members.edit(player, |member| {
            (member.viewer, member.seen, member.holds_seat) = (None, self.now.date, holds_seat);
        });
        if !self.format().keeps_place(seated) {
            self.party.members.take(player);
        }
        let now = self.now.instant;
        if was_cut_off && self.format() == Format::Friends {
            self.party.members.edit(player, |it| it.expected_until = Some(now + SHORT_DROP));
            self.timers.start(Timer::ShortDrop, now + SHORT_DROP);
        } else {
            self.tables.cancel_reservation(player);
        }
        if let Some((seat, live)) = self.tables.seat_in_play(player) {
            let change = live.note_away(seat, was_cut_off, now);
            self.match_changed(change, None);
        }
    }

    /// Stops expecting those who were cut off too long ago.
    pub(super) fn follow_drops(&mut self) {
        let now = self.now.instant;
        if !self.timers.stop_if_due(Timer::ShortDrop, now) {
            return;
        }
        let members = &mut self.party.members;
        let is_overdue = |member: &&Member| member.expected_until.is_some_and(|until| until <= now);
        let overdue: Vec<_> = members.all().iter().filter(is_overdue).map(Member::id).collect();
        for player in overdue {
            members.edit(player, |member| member.expected_until = None);
            self.tables.cancel_reservation(player);
        }
        let next = members.all().iter().filter_map(|member| member.expected_until).min();
        self.timers.set(Timer::ShortDrop, next);
    }

    /// Has the player's match go on without them, from now.
    pub(super) fn go_on_without(&mut self, player: PlayerId) {
        if let Some((seat, live)) = self.tables.seat_in_play(player) {
            let change = live.go_on_without(seat, self.now.instant);
            self.match_changed(change, None);
        }
    }

    pub(super) fn dismiss(&mut self, id: ViewerId, why: Refusal) {
        let Some(viewer) = self.audience.remove(id) else { return };
        self.party
            .members
            .edit(viewer.player.id, |member| _ = member.viewer.take_if(|own| *own == id));
        self.effects.push(Effect::Dismiss(id, why));
    }

    /// Takes a player out of their match.
    pub(super) fn resign(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let own = self.tables.playing().find_map(|live| {
            let seat = live.seat_of(player).filter(|seat| live.seats[seat.index()].playing)?;
            Some((live, seat))
        });
        let (live, seat) = own.ok_or("You have no match to give up")?;
        let change = live.resign(seat, self.now.instant)?;
        self.match_changed(change, None);
        Ok(())
    }

    pub(super) fn abandon(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if self.party.members.club().is_none() {
            self.expel(player, "You have left this room for good");
        } else if self.resign(player).is_err() {
            refuse!(NotFound: "You have no unfinished game in that club. Only leaving it gives up your place");
        }
        Ok(())
    }

    /// Takes a player out of their match and the party, and out of the room if they are in it.
    pub(super) fn expel(&mut self, player: PlayerId, why: &'static str) {
        let _ = self.resign(player);
        for id in self.audience.ids_where(|viewer| viewer.player.id == player) {
            self.dismiss(id, RefusalKind::Ended.because(why));
        }
        self.tables.cancel_reservation(player);
        self.party.members.take(player);
        self.saver.note_urgent_change();
    }

    /// Puts a player out, and keeps them out. Their match then ranks for nobody.
    pub(super) fn remove(&mut self, player: &Player) {
        for live in self.tables.playing().filter(|live| live.seat_of(player.id).is_some()) {
            live.someone_removed = true;
        }
        self.remove_lines_of(player.id);
        self.party.members.bar(player);
        self.expel(player.id, REMOVED);
    }

    /// Whoever was removed stays out as both, unless that would put out the room's own host.
    pub(super) fn sign_in(&mut self, guest: PlayerId, account: Player) {
        self.party.scoreboard.hand_over(guest, account.id);
        let removed_guest = self.party.members.unbar(guest);
        let is_owner = self.party.members.owner() == Some(account.id);
        self.hand_over(guest, &account);
        if self.party.members.is_removed(account.id) || (removed_guest.is_some() && !is_owner) {
            self.remove(&account);
        }
        if let Some(removed) = removed_guest {
            self.party.members.edit(account.id, |member| member.absorb(&removed));
        }
    }

    /// Gives one player's seat, place and points to another, who is the same person.
    fn hand_over(&mut self, old: PlayerId, new: &Player) {
        let contest = self.party.schedule.running_contest();
        let is_contestant = contest.is_some_and(|contest| contest.number_of(new.id).is_some());
        if self.tables.is_busy(old) && (self.tables.is_busy(new.id) || is_contestant) {
            return self.expel(old, "Your account already has a seat here");
        }
        self.tables.cancel_reservation(old);
        let members = &self.party.members;
        if let (Some(id), Some(own)) =
            (members.get(old).and_then(|it| it.viewer), members.get(new.id))
        {
            if own.is_present() {
                self.dismiss(
                    id,
                    RefusalKind::Ended.because("Your account is already in this room"),
                );
            } else {
                self.party.members.edit(new.id, |member| member.viewer = Some(id));
            }
        }
        self.replace_player(old, new);
        self.party.schedule.edit_contest(|contest| contest.set_walked_out(new.id, false));
        if let Some(id) = self.party.members.get(new.id).and_then(|member| member.viewer) {
            self.take_seat(id);
        }
        self.audience.place(&self.tables, None);
        self.saver.note_urgent_change();
    }

    /// Puts `new` wherever `old` is, except in a match or a tournament that both are in.
    pub(super) fn replace_player(&mut self, old: PlayerId, new: &Player) {
        for live in self.tables.matches_mut() {
            if let Some(seat) = live.seat_of(old)
                && live.seat_of(new.id).is_none_or(|own| own == seat)
            {
                live.change_seat(seat, |row| row.occupant = Occupant::Person(new.clone()));
            }
        }
        self.party.members.replace(old, new);
        self.party.schedule.edit_contest(|contest| contest.replace(old, new));
        for id in self.audience.ids_where(|viewer| viewer.player.id == old) {
            self.audience.edit(id, |viewer| viewer.player = new.clone());
        }
    }

    /// The round in which the player's seat has a secret that a rival could use: one who is here,
    /// or who saw them go and may have left only to come back in their place.
    pub(super) fn secret_round(&self, player: PlayerId) -> Option<SecretRound> {
        let live = self.tables.unfinished().find(|live| live.seat_of(player).is_some())?;
        let left_at = self.party.members.get(player)?.seen;
        let mut rivals = live.still_playing().filter_map(|other| self.party.members.get(other));
        let round = live.game().round();
        let could_be_used = round.secret_holders.contains(&live.seat_of(player)?)
            && rivals.any(|rival| rival.is_present() || rival.seen > left_at);
        could_be_used.then_some((live.id, round.number))
    }

    /// Drops the claims that no longer make sense, and grants those that need wait no longer.
    pub(super) fn settle_claims(&mut self) {
        for Claim { away, back, mut state } in self.claims.all().to_vec() {
            // Someone who is alone here is the host, who needs nobody's leave.
            if state == ClaimState::Asked && self.party.members.present().count() == 1 {
                state = ClaimState::Allowed(self.secret_round(away));
                self.claims.put(Claim { away, back, state });
            }
            let members = &self.party.members;
            let place = members.get(away).filter(|member| member.is_absent_guest());
            let claimant =
                members.get(back).filter(|member| member.is_present() && member.player.guest);
            let (Some(place), Some(claimant)) = (place, claimant) else {
                self.claims.retain(|claim| claim.back != back);
                continue;
            };
            let must_wait = match state {
                ClaimState::Asked | ClaimState::Denied => true,
                ClaimState::Allowed(round) => round.is_some() && round == self.secret_round(away),
            };
            if must_wait && matches!(state, ClaimState::Allowed(_)) {
                // From a spare seat they could vote for what they wrote from their own.
                self.leave_one_seat_between(away, back);
                // The round could never end while it waited for the seat that is promised.
                self.go_on_without(away);
                continue;
            } else if must_wait {
                continue;
            }
            let nickname = place.nickname.as_ref().or(claimant.nickname.as_ref());
            let (player, ready) = (claimant.player.going_by(nickname), place.ready);
            if !self.leave_one_seat_between(away, back) {
                continue;
            }
            self.claims.retain(|claim| claim.back != back);
            self.party.scoreboard.hand_over(away, back);
            self.party.members.edit(back, |member| member.ready |= ready);
            self.hand_over(away, &player);
            self.replace_player(back, &player);
            self.saver.hold_longer();
        }
    }

    /// A guest who came back as a stranger may have been seated as a latecomer. That seat is given up
    /// for the one that they had. Returns false if they must first finish a match of their own.
    fn leave_one_seat_between(&mut self, away: PlayerId, back: PlayerId) -> bool {
        if !self.tables.is_busy(away) || !self.tables.is_busy(back) {
            return true;
        }
        let is_playing =
            |player| self.tables.unfinished().any(|it| it.still_playing().any(|id| id == player));
        let spare = if is_playing(away) { back } else { away };
        let own = self.tables.seat_in_play(spare);
        let Some((seat, live)) = own.filter(|(_, live)| live.rules.properties.takes_latecomers)
        else {
            return false;
        };
        let kept = live.seat_of(if spare == back { away } else { back });
        let change = live.vacate(seat, kept, self.now.instant);
        self.audience.place(&self.tables, None);
        self.match_changed(change, None);
        let at_tables = self.party.schedule.people_at_tables();
        self.party.schedule.set_people_at_tables(at_tables.saturating_sub(1));
        true
    }

    /// Sends whoever waits here for a stranger to the room where another does.
    pub(super) fn send_seeker_away(&mut self) {
        // If nobody does any longer, the directory must hear that.
        self.audience.note_room_change();
        let Some(member) = self.seeker() else { return };
        let (player, Some(id)) = (member.id(), member.viewer) else { return };
        self.audience.edit(id, |viewer| viewer.told_to_requeue = true);
        self.party.members.edit(player, |member| member.ready = false);
    }
}
