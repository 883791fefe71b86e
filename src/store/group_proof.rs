//! The part of `arcade check` that proves groups' tables and rivals. The audit proves each outcome
//! from its replay, and this goes on from there: outcome, places, placings, sums.

use rusqlite::Row;

use super::{
    Db, Result,
    db::{json, optional_json},
};
use crate::engine::{MatchId, Outcome, RoomConfig, Seat};

/// Matches in which a placing is missing, surplus, or not what the places give.
const WRONG_PLACINGS: &str = "
    WITH due AS (
        SELECT room, match, seat, day, game, ahead, level, behind, counts_for
        FROM group_matches JOIN comparisons USING (match) WHERE ahead + level + behind > 0
    ), stored AS (
        SELECT room, match, seat, day, game, ahead, level, behind
        FROM placings JOIN group_people ON id = person
    )
    SELECT match FROM (
        SELECT room, match, seat, day, game, ahead, level, behind FROM due WHERE counts_for IS NOT NULL
        EXCEPT SELECT * FROM stored
    ) UNION SELECT match FROM (
        SELECT * FROM stored EXCEPT SELECT room, match, seat, day, game, ahead, level, behind FROM due
    ) UNION SELECT match FROM placings JOIN group_people ON id = person JOIN seats USING (match, seat)
        WHERE guest IS NULL AND seats.player != group_people.player";

/// A room's code may have been an expired room's, so only matches after its first are looked for.
const MISSING_MATCHES: &str = "
    SELECT id FROM matches WHERE rivals_game IS NOT NULL AND plan ->> 'access' = 'friends'
    AND id > (SELECT min(match) FROM group_matches JOIN matches AS own ON own.id = match
              WHERE group_matches.room = matches.room AND own.room = matches.room)
    AND NOT EXISTS (SELECT 1 FROM group_matches WHERE room = matches.room AND match = matches.id)";

const WRONG_TOTALS: &str = "
    WITH due AS (SELECT person, game, count(*), sum(ahead), sum(level), sum(behind) FROM placings GROUP BY 1, 2)
    SELECT DISTINCT coalesce(room, 'none') FROM (
        SELECT person FROM (SELECT * FROM due EXCEPT SELECT * FROM group_totals)
        UNION SELECT person FROM (SELECT * FROM group_totals EXCEPT SELECT * FROM due)
    ) LEFT JOIN group_people ON id = person";

const WRONG_RIVALRIES: &str = "
    WITH due AS (
        SELECT first, second, game, sum(lead = 1), sum(lead = 0), sum(lead = -1)
        FROM encounters WHERE seat < other_seat GROUP BY 1, 2, 3
    )
    SELECT coalesce((SELECT name FROM players WHERE id = first), 'a guest'),
        coalesce((SELECT name FROM players WHERE id = second), 'a guest')
    FROM (
        SELECT first, second FROM (SELECT * FROM due EXCEPT SELECT * FROM rivalries)
        UNION SELECT first, second FROM (SELECT * FROM rivalries EXCEPT SELECT * FROM due)
    )";

/// Each way in which the tables and the rivals are not what the matches add up to.
pub fn faults(db: Db) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    let sql = "SELECT id, plan, outcome, rivals_game, id IN (SELECT match FROM group_matches) AS is_in_group
               FROM matches WHERE json_valid(plan) AND plan ->> 'access' != 'solo'";
    db.rows(sql, [], |row| {
        // The audit has reported any match that cannot be read.
        if !has_right_places(db, row).unwrap_or(true) {
            let id: MatchId = row.get("id")?;
            faults.push(format!("match {id}: its people are not compared as its outcome gives"));
        }
        Ok(())
    })?;
    for id in db.column::<MatchId>(MISSING_MATCHES, [])? {
        faults.push(format!("match {id}: it is missing from its room's table"));
    }
    for id in db.column::<MatchId>(WRONG_PLACINGS, [])? {
        faults.push(format!("match {id}: a group's table counts it otherwise than it ended"));
    }
    for room in db.column::<String>(WRONG_TOTALS, [])? {
        faults.push(format!("room {room}: its table is not what its matches add up to"));
    }
    faults.extend(db.rows(WRONG_RIVALRIES, [], |row| {
        let (first, second): (String, String) = row.try_into()?;
        Ok(format!("the record between {first} and {second} is not what their matches add up to"))
    })?);
    Ok(faults)
}

fn has_right_places(db: Db, row: &Row) -> Result<bool> {
    let (config, outcome): (RoomConfig, Option<Outcome>) =
        (json(row, "plan")?, optional_json(row, "outcome")?);
    let is_between_rivals = outcome.is_some() && (config.access.is_private() || config.is_rated());
    if row.get::<_, Option<String>>("rivals_game")? != is_between_rivals.then_some(config.game) {
        return Ok(false);
    }
    let must_be_compared = is_between_rivals || row.get("is_in_group")?;
    let sql = "SELECT seat, finish_place, player IS NOT NULL AND guest IS NULL AS is_account,
                   counts_for IS player AS is_own
               FROM seats WHERE match = ?1";
    let seats = db.rows(sql, [row.get::<_, MatchId>("id")?], |seat| {
        let (number, place, is_account, is_own): (Seat, Option<u32>, bool, bool) =
            seat.try_into()?;
        let due = outcome.as_ref().and_then(|outcome| outcome.place_of(number));
        // A guest's seat may have been dropped as a spare one, or may count for a later guest.
        Ok(match place {
            Some(_) => place == due && (is_own || !is_account),
            None => !(must_be_compared && is_account && due.is_some()),
        })
    })?;
    Ok(seats.into_iter().all(|is_right| is_right))
}
