//! Secret codes, kept only as hashes.

use std::time::Duration;

use rusqlite::params;

use super::{Db, Result};
use crate::base::{PlayerId, Secret, word_enum};

word_enum! {
    pub enum Purpose {
        /// Adds a key to an account.
        Link = "link",
        /// Makes a keyless guest themselves again.
        Rejoin = "rejoin",
        /// Lets someone register at an invitation-only arcade.
        Invitation = "invitation",
    }
}

impl Db<'_> {
    /// Replaces the player's earlier code for this purpose.
    pub fn issue_code(
        self,
        code: &Secret,
        purpose: Purpose,
        player: Option<PlayerId>,
        life: Duration,
    ) -> Result<()> {
        self.run("DELETE FROM codes WHERE player = ?1 AND purpose = ?2", params![player, purpose])?;
        let row = params![code.hash(), purpose, player, self.now.after(life), self.now];
        self.run("INSERT INTO codes VALUES (?1, ?2, ?3, ?4, ?5)", row).map(drop)
    }

    /// A code that was issued by a fast clock gets its usual life, from now.
    pub(super) fn bring_back_early_codes(self) -> Result<()> {
        let sql = "UPDATE codes SET expires = expires - issued + ?1, issued = ?1 WHERE issued > ?1";
        self.run(sql, [self.now]).map(drop)
    }

    /// `Some` if the code is good, holding whose it is.
    pub fn code_owner(self, code: &Secret, purpose: Purpose) -> Result<Option<Option<PlayerId>>> {
        let sql = "SELECT player FROM codes WHERE hash = ?1 AND purpose = ?2 AND expires > ?3";
        self.row(sql, params![code.hash(), purpose, self.now], |row| row.get(0))
    }

    /// Like [`Self::code_owner`], and the code is never good again.
    pub fn spend_code(self, code: &Secret, purpose: Purpose) -> Result<Option<Option<PlayerId>>> {
        let sql = "DELETE FROM codes WHERE hash = ?1 AND purpose = ?2 AND expires > ?3
                   RETURNING player";
        self.row(sql, params![code.hash(), purpose, self.now], |row| row.get(0))
    }

    pub fn revoke_codes(self, player: PlayerId) -> Result<()> {
        self.run("DELETE FROM codes WHERE player = ?1", [player]).map(drop)
    }

    pub fn set_recovery_code(self, player: PlayerId, code: &Secret) -> Result<()> {
        let sql = "UPDATE players SET recovery = ?2 WHERE id = ?1";
        self.run(sql, params![player, code.hash()]).map(drop)
    }

    pub fn recovery_code_owner(self, code: &Secret) -> Result<Option<PlayerId>> {
        self.value("SELECT id FROM players WHERE recovery = ?1", [code.hash()])
    }

    pub fn spend_recovery_code(self, code: &Secret) -> Result<Option<PlayerId>> {
        let sql = "UPDATE players SET recovery = NULL WHERE recovery = ?1 RETURNING id";
        self.value(sql, [code.hash()])
    }
}
