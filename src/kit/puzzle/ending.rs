//! What a finished puzzle comes to: places, scores, facts for achievements, and lines to share.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Level, Puzzle, Standing, State,
    rules::{Interruption, Occasion, PuzzleGame, is_timed},
};
use crate::engine::{
    Fact, Feat, FeatKind, Leaderboard, Outcome, Performance, Scale, Score, Seat, places_by,
    stopwatch_reading,
};

pub(super) const RETRY: &str = "Only your first try of the day counts, so this is practice.";
/// A board that nobody is shown. It keeps the failures that a player's own record counts.
const MISSED: &str = "missed";
const SOLVING: FeatKind = FeatKind {
    id: "solving",
    best_title: "Quickest solver",
    title: "Puzzle solver",
    is_headline: true,
};

impl Interruption {
    pub(super) fn sentence(self) -> &'static str {
        match self {
            Self::Paused => "This run was paused, so its time does not rank.",
            Self::Left => "This run was left for over 10 seconds, so its time does not rank.",
        }
    }
}

/// Higher is better: solving, then points, then time. Anyone else has only their progress.
pub(super) fn merit(standing: &Standing) -> impl Ord + use<> {
    match standing.state {
        State::Solved => (2, standing.points, Reverse(standing.time_ms)),
        State::GivenUp => (0, standing.progress, Reverse(None)),
        _ => (1, standing.progress, Reverse(None)),
    }
}

pub(super) fn places<P: Puzzle>(game: &PuzzleGame<P>) -> Vec<Vec<Seat>> {
    places_by(game.runs.len(), |seat| {
        let run = &game.runs[seat.index()];
        (
            merit(&run.standing),
            Reverse((run.standing.state == State::Solved).then_some(run.ended_after)),
        )
    })
}

fn board<P: Puzzle>(Occasion { options, day, .. }: Occasion) -> &'static Leaderboard {
    let id = if day.is_some() { Leaderboard::DAILY_ID } else { options.level.word() };
    P::BOARDS.iter().find(|board| board.id == id).unwrap_or(&P::BOARDS[0])
}

/// The score of a run alone, or why it has none. One of 0 counts only in the player's own record.
fn score<P: Puzzle>(game: &PuzzleGame<P>) -> (Option<Score>, Option<&'static str>) {
    let (Occasion { day, is_retry, .. }, run) = (game.occasion, &game.runs[0]);
    let (board, standing) = (board::<P>(game.occasion), run.standing);
    let value = match (standing.state, game.interruption) {
        _ if is_retry => return (None, Some(RETRY)),
        _ if !is_timed::<P>() => standing.points,
        (State::Solved, None) => Scale::score_of_time(standing.time()),
        (State::Solved, Some(why)) => return (None, Some(why.sentence())),
        _ => 0,
    };
    let mut score = Score { day, ..board.score(Seat(0), value) };
    if is_timed::<P>() {
        score = score.with("time", stopwatch_reading(standing.time()));
    } else if let Some(detail) = board.tallied {
        score =
            score.with(detail, if value == 0 { "X".into() } else { standing.tally.to_string() });
    }
    if value > 0 {
        return (Some(score), None);
    }
    let is_in_record = standing.state == State::Failed && board.tallied.is_some();
    let missed = Score { board: MISSED.into(), ..score };
    (is_in_record.then_some(missed), Some("This run scored nothing, so it does not rank."))
}

fn facts<P: Puzzle>(game: &PuzzleGame<P>) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (seat, run) in (0..).map(Seat).zip(&game.runs) {
        facts.push(Fact::count(seat, "tally", run.standing.tally));
        if run.standing.state == State::Solved {
            facts.push(Fact::word(seat, "solved", game.occasion.options.level));
            let seconds = run.standing.time().as_millis().div_ceil(1000).max(1) as u32;
            facts
                .extend(game.interruption.is_none().then(|| Fact::count(seat, "seconds", seconds)));
        }
    }
    facts
}

/// For an achievement.
pub fn solved(part: &Performance) -> bool {
    Level::ALL.iter().any(|&level| solved_at(part, level))
}

