//! Running a tournament: its start, its rounds and its stop.

use std::time::Duration;

use super::{
    contest::{Contest, Contestant},
    event::ClientMode,
    party::Member,
    state::Room,
    table::{Seating, Table},
};
use crate::{
    base::{Player, PlayerId, Refusal, refuse},
    engine::{Pairing, Tournament, TournamentConfig},
};

/// Time for those on screens to see the last results, and whom they meet next.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(6);
/// How long a woken tournament waits for its players, who come back one by one after a restart.
pub const GRACE: Duration = Duration::from_secs(30);

fn contestant(player: &Player) -> Contestant {
    Contestant { player: player.clone(), walked_out: false, has_real_win: false }
}

impl Room {
    /// A tournament among those who are here to play. It changes nothing yet.
    pub(super) fn draw_contest(&self, asked: TournamentConfig) -> Result<Contest, Refusal> {
        let playing = self.party.present().filter(|member| !member.sits_out);
        let contestants: Vec<_> = playing.map(|member| contestant(&member.player)).collect();
        let lot = self.seed.derive("tournament", self.party.round.into());
        let tournament = Tournament::new(asked.format, contestants.len(), lot)?;
        Ok(Contest { tournament, contestants, config: asked.config })
    }

    pub(super) fn begin_contest(&mut self, contest: Contest) {
        self.party.members.iter_mut().for_each(|member| member.ready = false);
        (self.party.contest, self.starts_at) = (Some(contest), None);
        self.party.open_scoring();
        self.pair_next_round();
    }

    pub(super) fn stop_contest(&mut self) -> Result<(), Refusal> {
        let Some(mut contest) =
            self.party.contest.take_if(|contest| !contest.tournament.is_finished())
        else {
            refuse!("No tournament is under way");
        };
        self.call_off_tables();
        contest.tournament.stop(|id| self.tables.find(id).is_some());
        self.party.award_titles(&contest);
        (self.party.contest, self.grace_until) = (Some(contest), None);
        Ok(())
    }

    /// Someone who has come, or come back, is waited for again, or queues in winner stays.
    pub(super) fn welcome_contestant(&mut self, player: &Player) {
        let Some(contest) = &mut self.party.contest else { return };
        if contest.number_of(player.id).is_some() {
            contest.set_walked_out(player.id, false);
        } else if contest.tournament.admit_latecomer().is_some() {
            contest.contestants.push(contestant(player));
        }
    }

    pub(super) fn end_grace_if_due(&mut self) {
        let Some(until) = self.grace_until else { return };
        let is_missed = |contest: &Contest| {
            contest.contestants.iter().enumerate().any(|(entrant, contestant)| {
                !self.party.is_present(contestant.player.id)
                    && !self.party.has_withdrawn(contestant)
                    && !contest.tournament.is_out(entrant)
            })
        };
        if until <= self.now.instant || !self.party.running_contest().is_some_and(is_missed) {
            self.grace_until = None;
            self.audience.changes.room = true;
        }
    }

    fn pair_next_round(&mut self) {
        let Some(mut contest) = self.party.contest.take() else { return };
        let is_available = |entrant: usize| {
            let member = self.party.member(contest.contestants[entrant].player.id);
            member.is_some_and(|member| member.is_present() && !member.sits_out)
        };
        let paired = contest.tournament.pairings.len();
        contest.tournament.pair_next_round(is_available);
        if contest.tournament.pairings.len() > paired {
            self.party_changed();
        }
        self.party.contest = Some(contest);
    }

    /// A pairing whose match had to be given up is played again.
    fn awaits_table(&self, pairing: &Pairing) -> bool {
        pairing.decision.is_none()
            && pairing.match_id.is_none_or(|id| self.tables.find(id).is_none())
    }

    /// The players of the running tournament's next match, and its pairing, if it is time for one.
    pub(super) fn next_in_contest(&mut self) -> Option<(Vec<PlayerId>, Seating)> {
        let starts_at = self.starts_at.take();
        if self.grace_until.is_some() || self.party.present().next().is_none() {
            return None;
        } else if self.tables.are_clear() {
            self.pair_next_round();
        }
        let contest = self.party.running_contest()?;
        let at =
            contest.tournament.pairings.iter().position(|pairing| self.awaits_table(pairing))?;
        let players = contest.players_of(&contest.tournament.pairings[at]).to_vec();
        let mut viewers = self.audience.viewers.values();
        let on_screens =
            viewers.any(|viewer| !viewer.spectator && viewer.mode == ClientMode::Screen);
        if on_screens && self.tables.are_clear() {
            let due = starts_at.unwrap_or(self.now.instant + BETWEEN_ROUNDS);
            if due > self.now.instant {
                self.starts_at = Some(due);
                self.audience.changes.room |= starts_at.is_none();
                return None;
            }
        }
        Some((players, Seating::Pairing(at)))
    }

    /// Who sits at a pairing's table, whether or not they are here, or are still members.
    pub(super) fn contest_lineup(&self, pairing: usize) -> Vec<Member> {
        let Some(contest) = self.party.running_contest() else { return Vec::new() };
        let seated = |entrant: usize| {
            let player = &contest.contestants[entrant].player;
            self.party
                .member(player.id)
                .cloned()
                .unwrap_or_else(|| Member::new(player.clone(), false))
        };
        contest.tournament.pairings[pairing].players.map(seated).into()
    }

    /// Ties the newest table to its pairing. A forfeit is a match that is resigned as it begins, so
    /// that it is stored, counted and shown exactly as any other.
    pub(super) fn seat_pairing(&mut self, at: usize) {
        let Some(id) = self.tables.0.last().and_then(Table::live).map(|live| live.id) else {
            return;
        };
        let Some(contest) = &mut self.party.contest else { return };
        contest.tournament.pairings[at].match_id = Some(id);
        let contestants = contest.tournament.pairings[at]
            .players
            .map(|entrant| contest.contestants[entrant].clone());
        if let Some(gone) =
            contestants.iter().find(|contestant| self.party.has_withdrawn(contestant))
        {
            let _ = self.resign(gone.player.id);
        }
    }
}
