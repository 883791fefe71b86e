//! Reads the rows of a leaderboard.

use std::{collections::BTreeMap, sync::Arc};

use rusqlite::{Params, params};

use super::{BoardKey, Db, Result, db::json, records, standings, totals::SortKey};
use crate::{
    base::{Day, PlayerId, RoomCode},
    engine::{MatchId, RATING_BOARD},
};

const SELECT_STANDINGS: &str = "SELECT place, standings.player, name, match, details, day,
        coalesce((SELECT public AND NOT replay_dropped FROM matches WHERE id = match), 0) AS public
    FROM standings JOIN players ON players.id = standings.player
    JOIN results ON results.id = place & 0xffffffff";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub rank: u32,
    pub player: PlayerId,
    pub name: Arc<str>,
    pub score: u32,
    /// The match that made the score what it is.
    pub match_id: MatchId,
    pub has_public_replay: bool,
    pub details: BTreeMap<String, String>,
    pub day: Day,
}

/// The rows that `sql` picks, ranked in its order after `ahead` others.
fn ranked(
    db: Db,
    chart: &BoardKey,
    ahead: u32,
    sql: &str,
    params: impl Params,
) -> Result<Vec<Standing>> {
    let mut rank = ahead;
    db.rows(&format!("{SELECT_STANDINGS} {sql}"), params, |row| {
        rank += 1;
        let (player, match_id) = (row.get("player")?, row.get("match")?);
        let mut details: BTreeMap<_, _> = json(row, "details")?;
        // A rating that was established when it was earned may not be so any longer.
        if chart.board == RATING_BOARD.id {
            let sql = "SELECT plan ->> 'rules' FROM matches WHERE id = ?1";
            let rules: String = db.value(sql, [match_id])?.unwrap_or_default();
            if let Some(rating) = records::rating(db, player, &rules, chart.bots)? {
                details.insert("status".into(), rating.on(db.now.day()).status().into());
            }
        }
        Ok(Standing {
            rank,
            player,
            name: row.get("name")?,
            score: SortKey(row.get("place")?).score() as u32,
            match_id,
            has_public_replay: row.get("public")?,
            details,
            day: row.get("day")?,
        })
    })
}

pub fn top(db: Db, chart: &BoardKey, most: u32) -> Result<Vec<Standing>> {
    rows_after(db, chart, 0, most)
}

pub fn rows_after(db: Db, chart: &BoardKey, skip: u32, most: u32) -> Result<Vec<Standing>> {
    let sql = "WHERE chart = ?1 ORDER BY place LIMIT ?2 OFFSET ?3";
    ranked(db, chart, skip, sql, params![chart.key(db.now.day()), most, skip])
}

/// A player and their friends, ranked among themselves.
pub fn top_among_friends(db: Db, chart: &BoardKey, player: PlayerId) -> Result<Vec<Standing>> {
    let sql = "WHERE chart = ?1 AND standings.player IN
               (SELECT other FROM relations WHERE player = ?2 AND kind = 'friend' UNION SELECT ?2)
               ORDER BY +place";
    ranked(db, chart, 0, sql, params![chart.key(db.now.day()), player])
}

/// A club's members, ranked among themselves.
pub fn top_in_club(db: Db, chart: &BoardKey, club: RoomCode) -> Result<Vec<Standing>> {
    let sql = "WHERE chart = ?1 AND standings.player IN (SELECT player FROM places WHERE room = ?2)
               ORDER BY +place";
    ranked(db, chart, 0, sql, params![chart.key(db.now.day()), club])
}

/// Up to `each_way` rows on either side of one, and that one, in order.
pub fn neighbours(
    db: Db,
    chart: &BoardKey,
    own: &Standing,
    each_way: u32,
) -> Result<Vec<Standing>> {
    let key = chart.key(db.now.day());
    let Some(SortKey(place)) = standings::place(db, &key, own.player)? else {
        return Ok(Vec::new());
    };
    let sql = "WHERE chart = ?1 AND place < ?2 ORDER BY place DESC LIMIT ?3";
    let mut rows = ranked(db, chart, 0, sql, params![key, place, each_way])?;
    rows.iter_mut().for_each(|above| above.rank = own.rank.saturating_sub(above.rank));
    rows.reverse();
    let sql = "WHERE chart = ?1 AND place >= ?2 ORDER BY place LIMIT ?3";
    rows.extend(ranked(db, chart, own.rank - 1, sql, params![key, place, each_way + 1])?);
    Ok(rows)
}

pub fn standing_of(db: Db, chart: &BoardKey, player: PlayerId) -> Result<Option<Standing>> {
    let key = chart.key(db.now.day());
    let Some(SortKey(place)) = standings::place(db, &key, player)? else { return Ok(None) };
    let ahead = db.value(
        "SELECT (SELECT count(*) FROM standings
                 WHERE chart = ?1 AND place >= ?2 & ~255 AND place < ?2)
              + (SELECT coalesce(sum(players), 0) FROM prefix_lengths l CROSS JOIN prefix_counts c
                 WHERE chart = ?1 AND c.bits = l.bits
                 AND prefix >= (?2 >> l.bits) & ~255 AND prefix < ?2 >> l.bits)",
        params![key, place],
    )?;
    let sql = "WHERE chart = ?1 AND place = ?2";
    Ok(ranked(db, chart, ahead.unwrap_or(0), sql, params![key, place])?.pop())
}
