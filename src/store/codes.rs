//! Secret codes, kept only as hashes.

use std::time::Duration;

use rusqlite::params;

use super::{Db, Result, db::stored_as_text};
use crate::base::{PlayerId, Secret, word_enum};

word_enum! {
    pub enum CodePurpose {
        /// Adds a key to an account.
        Link = "link",
        /// Makes a keyless guest themselves again.
        Rejoin = "rejoin",
        /// Lets someone register at an invitation-only arcade.
        Invitation = "invitation",
    }
}
stored_as_text!(CodePurpose);

/// Replaces the player's earlier code for this purpose.
pub fn issue(
    db: Db,
    code: &Secret,
    purpose: CodePurpose,
    player: Option<PlayerId>,
    life: Duration,
) -> Result<()> {
    db.run("DELETE FROM codes WHERE player = ?1 AND purpose = ?2", params![player, purpose])?;
    let row = params![code.hash(), purpose, player, db.now.after(life), db.now];
    db.run("INSERT INTO codes VALUES (?1, ?2, ?3, ?4, ?5)", row)
}

/// A code that was issued by a fast clock gets its usual life, from now.
pub(super) fn bring_back_early(db: Db) -> Result<()> {
    let sql = "UPDATE codes SET expires = expires - issued + ?1, issued = ?1 WHERE issued > ?1";
    db.run(sql, [db.now])
}

/// `None` unless the code is good, and is some player's.
pub fn owner(db: Db, code: &Secret, purpose: CodePurpose) -> Result<Option<PlayerId>> {
    let sql = "SELECT player FROM codes WHERE hash = ?1 AND purpose = ?2 AND expires > ?3";
    db.value(sql, params![code.hash(), purpose, db.now])
}

/// Uses a code up. `Some` if it was good, holding its owner, which an invitation lacks.
pub fn spend(db: Db, code: &Secret, purpose: CodePurpose) -> Result<Option<Option<PlayerId>>> {
    let sql = "DELETE FROM codes WHERE hash = ?1 AND purpose = ?2 AND expires > ?3
               RETURNING player";
    db.row(sql, params![code.hash(), purpose, db.now], |row| Ok(row.get(0)?))
}

pub fn revoke_all(db: Db, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM codes WHERE player = ?1", [player])
}

pub fn set_recovery_code(db: Db, player: PlayerId, code: &Secret) -> Result<()> {
    let sql = "UPDATE players SET recovery = ?2 WHERE id = ?1";
    db.run(sql, params![player, code.hash()])
}

pub fn recovery_code_owner(db: Db, code: &Secret) -> Result<Option<PlayerId>> {
    db.value("SELECT id FROM players WHERE recovery = ?1", [code.hash()])
}

pub fn spend_recovery_code(db: Db, code: &Secret) -> Result<Option<PlayerId>> {
    let sql = "UPDATE players SET recovery = NULL WHERE recovery = ?1 RETURNING id";
    db.value(sql, [code.hash()])
}
