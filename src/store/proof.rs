//! What `arcade check` reads, and the part of its proof that is only about the leaderboards' tables.

use std::collections::BTreeMap;

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{
    Db, Result, SeatRow,
    db::{Json, json},
    players::player,
    tally::{Place, Tally},
};
use crate::{
    base::{Day, Player, Timestamp},
    engine::{Circumstances, MatchId, Outcome, RoomConfig, Seat},
};

const RESULTS_AT_ONCE: u32 = 1000;

/// What a finished match's results were decided from.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Receipt {
    Judged(Circumstances),
    /// From format 1, which kept no circumstances: the seat, board and score of each result.
    Inherited(Vec<(Seat, String, u32)>),
}

/// What stays of a match even when its replay has gone.
pub struct FiledMatch {
    pub config: RoomConfig,
    pub finished: Option<Timestamp>,
    pub outcome: Option<Outcome>,
    pub receipt: Option<Receipt>,
    pub replay_dropped: bool,
    /// Whether people who were not in it may replay it.
    pub public: bool,
    pub seats: Vec<SeatRow>,
    /// Seats whose scores an admin has removed.
    pub removed: Vec<Seat>,
}

impl Db<'_> {
    pub fn match_ids(self) -> Result<Vec<MatchId>> {
        self.rows("SELECT id FROM matches ORDER BY id", [], |row| row.get(0))
    }

    pub fn filed_match(self, id: MatchId) -> Result<Option<FiledMatch>> {
        let seats = self.seats(id, u32::MAX)?;
        let sql = "SELECT seat FROM removed_results WHERE match = ?1";
        let removed = self.rows(sql, [id], |row| row.get(0))?;
        self.row("SELECT * FROM matches WHERE id = ?1", [id], |row| {
            Ok(FiledMatch {
                config: json(row, "plan")?,
                finished: row.get("finished")?,
                outcome: row.get::<_, Option<Json<_>>>("outcome")?.map(|json| json.0),
                receipt: row.get::<_, Option<Json<_>>>("receipt")?.map(|json| json.0),
                replay_dropped: row.get("replay_dropped")?,
                public: row.get("public")?,
                seats,
                removed,
            })
        })
    }

    /// Each way in which the leaderboards are not exactly what the results add up to.
    pub fn leaderboard_faults(self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT match FROM results WHERE match NOT IN (SELECT id FROM matches)";
        let mut faults = self.rows(sql, [], |row| {
            Ok(format!("match {}: it has results, but is missing", row.get::<_, MatchId>(0)?))
        })?;
        let sql = "SELECT id, name, nickname FROM players
                   WHERE name IS NOT NULL OR id IN (SELECT player FROM standings)";
        for player in self.rows(sql, [], |row| player(row, "id"))? {
            faults.extend(self.standing_faults(&player)?);
        }
        let sql = "WITH counted AS (SELECT chart, bits, place >> bits, count(*)
                       FROM standings, prefix_lengths GROUP BY 1, 2, 3)
                   SELECT chart FROM (SELECT * FROM counted EXCEPT SELECT * FROM prefix_counts)
                   UNION SELECT chart FROM (SELECT * FROM prefix_counts EXCEPT SELECT * FROM counted)";
        faults.extend(self.rows(sql, [], |row| {
            Ok(format!("{}: its ranks do not follow from its rows", row.get::<_, String>(0)?))
        })?);
        Ok(faults)
    }

    fn standing_faults(self, player: &Player) -> Result<Vec<String>> {
        let (from, counted_to) = (self.charts_from()?, self.counted_to(player.id)?.unwrap_or(0));
        let (mut tally, mut after) = (Tally::default(), 0);
        while let page @ [.., last] =
            &self.results_of_player(player.id, after, RESULTS_AT_ONCE)?[..]
        {
            for result in page.iter().filter(|result| result.id <= counted_to) {
                tally.add(result, from);
            }
            after = last.id;
        }
        let sql = "SELECT chart, place, last_day FROM standings
                   WHERE player = ?1 AND coalesce(last_day >= ?2, true)";
        let rows = self.rows(sql, params![player.id, from], |row| {
            Ok((row.get(0)?, (Place(row.get(1)?), row.get(2)?)))
        })?;
        let mut shown: BTreeMap<String, (Place, Option<Day>)> = rows.into_iter().collect();
        let (name, mut faults) = (&player.name, Vec::new());
        for (chart, earned) in tally.0 {
            let score = earned.place.score();
            match shown.remove(&chart) {
                Some(row) if row == (earned.place, earned.last_day) => {}
                Some((place, _)) => faults.push(format!(
                    "{chart}: {name}'s row of {} is not the one of {score} that the results give",
                    place.score()
                )),
                None => faults.push(format!("{chart}: {name}'s row of {score} is missing")),
            }
        }
        for (chart, (place, _)) in shown {
            faults.push(format!("{chart}: no result gives {name}'s row of {}", place.score()));
        }
        Ok(faults)
    }
}
