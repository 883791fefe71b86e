//! Leaderboards, kept up to date as results arrive so that reading one never scans them.

use std::{collections::BTreeMap, sync::Arc};

use rusqlite::{Row, params};

use super::{
    Db, Happening, Result,
    db::{Json, json},
    results::ResultRow,
    tally::{Place, Tally},
};
use crate::{
    base::{Day, Month, PlayerId, RoomCode, word_enum},
    engine::{MatchId, RATING_BOARD, Ranking, Rating},
};

/// Anyone can list anyone as a friend, and one result must not hold the writer.
const MOST_TOLD: u32 = 50;
const SELECT_STANDINGS: &str = "SELECT place, standings.player, name, match, details, day,
        coalesce((SELECT public AND NOT replay_dropped FROM matches WHERE id = match), 0) AS public
    FROM standings JOIN players ON players.id = standings.player
    JOIN results ON results.id = place & 0xffffffff";

word_enum! {
    #[derive(Default)]
    pub enum Period {
        Day = "day",
        Week = "week",
        Month = "month",
        #[default]
        All = "all",
    }
}

impl Period {
    /// The last day of the period that holds `day`.
    pub(super) fn last_day(self, day: Day) -> Option<Day> {
        match self {
            Self::Day => Some(day),
            Self::Week => Some(Day(day.monday().0 + 6)),
            Self::Month => Some(Month::of(day).last_day()),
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
    pub(super) fn key(&self, day: Day) -> String {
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
    pub has_public_replay: bool,
    pub details: BTreeMap<String, String>,
    pub day: Day,
}

fn standing(row: &Row, rank: u32) -> rusqlite::Result<Standing> {
    Ok(Standing {
        rank,
        player: row.get("player")?,
        name: row.get("name")?,
        score: Place(row.get("place")?).score() as u32,
        match_id: row.get("match")?,
        has_public_replay: row.get("public")?,
        details: json(row, "details")?,
        day: row.get("day")?,
    })
}

impl Db<'_> {
    /// Counts one player's results on their charts, if that player has an account.
    pub(super) fn count_results(self, player: PlayerId, results: &[ResultRow]) -> Result<()> {
        let from = self.charts_from()?;
        self.add_to_standings(player, self.tally(player, results, from)?)
    }

    /// Makes afresh the charts of every period that ends on that day or later.
    pub(super) fn recount_periods(self, from: Day) -> Result<()> {
        self.run("DELETE FROM standings WHERE last_day IS NOT NULL", [])?;
        let first_day = Month::of(from).0.min(from.monday());
        let sql = "SELECT DISTINCT player FROM results INDEXED BY results_by_day WHERE day >= ?1";
        for player in self.rows(sql, [first_day], |row| row.get(0))? {
            let mut tally = self.tally(player, &self.results_since(player, first_day)?, from)?;
            tally.0.retain(|_, entry| entry.last_day.is_some());
            self.add_to_standings(player, tally)?;
        }
        Ok(())
    }

    /// Leaves out a guest's results, and those that a recount has yet to reach.
    fn tally(self, player: PlayerId, results: &[ResultRow], from: Day) -> Result<Tally> {
        let (mut tally, counted_to) = (Tally::default(), self.counted_to(player)?.unwrap_or(0));
        for result in results.iter().filter(|result| result.id <= counted_to) {
            tally.add(result, from);
        }
        Ok(tally)
    }

    fn add_to_standings(self, player: PlayerId, tally: Tally) -> Result<()> {
        for (key, entry) in tally.0 {
            let old = self.place(&key, player)?;
            let new = old.map_or(entry.place, |old| old.combined(entry.place, entry.ranking));
            if old != Some(new) {
                let sql = "DELETE FROM standings WHERE player = ?1 AND chart = ?2";
                self.run(sql, params![player, key])?;
                let sql = "INSERT INTO standings VALUES (?1, ?2, ?3, ?4)";
                self.run(sql, params![key, new.0, player, entry.last_day])?;
            }
        }
        Ok(())
    }

    /// Counts a result that has just been earned, and tells the friends whom it has passed. A score
    /// for a set day passes them on that day's chart. Returns whether it is an all-time record.
    pub(super) fn count_new_result(self, result: &ResultRow, is_daily: bool) -> Result<bool> {
        let key = |period| {
            let (game, board) = (result.game.clone(), result.board.clone());
            Chart { game, board, bots: result.bots, period, filters: BTreeMap::new() }
                .key(result.day)
        };
        let (all_time, own) =
            (key(Period::All), key(if is_daily { Period::Day } else { Period::All }));
        let record = self
            .value("SELECT min(place) FROM standings WHERE chart = ?1", [&all_time])?
            .map(Place);
        let before = self.place(&own, result.player)?;
        self.count_results(result.player, std::slice::from_ref(result))?;
        let Some(after) = self.place(&own, result.player)? else { return Ok(false) };

        let sql = "SELECT relations.player FROM relations CROSS JOIN standings ON standings.player = relations.player
                   WHERE other = ?1 AND kind = 'friend' AND chart = ?2 AND +place > ?3 AND +place < ?4 LIMIT ?5";
        let behind = before.map_or(i64::MAX, |place| place.0);
        let passed = Happening::Passed {
            game: result.game.clone(),
            board: result.board.clone(),
            score: after.score() as u32,
        };
        for friend in
            self.rows(sql, params![result.player, own, after.0, behind, MOST_TOLD], |row| {
                row.get(0)
            })?
        {
            self.post(friend, result.player, &passed)?;
        }
        Ok(result.ranking == Ranking::Best
            && i64::from(result.score) > record.map_or(0, Place::score))
    }

    fn place(self, key: &str, player: PlayerId) -> Result<Option<Place>> {
        let sql = "SELECT place FROM standings WHERE player = ?1 AND chart = ?2";
        Ok(self.value(sql, params![player, key])?.map(Place))
    }

    /// A rating that was established when it was earned may not be so any longer.
    fn brought_up_to_date(self, chart: &Chart, mut standing: Standing) -> Result<Standing> {
        if chart.board == RATING_BOARD.id {
            let sql = "SELECT record FROM player_records WHERE player = ?1 AND bots = ?2
                       AND rules = (SELECT plan ->> 'rules' FROM matches WHERE id = ?3)";
            let record =
                self.value(sql, params![standing.player, chart.bots, standing.match_id])?;
            if let Some(Json::<Rating>(rating)) = record {
                standing.details.insert("status".into(), rating.on(self.now.day()).status().into());
            }
        }
        Ok(standing)
    }

    fn ranked(
        self,
        chart: &Chart,
        sql: &str,
        params: impl rusqlite::Params,
    ) -> Result<Vec<Standing>> {
        let mut rank = 0;
        let rows = self.rows(&format!("{SELECT_STANDINGS} {sql}"), params, |row| {
            rank += 1;
            standing(row, rank)
        })?;
        rows.into_iter().map(|row| self.brought_up_to_date(chart, row)).collect()
    }

    pub fn top(self, chart: &Chart, most: u32) -> Result<Vec<Standing>> {
        self.rows_after(chart, 0, most)
    }

    pub fn rows_after(self, chart: &Chart, skip: u32, most: u32) -> Result<Vec<Standing>> {
        let (key, sql) =
            (chart.key(self.now.day()), "WHERE chart = ?1 ORDER BY place LIMIT ?2 OFFSET ?3");
        let mut rows = self.ranked(chart, sql, params![key, most, skip])?;
        rows.iter_mut().for_each(|row| row.rank += skip);
        Ok(rows)
    }

    /// For reading the charts of the periods that hold that day, in place of today's.
    pub fn on(mut self, day: Day) -> Self {
        self.now = day.start();
        self
    }

    /// A player and their friends, ranked among themselves.
    pub fn top_among_friends(self, chart: &Chart, player: PlayerId) -> Result<Vec<Standing>> {
        self.ranked(
            chart,
            "WHERE chart = ?1 AND standings.player IN
             (SELECT other FROM relations WHERE player = ?2 AND kind = 'friend' UNION SELECT ?2)
             ORDER BY +place",
            params![chart.key(self.now.day()), player],
        )
    }

    /// A club's members, ranked among themselves.
    pub fn top_in_club(self, chart: &Chart, club: RoomCode) -> Result<Vec<Standing>> {
        self.ranked(
            chart,
            "WHERE chart = ?1 AND standings.player IN (SELECT player FROM places WHERE room = ?2)
             ORDER BY +place",
            params![chart.key(self.now.day()), club],
        )
    }

    /// Up to `each_way` rows on either side of one, and that one, in order.
    pub fn neighbours(self, chart: &Chart, own: &Standing, each_way: u32) -> Result<Vec<Standing>> {
        let key = chart.key(self.now.day());
        let Some(Place(place)) = self.place(&key, own.player)? else { return Ok(Vec::new()) };
        let sql = "WHERE chart = ?1 AND place < ?2 ORDER BY place DESC LIMIT ?3";
        let mut rows = self.ranked(chart, sql, params![key, place, each_way])?;
        rows.reverse();
        let first_rank = own.rank.saturating_sub(rows.len() as u32);
        let sql = "WHERE chart = ?1 AND place >= ?2 ORDER BY place LIMIT ?3";
        rows.extend(self.ranked(chart, sql, params![key, place, each_way + 1])?);
        for (rank, row) in (first_rank..).zip(&mut rows) {
            row.rank = rank;
        }
        Ok(rows)
    }

    pub fn standing_of(self, chart: &Chart, player: PlayerId) -> Result<Option<Standing>> {
        let key = chart.key(self.now.day());
        let Some(Place(place)) = self.place(&key, player)? else { return Ok(None) };
        let ahead = self.value(
            "SELECT (SELECT count(*) FROM standings
                     WHERE chart = ?1 AND place >= ?2 & ~255 AND place < ?2)
                  + (SELECT coalesce(sum(players), 0) FROM prefix_lengths l CROSS JOIN prefix_counts c
                     WHERE chart = ?1 AND c.bits = l.bits
                     AND prefix >= (?2 >> l.bits) & ~255 AND prefix < ?2 >> l.bits)",
            params![key, place],
        )?;
        let sql = format!("{SELECT_STANDINGS} WHERE chart = ?1 AND place = ?2");
        let row =
            self.row(&sql, params![key, place], |row| standing(row, ahead.unwrap_or(0) + 1))?;
        row.map(|row| self.brought_up_to_date(chart, row)).transpose()
    }
}
