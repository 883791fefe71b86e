//! Clubs, with their past evenings and what those add up to.

use std::sync::Arc;

use rusqlite::params;
use serde::Serialize;

use super::{
    Db, KeptRoom, PastStanding, Result,
    db::player,
    evenings::{self, name_then},
    places,
};
use crate::base::{Day, PlayerId, RoomCode};

const EVENINGS_LISTED: u32 = 100;
const ALL_TIME_ROWS: u32 = 200;

#[derive(Clone, Debug, Serialize)]
pub struct PastEvening {
    #[serde(rename = "date", serialize_with = "super::db::as_text")]
    pub day: Day,
    pub standings: Vec<PastStanding>,
}

#[derive(Clone, Debug, Serialize)]
pub struct AllTimeStanding {
    pub name: Arc<str>,
    pub points: u32,
    pub wins: u32,
    pub evenings: u32,
    pub evenings_won: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Club {
    pub name: String,
    pub room: RoomCode,
    pub members: Vec<Arc<str>>,
    /// The latest, newest first.
    pub evenings: Vec<PastEvening>,
    pub all_time: Vec<AllTimeStanding>,
}

pub fn is_club(db: Db, code: RoomCode) -> Result<bool> {
    db.exists("SELECT 1 FROM rooms WHERE code = ?1 AND club IS NOT NULL", [code])
}

/// `None` if the room is not a club.
pub fn name(db: Db, code: RoomCode) -> Result<Option<String>> {
    db.value("SELECT club FROM rooms WHERE code = ?1", [code])
}

pub fn of_member(db: Db, member: PlayerId) -> Result<Vec<Club>> {
    let mut clubs = Vec::new();
    for KeptRoom { code, club, .. } in places::kept_rooms(db, member)? {
        let Some(name) = club else { continue };
        let sql = "SELECT id, name, nickname FROM places JOIN players ON id = player
                   WHERE room = ?1 ORDER BY name IS NULL, name, nickname";
        let members = db.rows(sql, [code], |row| Ok(player(row, "id")?.name))?;
        let (evenings, all_time) = (past_evenings(db, code)?, all_time(db, code)?);
        clubs.push(Club { name, room: code, members, evenings, all_time });
    }
    Ok(clubs)
}

fn past_evenings(db: Db, code: RoomCode) -> Result<Vec<PastEvening>> {
    let mut past = Vec::new();
    for (number, day) in evenings::latest(db, code, None, EVENINGS_LISTED)? {
        past.push(PastEvening { day, standings: evenings::standings(db, code, number)? });
    }
    Ok(past)
}

/// Guests add up by nickname, since one without a key is a new guest every week.
fn all_time(db: Db, code: RoomCode) -> Result<Vec<AllTimeStanding>> {
    let sql = "SELECT name, known_as AS nickname, player, sum(points) AS total, sum(wins) AS won,
                   count(DISTINCT number) AS played, sum(rank = 1) AS first
               FROM evenings LEFT JOIN players ON players.id = player
               WHERE room = ?1 AND coalesce(player, known_as) IS NOT NULL
               GROUP BY coalesce(name, '~' || lower(known_as), player)
               ORDER BY total DESC, won DESC, min(evenings.id) LIMIT ?2";
    db.rows(sql, params![code, ALL_TIME_ROWS], |row| {
        Ok(AllTimeStanding {
            name: name_then(row)?,
            points: row.get("total")?,
            wins: row.get("won")?,
            evenings: row.get("played")?,
            evenings_won: row.get("first")?,
        })
    })
}
