//! Decides what a finished match counts for in public. It is pure, so a check can decide again.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;

use super::{Outcome, PlayerKind, Rating, RoomConfig, Score, Seat};
use crate::base::Day;

/// Later matches on a day between the same two people are friendly.
const RANKED_MEETINGS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatTerms {
    pub kind: PlayerKind,
    pub present: bool,
    /// Whether it ranks among programs, and not among people.
    pub program: bool,
}

/// What is fixed when a match between rivals starts. Other matches have no terms.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RankingTerms {
    /// Only the seats that were filled at the start.
    seats: Vec<SeatTerms>,
    /// Each pair for whom this match could rank, and how many matches they had begun that day.
    meetings: Vec<([Seat; 2], u32)>,
    rated: bool,
    /// A public game's house bots are real opponents: nobody can tell them to lose.
    against_house: bool,
    /// False in a match from before format 4, which was friendly if someone was away at its start.
    #[serde(default)]
    ranks_the_absent: bool,
}

impl RankingTerms {
    pub fn new(
        config: &RoomConfig,
        seats: Vec<SeatTerms>,
        meetings: impl IntoIterator<Item = ([Seat; 2], u32)>,
    ) -> Self {
        let against_house =
            config.access.is_public() && seats.iter().any(|seat| seat.kind == PlayerKind::Bot);
        let mut terms = Self {
            seats,
            meetings: Vec::new(),
            rated: config.is_rated(),
            against_house,
            ranks_the_absent: true,
        };
        let is_limited = |pair: &[Seat; 2]| {
            pair.iter().all(|&seat| terms.is_eligible(seat))
                && !pair.iter().all(|&seat| terms.is_program(seat))
        };
        terms.meetings = meetings.into_iter().filter(|(pair, _)| is_limited(pair)).collect();
        terms
    }

    /// The pairs for whom this match is one of the day's ten.
    pub fn meetings(&self) -> impl Iterator<Item = [Seat; 2]> {
        self.meetings.iter().map(|(pair, _)| *pair)
    }

    fn seat(&self, seat: Seat) -> Option<SeatTerms> {
        self.seats.get(seat.index()).copied()
    }

    pub fn is_rated(&self) -> bool {
        self.rated
    }

    /// What the seat was when the match began.
    pub fn kind_of(&self, seat: Seat) -> Option<PlayerKind> {
        self.seat(seat).map(|seat| seat.kind)
    }

    fn is_account(&self, seat: Seat) -> bool {
        self.kind_of(seat) == Some(PlayerKind::Account)
    }

    fn is_eligible(&self, seat: Seat) -> bool {
        let was_present = self.seat(seat).is_some_and(|seat| seat.present);
        self.is_account(seat) && (was_present || self.ranks_the_absent)
    }

    pub fn is_program(&self, seat: Seat) -> bool {
        self.seat(seat).is_some_and(|seat| seat.program)
    }

    fn others(&self, own: Seat) -> impl Iterator<Item = Seat> {
        (0..self.seats.len()).map(Seat::at).filter(move |&seat| seat != own)
    }

    /// What keeps a match between two accounts from ranking.
    fn obstacle(&self, a: Seat, b: Seat) -> Option<&'static str> {
        let is_spent = |(pair, earlier): &([Seat; 2], u32)| {
            pair.contains(&a) && pair.contains(&b) && *earlier >= RANKED_MEETINGS
        };
        if !self.is_eligible(a) || !self.is_eligible(b) {
            Some("This match is friendly: one of you was away when it began.")
        } else if self.rated && self.is_program(a) != self.is_program(b) {
            Some("This match is friendly: one of you is a program.")
        } else if self.meetings.iter().any(is_spent) {
            Some("This match is friendly: you have had ten together today.")
        } else {
            None
        }
    }

    /// The seats against which a win by this one can rank.
    fn rivals(&self, own: Seat) -> impl Iterator<Item = Seat> {
        self.others(own).filter(move |&other| self.obstacle(own, other).is_none())
    }

    /// What to tell an account, among others, at the start of a match that it cannot rank in.
    pub fn why_friendly(&self, seat: Seat) -> Option<&'static str> {
        if self.against_house || !self.is_account(seat) || self.rivals(seat).next().is_some() {
            return None;
        }
        self.obstacle(seat, self.others(seat).find(|&other| self.is_account(other))?)
    }

    /// Why a rated match changes neither rating, whatever its result.
    pub fn why_unrated(&self) -> Option<&'static str> {
        if !self.is_account(Seat(0)) || !self.is_account(Seat(1)) {
            return Some("Not rated: both players need a name.");
        }
        self.obstacle(Seat(0), Seat(1))
    }

    /// Refuses a win over the others that does not rank, and says why. `is_program` is whether a
    /// program ended up playing the winner's seat.
    pub fn check_win(
        &self,
        outcome: &Outcome,
        winner: Seat,
        is_program: bool,
        someone_removed: bool,
    ) -> Result<(), &'static str> {
        let rivals: Vec<_> = self.rivals(winner).collect();
        // Whether someone who was away is a program could not be known at the start.
        let began_as_person = self.seat(winner).is_some_and(|seat| seat.present && !seat.program);
        if rivals.is_empty() && !self.against_house {
            let of_rated = self.why_unrated().filter(|_| self.rated);
            let why = of_rated.or(self.why_friendly(winner));
            Err(why.unwrap_or("This win does not rank: that takes two players with names."))
        } else if someone_removed {
            Err("This win does not rank: someone was removed.")
        } else if began_as_person && is_program {
            Err("This win does not rank: part of it was played as a program.")
        } else if !self.against_house
            && rivals.iter().all(|seat| outcome.barely_played.contains(seat))
        {
            Err("This win does not rank: the match had barely begun.")
        } else {
            Ok(())
        }
    }
}

