//! A tournament, and the people in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::party::{Party, by_id};
use crate::{
    base::{Player, PlayerId},
    engine::{Decision, MatchId, Outcome, Pairing, RoomConfig, Tournament},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contestant {
    #[serde(with = "by_id")]
    pub player: Player,
    /// Has left on purpose or lost a match by not coming, and has not been back since.
    pub walked_out: bool,
    /// Has won a match in it that was really played.
    #[serde(default)]
    pub has_real_win: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contest {
    pub tournament: Tournament,
    /// By their numbers in the tournament. They stay when they leave the room.
    pub contestants: Vec<Contestant>,
    /// What each of its matches is played by.
    pub config: Arc<RoomConfig>,
}

impl Contest {
    pub fn name(&self, entrant: usize) -> &str {
        &self.contestants[entrant].player.name
    }

    pub fn number_of(&self, player: PlayerId) -> Option<usize> {
        self.contestants.iter().position(|contestant| contestant.player.id == player)
    }

    pub fn pairing_of(&self, id: MatchId) -> Option<usize> {
        self.tournament.pairings.iter().rposition(|pairing| pairing.match_id == Some(id))
    }

    pub fn players_of(&self, pairing: &Pairing) -> [PlayerId; 2] {
        pairing.players.map(|entrant| self.contestants[entrant].player.id)
    }

    pub fn set_walked_out(&mut self, player: PlayerId, walked_out: bool) {
        if let Some(entrant) = self.number_of(player) {
            self.contestants[entrant].walked_out = walked_out;
        }
    }
}

impl Party {
    pub fn running_contest(&self) -> Option<&Contest> {
        self.contest.as_ref().filter(|contest| !contest.tournament.is_finished())
    }

    /// Whether a contestant's matches are forfeited at once, so that nobody waits for their clock.
    pub fn has_withdrawn(&self, contestant: &Contestant) -> bool {
        match self.member(contestant.player.id) {
            Some(member) => member.sits_out || (contestant.walked_out && !member.is_present()),
            None => true,
        }
    }

    pub fn note_real_win(&mut self, id: MatchId, winner: PlayerId) {
        if let Some(member) = self.member_or_removed_mut(winner) {
            member.tally.has_real_win = true;
        }
        if let Some(contest) = &mut self.contest
            && contest.pairing_of(id).is_some()
            && let Some(entrant) = contest.number_of(winner)
        {
            contest.contestants[entrant].has_real_win = true;
        }
    }

    /// Counts a finished match in the tournament, if it is one of its own.
    pub fn count_in_contest(&mut self, id: MatchId, outcome: &Outcome) {
        let Some(mut contest) = self.contest.take() else { return };
        if let Some(at) = contest.pairing_of(id) {
            let players = contest.tournament.pairings[at].players;
            let decision = match outcome.winners[..] {
                [winner] => Decision::WonBy(players[winner.index()]),
                _ => Decision::Draw,
            };
            contest.tournament.decide(at, decision);
            for entrant in
                players.into_iter().filter(|&entrant| decision != Decision::WonBy(entrant))
            {
                let contestant = &mut contest.contestants[entrant];
                if !self.is_present(contestant.player.id) {
                    contestant.walked_out = true;
                }
            }
            self.award_titles(&contest);
        }
        self.contest = Some(contest);
    }

    pub fn award_titles(&mut self, contest: &Contest) {
        for winner in contest.tournament.winners() {
            if let Some(member) = self.member_mut(contest.contestants[winner].player.id) {
                member.tally.title = Some(contest.tournament.format);
                member.tally.has_real_title |= contest.contestants[winner].has_real_win;
            }
        }
    }
}
