//! Leaderboards, kept up to date as results arrive so that reading one never scans them.

use std::{collections::BTreeMap, sync::Arc};

use rusqlite::{Row, params};

use super::{Db, Result, db::json, results::ResultRow};
use crate::{
    base::{Day, PlayerId, word_enum},
    engine::{MatchId, Ranking},
};

const HIGHEST_SCORE: i64 = i32::MAX as i64;
const SELECT_STANDINGS: &str = "SELECT place, standings.player, name, match, details, day
    FROM standings JOIN players ON players.id = standings.player
    JOIN results ON results.id = place & 0xffffffff";

word_enum! {
    #[derive(Default)]
    pub enum Period {
        Day = "day",
        Week = "week",
        #[default]
        All = "all",
    }
}

impl Period {
    /// The last day of the period that holds `day`.
    fn last_day(self, day: Day) -> Option<Day> {
        match self {
            Self::Day => Some(day),
            Self::Week => Some(Day(day.monday().0 + 6)),
            Self::All => None,
        }
    }
}

/// A board, narrowed to a period and to some of its facets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    pub game: String,
    pub board: String,
    pub bots: bool,
    pub period: Period,
    pub filters: BTreeMap<String, String>,
}

impl Chart {
    fn key(&self, day: Day) -> String {
        let Self { game, board, period, .. } = self;
        let mut key =
            format!("{game}/{board}/{}/{period}", if self.bots { "bots" } else { "people" });
        key.extend(period.last_day(day).map(|last| format!("@{}", last.0)));
        key.extend(self.filters.iter().map(|(facet, value)| format!("/{facet}={value}")));
        key
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub rank: u32,
    pub player: PlayerId,
    pub name: Arc<str>,
    pub score: u32,
    /// The match that made the score what it is.
    pub match_id: MatchId,
    pub details: BTreeMap<String, String>,
    pub day: Day,
}

fn score_at(place: i64) -> i64 {
    HIGHEST_SCORE - (place >> 32)
}

fn standing(row: &Row, rank: u32) -> rusqlite::Result<Standing> {
    Ok(Standing {
        rank,
        player: row.get("player")?,
        name: row.get("name")?,
        score: score_at(row.get("place")?) as u32,
        match_id: row.get("match")?,
        details: json(row, "details")?,
        day: row.get("day")?,
    })
}

/// Every chart that a result counts on.
fn charts(result: &ResultRow) -> Vec<Chart> {
    let periods = if result.ranking == Ranking::Latest { &[Period::All] } else { Period::ALL };
    let unfiltered = |&period| Chart {
        game: result.game.clone(),
        board: result.board.clone(),
        bots: result.bots,
        period,
        filters: BTreeMap::new(),
    };
    let mut charts: Vec<Chart> = periods.iter().map(unfiltered).collect();
    for (facet, value) in result.details.iter().filter(|(name, _)| result.facets.contains(name)) {
        for mut narrowed in charts.clone() {
            narrowed.filters.insert(facet.clone(), value.clone());
            charts.push(narrowed);
        }
    }
    charts
}

impl Db<'_> {
    /// Counts an account's result on its charts.
    pub(super) fn stand(self, result: &ResultRow) -> Result<()> {
        for chart in charts(result) {
            let last_day = chart.period.last_day(result.day);
            if last_day.is_some_and(|last| last < self.now.day()) {
                continue;
            }
            let key = chart.key(result.day);
            let new = i64::from(result.score);
            let score = match (self.place(&key, result.player)?.map(score_at), result.ranking) {
                (Some(old), Ranking::Best) if old >= new => continue,
                (Some(old), Ranking::Total) => old + new,
                _ => new,
            };
            let place = ((HIGHEST_SCORE - score).max(0) << 32) | result.id;
            let sql = "DELETE FROM standings WHERE player = ?1 AND chart = ?2";
            self.run(sql, params![result.player, key])?;
            let sql = "INSERT INTO standings VALUES (?1, ?2, ?3, ?4)";
            self.run(sql, params![key, place, result.player, last_day])?;
        }
        Ok(())
    }

    pub(super) fn rebuild_standings(self, player: PlayerId) -> Result<()> {
        self.run("DELETE FROM standings WHERE player = ?1", [player])?;
        if self.player(player)?.is_none_or(|row| row.player.guest) {
            return Ok(());
        }
        self.results_of_player(player)?.iter().try_for_each(|result| self.stand(result))
    }

    fn place(self, key: &str, player: PlayerId) -> Result<Option<i64>> {
        let sql = "SELECT place FROM standings WHERE player = ?1 AND chart = ?2";
        self.value(sql, params![player, key])
    }

    fn ranked(self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<Standing>> {
        let mut rank = 0;
        self.rows(&format!("{SELECT_STANDINGS} {sql}"), params, |row| {
            rank += 1;
            standing(row, rank)
        })
    }

    pub fn top(self, chart: &Chart, most: u32) -> Result<Vec<Standing>> {
        let key = chart.key(self.now.day());
        self.ranked("WHERE chart = ?1 ORDER BY place LIMIT ?2", params![key, most])
    }

    /// A player and their friends, ranked among themselves.
    pub fn top_among_friends(self, chart: &Chart, player: PlayerId) -> Result<Vec<Standing>> {
        self.ranked(
            "WHERE chart = ?1 AND standings.player IN
             (SELECT other FROM relations WHERE player = ?2 AND kind = 'friend' UNION SELECT ?2)
             ORDER BY +place",
            params![chart.key(self.now.day()), player],
        )
    }

    pub fn standing_of(self, chart: &Chart, player: PlayerId) -> Result<Option<Standing>> {
        let key = chart.key(self.now.day());
        let Some(place) = self.place(&key, player)? else { return Ok(None) };
        let ahead = self.value(
            "SELECT (SELECT count(*) FROM standings
                     WHERE chart = ?1 AND place >= ?2 & ~255 AND place < ?2)
                  + (SELECT coalesce(sum(players), 0) FROM prefix_lengths l CROSS JOIN prefix_counts c
                     WHERE chart = ?1 AND c.bits = l.bits
                     AND prefix >= (?2 >> l.bits) & ~255 AND prefix < ?2 >> l.bits)",
            params![key, place],
        )?;
        let sql = format!("{SELECT_STANDINGS} WHERE chart = ?1 AND place = ?2");
        self.row(&sql, params![key, place], |row| standing(row, ahead.unwrap_or(0) + 1))
    }
}
