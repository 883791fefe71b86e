//! Work on all of one player's matches. There may be any number, and every game waits for the
//! writer, so it is done in slices. The database is consistent after each, and a restart goes on
//! from the last.

use std::time::{Duration, Instant};

use rusqlite::params;

use super::{Db, Result, db::stored_as_text};
use crate::base::{PlayerId, word_enum};

/// How long one write may keep others waiting.
#[derive(Clone, Copy)]
pub(super) struct Slice(Instant);

impl Slice {
    pub fn begin() -> Self {
        Self(Instant::now() + Duration::from_millis(5))
    }

    pub fn is_over(self) -> bool {
        Instant::now() >= self.0
    }
}

word_enum! {
    pub(super) enum Chore {
        /// Makes an account's standings afresh from its results.
        Recount = "recount",
        /// Moves a guest's finished matches to an account.
        Adopt = "adopt",
        /// Takes a deleted account out of its matches.
        Erase = "erase",
    }
}
stored_as_text!(Chore);

/// `account` is who adopts a guest.
pub(super) fn add(db: Db, player: PlayerId, chore: Chore, account: Option<PlayerId>) -> Result<()> {
    db.run("INSERT OR REPLACE INTO chores VALUES (?1, ?2, ?3, 0)", params![player, chore, account])
}

/// A chore of that player's, or with `None` of anyone's.
pub(super) fn next(
    db: Db,
    player: Option<PlayerId>,
) -> Result<Option<(PlayerId, Chore, Option<PlayerId>)>> {
    let sql = "SELECT player, kind, account FROM chores WHERE ?1 IS NULL OR player = ?1 LIMIT 1";
    db.row(sql, [player], |row| Ok(row.try_into()?))
}

/// Does a slice, which for most players is all of it. `step` is given how far the chore has got,
/// and returns whether there may be more.
pub(super) fn work(
    db: Db,
    player: PlayerId,
    chore: Chore,
    step: impl Fn(i64) -> Result<bool>,
) -> Result<()> {
    let slice = Slice::begin();
    let sql = "SELECT done_to FROM chores WHERE player = ?1 AND kind = ?2";
    while let Some(done_to) = db.value(sql, params![player, chore])? {
        if !step(done_to)? {
            db.run("DELETE FROM chores WHERE player = ?1 AND kind = ?2", params![player, chore])?;
        } else if slice.is_over() {
            break;
        }
    }
    Ok(())
}

pub(super) fn any_left(db: Db, player: Option<PlayerId>) -> Result<bool> {
    Ok(next(db, player)?.is_some())
}

pub(super) fn advance(db: Db, player: PlayerId, chore: Chore, to: i64) -> Result<()> {
    let sql = "UPDATE chores SET done_to = ?3 WHERE player = ?1 AND kind = ?2";
    db.run(sql, params![player, chore, to])
}

/// The last of a player's results that their standings hold. `None` for a guest.
pub(super) fn counted_to(db: Db, player: PlayerId) -> Result<Option<i64>> {
    let sql = "SELECT coalesce((SELECT done_to FROM chores WHERE player = ?1 AND kind = ?2), ?3)
               FROM players WHERE id = ?1 AND name IS NOT NULL";
    db.value(sql, params![player, Chore::Recount, i64::MAX])
}