/// What is known of a finished match besides its outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circumstances {
    pub terms: RankingTerms,
    /// Seats that ended up played by a program.
    pub programs: Vec<Seat>,
    pub someone_removed: bool,
    /// In a rated match, each seat's rating before it.
    pub ratings: Option<[Rating; 2]>,
    pub day: Day,
}

/// A score that counts, on the programs' boards or the people's.
#[derive(Debug)]
pub struct Award {
    pub score: Score,
    pub program: bool,
}

#[derive(Debug, Default)]
pub struct Judgement {
    pub awards: Vec<Award>,
    pub ratings: Vec<(Seat, Rating)>,
    /// What to tell each seat.
    pub news: Vec<(Seat, String)>,
}

pub fn judge(outcome: &Outcome, circumstances: &Circumstances) -> Judgement {
    let mut judgement = Judgement::default();
    for score in outcome.scores.iter().cloned() {
        let seat = score.seat;
        let mut program = circumstances.programs.contains(&seat);
        if score.contested {
            if !circumstances.could_rank_a_win(outcome, seat) {
                continue;
            }
            program = program || circumstances.terms.is_program(seat);
        }
        judgement.awards.push(Award { score, program });
    }
    if let Some(ratings) = circumstances.ratings {
        circumstances.rate(outcome, Seat(0), ratings, &mut judgement);
        circumstances.rate(outcome, Seat(1), ratings, &mut judgement);
    }
    if let [(pair, earlier)] = circumstances.terms.meetings[..]
        && earlier + 1 == RANKED_MEETINGS
    {
        let news = "That is ten today: more are friendly.";
        judgement.news.extend(pair.map(|seat| (seat, news.into())));
    }
    judgement
}

/// "You lead theo 5 to 3."
pub fn describe_rivalry(name: &str, ahead: u32, behind: u32) -> String {
    match ahead.cmp(&behind) {
        Ordering::Greater => format!("You lead {name} {ahead} to {behind}."),
        Ordering::Less => format!("{name} leads you {behind} to {ahead}."),
        // Beside a team's win, "0 each" would read as their score.
        Ordering::Equal if ahead == 0 => format!("You and {name} are level."),
        Ordering::Equal => format!("You and {name} are level at {ahead} each."),
    }
}

impl Circumstances {
    fn could_rank_a_win(&self, outcome: &Outcome, seat: Seat) -> bool {
        let is_program = self.programs.contains(&seat);
        self.terms.check_win(outcome, seat, is_program, self.someone_removed).is_ok()
    }

    fn rate(&self, outcome: &Outcome, seat: Seat, ratings: [Rating; 2], judgement: &mut Judgement) {
        let (terms, opponent) = (&self.terms, Seat(1 - seat.0));
        if terms.why_unrated().is_some() {
            return;
        }
        let result = match outcome.winners[..] {
            [winner] if winner == seat => Outcomes::WIN,
            [_] => Outcomes::LOSS,
            _ => Outcomes::DRAW,
        };
        let before = ratings[seat.index()];
        let after = before.after(result, ratings[opponent.index()], self.day);
        // A loss always counts, so that neither leaving early nor changing pool avoids one.
        if after.rating >= before.rating && !self.could_rank_a_win(outcome, seat) {
            return;
        }
        judgement.awards.push(Award { score: after.score(seat), program: terms.is_program(seat) });
        judgement.ratings.push((seat, after));
        judgement.news.push((seat, after.news(before)));
    }
}
