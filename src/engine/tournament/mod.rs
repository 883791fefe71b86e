//! Who meets whom in a tournament. Entrants are numbers from 0, as a game's players are seats.

mod knockout;
mod round_robin;
#[cfg(test)]
mod tests;
mod winner_stays;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{MatchId, Seed};
use crate::base::{Refusal, refuse, word_enum};

pub const ENTRANTS: RangeInclusive<usize> = 3..=32;
/// Winner stays has no end of its own, and nor has a knockout of draws. A round robin of 32 is 496.
const MOST_PAIRINGS: usize = 500;

word_enum! {
    pub enum TournamentFormat {
        RoundRobin = "round-robin",
        Knockout = "knockout",
        WinnerStays = "winner-stays",
    }
}

impl TournamentFormat {
    pub fn in_words(self) -> String {
        self.word().replace('-', " ")
    }

    /// How many rounds it takes with no draws. `None` if it goes on until it is stopped.
    pub fn rounds(self, entrants: usize) -> Option<u32> {
        match self {
            Self::RoundRobin => Some(round_robin::rounds(entrants)),
            Self::Knockout => Some(entrants.next_power_of_two().ilog2()),
            Self::WinnerStays => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    WonBy(usize),
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub round: u32,
    /// The first mover comes first.
    pub players: [usize; 2],
    /// `None` until it has begun.
    #[serde(rename = "match")]
    pub match_id: Option<MatchId>,
    pub decision: Option<Decision>,
}

impl Pairing {
    pub fn winner(&self) -> Option<usize> {
        match self.decision? {
            Decision::WonBy(winner) => Some(winner),
            Decision::Draw => None,
        }
    }

    pub fn has(&self, entrant: usize) -> bool {
        self.players.contains(&entrant)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub format: TournamentFormat,
    pub entrants: usize,
    /// The pairings of every round so far. A bye has no pairing.
    pub pairings: Vec<Pairing>,
    /// In winner stays: whoever holds the table, and then the queue.
    pub queue: Vec<usize>,
    lot: Seed,
    stopped: bool,
}

impl Tournament {
    pub fn check_size(entrants: usize) -> Result<(), Refusal> {
        if !ENTRANTS.contains(&entrants) {
            let (fewest, most) = (ENTRANTS.start(), ENTRANTS.end());
            refuse!(
                "A tournament takes {fewest} to {most} players, and this would have {entrants}"
            );
        }
        Ok(())
    }

    pub fn new(format: TournamentFormat, entrants: usize, lot: Seed) -> Result<Self, Refusal> {
        Self::check_size(entrants)?;
        let queue = (0..entrants).collect();
        Ok(Self { format, entrants, pairings: Vec::new(), queue, lot, stopped: false })
    }

    /// The latest round that has been paired, from 1.
    pub fn round(&self) -> u32 {
        self.pairings.last().map_or(0, |pairing| pairing.round)
    }

    fn is_between_rounds(&self) -> bool {
        self.pairings.iter().all(|pairing| pairing.decision.is_some())
    }

    pub fn is_finished(&self) -> bool {
        self.stopped || self.is_played_out()
    }

    fn is_played_out(&self) -> bool {
        let is_complete = match self.format {
            TournamentFormat::RoundRobin => {
                self.pairings.len() == self.entrants * (self.entrants - 1) / 2
            }
            TournamentFormat::Knockout => self.champion().is_some(),
            TournamentFormat::WinnerStays => false,
        };
        (is_complete || self.pairings.len() >= MOST_PAIRINGS) && self.is_between_rounds()
    }

    /// Pairs the next round, if the last is decided. Winner stays passes over anyone who is not
    /// `available`; the others pair everyone, and leave forfeits to the caller.
    pub fn pair_next_round(&mut self, available: impl Fn(usize) -> bool) {
        if self.is_finished() || !self.is_between_rounds() {
            return;
        }
        let next = self.round() + 1;
        let (round, pairs) = match self.format {
            TournamentFormat::RoundRobin => (next, round_robin::pairs(self.entrants, self.round())),
            TournamentFormat::Knockout => self.next_knockout_round(),
            TournamentFormat::WinnerStays => {
                (next, Vec::from_iter(winner_stays::pair(&self.queue, available)))
            }
        };
        for players in pairs {
            self.pairings.push(Pairing { round, players, match_id: None, decision: None });
        }
    }

    pub fn decide(&mut self, pairing: usize, decision: Decision) {
        self.pairings[pairing].decision = Some(decision);
        if self.format == TournamentFormat::WinnerStays {
            winner_stays::requeue(&mut self.queue, &self.pairings[pairing]);
        }
    }

    /// Returns the latecomer's number, if they may join.
    pub fn admit_latecomer(&mut self) -> Option<usize> {
        let is_open = self.format == TournamentFormat::WinnerStays && !self.is_finished();
        if !is_open || self.entrants == *ENTRANTS.end() {
            return None;
        }
        self.queue.push(self.entrants);
        self.entrants += 1;
        Some(self.entrants - 1)
    }

    /// Ends it early, and drops the undecided pairings but for those that are `about_to_end`.
    pub fn stop(&mut self, about_to_end: impl Fn(MatchId) -> bool) {
        self.stopped = true;
        self.pairings.retain(|pairing| {
            pairing.decision.is_some() || pairing.match_id.is_some_and(&about_to_end)
        });
    }

    pub fn wins(&self, entrant: usize) -> usize {
        self.pairings.iter().filter(|pairing| pairing.winner() == Some(entrant)).count()
    }

    /// Whether the entrant has been knocked out.
    pub fn is_out(&self, entrant: usize) -> bool {
        let lost = |pairing: &Pairing| {
            pairing.has(entrant) && pairing.winner().is_some_and(|winner| winner != entrant)
        };
        self.format == TournamentFormat::Knockout && self.pairings.iter().any(lost)
    }

    /// How many went out in a knockout's latest round, once that is over. A drawn match is played
    /// again, so a round is over when each who played in it has won or lost.
    pub fn out_in_finished_round(&self) -> Option<usize> {
        let round = || self.pairings.iter().filter(|pairing| pairing.round == self.round());
        let decided = || round().filter(|pairing| pairing.winner().is_some());
        let is_over = round().all(|pairing| decided().any(|other| other.has(pairing.players[0])));
        (self.format == TournamentFormat::Knockout && is_over).then(|| decided().count())
    }

    /// Entrants who tie for the most wins all win. A tournament that was cut short has no winner.
    pub fn winners(&self) -> Vec<usize> {
        let has_ended = match self.format {
            TournamentFormat::Knockout => return self.champion().into_iter().collect(),
            TournamentFormat::RoundRobin => self.is_played_out(),
            TournamentFormat::WinnerStays => self.is_finished(),
        };
        let most = (0..self.entrants).map(|entrant| self.wins(entrant)).max().unwrap_or(0);
        if !has_ended || most == 0 {
            return Vec::new();
        }
        (0..self.entrants).filter(|&entrant| self.wins(entrant) == most).collect()
    }
}
