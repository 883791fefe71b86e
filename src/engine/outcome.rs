//! How a match ended, and what it counts for.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Seat, stopwatch_reading};
use crate::base::{Day, word_enum};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub winners: Vec<Seat>,
    /// Every seat, best first. Those who tie share a place.
    pub places: Vec<Vec<Seat>>,
    pub facts: Vec<Fact>,
    /// Seats that were out before they had really played, so that beating them proves nothing.
    pub barely_played: Vec<Seat>,
    /// It was played with help, or against oneself, and so shows no skill.
    pub practice: bool,
    /// What a game for one came to.
    pub points: Option<u32>,
    /// Added to the room's own tally.
    pub prizes: Vec<(Seat, u32)>,
    /// What goes on the leaderboards.
    pub scores: Vec<Score>,
    /// Labelled figures. A match that has some ends on a score card. They are words, so they are
    /// not stored: whoever shows them has the match.
    #[serde(skip)]
    pub card: Vec<(String, String)>,
    /// What parted seats that were level by the game's main measure, if anything did. It is not stored either.
    #[serde(skip)]
    pub tie_break: Option<&'static str>,
    /// Why it does not rank, where only its game knows. Nor is this stored.
    #[serde(skip)]
    pub unranked: Option<&'static str>,
    /// The seat of each turn, in a game where not everyone gets one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<Seat>,
    /// The seats that played together, in a game of teams.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<Vec<Seat>>,
}

impl Outcome {
    /// Nobody won, and everyone shares one place.
    pub fn is_draw(&self) -> bool {
        self.winners.is_empty() && matches!(&self.places[..], [everyone] if everyone.len() > 1)
    }

    /// Counted from 0. An outcome of format 1 has only winners, so the rest share second place.
    pub fn place_of(&self, seat: Seat) -> Option<u32> {
        if self.places.is_empty() {
            return Some((!self.winners.contains(&seat)).into());
        }
        self.places.iter().position(|place| place.contains(&seat)).map(|at| at as u32)
    }

    /// Whether it was neither practice for this seat, nor a walkover.
    pub fn was_really_played_by(&self, seat: Seat) -> bool {
        let mut others = self.places.iter().flatten().filter(|&&other| other != seat).peekable();
        let is_walkover =
            others.peek().is_some() && others.all(|other| self.barely_played.contains(other));
        !self.practice && !is_walkover
    }
}

/// The first `seats` seats in places. A higher merit is better.
pub fn places_by<M: Ord>(seats: usize, merit: impl Fn(Seat) -> M) -> Vec<Vec<Seat>> {
    let mut places = BTreeMap::<M, Vec<Seat>>::new();
    for seat in (0..seats).map(Seat::at) {
        places.entry(merit(seat)).or_default().push(seat);
    }
    places.into_values().rev().collect()
}

/// Something that a seat did in the match, such as eating 30 foods or winning by four corners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub seat: Seat,
    pub name: String,
    pub value: FactValue,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum FactValue {
    Count(u32),
    Word(String),
}

impl Fact {
    pub fn count(seat: Seat, name: &str, count: u32) -> Self {
        Self { seat, name: name.into(), value: FactValue::Count(count) }
    }

