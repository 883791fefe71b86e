//! People coming and going.

use super::{
    Room,
    audience::Viewer,
    event::{Arrival, ClientMode, Effect},
    factory::{entrant, seat_row},
    naming::Names,
    secrets::check_harmless,
    timers::Timer,
};
use crate::{
    base::{Nickname, Player, PlayerId, Refusal, RefusalKind, refuse},
    engine::{Change, Input, Moderation, Start},
    rooms::{
        live::{LiveMatch, SHORT_DROP},
        party::{Claim, ClaimState, Member, Onlooker, RoomKind, ViewerId, gone},
        view::SECRET,
    },
    store::Driver,
};

const MOST_VIEWERS: usize = 1000;
/// Seats outlast their players, so coming and going must not add them for ever.
const MOST_SEATS: usize = 1500;
pub const LEFT_FOR_GOOD: &str = "You have left this room for good";

impl Room {
    pub(super) fn names(&self) -> Names<'_> {
        Names { members: &self.party.members, audience: &self.audience }
    }

    pub(super) fn admit(&mut self, id: ViewerId, mut arrival: Arrival) -> Result<(), Refusal> {
        let player_id = arrival.player.id;
        let was_seated = self.tables.seat_of(player_id).is_some();
        let known = was_seated || self.party.members.get(player_id).is_some();
        let is_program = arrival.mode == ClientMode::Json;
        arrival.spectator |= !(known || self.kind().takes_member(&self.party, is_program));
        if let Some(why) = self.failure.take() {
            return Err(why);
        } else if arrival.spectator && self.factory.is_secret(self.config()) {
            refuse!("{SECRET}");
        }
        let onlooker = match arrival.display {
            Some(_) => Onlooker::Display(player_id),
            None => Onlooker::Watcher(player_id),
        };
        let has_looked_on = arrival.spectator && self.party.members.knows_onlooker(onlooker);
        self.party.members.check_door(player_id, was_seated || has_looked_on)?;
        let is_private = self.config().access.is_private();
        let claimed = self.names().place_claimed_by(&arrival, self.now.date).filter(|_| is_private);
        // Named first, so that nobody loses their place to someone who is then turned away.
        arrival.player = match arrival.nickname.as_ref().filter(|_| arrival.player.guest) {
            Some(wanted) if claimed.is_none() => self.take_nickname(&arrival.player, wanted)?,
            _ => self.names().usual(&arrival.player),
        };
        // A nickname that was taken elsewhere can be a secret word as well as one taken here.
        if let Some(nickname) = arrival.player.nickname()
            && !self.names().knows_by(player_id, &nickname)
            && check_harmless(&self.tables, player_id, nickname.as_str()).is_err()
        {
            arrival.player = arrival.player.going_by(None);
        }
        // An account's name can be a secret word too, and is then withheld until it is harmless.
        let is_new_name = !arrival.player.guest
            && self.party.members.get(player_id).is_none_or(|it| it.player != arrival.player);
        let mut withheld = None;
        if is_new_name && check_harmless(&self.tables, player_id, &arrival.player.name).is_err() {
            withheld = Some(arrival.player.clone());
            arrival.player.name = "someone".into();
        }
        // A member replaces their own connection, so only they are sure to add none.
        let crowded = self.audience.count() >= MOST_VIEWERS && (arrival.spectator || !known);
        if crowded || (!known && !arrival.spectator && !self.make_room(&arrival.player)) {
            match self.party.club.name() {
                Some(_) => refuse!(Limit: "This club is full"),
                None => refuse!(Limit: "This room is full"),
            }
        }
        if arrival.nickname.is_some() {
            self.replace_player(player_id, &arrival.player);
        }
        withheld.into_iter().for_each(|player| self.withheld_names.add(player));
        self.audience.add(id, Viewer::arriving(&arrival));
        if arrival.display.is_some() && !has_looked_on && self.kind() == RoomKind::Friends {
            self.party.members.remember_onlooker(onlooker);
            self.saver.note_urgent_change();
        }
        if !arrival.spectator {
            match claimed {
                Some(away) => {
                    self.claims.put(Claim { away, back: player_id, state: ClaimState::Asked })
                }
                None => self.party.schedule.edit_tournament(|it| it.welcome(&arrival.player)),
            }
            // Where the host runs the evening, two arrivals must not start a match by themselves.
            let is_run_by_host = self.party.schedule.playlist().is_some()
                || self.party.scoreboard.evening().finished;
            let is_in_time = self.briefing.is_on() && self.config().start == Start::ByHost;
            let is_fresh = (is_in_time || (!was_seated && !is_run_by_host)) && claimed.is_none();
            if self.briefing.is_on() && arrival.mode != ClientMode::Screen {
                self.tell_rules(id);
            }
            let zone = arrival.zone.take().filter(|_| is_private);
            self.become_member(id, arrival, is_fresh || self.kind().rest().is_some());
            if let Some(zone) = zone.filter(|_| self.party.members.owner() == Some(player_id)) {
                self.party.club.note_owners_zone(&zone);
            }
            self.take_kept_seat(id, player_id);
            self.take_seat(id);
        }
        self.audience.place(&self.tables, Some(id));
        Ok(())
    }

    /// Someone without a key is a new guest every week, so a lapsed guest gives up their nickname.
    pub(super) fn take_nickname(
        &mut self,
        player: &Player,
        nickname: &Nickname,
    ) -> Result<Player, Refusal> {
        if !self.names().knows_by(player.id, nickname) {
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
                "The nickname {name} is taken by someone who is away. If that is you, your secret \
                 rejoin line gets your place back, or come in under another and claim {name}",
                name = holder.name
            ),
            _ => refuse!("The nickname {name} is taken in this room", name = holder.name),
        }
    }

    pub(super) fn make_room(&mut self, newcomer: &Player) -> bool {
        let (is_club, date) = (self.party.is_club(), self.now.date);
        self.party.members.make_room(newcomer, is_club, date, |id| self.tables.needs(id))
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
        if self.kind().remembers_members() {
            self.saver.note_urgent_change();
        }
    }

    /// A friend who takes up a challenge gets the seat that was kept for them.
    pub(super) fn take_kept_seat(&mut self, id: ViewerId, player: PlayerId) {
        let Some(member) = self.party.members.get(player) else { return };
        let Some((seat, live)) = self.tables.seat_kept_for(player) else { return };
        live.change_seat(seat, |kept| *kept = seat_row(member, &self.audience, self.now.date));
        live.note_progress(Change::Durable);
        // They were not here for any briefing.
        self.tell_rules(id);
    }

    /// Gives a member their seat back or, where the game takes latecomers, a new one.
    pub(super) fn take_seat(&mut self, id: ViewerId) {
        let members = &self.party.members;
        let Some(member) = members.all().iter().find(|member| member.viewer == Some(id)) else {
            return;
        };
        let (row, player) = (seat_row(member, &self.audience, self.now.date), member.id());
        let (config, now) = (self.party.config(), self.now.instant);
        let entrant = entrant(member, &config.game);
        let at_tables = self.party.schedule.people_at_tables();
        let is_by_host = config.start == Start::ByHost;
        let takes_latecomers = config.start != Start::WhenSeated
            && !member.sits_out
            && (is_by_host || members.players().count() <= config.most_people)
            && !self.tables.needs(player)
            && !self.claims.is_claimant(player)
            // Someone whose own table has finished does not get a second go at another.
            && (at_tables == 0 || self.tables.seat_of(player).is_none());
        let has_seat = |live: &&mut LiveMatch| {
            live.seats.len() < MOST_SEATS
                && (!is_by_host || live.still_playing().count() < config.most_people)
        };
        let own = self.tables.seat_in_play(player);
        if let Some((seat, live)) = own {
            live.change_seat(seat, |old| {
                (old.holder, old.taken) = (row.holder, row.taken);
                if old.driver == Driver::LikelyProgram {
                    old.driver = row.driver;
                }
            });
            live.note_back(seat, now);
            live.note_progress(Change::Hidden);
        } else if takes_latecomers
            && let Some(live) =
                self.tables.playing().filter(has_seat).min_by_key(|it| it.seats.len())
            && live.apply(Input::Join(entrant), now).is_ok()
        {
            live.add_seat(row);
            live.note_progress(Change::Own);
            if at_tables > 0 {
                self.party.schedule.set_people_at_tables(at_tables + 1);
            }
        }
        self.audience.serve(id);
        self.tell_match_of(player);
    }

    /// What a match must know of someone who has just sat down at it.
    pub(super) fn tell_match_of(&mut self, player: PlayerId) {
        self.tell_match_who_can_draw(player);
        self.tell_match_of_link(player);
    }

    /// Nobody can draw in plain lines, or while muted.
    fn tell_match_who_can_draw(&mut self, player: PlayerId) {
        let viewer = self.party.members.get(player).and_then(|it| self.audience.of_member(it));
        if let Some(viewer) = viewer
            && let Some((seat, live)) = self.tables.seat_in_play(player)
            && live.rules.properties.is_moderated()
        {
            let can_draw = viewer.mode != ClientMode::Plain && !viewer.is_muted;
            let _ =
                live.apply(Input::Moderate(Moderation::CanDraw(seat, can_draw)), self.now.instant);
        }
    }

    pub(super) fn note_round_trip(&mut self, id: ViewerId, ms: u32) {
        if self.party.members.note_round_trip(id, ms) {
            self.audience.note_room_change();
        }
        if let Some(player) = self.audience.get(id).map(|viewer| viewer.player.id) {
            self.tell_match_of_link(player);
        }
    }

    fn tell_match_of_link(&mut self, player: PlayerId) {
        if let Some(member) = self.party.members.get(player)
            && let Some((seat, live)) = self.tables.seat_in_play(player)
            && live.seats[seat.index()].playing
        {
            live.note_round_trip(member.round_trip_ms, self.now.instant);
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
        if !self.kind().keeps_place(seated) {
            self.party.members.take(player);
        }
        let now = self.now.instant;
        if was_cut_off && self.kind() == RoomKind::Friends {
            self.party.members.edit(player, |it| it.expected_until = Some(now + SHORT_DROP));
            self.timers.start(Timer::ShortDrop, now + SHORT_DROP);
        } else {
            self.tables.cancel_reservation(player);
        }
        if let Some((seat, live)) = self.tables.seat_in_play(player) {
            live.note_away(seat, was_cut_off, now);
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

    pub(super) fn dismiss(&mut self, id: ViewerId, why: Refusal) {
        let Some(viewer) = self.audience.remove(id) else { return };
        self.party.members.edit(viewer.player.id, |it| _ = it.viewer.take_if(|own| *own == id));
        self.effects.push(Effect::Dismiss(id, why));
    }

    pub(super) fn dismiss_all(&mut self, wanted: impl Fn(&Viewer) -> bool, why: Refusal) {
        for id in self.audience.ids_where(wanted) {
            self.dismiss(id, why.clone());
        }
    }

    pub(super) fn abandon(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if !self.party.is_club() {
            self.expel(player, LEFT_FOR_GOOD);
        } else if self.tables.resign(player, self.now.instant).is_err() {
            refuse!(NotFound: "You have no unfinished game in that club. Only leaving it gives up your place");
        }
        Ok(())
    }

    /// Calls off the match that was begun for a friend who will not come.
    pub(super) fn withdraw_challenge(&mut self, friend: PlayerId) {
        self.challenged.take_if(|challenged| challenged.id() == friend);
        if let Some(id) = self.tables.seat_kept_for(friend).map(|(_, live)| live.id) {
            self.tables.give_up(id);
            self.audience.place(&self.tables, None);
            self.saver.note_party_change(self.now.instant);
            self.saver.note_urgent_change();
        }
    }

    /// Takes a player out of their match and the party, and out of the room if they are in it.
    pub(super) fn expel(&mut self, player: PlayerId, why: &'static str) {
        let _ = self.tables.resign(player, self.now.instant);
        self.dismiss_all(|viewer| viewer.player.id == player, RefusalKind::Ended.because(why));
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
        self.expel(player.id, "The host removed you from the room");
    }

    /// Takes a player's lines, answers and drawings out of sight. Their name and their results stay.
    pub(super) fn silence(&mut self, player: PlayerId) {
        self.remove_lines_of(player);
        for live in self.tables.matches_mut() {
            if let Some(seat) = live.seat_of(player) {
                live.hide_work(seat, self.now.instant);
                self.audience.hurry();
            }
        }
    }

    fn remove_lines_of(&mut self, player: PlayerId) {
        if self.chat.remove_lines_of(player) {
            self.audience.note_room_change();
            self.audience.hurry();
        }
    }

    /// Takes away all that is left of a deleted player. Returns whether that must be stored.
    pub(super) fn forget(&mut self, player: PlayerId) -> bool {
        // First, since their leaving may close a step, which would put their answer to the vote.
        self.silence(player);
        self.withdraw_challenge(player);
        let is_known = self.party.knows(player)
            || self.tables.seat_of(player).is_some()
            || self.audience.viewers().any(|viewer| viewer.player.id == player);
        if is_known {
            self.expel(player, LEFT_FOR_GOOD);
            self.party.forget(player);
            self.withheld_names.remove(player);
            self.replace_player(player, &gone(player));
        }
        is_known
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
