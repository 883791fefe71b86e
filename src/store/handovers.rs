//! Signing in: what a guest has done becomes the account's.

use rusqlite::params;

use super::{
    Db, Result, achievements,
    chores::{self, Chore},
    comparisons, dailies,
    db::{Json, player},
    evenings, recount, results, standings,
};
use crate::{
    base::{Player, PlayerId},
    engine::{MatchId, RoomConfig, Seat},
};

pub(super) fn adopt_one(db: Db, guest: PlayerId, account: PlayerId, after: i64) -> Result<bool> {
    let sql = "SELECT min(match) FROM seats WHERE player = ?1 AND playing = 0 AND match > ?2";
    let Some(id) = db.value::<MatchId>(sql, params![guest, after])? else { return Ok(false) };
    chores::advance(db, guest, Chore::Adopt, id.0)?;
    hand_over_match(db, id, guest, account).map(|()| true)
}

/// Notes that what a guest has is to become the account's. Rooms must do part of that.
pub fn begin(db: Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO handovers SELECT id, ?2 FROM players WHERE id = ?1";
    db.run(sql, [guest, account])
}

/// Each guest, and their account.
pub fn pending(db: Db) -> Result<Vec<(PlayerId, Player)>> {
    let sql = "SELECT guest, id, name, nickname FROM handovers
               JOIN players ON id = account WHERE NOT deleted";
    db.rows(sql, [], |row| Ok((row.get("guest")?, player(row, "id")?)))
}

/// Begins the guest's chore of moving their finished matches too.
pub fn end(db: Db, guest: PlayerId) -> Result<()> {
    let sql = "DELETE FROM handovers WHERE guest = ?1 RETURNING account";
    let Some(account) = db.value(sql, [guest])? else { return Ok(()) };
    evenings::hand_over(db, guest, account)?;
    comparisons::hand_over(db, guest, account)?;
    achievements::hand_over(db, guest, account)?;
    for late_try in dailies::hand_over(db, guest, account)? {
        recount::remove_results(db, late_try, guest)?;
        recount::remove_results(db, late_try, account)?;
    }
    chores::add(db, guest, Chore::Adopt, Some(account))?;
    chores::work(db, guest, Chore::Adopt, |done_to| adopt_one(db, guest, account, done_to))
}

/// One person has one seat in a match, so that more tabs are not more chances: the seat that
/// the account took itself, or else that of the guest who sat down first.
fn hand_over_match(db: Db, id: MatchId, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = "SELECT plan FROM matches WHERE id = ?1 AND finished IS NOT NULL";
    let Some(Json::<RoomConfig>(config)) = db.value(sql, [id])? else { return Ok(()) };
    let sql = "SELECT player FROM seats WHERE match = ?1 AND +player IN (?2, ?3)
               ORDER BY player = ?3 AND guest IS NULL DESC, seat LIMIT 1";
    if db.value(sql, params![id, guest, account])? != Some(guest) {
        return Ok(());
    }
    let displaced_results = results::delete(db, id, account)?;
    let sql = "UPDATE seats SET player = iif(player = ?2, ?3, NULL)
               WHERE match = ?1 AND +player IN (?2, ?3)";
    db.run(sql, params![id, guest, account])?;
    if config.access.is_hall() {
        unrank_sign_ins(db, id)?;
        results::delete(db, id, guest)?;
    }
    let sql = "UPDATE results SET player = ?3 WHERE match = ?1 AND +player = ?2";
    db.run(sql, params![id, guest, account])?;
    if displaced_results > 0 {
        return recount::begin(db, account);
    }
    let mut results = results::of_match(db, id)?;
    results.retain(|result| result.player == account);
    standings::count_results(db, account, &results)
}

/// In a public hall anyone could hold many guests' cards, and sign in with the one that wins.
/// So the seats of guests who have become an account that already existed do not rank. Returns
/// those that this is news for.
pub(super) fn unrank_sign_ins(db: Db, id: MatchId) -> Result<Vec<Seat>> {
    let sql = "INSERT OR IGNORE INTO removed_results SELECT match, seat FROM seats
               WHERE match = ?1 AND guest != player RETURNING seat";
    db.column(sql, [id])
}
