//! Keeps each account's row on each leaderboard up to date, so that reading one never scans results.

use rusqlite::params;

use super::{
    Db, InboxEvent, Period, Result, ResultRow, calendar, chores, inbox, results,
    totals::{BoardTotals, SortKey},
};
use crate::{
    base::{Day, Month, PlayerId},
    engine::Ranking,
};

/// Anyone can list anyone as a friend, and one result must not hold the writer.
const MOST_TOLD: u32 = 50;

/// Counts one player's results on their charts, if that player has an account.
pub(super) fn count_results(db: Db, player: PlayerId, results: &[ResultRow]) -> Result<()> {
    let from = calendar::charts_from(db)?;
    add_to_standings(db, player, totals(db, player, results, from)?)
}

/// Makes afresh the charts of every period that ends on that day or later.
pub(super) fn recount_periods(db: Db, from: Day) -> Result<()> {
    db.run("DELETE FROM standings WHERE last_day IS NOT NULL", [])?;
    let first_day = Month::of(from).0.min(from.monday());
    let sql = "SELECT DISTINCT player FROM results INDEXED BY results_by_day WHERE day >= ?1";
    for player in db.column(sql, [first_day])? {
        let mut totals = totals(db, player, &results::since(db, player, first_day)?, from)?;
        totals.0.retain(|_, entry| entry.last_day.is_some());
        add_to_standings(db, player, totals)?;
    }
    Ok(())
}

/// Leaves out a guest's results, and those that a recount has yet to reach.
fn totals(db: Db, player: PlayerId, results: &[ResultRow], from: Day) -> Result<BoardTotals> {
    let (mut totals, counted_to) =
        (BoardTotals::default(), chores::counted_to(db, player)?.unwrap_or(0));
    for result in results.iter().filter(|result| result.id <= counted_to) {
        totals.add(result, from);
    }
    Ok(totals)
}

fn add_to_standings(db: Db, player: PlayerId, totals: BoardTotals) -> Result<()> {
    for (key, entry) in totals.0 {
        let old = place(db, &key, player)?;
        let new = old.map_or(entry.place, |old| old.combined(entry.place, entry.ranking));
        if old != Some(new) {
            let sql = "DELETE FROM standings WHERE player = ?1 AND chart = ?2";
            db.run(sql, params![player, key])?;
            let sql = "INSERT INTO standings VALUES (?1, ?2, ?3, ?4)";
            db.run(sql, params![key, new.0, player, entry.last_day])?;
        }
    }
    Ok(())
}

/// Counts a result that has just been earned, and tells the friends whom it has passed. A score
/// for a set day passes them on that day's chart. Returns whether it is an all-time record.
pub(super) fn count_new_result(db: Db, result: &ResultRow, is_daily: bool) -> Result<bool> {
    let key = |period| result.chart(period).key(result.day);
    let (all_time, own) = (key(Period::All), key(if is_daily { Period::Day } else { Period::All }));
    let record =
        db.value("SELECT min(place) FROM standings WHERE chart = ?1", [&all_time])?.map(SortKey);
    let before = place(db, &own, result.player)?;
    count_results(db, result.player, std::slice::from_ref(result))?;
    let Some(after) = place(db, &own, result.player)? else { return Ok(false) };

    let sql = "SELECT relations.player FROM relations CROSS JOIN standings ON standings.player = relations.player
               WHERE other = ?1 AND kind = 'friend' AND chart = ?2 AND +place > ?3 AND +place < ?4 LIMIT ?5";
    let behind = before.map_or(i64::MAX, |place| place.0);
    let passed = InboxEvent::Passed {
        game: result.game.clone(),
        board: result.board.clone(),
        score: after.score() as u32,
    };
    for friend in db.column(sql, params![result.player, own, after.0, behind, MOST_TOLD])? {
        inbox::post(db, friend, result.player, &passed)?;
    }
    Ok(result.ranking == Ranking::Best
        && i64::from(result.score) > record.map_or(0, SortKey::score))
}

pub(super) fn place(db: Db, key: &str, player: PlayerId) -> Result<Option<SortKey>> {
    let sql = "SELECT place FROM standings WHERE player = ?1 AND chart = ?2";
    Ok(db.value(sql, params![player, key])?.map(SortKey))
}
