//! What format 1 did not keep of its matches. Making that good takes the games' rules, which a
//! migration does not have, so the running arcade does it.

use crate::{
    engine::{MatchId, Outcome, Rulebook, Score},
    store::{
        Db, MatchNews, Result, achievements, chores::Slice, error::catching_panics, matches,
        results,
    },
};

pub fn has_uncredited_matches(db: Db) -> Result<bool> {
    db.exists("SELECT 1 FROM uncredited LIMIT 1", [])
}

/// Credits a slice of the matches that were finished before there were achievements.
pub fn credit_old_matches(db: Db, rulebook: &Rulebook) -> Result<()> {
    let slice = Slice::begin();
    let sql =
        "DELETE FROM uncredited WHERE match = (SELECT min(match) FROM uncredited) RETURNING match";
    while !slice.is_over()
        && let Some(id) = db.value(sql, [])?
    {
        match catching_panics(|| credit_old_match(db, id, rulebook)) {
            Err(error) if error.is_from_disk() => return Err(error),
            // A damaged match proves nothing, and must not hold up the rest.
            Ok(()) | Err(_) => {}
        }
    }
    Ok(())
}

/// Its stored outcome has no facts, so they are read from its last position.
fn credit_old_match(db: Db, id: MatchId, rulebook: &Rulebook) -> Result<()> {
    let (Some(stored), Some(summary)) = (matches::get(db, id)?, matches::summary(db, id)?) else {
        return Ok(());
    };
    let game = stored.restore(&rulebook.exact(&stored.config.rules, stored.version)?)?;
    let (Some(mut outcome), Some(finished)) = (game.outcome(), summary.finished) else {
        return Ok(());
    };
    // A score that an admin has removed proves nothing.
    let results = results::of_match(db, id)?;
    let offered = outcome.scores.len();
    outcome.scores.retain(|score| {
        let player = stored.player_in(score.seat);
        score.contested
            || player.is_none()
            || results.iter().any(|result| Some(result.player) == player)
    });
    outcome.practice = outcome.practice || outcome.scores.len() < offered;
    achievements::credit_match(
        db,
        &stored,
        &*game,
        &outcome,
        finished.day(),
        &mut MatchNews::default(),
    )
}

/// As much of a replay's outcome as format 1 stored.
pub fn stored_part(outcome: Outcome) -> Outcome {
    let Outcome { winners, points, prizes, scores, .. } = outcome;
    let scores = scores.into_iter().map(|score| Score { contested: false, ..score }).collect();
    Outcome { winners, points, prizes, scores, ..Outcome::default() }
}