    pub fn word(seat: Seat, name: &str, word: impl ToString) -> Self {
        Self { seat, name: name.into(), value: FactValue::Word(word.to_string()) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub seat: Seat,
    pub board: String,
    pub ranking: Ranking,
    pub value: u32,
    /// Shown beside the score. A board can be filtered by any that `facets` names.
    pub details: BTreeMap<String, String>,
    pub facets: Vec<String>,
    /// It is for beating the others, so it counts only if they were fairly beaten.
    pub contested: bool,
    /// The day it counts for, if not the day the match ends.
    pub day: Option<Day>,
}

impl Score {
    pub fn with(mut self, detail: &str, value: impl ToString) -> Self {
        self.details.insert(detail.into(), value.to_string());
        self
    }
}

word_enum! {
    /// How a player's scores make their one row on a board.
    pub enum Ranking {
        Best = "best",
        Total = "total",
        /// The newest replaces the rest. Such a board has no periods.
        Latest = "latest",
    }
}

/// A way to narrow a board, such as by level.
#[derive(Debug)]
pub struct Facet {
    pub name: &'static str,
    pub values: &'static [&'static str],
}

#[derive(Debug)]
pub struct Leaderboard {
    pub id: &'static str,
    pub title: &'static str,
    /// The heading over the scores.
    pub unit: &'static str,
    pub ranking: Ranking,
    pub details: &'static [&'static str],
    pub facets: &'static [Facet],
    /// Screens open it on today rather than all time.
    pub daily: bool,
    /// Its runs can be raced, on their own seed and beside their replay.
    pub raceable: bool,
    /// What one point of its score is called, if that is something won.
    pub prize: Option<&'static str>,
    pub scale: Scale,
    /// A detail whose values a player's own record counts, such as the guesses needed.
    pub tallied: Option<&'static str>,
}

/// What a board's scores stand for. A higher one is always better.
#[derive(Clone, Copy, Debug)]
pub enum Scale {
    Points,
    /// The milliseconds by which a run took less than [`Scale::LONGEST_TIME`].
    Time,
    /// The score only orders the rows, and this makes the record itself from the details.
    Words(fn(&BTreeMap<String, String>) -> String),
}

impl Scale {
    const LONGEST_TIME: Duration = Duration::from_hours(24);

    /// It is never 0, which would have no place on a daily's board.
    pub fn score_of_time(time: Duration) -> u32 {
        (Self::LONGEST_TIME.saturating_sub(time).as_millis() as u32).max(1)
    }

    pub fn time_of_score(score: u32) -> Duration {
        Self::LONGEST_TIME.saturating_sub(Duration::from_millis(score.into()))
    }
}

impl Leaderboard {
    /// The id of every game's board for its daily. A try that scores nothing has no place on it.
    pub const DAILY_ID: &str = "daily";

    pub const fn new(
        id: &'static str,
        title: &'static str,
        unit: &'static str,
        ranking: Ranking,
    ) -> Self {
        Self {
            id,
            title,
            unit,
            ranking,
            details: &[],
            facets: &[],
            daily: false,
            raceable: false,
            prize: None,
            scale: Scale::Points,
            tallied: None,
        }
    }

    pub fn describe(&self, score: u32, details: &BTreeMap<String, String>) -> String {
        match self.scale {
            Scale::Words(in_words) => in_words(details),
            Scale::Points | Scale::Time => self.figure(score),
        }
    }

    /// A score whose details are not at hand.
    pub fn figure(&self, score: u32) -> String {
        match self.scale {
            Scale::Time => stopwatch_reading(Scale::time_of_score(score)),
            Scale::Points | Scale::Words(_) => score.to_string(),
        }
    }

    /// The details that [`Self::describe`] leaves out.
    pub fn further_details(&self) -> &'static [&'static str] {
        if matches!(self.scale, Scale::Points) { self.details } else { &[] }
    }

    /// One win over the others.
    pub fn win(&self, seat: Seat) -> Score {
        Score { contested: true, ..self.score(seat, 1) }
    }

    pub fn score(&self, seat: Seat, value: u32) -> Score {
        Score {
            seat,
            board: self.id.into(),
            ranking: self.ranking,
            value,
            details: BTreeMap::new(),
            facets: self.facets.iter().map(|facet| facet.name.into()).collect(),
            contested: false,
            day: None,
        }
    }
}

/// What outlasts a match, as far as a game needs it.
pub trait Ledger {
    /// Leaves something for the room's next match of these rules, in its `Opening`.
    fn leave_for_room(&mut self, record: Value);
    /// After the first try at a daily: on how many days in a row that try has won.
    fn first_tries_won(&mut self) -> Option<u32>;
    /// The day on which the match has ended.
    fn today(&self) -> Day;
    /// Tells a player what the match changed for them.
    fn tell(&mut self, seat: Seat, news: String);
}
