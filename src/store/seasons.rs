//! Finished months, and the top three of each of their boards.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use rusqlite::{Row, params};
use serde::Serialize;

use super::{
    Db, Result,
    db::{Json, json},
};
use crate::base::{Day, Month, PlayerId};

/// A daily that began just before midnight is in the database by this long after it.
pub const TIME_TO_STORE_A_START: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize)]
pub struct Champion {
    #[serde(serialize_with = "super::db::as_text")]
    pub month: Month,
    pub game: String,
    pub board: String,
    pub bots: bool,
    pub rank: u32,
    #[serde(skip)]
    pub player: PlayerId,
    pub name: Arc<str>,
    pub score: u32,
    #[serde(skip)]
    pub details: BTreeMap<String, String>,
}

fn champion(row: &Row) -> Result<Champion> {
    Ok(Champion {
        month: Month(row.get("month")?),
        game: row.get("game")?,
        board: row.get("board")?,
        bots: row.get("bots")?,
        rank: row.get("rank")?,
        player: row.get("player")?,
        name: row.get("name")?,
        score: row.get("score")?,
        details: json(row, "details")?,
    })
}

/// The earliest month that has not been decided, if it is time to decide it.
pub fn undecided(db: Db) -> Result<Option<Month>> {
    let month = match db.value::<Day>("SELECT max(month) FROM seasons", [])? {
        Some(decided) => Some(Month(decided).next()),
        None => db.value("SELECT min(day) FROM results", [])?.map(Month::of),
    };
    let Some(month) = month else { return Ok(None) };
    let is_due = match db.now.before(TIME_TO_STORE_A_START).day().0 - month.last_day().0 {
        ..=0 => false,
        1 => !has_unfinished_daily(db, month)?,
        _ => true,
    };
    Ok(is_due.then_some(month))
}

fn has_unfinished_daily(db: Db, month: Month) -> Result<bool> {
    let sql = "SELECT 1 FROM rooms JOIN matches ON id = match
               WHERE match IS NOT NULL AND opening ->> '$.origin.daily' BETWEEN ?1 AND ?2 LIMIT 1";
    db.exists(sql, [month.0, month.last_day()])
}

/// Opens again the months that only a fast clock had ended.
pub(super) fn withdraw_early(db: Db) -> Result<()> {
    let Month(this_month) = Month::of(db.now.day());
    db.run("DELETE FROM champions WHERE month >= ?1", [this_month])?;
    db.run("DELETE FROM seasons WHERE month >= ?1", [this_month])
}

/// Works from the results, in the order of the standings. Those have expired by now, and a
/// month from before the upgrade never had any.
pub fn top_three_of(db: Db, month: Month) -> Result<Vec<Champion>> {
    let sql = "
        WITH totals AS (
            SELECT game, board, bots, player, name,
                iif(ranking = 'best', max(score), min(sum(score), 2147483647)) AS score,
                iif(ranking = 'best', min((2147483647 - score) << 32 | results.id) & 0xffffffff, max(results.id)) AS result
            FROM results INDEXED BY results_by_day CROSS JOIN players ON players.id = player
            WHERE day BETWEEN ?1 AND ?2 AND score > 0 AND ranking != 'latest' AND name IS NOT NULL
            GROUP BY game, board, bots, player
        ), ranked AS (
            SELECT *, row_number() OVER (PARTITION BY game, board, bots ORDER BY score DESC, result) AS rank
            FROM totals
        )
        SELECT ?1 AS month, ranked.*, details FROM ranked JOIN results ON id = result WHERE rank <= 3
        ORDER BY ranked.bots, ranked.game, ranked.board, rank";
    db.rows(sql, [month.0, month.last_day()], champion)
}

/// Returns false if the month had been decided already.
pub fn decide(db: Db, month: Month, champions: &[Champion]) -> Result<bool> {
    if db.change("INSERT OR IGNORE INTO seasons VALUES (?1)", [month.0])? == 0 {
        return Ok(false);
    }
    for Champion { game, board, bots, rank, player, score, details, .. } in champions {
        db.run(
            "INSERT INTO champions SELECT ?1, ?2, ?3, ?4, ?5, id, ?7, ?8 FROM players WHERE id = ?6 AND NOT deleted",
            params![month.0, game, board, bots, rank, player, score, Json(details)],
        )?;
    }
    Ok(true)
}

/// One player's, or everyone's. The newest month comes first.
pub fn champions(db: Db, player: Option<PlayerId>) -> Result<Vec<Champion>> {
    let sql = "SELECT champions.*, name FROM champions JOIN players ON id = player
               WHERE (?1 IS NULL OR player = ?1) AND month < ?2
               ORDER BY month DESC, bots, game, board, rank";
    db.rows(sql, params![player, Month::of(db.now.day()).0], champion)
}
