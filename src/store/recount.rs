//! Makes an account's standings afresh from its results.

use rusqlite::params;

use super::{
    Db, Result,
    chores::{self, Chore},
    results, standings,
};
use crate::{base::PlayerId, engine::MatchId};

const RESULTS_AT_ONCE: u32 = 100;

pub(super) fn begin(db: Db, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM standings WHERE player = ?1", [player])?;
    chores::add(db, player, Chore::Recount, None)?;
    chores::work(db, player, Chore::Recount, |done_to| step(db, player, done_to))
}

pub(super) fn step(db: Db, player: PlayerId, after: i64) -> Result<bool> {
    let results = results::of_player(db, player, after, RESULTS_AT_ONCE)?;
    let Some(last) = results.last() else { return Ok(false) };
    chores::advance(db, player, Chore::Recount, last.id)?;
    standings::count_results(db, player, &results)?;
    Ok(results.len() == RESULTS_AT_ONCE as usize)
}

/// Returns how many results were removed. Begins a chore.
pub fn remove_results(db: Db, id: MatchId, player: PlayerId) -> Result<usize> {
    let removed = results::delete(db, id, player)?;
    if removed > 0 {
        let sql = "INSERT OR IGNORE INTO removed_results
                   SELECT match, seat FROM seats WHERE match = ?1 AND +player = ?2";
        db.run(sql, params![id, player])?;
        begin(db, player)?;
    }
    Ok(removed)
}
