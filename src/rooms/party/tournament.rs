//! A tournament, and the people in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    member::{Member, by_id},
    members::Members,
};
use crate::{
    base::{Player, PlayerId, Refusal},
    engine::{
        Decision, MatchId, Outcome, Pairing, RoomConfig, Seed, Tournament, TournamentConfig,
        TournamentFormat,
    },
};

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Contestant {
    #[serde(with = "by_id")]
    player: Player,
    /// Has left on purpose or lost a match by not coming, and has not been back since.
    walked_out: bool,
    /// Has won a match in it that was really played.
    has_real_win: bool,
}

impl Contestant {
    fn new(player: &Player) -> Self {
        Self { player: player.clone(), walked_out: false, has_real_win: false }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomTournament {
    tournament: Tournament,
    /// By their numbers in the tournament. They stay when they leave the room.
    contestants: Vec<Contestant>,
    /// What each of its matches is played by.
    config: Arc<RoomConfig>,
}

impl RoomTournament {
    /// Draws a tournament among the members who are here to play, or were a moment ago.
    pub(in crate::rooms) fn draw(
        asked: TournamentConfig,
        members: &Members,
        lot: Seed,
    ) -> Result<Self, Refusal> {
        let entrants = members.all().iter().filter(|it| it.can_play() || it.is_expected_back());
        let contestants: Vec<_> = entrants.map(|member| Contestant::new(&member.player)).collect();
        let tournament = Tournament::new(asked.format, contestants.len(), lot)?;
        Ok(Self { tournament, contestants, config: asked.config })
    }

    pub fn progress(&self) -> &Tournament {
        &self.tournament
    }

    pub fn is_running(&self) -> bool {
        !self.tournament.is_finished()
    }

    pub(in crate::rooms) fn config(&self) -> &Arc<RoomConfig> {
        &self.config
    }

    pub fn player(&self, entrant: usize) -> &Player {
        &self.contestants[entrant].player
    }

    pub fn name(&self, entrant: usize) -> &str {
        &self.player(entrant).name
    }

    pub fn number_of(&self, player: PlayerId) -> Option<usize> {
        self.contestants.iter().position(|contestant| contestant.player.id == player)
    }

    pub fn pairing_of(&self, id: MatchId) -> Option<usize> {
        self.tournament.pairings.iter().rposition(|pairing| pairing.match_id == Some(id))
    }

    pub(in crate::rooms) fn is_knockout_match(&self, id: MatchId) -> bool {
        self.tournament.format == TournamentFormat::Knockout && self.pairing_of(id).is_some()
    }

    pub fn players_of(&self, pairing: &Pairing) -> [PlayerId; 2] {
        pairing.players.map(|entrant| self.player(entrant).id)
    }

    /// Who sits at a pairing's table, whether or not they are here, or are still members.
    pub(in crate::rooms) fn lineup(&self, pairing: usize, members: &Members) -> [Member; 2] {
        self.tournament.pairings[pairing].players.map(|entrant| {
            let player = self.player(entrant);
            members.get(player.id).cloned().unwrap_or_else(|| Member::new(player.clone()))
        })
    }

    /// Whether a contestant's matches are forfeited at once, so that nobody waits for their clock.
    pub(in crate::rooms) fn has_withdrawn(&self, entrant: usize, members: &Members) -> bool {
        let contestant = &self.contestants[entrant];
        match members.get(contestant.player.id) {
            Some(member) => member.sits_out || (contestant.walked_out && !member.is_present()),
            None => true,
        }
    }

    /// Whether anyone who is still in it may yet come back.
    pub(in crate::rooms) fn misses_someone(&self, members: &Members) -> bool {
        (0..self.contestants.len()).any(|entrant| {
            !members.is_present(self.player(entrant).id)
                && !self.has_withdrawn(entrant, members)
                && !self.tournament.is_out(entrant)
        })
    }

    pub(in crate::rooms) fn set_walked_out(&mut self, player: PlayerId, walked_out: bool) {
        if let Some(entrant) = self.number_of(player) {
            self.contestants[entrant].walked_out = walked_out;
        }
    }

    /// Someone who has come back is waited for again, and a newcomer queues in winner stays.
    pub(in crate::rooms) fn welcome(&mut self, player: &Player) {
        if self.number_of(player.id).is_some() {
            self.set_walked_out(player.id, false);
        } else if self.tournament.admit_latecomer().is_some() {
            self.contestants.push(Contestant::new(player));
        }
    }

    /// Does nothing if both are contestants.
    pub(in crate::rooms) fn replace(&mut self, old: PlayerId, new: &Player) {
        if let Some(entrant) = self.number_of(old)
            && self.number_of(new.id).is_none_or(|own| own == entrant)
        {
            self.contestants[entrant].player = new.clone();
        }
    }

    /// Does nothing until the last round is decided. Returns whether it paired any.
    pub(in crate::rooms) fn pair_next_round(&mut self, members: &Members) -> bool {
        let (contestants, paired) = (&self.contestants, self.tournament.pairings.len());
        self.tournament.pair_next_round(|entrant| {
            members.get(contestants[entrant].player.id).is_some_and(Member::can_play)
        });
        self.tournament.pairings.len() > paired
    }

    pub(in crate::rooms) fn seat_pairing(&mut self, at: usize, id: MatchId) {
        self.tournament.pairings[at].match_id = Some(id);
    }

    /// Counts a finished match, if it is one of its own.
    pub(in crate::rooms) fn count(
        &mut self,
        id: MatchId,
        outcome: &Outcome,
        is_real_win: bool,
        members: &mut Members,
    ) {
        let Some(at) = self.pairing_of(id) else { return };
        let players = self.tournament.pairings[at].players;
        let decision = match outcome.winners[..] {
            [winner] => Decision::WonBy(players[winner.index()]),
            _ => Decision::Draw,
        };
        self.tournament.decide(at, decision);
        for entrant in players {
            let contestant = &mut self.contestants[entrant];
            if decision == Decision::WonBy(entrant) {
                contestant.has_real_win |= is_real_win;
            } else if !members.is_present(contestant.player.id) {
                contestant.walked_out = true;
            }
        }
        self.award_round(members);
        self.award_titles(members);
    }

    /// After a knockout's round, those still in get a point for everyone who went out in it.
    fn award_round(&self, members: &mut Members) {
        let Some(out) = self.tournament.out_in_finished_round() else { return };
        for entrant in 0..self.contestants.len() {
            if !self.tournament.is_out(entrant) && !self.has_withdrawn(entrant, members) {
                members.edit(self.player(entrant).id, |member| member.tally.add_points(out as u32));
            }
        }
    }

    /// Keeps the undecided pairings whose matches are `about_to_end`.
    pub(in crate::rooms) fn stop(
        &mut self,
        about_to_end: impl Fn(MatchId) -> bool,
        members: &mut Members,
    ) {
        self.tournament.stop(about_to_end);
        self.award_titles(members);
    }

    fn award_titles(&self, members: &mut Members) {
        for winner in self.tournament.winners() {
            let Contestant { player, has_real_win, .. } = &self.contestants[winner];
            members.edit(player.id, |member| {
                member.tally.title = Some(self.tournament.format);
                member.tally.title_game = Some(self.config.game.clone());
                member.tally.has_real_title |= has_real_win;
            });
        }
    }
}