pub fn solved_at(part: &Performance, level: Level) -> bool {
    part.has("solved", level)
}

/// Only a time that would rank counts.
pub fn solved_within(part: &Performance, level: Level, seconds: u32) -> bool {
    solved_at(part, level) && (1..=seconds).contains(&part.count("seconds"))
}

pub(super) fn outcome<P: Puzzle>(game: &PuzzleGame<P>) -> Outcome {
    let places = places(game);
    let best = game.runs[places[0][0].index()].standing;
    let outcome =
        Outcome { facts: facts(game), practice: game.occasion.is_retry, ..Outcome::default() };
    if !game.occasion.options.is_race {
        let (score, unranked) = score(game);
        return Outcome {
            winners: if best.state == State::Solved { vec![Seat(0)] } else { Vec::new() },
            points: score.as_ref().map(|score| score.value).filter(|&value| value > 0),
            scores: Vec::from_iter(score),
            places,
            unranked,
            ..outcome
        };
    }
    let solvers: Vec<_> =
        game.runs.iter().filter(|run| run.standing.state == State::Solved).collect();
    let are_level = |at: usize| {
        solvers[..at].iter().any(|it| it.standing.points == solvers[at].standing.points)
    };
    let is_by_time = !is_timed::<P>() && (0..solvers.len()).any(are_level);
    let idle = (0..).map(Seat).zip(&game.runs).filter(|(_, run)| !run.has_moved);
    let tie_break = match solvers.len() {
        0 if P::CAN_BE_SOLVED && places.len() > 1 => {
            Some("Nobody solved it, so the furthest comes first.")
        }
        _ => is_by_time.then_some("Of equal scores, the quicker comes first."),
    };
    Outcome {
        winners: if places.len() > 1 { places[0].clone() } else { Vec::new() },
        barely_played: idle.map(|(seat, _)| seat).collect(),
        tie_break,
        places,
        ..outcome
    }
}

pub(super) fn feats<P: Puzzle>(game: &PuzzleGame<P>) -> Vec<Feat> {
    let solved =
        (0..).map(Seat).zip(&game.runs).filter(|(_, run)| run.standing.state == State::Solved);
    let feat = |seat, standing: Standing| {
        let (spare, time) =
            (P::RACE_TIME.saturating_sub(standing.time()), stopwatch_reading(standing.time()));
        SOLVING.by(
            seat,
            0,
            spare.as_millis() as u32,
            format!("Solved {game} in {time}", game = P::NAME),
        )
    };
    solved.map(|(seat, run)| feat(seat, run.standing)).collect()
}

/// The figures that are stored for a daily.
#[derive(Serialize, Deserialize)]
pub(super) struct Share {
    standing: Standing,
    was_interrupted: bool,
    picture: Vec<String>,
}

impl Share {
    pub fn of<P: Puzzle>(game: &PuzzleGame<P>) -> Self {
        let run = &game.runs[0];
        Self {
            standing: run.standing,
            was_interrupted: game.interruption.is_some(),
            picture: run.puzzle.picture(),
        }
    }

    /// In a word or two.
    pub fn result<P: Puzzle>(figures: &Value) -> Option<String> {
        let Self { standing, was_interrupted, .. } = Self::deserialize(figures).ok()?;
        let figure = P::figure(standing);
        Some(match standing.state {
            State::Solved if was_interrupted => "solved with a break".into(),
            State::GivenUp if standing.points == 0 => "gave up".into(),
            State::Failed if is_timed::<P>() => format!("missed at {figure}"),
            _ => figure,
        })
    }

    pub fn lines<P: Puzzle>(figures: &Value) -> Option<String> {
        let Self { standing, picture, .. } = Self::deserialize(figures).ok()?;
        let has_scored = standing.state == State::Solved || standing.points > 0;
        let first =
            format!("{} {}", if has_scored { "✅" } else { "❌" }, Self::result::<P>(figures)?);
        Some([vec![first], picture].concat().join("\n"))
    }
}
