//! What outlasts a match: players' ratings, and what a game leaves for its room, such as a jackpot.

use rusqlite::params;
use serde_json::Value;

use super::{Db, Result};
use crate::{
    base::{PlayerId, RoomCode},
    engine::Rating,
};

pub fn rating(db: Db, player: PlayerId, rules: &str, bots: bool) -> Result<Option<Rating>> {
    let sql = "SELECT record FROM player_records WHERE player = ?1 AND rules = ?2 AND bots = ?3";
    let record = db.value(sql, params![player, rules, bots])?;
    Ok(record.and_then(|record| serde_json::from_value(record).ok()))
}

/// Each record, with the rules it belongs to and whether it was made as a program.
pub fn of_player(db: Db, player: PlayerId) -> Result<Vec<(String, bool, Value)>> {
    let sql = "SELECT rules, bots, record FROM player_records WHERE player = ?1";
    db.rows(sql, [player], |row| Ok(row.try_into()?))
}

pub fn of_room(db: Db, code: RoomCode, rules: &str) -> Result<Option<Value>> {
    let sql = "SELECT record FROM room_records WHERE room = ?1 AND rules = ?2";
    db.value(sql, params![code, rules])
}
