//! The scores that counted.

use std::{collections::BTreeMap, sync::Arc};

use rusqlite::{Row, params};
use serde::Serialize;

use super::{BoardKey, DailyRow, Db, Period, Result, db::json};
use crate::{
    base::{Day, PlayerId},
    engine::{Achievement, MatchId, Ranking, Seat},
};

/// What a finished match changed for its players.
#[derive(Clone, Debug, Default)]
pub struct MatchNews {
    pub lines: Vec<(Seat, String)>,
    /// The seats that have beaten their own best score.
    pub new_bests: Vec<Seat>,
    /// In a hall or a daily puzzle: those who signed in after it began, and so do not rank.
    pub signed_in_late: Vec<Seat>,
    /// How each person now stands with one of the others.
    pub rivalries: Vec<(Seat, String)>,
    pub earned: Vec<(Seat, &'static Achievement)>,
    /// For a daily: the try that counts, and its player's streak.
    pub daily: Option<(DailyRow, u32)>,
    pub records: Vec<NewRecord>,
}

/// The best score that a board has ever had.
#[derive(Clone, Debug)]
pub struct NewRecord {
    pub holder: Arc<str>,
    pub result: ResultRow,
}

#[derive(Clone, Debug, Serialize)]
pub struct ResultRow {
    #[serde(skip)]
    pub id: i64,
    #[serde(rename = "match")]
    pub match_id: MatchId,
    #[serde(skip)]
    pub player: PlayerId,
    pub game: String,
    pub board: String,
    pub bots: bool,
    #[serde(skip)]
    pub ranking: Ranking,
    pub score: u32,
    pub details: BTreeMap<String, String>,
    #[serde(skip)]
    pub facets: Vec<String>,
    #[serde(rename = "date", serialize_with = "super::db::as_text")]
    pub day: Day,
}

impl ResultRow {
    /// The leaderboard that it counts on for that period, before any filter.
    pub(super) fn chart(&self, period: Period) -> BoardKey {
        let (game, board) = (self.game.clone(), self.board.clone());
        BoardKey { game, board, bots: self.bots, period, filters: BTreeMap::new() }
    }
}

pub(super) fn result_row(row: &Row) -> Result<ResultRow> {
    Ok(ResultRow {
        id: row.get("id")?,
        match_id: row.get("match")?,
        player: row.get("player")?,
        game: row.get("game")?,
        board: row.get("board")?,
        bots: row.get("bots")?,
        ranking: row.get("ranking")?,
        score: row.get("score")?,
        details: json(row, "details")?,
        facets: json(row, "facets")?,
        day: row.get("day")?,
    })
}

/// A page of a player's results, oldest first, from the one after the result with that id.
pub fn of_player(db: Db, player: PlayerId, after: i64, most: u32) -> Result<Vec<ResultRow>> {
    let sql = "SELECT * FROM results WHERE player = ?1 AND id > ?2 ORDER BY id LIMIT ?3";
    db.rows(sql, params![player, after, most], result_row)
}

/// Oldest first.
pub fn latest_scores(db: Db, player: PlayerId, chart: &BoardKey, most: u32) -> Result<Vec<u32>> {
    let sql = "SELECT score FROM (SELECT id, score FROM results
        WHERE player = ?1 AND game = ?2 AND board = ?3 AND bots = ?4 ORDER BY id DESC LIMIT ?5)
        ORDER BY id";
    db.column(sql, params![player, chart.game, chart.board, chart.bots, most])
}

pub(super) fn since(db: Db, player: PlayerId, day: Day) -> Result<Vec<ResultRow>> {
    let sql = "SELECT * FROM results WHERE player = ?1 AND +day >= ?2";
    db.rows(sql, params![player, day], result_row)
}

/// Each account's last score in each game, of the last few stored. Newest first, with names.
pub fn latest(db: Db) -> Result<Vec<(Arc<str>, ResultRow)>> {
    let sql = "SELECT recent.*, name, max(recent.id) FROM (SELECT * FROM results ORDER BY id DESC LIMIT 500) AS recent
               JOIN players ON players.id = player WHERE name IS NOT NULL AND score > 0 AND ranking != 'latest'
               GROUP BY player, game ORDER BY recent.id DESC";
    db.rows(sql, [], |row| Ok((row.get("name")?, result_row(row)?)))
}

/// Leaves out those of an account that is being erased.
pub fn of_match(db: Db, id: MatchId) -> Result<Vec<ResultRow>> {
    let sql = "SELECT results.* FROM results JOIN players ON players.id = player
               WHERE match = ?1 AND NOT deleted ORDER BY results.id";
    db.rows(sql, [id], result_row)
}

/// Returns how many of the player's results the match had. Their standings are left as they are.
pub(super) fn delete(db: Db, id: MatchId, player: PlayerId) -> Result<usize> {
    db.change("DELETE FROM results WHERE match = ?1 AND +player = ?2", params![id, player])
}

/// A player's best score on one board, as a person or as a program.
pub fn best(db: Db, player: PlayerId, game: &str, board: &str) -> Result<Option<u32>> {
    let sql = "SELECT max(score) FROM results WHERE player = ?1 AND game = ?2 AND board = ?3";
    db.value(sql, params![player, game, board])
}

/// How many of a player's results in a game have each value of a detail. Numbers come first, in order.
pub fn tally(db: Db, player: PlayerId, game: &str, detail: &str) -> Result<Vec<(String, u32)>> {
    let sql = "SELECT details ->> ?3 AS value, count(*) FROM results
               WHERE player = ?1 AND game = ?2 AND value IS NOT NULL
               GROUP BY value ORDER BY length(value), value";
    db.rows(sql, params![player, game, detail], |row| Ok(row.try_into()?))
}
