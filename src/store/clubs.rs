//! Clubs, and their past evenings.

use std::sync::Arc;

use rusqlite::{Row, params};
use serde::Serialize;

use super::{Db, InboxEvent, KeptRoom, Result, SeatHolder, db::player, inbox, places};
use crate::base::{Day, NICKNAME_MARK, Player, PlayerId, RoomCode};

const EVENINGS_LISTED: u32 = 100;
const ALL_TIME_ROWS: u32 = 200;

pub struct ClubRow {
    pub name: String,
    /// Its evening, once that is finished.
    pub evening: Option<EveningRow>,
}

pub struct EveningRow {
    pub number: u32,
    pub day: Day,
    /// Best first.
    pub places: Vec<EveningPlace>,
}

pub struct EveningPlace {
    pub rank: u32,
    pub player: Player,
    pub points: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct PastStanding {
    pub rank: u32,
    pub name: Arc<str>,
    pub points: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct PastEvening {
    pub date: String,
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

/// An account's name as it is now, or the nickname that a guest had that evening.
fn name_then(row: &Row) -> Result<Arc<str>> {
    let name: Option<Arc<str>> = row.get("name")?;
    Ok(match (name, row.get::<_, Option<String>>("nickname")?, row.get("player")?) {
        (Some(name), ..) => name,
        (_, Some(nickname), _) => format!("{NICKNAME_MARK}{nickname}").into(),
        (.., Some(guest)) => Player::guest(guest).name,
        _ => SeatHolder::Gone.name(),
    })
}

fn past_standing(row: &Row) -> Result<PastStanding> {
    let (rank, points, wins) = (row.get("rank")?, row.get("points")?, row.get("wins")?);
    Ok(PastStanding { rank, name: name_then(row)?, points, wins })
}

/// An evening is stored once, so that someone who leaves the club later stays in it.
pub(super) fn save_evening(db: Db, code: RoomCode, evening: &EveningRow) -> Result<()> {
    let EveningRow { number, day, places } = evening;
    let sql = "SELECT 1 FROM evenings WHERE room = ?1 AND number = ?2 LIMIT 1";
    if db.exists(sql, params![code, number])? {
        return Ok(());
    }
    for (position, place) in (0u32..).zip(places) {
        let EveningPlace { rank, player, points, wins } = place;
        let nickname = player.nickname().map(|nickname| nickname.as_str().to_owned());
        if let Some(nickname) = &nickname {
            // A guest's earlier evenings add up under their latest nickname.
            let sql = "UPDATE evenings SET known_as = ?1 WHERE room = ?2 AND player = ?3";
            db.run(sql, params![nickname, code, player.id])?;
        }
        db.run(
            "INSERT INTO evenings SELECT NULL, ?1, ?2, ?3, ?4, ?5, id, ?7, ?8, ?9,
                 coalesce(?7, (SELECT known_as FROM evenings WHERE room = ?1 AND player = ?6))
             FROM players WHERE id = ?6 AND NOT deleted",
            params![code, number, position, day, rank, player.id, nickname, points, wins],
        )?;
    }
    let Some(winner) = places.first() else { return Ok(()) };
    let sql = "SELECT player FROM places WHERE room = ?1";
    for member in db.column(sql, [code])? {
        if places.iter().all(|place| place.player.id != member) {
            inbox::post(db, member, winner.player.id, &InboxEvent::Evening { room: code })?;
        }
    }
    Ok(())
}

/// An evening that the account has a row in itself stays the guest's.
pub(super) fn hand_over_evenings(db: Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = "UPDATE evenings SET player = ?2 WHERE player = ?1
               AND (room, number) NOT IN (SELECT room, number FROM evenings WHERE player = ?2)";
    db.run(sql, [guest, account])
}

pub fn is_club(db: Db, code: RoomCode) -> Result<bool> {
    db.exists("SELECT 1 FROM rooms WHERE code = ?1 AND club IS NOT NULL", [code])
}

pub fn of_member(db: Db, member: PlayerId) -> Result<Vec<Club>> {
    let mut clubs = Vec::new();
    for KeptRoom { code, club, .. } in places::kept_rooms(db, member)? {
        let Some(name) = club else { continue };
        let sql = "SELECT id, name, nickname FROM places JOIN players ON id = player
                   WHERE room = ?1 ORDER BY name IS NULL, name, nickname";
        let members = db.rows(sql, [code], |row| Ok(player(row, "id")?.name))?;
        let (evenings, all_time) = (evenings(db, code)?, all_time(db, code)?);
        clubs.push(Club { name, room: code, members, evenings, all_time });
    }
    Ok(clubs)
}

fn evenings(db: Db, code: RoomCode) -> Result<Vec<PastEvening>> {
    let numbers = "SELECT DISTINCT number, day FROM evenings WHERE room = ?1
                   ORDER BY number DESC LIMIT ?2";
    let places = "SELECT evenings.*, name FROM evenings LEFT JOIN players ON players.id = player
                  WHERE room = ?1 AND number = ?2 ORDER BY position";
    db.rows(numbers, params![code, EVENINGS_LISTED], |row| {
        let (number, day): (u32, Day) = row.try_into()?;
        let standings = db.rows(places, params![code, number], past_standing)?;
        Ok(PastEvening { date: day.to_string(), standings })
    })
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

/// A page of a player's evenings, oldest first, even in clubs that they have left.
pub fn evenings_of_player(
    db: Db,
    player: PlayerId,
    after: i64,
    most: u32,
) -> Result<Vec<OwnEvening>> {
    let sql = "SELECT evenings.*, name, club FROM evenings
               JOIN players ON players.id = player JOIN rooms ON code = room
               WHERE player = ?1 AND evenings.id > ?2 ORDER BY evenings.id LIMIT ?3";
    db.rows(sql, params![player, after, most], |row| {
        let date = row.get::<_, Day>("day")?.to_string();
        let standing = past_standing(row)?;
        Ok(OwnEvening { id: row.get("id")?, club: row.get("club")?, date, standing })
    })
}
