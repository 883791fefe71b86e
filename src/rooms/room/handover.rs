//! Someone turns out to be someone else: a guest signs in, takes a name, or claims an earlier place.

use super::{
    Room,
    event::Effect,
    secrets::{check_harmless, secret_round},
};
use crate::{
    base::{Player, PlayerId, RefusalKind},
    rooms::party::{Claim, ClaimState},
};

impl Room {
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
        let tournament = self.party.schedule.running_tournament();
        let is_contestant = tournament.is_some_and(|it| it.number_of(new.id).is_some());
        if self.tables.is_busy(old) && (self.tables.is_busy(new.id) || is_contestant) {
            return self.expel(old, "Your account already has a seat here");
        }
        self.tables.cancel_reservation(old);
        if let Some(id) = self.party.members.viewer_of(old) {
            if self.party.members.is_present(new.id) {
                let why = "Your account is already in this room";
                self.dismiss(id, RefusalKind::Ended.because(why));
            } else if self.party.members.get(new.id).is_some() {
                self.party.members.edit(new.id, |member| member.viewer = Some(id));
            }
        }
        self.replace_player(old, new);
        self.party.schedule.edit_tournament(|tournament| tournament.set_walked_out(new.id, false));
        if let Some(id) = self.party.members.viewer_of(new.id) {
            self.take_kept_seat(id, new.id);
            self.take_seat(id);
        }
        self.audience.place(&self.tables, None);
        self.saver.note_urgent_change();
    }

    /// Puts `new` wherever `old` is, except in a match or a tournament that both are in.
    pub(super) fn replace_player(&mut self, old: PlayerId, new: &Player) {
        self.tables.replace_player(old, new);
        self.party.members.replace(old, new);
        self.party.schedule.edit_tournament(|tournament| tournament.replace(old, new));
        for id in self.audience.ids_where(|viewer| viewer.player.id == old) {
            self.audience.edit(id, |viewer| viewer.player = new.clone());
        }
    }

    /// Drops the claims that no longer make sense, and grants those that need wait no longer.
    pub(super) fn settle_claims(&mut self) {
        for Claim { away, back, mut state } in self.claims.all().to_vec() {
            // Someone who is alone here is the host, who needs nobody's leave.
            if state == ClaimState::Asked && self.party.members.present().count() == 1 {
                state = ClaimState::Allowed(secret_round(&self.tables, &self.party.members, away));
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
                ClaimState::Allowed(round) => {
                    round.is_some() && round == secret_round(&self.tables, members, away)
                }
            };
            if must_wait && matches!(state, ClaimState::Allowed(_)) {
                // From a spare seat they could vote for what they wrote from their own.
                self.leave_one_seat_between(away, back);
                // The round could never end while it waited for the seat that is promised.
                self.tables.go_on_without(away, self.now.instant);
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
        live.vacate(seat, kept, self.now.instant);
        self.audience.place(&self.tables, None);
        let at_tables = self.party.schedule.people_at_tables();
        self.party.schedule.set_people_at_tables(at_tables.saturating_sub(1));
        true
    }

    pub(super) fn reseat(&mut self, away: PlayerId, back: PlayerId) {
        let round = secret_round(&self.tables, &self.party.members, away);
        self.claims.put(Claim { away, back, state: ClaimState::Allowed(round) });
    }

    pub(super) fn deny(&mut self, claim: Claim) {
        self.claims.put(Claim { state: ClaimState::Denied, ..claim });
        let Some(claimant) = self.party.members.get(claim.back) else { return };
        let (player, Some(id)) = (claimant.player.clone(), claimant.viewer) else { return };
        let text =
            format!("That place was not given to you. You play on as {name}.", name = player.name);
        self.effects.push(Effect::Tell(id, text));
        self.party.schedule.edit_tournament(|tournament| tournament.welcome(&player));
        self.take_seat(id);
        self.audience.place(&self.tables, Some(id));
    }

    pub(super) fn rename(&mut self, player: Player) {
        self.withheld_names.remove(player.id);
        let viewers = self.audience.ids_where(|viewer| viewer.player.id == player.id);
        let shown = viewers.first().and_then(|&id| self.audience.get(id));
        let is_harmless = check_harmless(&self.tables, player.id, &player.name).is_ok();
        let Some(name) = shown.filter(|_| !is_harmless).map(|it| it.player.name.clone()) else {
            return self.replace_player(player.id, &player);
        };
        for id in viewers {
            let why = "Your new name would give the word away, so it shows after this turn.";
            self.effects.push(Effect::Tell(id, why.into()));
        }
        self.replace_player(player.id, &Player { name, ..player.clone() });
        self.withheld_names.add(player);
    }
}
