//! Proves the leaderboards: each replay gives its outcome, each outcome exactly its results, and
//! the results exactly the rows that are shown. Groups' tables and rivals are proved from the outcomes too.

use std::collections::BTreeMap;

use crate::{
    base::{PlayerId, refuse},
    engine::{
        Award, MatchId, Outcome, RATING_BOARD, Rating, Replay, Rulebook, Score, Seat, erased, judge,
    },
    store::{
        Db, Driver, MatchSummary, Result, ResultRow, ScoringBasis, group_proof, matches,
        migrations::format_1, nobody_plays, proof, records, results,
    },
};

pub struct Audit {
    pub replays: usize,
    pub faults: Vec<String>,
}

/// For each player, rules and pool: their rating before and after each match.
type RatingSteps = BTreeMap<(PlayerId, String, bool), Vec<(MatchId, Rating, Rating)>>;

pub fn audit(db: Db, rulebook: &Rulebook) -> Result<Audit> {
    let (mut replays, mut faults, mut steps) = (0, Vec::new(), RatingSteps::new());
    for id in matches::all_ids(db)? {
        let mut prove = || {
            let Some(summary) = matches::summary(db, id)? else { return Ok(()) };
            if summary.finished.is_some() != summary.outcome.is_some() {
                refuse!("it is finished, but has no outcome");
            } else if summary.seats.is_empty() {
                refuse!("its seats are missing");
            }
            // A match that was given up is kept only to be looked into.
            let given_up = summary.outcome.is_none() && nobody_plays(&summary.seats);
            if !summary.replay_dropped && !given_up {
                replays += 1;
                prove_replay(db, rulebook, id, &summary)?;
            }
            note_ratings(id, &summary, &mut steps);
            prove_results(&summary, results::of_match(db, id)?)
        };
        if let Err(why) = prove() {
            faults.push(format!("match {id}: {why}"));
        }
    }
    faults.extend(rating_faults(db, steps)?);
    faults.extend(proof::leaderboard_faults(db)?);
    faults.extend(group_proof::faults(db)?);
    Ok(Audit { replays, faults })
}

fn prove_replay(db: Db, rulebook: &Rulebook, id: MatchId, summary: &MatchSummary) -> Result<()> {
    let Some(stored) = matches::get(db, id)? else { refuse!("its saved state is missing") };
    let recording = stored.recording(rulebook, matches::log(db, id)?.into())?;
    let saved = stored.restore(&recording.rules)?;
    let mut replay = Replay::new(recording)?;
    while replay.step()? {}
    let mut outcome = replay.game().outcome();
    if matches!(summary.basis, Some(ScoringBasis::Inherited(_))) {
        outcome = outcome.map(format_1::stored_part);
    }
    if erased(&outcome) != erased(&stored.outcome) {
        refuse!("its replay ends differently from its stored outcome");
    } else if replay.game().snapshot() != saved.snapshot() {
        refuse!("its replay differs from its saved state");
    }
    Ok(())
}

/// Who sits there now, and whether as a program.
fn person(summary: &MatchSummary, seat: Seat) -> Option<(PlayerId, bool)> {
    let row = summary.seats.get(seat.index())?;
    Some((row.holder.id()?, row.driver != Driver::Person))
}

/// The scores that the match should have left.
fn scores_due(
    summary: &MatchSummary,
    outcome: &Outcome,
    stored: &[ResultRow],
) -> Result<Vec<Award>> {
    let inherited = match &summary.basis {
        Some(ScoringBasis::Judged(circumstances)) => {
            return Ok(judge(outcome, circumstances).awards);
        }
        Some(ScoringBasis::Inherited(inherited)) => inherited,
        None => refuse!("it is finished, but has no receipt"),
    };
    let mut scores = Vec::new();
    for (seat, board, value) in inherited {
        if summary.config.is_rated() && board == RATING_BOARD.id {
            // What it was worked out from was not kept, so it can only be held to its figure.
            let player = person(summary, *seat).map(|(player, _)| player);
            let row = stored.iter().find(|row| Some(row.player) == player && row.board == *board);
            let details = row.map(|row| row.details.clone()).unwrap_or_default();
            scores.push(Score { details, ..RATING_BOARD.score(*seat, *value) });
        } else {
            let replayed = outcome.scores.iter();
            scores.extend(
                replayed.filter(|score| score.seat == *seat && score.board == *board).cloned(),
            );
        }
    }
    let program = |seat| person(summary, seat).is_some_and(|(_, program)| program);
    Ok(scores.into_iter().map(|score| Award { program: program(score.seat), score }).collect())
}

fn prove_results(summary: &MatchSummary, mut stored: Vec<ResultRow>) -> Result<()> {
    if let Some((outcome, finished)) = summary.outcome.as_ref().zip(summary.finished) {
        for Award { score, program: bots } in scores_due(summary, outcome, &stored)? {
            if score.seat.index() >= summary.seats.len() {
                refuse!("the seat that its {board} score is for is missing", board = score.board);
            }
            let Some((player, _)) = person(summary, score.seat) else { continue };
            if summary.removed.contains(&score.seat) {
                continue;
            }
            let Score { board, value, .. } = &score;
            let at = stored.iter().position(|row| row.player == player && row.board == *board);
            let Some(row) = at.map(|at| stored.remove(at)) else {
                refuse!("its {board} score of {value} is missing from the results");
            };
            if row.score != *value {
                refuse!(
                    "its {board} score is stored as {stored}, but the replay gives {value}",
                    stored = row.score
                );
            }
            let same = (&row.game, row.bots, row.ranking)
                == (&summary.config.game, bots, score.ranking)
                && (&row.details, &row.facets) == (&score.details, &score.facets)
                && row.day == score.day.unwrap_or(finished.day());
            if !same {
                refuse!("its {board} score is stored with other details than the replay gives");
            }
        }
    }
    match stored.first() {
        Some(row) => {
            refuse!(
                "its {board} score is stored as {score}, but the replay gives none",
                board = row.board,
                score = row.score
            )
        }
        None => Ok(()),
    }
}

fn note_ratings(id: MatchId, summary: &MatchSummary, steps: &mut RatingSteps) {
    let (Some(ScoringBasis::Judged(circumstances)), Some(outcome)) =
        (&summary.basis, &summary.outcome)
    else {
        return;
    };
    for (seat, after) in judge(outcome, circumstances).ratings {
        if let Some(((player, _), before)) = person(summary, seat).zip(circumstances.ratings) {
            let key = (player, summary.config.rules.clone(), circumstances.terms.is_program(seat));
            steps.entry(key).or_default().push((id, before[seat.index()], after));
        }
    }
}

/// Each rated match must start from the rating that the one before it left.
fn rating_faults(db: Db, steps: RatingSteps) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for ((player, rules, bots), mut steps) in steps {
        steps.sort_by_key(|(_, before, _)| before.matches);
        let current = records::rating(db, player, &rules, bots)?;
        let next_ratings =
            steps.iter().skip(1).map(|(_, before, _)| Some(*before)).chain([current]);
        for ((id, _, after), next) in steps.iter().zip(next_ratings) {
            if !next.is_some_and(|next| after.is_close_to(next)) {
                faults.push(format!("match {id}: a rating that it gave has since been changed"));
            }
        }
    }
    Ok(faults)
}
