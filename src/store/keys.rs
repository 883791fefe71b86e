//! The ssh keys and browsers that open each account.

use rusqlite::params;
use serde::Serialize;

use super::{Db, Result, players};
use crate::base::{PlayerId, Timestamp, refuse};

#[derive(Clone, Debug, Serialize)]
pub struct KeyRow {
    pub fingerprint: String,
    pub added: Timestamp,
}

pub fn of_player(db: Db, id: PlayerId) -> Result<Vec<KeyRow>> {
    db.rows("SELECT * FROM keys WHERE player = ?1 ORDER BY rowid", [id], |row| {
        Ok(KeyRow { fingerprint: row.get("fingerprint")?, added: row.get("added")? })
    })
}

pub fn add(db: Db, id: PlayerId, fingerprint: &str) -> Result<()> {
    match players::with_key(db, fingerprint)? {
        Some(owner) if owner.player.id == id => Ok(()),
        Some(owner) => refuse!("This key already belongs to {name}", name = owner.player.name),
        None => {
            let sql = "INSERT INTO keys VALUES (?1, ?2, ?3)";
            db.run(sql, params![fingerprint, id, db.now])
        }
    }
}

pub fn remove(db: Db, id: PlayerId, fingerprint: &str) -> Result<bool> {
    let sql = "DELETE FROM keys WHERE player = ?1 AND fingerprint = ?2";
    Ok(db.change(sql, params![id, fingerprint])? > 0)
}
