//! The part of `arcade check` that is only about the leaderboards' tables.

use std::collections::BTreeMap;

use rusqlite::params;

use super::{
    Db, Result, calendar, chores,
    db::player,
    results,
    totals::{BoardTotals, SortKey},
};
use crate::{
    base::{Day, Player},
    engine::MatchId,
};

const RESULTS_AT_ONCE: u32 = 1000;

/// Each way in which the leaderboards are not exactly what the results add up to.
pub fn leaderboard_faults(db: Db) -> Result<Vec<String>> {
    let sql = "SELECT DISTINCT match FROM results WHERE match NOT IN (SELECT id FROM matches)";
    let mut faults = db.rows(sql, [], |row| {
        Ok(format!("match {id}: it has results, but is missing", id = row.get::<_, MatchId>(0)?))
    })?;
    let sql = "SELECT id, name, nickname FROM players
               WHERE name IS NOT NULL OR id IN (SELECT player FROM standings)";
    for player in db.rows(sql, [], |row| player(row, "id"))? {
        faults.extend(standing_faults(db, &player)?);
    }
    let sql = "WITH counted AS (SELECT chart, bits, place >> bits, count(*)
                   FROM standings, prefix_lengths GROUP BY 1, 2, 3)
               SELECT chart FROM (SELECT * FROM counted EXCEPT SELECT * FROM prefix_counts)
               UNION SELECT chart FROM (SELECT * FROM prefix_counts EXCEPT SELECT * FROM counted)";
    faults.extend(db.rows(sql, [], |row| {
        Ok(format!(
            "{chart}: its ranks do not follow from its rows",
            chart = row.get::<_, String>(0)?
        ))
    })?);
    Ok(faults)
}

fn standing_faults(db: Db, player: &Player) -> Result<Vec<String>> {
    let (from, counted_to) =
        (calendar::charts_from(db)?, chores::counted_to(db, player.id)?.unwrap_or(0));
    let (mut totals, mut after) = (BoardTotals::default(), 0);
    while let page @ [.., last] = &results::of_player(db, player.id, after, RESULTS_AT_ONCE)?[..] {
        for result in page.iter().filter(|result| result.id <= counted_to) {
            totals.add(result, from);
        }
        after = last.id;
    }
    let sql = "SELECT chart, place, last_day FROM standings
               WHERE player = ?1 AND coalesce(last_day >= ?2, true)";
    let rows = db.rows(sql, params![player.id, from], |row| {
        Ok((row.get(0)?, (SortKey(row.get(1)?), row.get(2)?)))
    })?;
    let mut shown: BTreeMap<String, (SortKey, Option<Day>)> = rows.into_iter().collect();
    let (name, mut faults) = (&player.name, Vec::new());
    for (chart, earned) in totals.0 {
        let score = earned.place.score();
        match shown.remove(&chart) {
            Some(row) if row == (earned.place, earned.last_day) => {}
            Some((place, _)) => faults.push(format!(
                "{chart}: {name}'s row of {stored} is not the one of {score} that the results give",
                stored = place.score()
            )),
            None => faults.push(format!("{chart}: {name}'s row of {score} is missing")),
        }
    }
    for (chart, (place, _)) in shown {
        faults.push(format!(
            "{chart}: no result gives {name}'s row of {score}",
            score = place.score()
        ));
    }
    Ok(faults)
}
