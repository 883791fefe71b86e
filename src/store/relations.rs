//! Friends, and those who are ignored.

use rusqlite::params;

use super::{
    Db, Result,
    db::{player, stored_as_text},
    players,
};
use crate::base::{Player, PlayerId, word_enum};

word_enum! {
    pub enum Relation {
        Friend = "friend",
        Ignored = "ignored",
    }
}
stored_as_text!(Relation);

pub fn list(db: Db, id: PlayerId, kind: Relation) -> Result<Vec<Player>> {
    let sql = "SELECT id, name, nickname FROM relations JOIN players ON id = other
               WHERE player = ?1 AND kind = ?2 ORDER BY name";
    db.rows(sql, params![id, kind], |row| player(row, "id"))
}

pub fn set(db: Db, id: PlayerId, kind: Relation, other: PlayerId, on: bool) -> Result<()> {
    players::remember(db, id)?;
    players::remember(db, other)?;
    let sql = match on {
        true => "INSERT OR IGNORE INTO relations VALUES (?1, ?2, ?3)",
        false => "DELETE FROM relations WHERE player = ?1 AND kind = ?2 AND other = ?3",
    };
    db.run(sql, params![id, kind, other])
}
