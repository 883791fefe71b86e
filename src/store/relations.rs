//! Friends, and those who are ignored.

use rusqlite::params;

use super::{
    Db, Result,
    db::{player, stored_as_text},
    players,
};
use crate::base::{Player, PlayerId, Timestamp, word_enum};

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

/// A player's friends and when each last came, the latest first. Anyone can be listed as a friend,
/// so the time is withheld for those who ignore the player.
pub fn friends_visits(db: Db, id: PlayerId) -> Result<Vec<(Player, Option<Timestamp>)>> {
    let sql = "SELECT id, name, nickname, iif(EXISTS (
                   SELECT 1 FROM relations WHERE player = players.id AND kind = 'ignored' AND other = ?1
               ), NULL, came) AS last_came
               FROM relations JOIN players ON id = other WHERE player = ?1 AND kind = 'friend'
               ORDER BY last_came DESC, name";
    db.rows(sql, [id], |row| Ok((player(row, "id")?, row.get("last_came")?)))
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
