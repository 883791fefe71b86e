//! Accounts and guests.

use std::collections::HashMap;

use rusqlite::{Row, params};
use serde_json::Value;

use super::{
    Db, Result, calendar, chores,
    db::{Json, json, optional_json, player},
    recount,
};
use crate::{
    base::{Name, Nickname, Player, PlayerId, Timestamp, refuse},
    engine::{MatchId, Outfit},
};

#[derive(Clone)]
pub struct PlayerRow {
    pub player: Player,
    pub password_hash: Option<String>,
    pub has_recovery_code: bool,
    pub settings: Option<Value>,
    pub outfit: Outfit,
    pub banned: bool,
    pub muted: bool,
    pub deleted: bool,
    pub created: Timestamp,
}

#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Banned,
    Muted,
}

fn player_row(row: &Row) -> Result<PlayerRow> {
    Ok(PlayerRow {
        player: player(row, "id")?,
        password_hash: row.get("password")?,
        has_recovery_code: row.get::<_, Option<String>>("recovery")?.is_some(),
        settings: row.get("settings")?,
        outfit: optional_json(row, "outfit")?.unwrap_or_default(),
        banned: row.get("banned")?,
        muted: row.get("muted")?,
        deleted: row.get("deleted")?,
        created: row.get("created")?,
    })
}

pub fn get(db: Db, id: PlayerId) -> Result<Option<PlayerRow>> {
    db.row("SELECT * FROM players WHERE id = ?1", [id], player_row)
}

pub fn named(db: Db, name: &str) -> Result<Option<PlayerRow>> {
    db.row("SELECT * FROM players WHERE name = ?1", [name], player_row)
}

pub fn with_key(db: Db, fingerprint: &str) -> Result<Option<PlayerRow>> {
    let sql = "SELECT players.* FROM keys JOIN players ON id = player WHERE fingerprint = ?1";
    db.row(sql, [fingerprint], player_row)
}

/// Gives a guest a row when there is first something to keep, and puts off their expiry.
pub fn remember(db: Db, id: PlayerId) -> Result<()> {
    let sql = "INSERT INTO players (id, created, seen) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET seen = ?3 WHERE seen < ?3 - 3600";
    db.run(sql, params![id, db.now, calendar::latest_now(db)?])
}

/// Notes when an account came, for its friends.
pub fn note_visit(db: Db, id: PlayerId) -> Result<()> {
    db.run("UPDATE players SET came = ?2 WHERE id = ?1 AND name IS NOT NULL", params![id, db.now])
}

/// Renames an account, or makes a guest one, which begins a chore.
pub fn set_name(db: Db, id: PlayerId, name: &Name) -> Result<()> {
    if let Some(owner) = named(db, name.as_str())?.filter(|row| row.player.id != id) {
        refuse!("The name {name} is taken", name = owner.player.name);
    }
    remember(db, id)?;
    let was_guest = chores::counted_to(db, id)?.is_none();
    let sql = "UPDATE players SET name = ?2, nickname = NULL WHERE id = ?1 AND NOT deleted";
    if db.change(sql, params![id, name.as_str()])? == 0 {
        refuse!(Forbidden: "This account has been deleted");
    }
    db.run("UPDATE group_people SET nickname = NULL WHERE player = ?1", [id])?;
    if was_guest { recount::begin(db, id) } else { Ok(()) }
}

pub fn set_nickname(db: Db, id: PlayerId, nickname: &Nickname) -> Result<()> {
    remember(db, id)?;
    let sql = "UPDATE players SET nickname = ?2 WHERE id = ?1 AND name IS NULL AND NOT deleted";
    db.run(sql, params![id, nickname.as_str()])
}

pub fn set_password(db: Db, id: PlayerId, hash: Option<&str>) -> Result<()> {
    db.run("UPDATE players SET password = ?2 WHERE id = ?1", params![id, hash])
}

pub fn set_settings(db: Db, id: PlayerId, settings: &Value) -> Result<()> {
    remember(db, id)?;
    db.run("UPDATE players SET settings = ?2 WHERE id = ?1", params![id, settings])
}

/// What those who sat in a match wear now. Most wear nothing, and are left out.
pub fn outfits_in(db: Db, id: MatchId) -> Result<HashMap<PlayerId, Outfit>> {
    let sql = "SELECT id, outfit FROM seats JOIN players ON id = player
               WHERE match = ?1 AND outfit IS NOT NULL";
    let worn = db.rows(sql, [id], |row| Ok((row.get("id")?, json(row, "outfit")?)))?;
    Ok(worn.into_iter().collect())
}

pub fn set_outfit(db: Db, id: PlayerId, outfit: &Outfit) -> Result<()> {
    let sql = "UPDATE players SET outfit = ?2 WHERE id = ?1 AND NOT deleted";
    db.run(sql, params![id, Json(outfit)])
}

pub fn set_flag(db: Db, id: PlayerId, flag: Flag, on: bool) -> Result<()> {
    remember(db, id)?;
    let sql = match flag {
        Flag::Banned => "UPDATE players SET banned = ?2 WHERE id = ?1",
        Flag::Muted => "UPDATE players SET muted = ?2 WHERE id = ?1",
    };
    db.run(sql, params![id, on])
}

/// Everyone who is banned or muted.
pub fn flagged(db: Db) -> Result<Vec<PlayerRow>> {
    db.rows("SELECT * FROM players WHERE banned OR muted", [], player_row)
}

pub fn count_accounts(db: Db) -> Result<u32> {
    Ok(db.value("SELECT count(name) FROM players", [])?.unwrap_or(0))
}
