//! What a connection has proved, and which player that makes it.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};

use crate::{
    base::{Player, PlayerId, RefusalKind, refuse},
    store::{self, Db, PlayerRow, players},
};

pub const NO_ACCOUNT: &str = "Guests have no account: take a name first";
pub(super) const PASSWORD_CHANGED: &str = "The password has changed: connect again";

/// What a connection proved. It is checked afresh for each session, so access that has been taken
/// away does not live on in an open connection.
#[derive(Clone)]
pub enum Credential {
    Guest(PlayerId),
    Key(String),
    Password { player: PlayerId, hash: String },
}

/// A browser's token is a key like any other, with this before its hash.
const BROWSER: &str = "browser:";

pub fn is_browser(fingerprint: &str) -> bool {
    fingerprint.starts_with(BROWSER)
}

impl Credential {
    pub fn of_browser(token: &str) -> Self {
        Self::Key(format!("{BROWSER}{}", BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(token))))
    }

    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(fingerprint) => Some(fingerprint),
            Self::Guest(_) | Self::Password { .. } => None,
        }
    }

    /// The player, and their row if they have one yet. Writes nothing.
    pub fn identify(&self, db: Db) -> store::Result<(Player, Option<PlayerRow>)> {
        let (id, row) = match self {
            Self::Guest(id) => match players::get(db, *id)? {
                Some(row) if row.deleted => {
                    refuse!(Forbidden: "This account has been deleted: connect again")
                }
                row => (*id, row),
            },
            Self::Password { player, hash } => match players::get(db, *player)? {
                Some(row) if row.password_hash.as_ref() == Some(hash) => (*player, Some(row)),
                _ => refuse!(Forbidden: "{PASSWORD_CHANGED}"),
            },
            Self::Key(fingerprint) => match players::with_key(db, fingerprint)? {
                Some(row) => (row.player.id, Some(row)),
                None => guest_of_key(db, fingerprint)?,
            },
        };
        Ok((row.as_ref().map_or_else(|| Player::guest(id), |row| row.player.clone()), row))
    }
}

/// A key's guest has an id made from the key. An id that has since become an account is passed
/// over, or a key removed from that account would still open it.
fn guest_of_key(db: Db, fingerprint: &str) -> store::Result<(PlayerId, Option<PlayerRow>)> {
    let mut hash = Sha256::digest(fingerprint);
    loop {
        let id = PlayerId::from_bytes(std::array::from_fn(|at| hash[at]));
        match players::get(db, id)? {
            Some(row) if !row.player.guest || row.deleted => hash = Sha256::digest(hash),
            row => return Ok((id, row)),
        }
    }
}

/// Refuses a guest.
pub(super) fn account(db: Db, id: PlayerId) -> store::Result<PlayerRow> {
    Ok(players::get(db, id)?
        .filter(|row| !row.player.guest)
        .ok_or(RefusalKind::Forbidden.because(NO_ACCOUNT))?)
}
