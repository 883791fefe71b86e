//! Work on all of one player's matches. There may be any number, and every game waits for the
//! writer, so it is done in slices. The database is consistent after each, and a restart goes on
//! from the last.

use std::time::{Duration, Instant};

use rusqlite::params;

use super::{Db, Result, Store, StoreError};
use crate::{
    base::{PlayerId, word_enum},
    engine::MatchId,
};

const RESULTS_AT_ONCE: u32 = 100;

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

/// What becomes of a player's answers and drawings, when they are taken out of a match.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    /// With the whole replay, which cannot be played without them.
    Destroyed,
    /// It is shown to nobody, as that of any seat without a player, and the others keep their replay.
    Hidden,
}

impl Store {
    /// Resolves when this player's chores are done, or with `None` everyone's. They go on even if
    /// the caller stops waiting. Those that the disk refuses stay stored, for a later call.
    pub async fn finish_chores(&self, player: Option<PlayerId>) {
        let store = self.clone();
        let work = tokio::spawn(async move {
            while store.read(move |db| db.has_chores(player)).await? {
                let _turn = store.0.chore_turn.lock().await;
                store.write(move |db| db.work_on_chores(player)).await?;
            }
            store.announce_standings();
            Ok::<(), StoreError>(())
        });
        let _ = work.await;
    }
}

impl Db<'_> {
    /// Does the first slice at once, which for most players is all of it.
    pub(super) fn begin_chore(
        self,
        player: PlayerId,
        chore: Chore,
        account: Option<PlayerId>,
    ) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO chores VALUES (?1, ?2, ?3, 0)";
        self.run(sql, params![player, chore, account])?;
        self.work_on_chores(Some(player))
    }

    pub(super) fn has_chores(self, player: Option<PlayerId>) -> Result<bool> {
        let sql = "SELECT 1 FROM chores WHERE ?1 IS NULL OR player = ?1 LIMIT 1";
        Ok(self.value(sql, [player])?.unwrap_or(false))
    }

    pub(super) fn work_on_chores(self, whose: Option<PlayerId>) -> Result<()> {
        let slice = Slice::begin();
        let sql = "SELECT player, kind, account, done_to FROM chores
                   WHERE ?1 IS NULL OR player = ?1 LIMIT 1";
        while let Some((player, chore, account, done_to)) =
            self.row(sql, [whose], |row| row.try_into())?
        {
            let more = match (chore, account) {
                (Chore::Recount, _) => self.recount_some(player, done_to)?,
                (Chore::Adopt, Some(account)) => self.adopt_one(player, account, done_to)?,
                (Chore::Adopt, None) => false,
                (Chore::Erase, _) => self.erase_one_match(player, Work::Destroyed)?,
            };
            if !more {
                let sql = "DELETE FROM chores WHERE player = ?1 AND kind = ?2";
                self.run(sql, params![player, chore])?;
            } else if slice.is_over() {
                break;
            }
        }
        Ok(())
    }

    fn advance(self, player: PlayerId, chore: Chore, to: i64) -> Result<()> {
        let sql = "UPDATE chores SET done_to = ?3 WHERE player = ?1 AND kind = ?2";
        self.run(sql, params![player, chore, to]).map(drop)
    }

    /// The last of a player's results that their standings hold. `None` for a guest.
    pub(super) fn counted_to(self, player: PlayerId) -> Result<Option<i64>> {
        let sql =
            "SELECT coalesce((SELECT done_to FROM chores WHERE player = ?1 AND kind = ?2), ?3)
                   FROM players WHERE id = ?1 AND name IS NOT NULL";
        self.value(sql, params![player, Chore::Recount, i64::MAX])
    }

    pub(super) fn recount(self, player: PlayerId) -> Result<()> {
        self.run("DELETE FROM standings WHERE player = ?1", [player])?;
        self.begin_chore(player, Chore::Recount, None)
    }

    fn recount_some(self, player: PlayerId, after: i64) -> Result<bool> {
        let results = self.results_of_player(player, after, RESULTS_AT_ONCE)?;
        let Some(last) = results.last() else { return Ok(false) };
        self.advance(player, Chore::Recount, last.id)?;
        self.count_results(player, &results)?;
        Ok(results.len() == RESULTS_AT_ONCE as usize)
    }

    fn adopt_one(self, guest: PlayerId, account: PlayerId, after: i64) -> Result<bool> {
        let sql = "SELECT min(match) FROM seats WHERE player = ?1 AND playing = 0 AND match > ?2";
        let Some(id) = self.value::<MatchId>(sql, params![guest, after])? else { return Ok(false) };
        self.advance(guest, Chore::Adopt, id.0)?;
        self.hand_over_match(id, guest, account).map(|()| true)
    }

    /// Takes a player out of a match, which goes too if nobody else was in it. Returns false once
    /// they are in none.
    pub(super) fn erase_one_match(self, player: PlayerId, work: Work) -> Result<bool> {
        let sql = "SELECT match FROM seats WHERE player = ?1 LIMIT 1";
        let Some(id) = self.value::<MatchId>(sql, [player])? else {
            return self.run("DELETE FROM results WHERE player = ?1", [player]).map(|_| false);
        };
        self.run("DELETE FROM results WHERE match = ?1 AND +player = ?2", params![id, player])?;
        let sql = "SELECT max(authored) FROM seats WHERE match = ?1 AND +player = ?2";
        if work == Work::Destroyed && self.value(sql, params![id, player])?.unwrap_or(false) {
            self.withdraw_replay(id)?;
        }
        let sql = "UPDATE seats SET player = NULL, guest = NULL WHERE match = ?1 AND +player = ?2";
        self.run(sql, params![id, player])?;
        let sql = "DELETE FROM matches WHERE id = ?1
                   AND NOT EXISTS (SELECT 1 FROM seats WHERE match = ?1 AND +player IS NOT NULL)";
        self.run(sql, [id])?;
        Ok(true)
    }
}
