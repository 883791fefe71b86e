//! A private room's finished evenings.

use std::sync::Arc;

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::{
    Db, InboxEvent, Result, SeatHolder, clubs,
    comparisons::{self, PersonId},
    db::{Json, json},
    inbox,
};
use crate::{
    base::{Day, NICKNAME_MARK, Player, PlayerId, RoomCode},
    engine::{MatchId, Seat, TournamentFormat},
};

/// One game of an evening: a match, a round at several tables, or a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// Rises through the evening.
    pub number: u32,
    pub game: String,
    pub tournament: Option<TournamentFormat>,
    /// A long tournament has only its latest.
    pub matches: Vec<MatchId>,
}

/// What one leg gave one person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LegTally {
    pub leg: u32,
    pub points: u32,
    pub wins: u32,
}

pub struct EveningRow {
    pub number: u32,
    pub day: Day,
    pub legs: Vec<Leg>,
    /// Best first.
    pub places: Vec<EveningPlace>,
}

pub struct EveningPlace {
    pub rank: u32,
    pub player: Player,
    pub points: u32,
    pub wins: u32,
    pub legs: Vec<LegTally>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PastStanding {
    pub rank: u32,
    pub name: Arc<str>,
    pub points: u32,
    pub wins: u32,
    /// `None` once they have been deleted, or have expired.
    #[serde(skip)]
    pub player: Option<PlayerId>,
    /// Whether they have been deleted, or have expired with no nickname.
    #[serde(skip)]
    pub is_gone: bool,
    #[serde(skip)]
    pub person: Option<PersonId>,
    #[serde(skip)]
    pub legs: Vec<LegTally>,
}

/// One player's own place in one evening.
#[derive(Serialize)]
pub struct OwnEvening {
    #[serde(skip)]
    pub id: i64,
    club: Option<String>,
    date: String,
    #[serde(flatten)]
    standing: PastStanding,
}

/// An account's name as it is now, or the nickname that a guest had then.
pub(super) fn name_then(row: &Row) -> Result<Arc<str>> {
    let name: Option<Arc<str>> = row.get("name")?;
    Ok(match (name, row.get::<_, Option<String>>("nickname")?, row.get("player")?) {
        (Some(name), ..) => name,
        (_, Some(nickname), _) => format!("{NICKNAME_MARK}{nickname}").into(),
        (.., Some(guest)) => Player::guest(guest).name,
        _ => SeatHolder::Gone.name(),
    })
}

fn past_standing(row: &Row) -> Result<PastStanding> {
    let (player, nickname): (Option<PlayerId>, Option<String>) =
        (row.get("player")?, row.get("nickname")?);
    Ok(PastStanding {
        is_gone: player.is_none() && nickname.is_none(),
        rank: row.get("rank")?,
        name: name_then(row)?,
        points: row.get("points")?,
        wins: row.get("wins")?,
        player,
        person: row.get("person")?,
        legs: json(row, "legs")?,
    })
}

/// An evening is stored once, so that someone who leaves the room later stays in it.
pub(super) fn save(db: Db, code: RoomCode, evening: &EveningRow) -> Result<()> {
    let EveningRow { number, day, legs, places } = evening;
    let sql = "SELECT 1 FROM evenings WHERE room = ?1 AND number = ?2 LIMIT 1";
    if db.exists(sql, params![code, number])? {
        return Ok(());
    }
    let sql = "INSERT OR REPLACE INTO evening_legs VALUES (?1, ?2, ?3)";
    db.run(sql, params![code, number, Json(legs)])?;
    for (position, place) in (0u32..).zip(places) {
        let EveningPlace { rank, player, points, wins, legs } = place;
        let nickname = player.nickname().map(|nickname| nickname.as_str().to_owned());
        if let Some(nickname) = &nickname {
            // A guest's earlier evenings add up under their latest nickname.
            let sql = "UPDATE evenings SET known_as = ?1 WHERE room = ?2 AND player = ?3";
            db.run(sql, params![nickname, code, player.id])?;
        }
        // An evening alone is not one that the group's table counts as won.
        let person =
            if places.len() > 1 { comparisons::person(db, code, player.id)? } else { None };
        db.run(
            "INSERT INTO evenings SELECT NULL, ?1, ?2, ?3, ?4, ?5, id, ?7, ?8, ?9,
                 coalesce(?7, (SELECT known_as FROM evenings WHERE room = ?1 AND player = ?6)), ?10, ?11
             FROM players WHERE id = ?6 AND NOT deleted",
            params![code, number, position, day, rank, player.id, nickname, points, wins, person, Json(legs)],
        )?;
    }
    if clubs::is_club(db, code)? { tell_the_absent(db, code, places) } else { Ok(()) }
}

fn tell_the_absent(db: Db, code: RoomCode, places: &[EveningPlace]) -> Result<()> {
    let Some(winner) = places.first() else { return Ok(()) };
    for member in db.column("SELECT player FROM places WHERE room = ?1", [code])? {
        if places.iter().all(|place| place.player.id != member) {
            inbox::post(db, member, winner.player.id, &InboxEvent::Evening { room: code })?;
        }
    }
    Ok(())
}

/// An evening that the account has a row in itself stays the guest's.
pub(super) fn hand_over(db: Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = "UPDATE evenings SET player = ?2 WHERE player = ?1
               AND (room, number) NOT IN (SELECT room, number FROM evenings WHERE player = ?2)";
    db.run(sql, [guest, account])
}

/// The numbers and days of a room's latest evenings, newest first: all of them, or those of one day.
pub fn latest(db: Db, code: RoomCode, day: Option<Day>, most: u32) -> Result<Vec<(u32, Day)>> {
    let sql =
        "SELECT DISTINCT number, day FROM evenings WHERE room = ?1 AND coalesce(day = ?2, true)
               ORDER BY number DESC LIMIT ?3";
    db.rows(sql, params![code, day, most], |row| Ok(row.try_into()?))
}

/// Of the rooms in which the player has a place, the one that finished an evening last.
pub fn last_room_of(db: Db, member: PlayerId) -> Result<Option<RoomCode>> {
    let sql = "SELECT room, (SELECT id FROM evenings WHERE room = places.room ORDER BY number DESC LIMIT 1) AS last
               FROM places WHERE player = ?1 AND last IS NOT NULL ORDER BY last DESC LIMIT 1";
    db.value(sql, [member])
}

/// Best first.
pub fn standings(db: Db, code: RoomCode, number: u32) -> Result<Vec<PastStanding>> {
    let sql = "SELECT evenings.*, name FROM evenings LEFT JOIN players ON players.id = player
               WHERE room = ?1 AND number = ?2 ORDER BY position";
    db.rows(sql, params![code, number], past_standing)
}

/// An evening from before format 4 has none.
pub fn legs(db: Db, code: RoomCode, number: u32) -> Result<Vec<Leg>> {
    let sql = "SELECT legs FROM evening_legs WHERE room = ?1 AND number = ?2";
    Ok(db.value::<Json<_>>(sql, params![code, number])?.map(|legs| legs.0).unwrap_or_default())
}

/// Who sat where in one of a room's matches, as its table knows them.
pub fn people_in(db: Db, code: RoomCode, id: MatchId) -> Result<Vec<(Seat, PersonId)>> {
    let sql = "SELECT seat, person FROM placings JOIN group_people ON id = person
               WHERE match = ?2 AND +room = ?1";
    db.rows(sql, params![code, id], |row| Ok(row.try_into()?))
}

/// A page of a player's evenings, oldest first, even in rooms that they have left.
pub fn of_player(db: Db, player: PlayerId, after: i64, most: u32) -> Result<Vec<OwnEvening>> {
    let sql = "SELECT evenings.*, name, club FROM evenings
               JOIN players ON players.id = player JOIN rooms ON code = room
               WHERE player = ?1 AND evenings.id > ?2 ORDER BY evenings.id LIMIT ?3";
    db.rows(sql, params![player, after, most], |row| {
        let date = row.get::<_, Day>("day")?.to_string();
        let standing = past_standing(row)?;
        Ok(OwnEvening { id: row.get("id")?, club: row.get("club")?, date, standing })
    })
}
