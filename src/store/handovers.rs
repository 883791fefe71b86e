//! Signing in: what a guest has done becomes the account's.

use rusqlite::params;

use super::{Db, Result, chores::Chore, db::Json, players::player};
use crate::{
    base::{Player, PlayerId},
    engine::{MatchId, RoomConfig, Seat},
};

impl Db<'_> {
    /// Notes that what a guest has is to become the account's. Rooms must do part of that.
    pub fn begin_handover(self, guest: PlayerId, account: PlayerId) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO handovers SELECT id, ?2 FROM players WHERE id = ?1";
        self.run(sql, [guest, account]).map(drop)
    }

    /// Each guest, and their account.
    pub fn handovers(self) -> Result<Vec<(PlayerId, Player)>> {
        let sql = "SELECT guest, id, name, nickname FROM handovers
                   JOIN players ON id = account WHERE NOT deleted";
        self.rows(sql, [], |row| Ok((row.get("guest")?, player(row, "id")?)))
    }

    /// Begins the guest's chore of moving their finished matches too.
    pub fn end_handover(self, guest: PlayerId) -> Result<()> {
        match self.value("DELETE FROM handovers WHERE guest = ?1 RETURNING account", [guest])? {
            Some(account) => {
                self.hand_over_evenings(guest, account)?;
                self.hand_over_achievements(guest, account)?;
                self.hand_over_dailies(guest, account)?;
                self.begin_chore(guest, Chore::Adopt, Some(account))
            }
            None => Ok(()),
        }
    }

    /// One person has one seat in a match, so that more tabs are not more chances: the seat that
    /// the account took itself, or else that of the guest who sat down first.
    pub(super) fn hand_over_match(
        self,
        id: MatchId,
        guest: PlayerId,
        account: PlayerId,
    ) -> Result<()> {
        let sql = "SELECT plan FROM matches WHERE id = ?1 AND finished IS NOT NULL";
        let Some(Json::<RoomConfig>(config)) = self.value(sql, [id])? else { return Ok(()) };
        let sql = "SELECT player FROM seats WHERE match = ?1 AND +player IN (?2, ?3)
                   ORDER BY player = ?3 AND guest IS NULL DESC, seat LIMIT 1";
        if self.value(sql, params![id, guest, account])? != Some(guest) {
            return Ok(());
        }
        let sql = "DELETE FROM results WHERE match = ?1 AND +player = ?2";
        let displaced_results = self.run(sql, params![id, account])?;
        let sql = "UPDATE seats SET player = iif(player = ?2, ?3, NULL)
                   WHERE match = ?1 AND +player IN (?2, ?3)";
        self.run(sql, params![id, guest, account])?;
        if config.access.is_hall() {
            self.unrank_sign_ins(id)?;
            self.run("DELETE FROM results WHERE match = ?1 AND +player = ?2", params![id, guest])?;
        }
        let sql = "UPDATE results SET player = ?3 WHERE match = ?1 AND +player = ?2";
        self.run(sql, params![id, guest, account])?;
        if displaced_results > 0 {
            return self.recount(account);
        }
        let mut results = self.results_of_match(id)?;
        results.retain(|result| result.player == account);
        self.count_results(account, &results)
    }

    /// In a public hall anyone could hold many guests' cards, and sign in with the one that wins.
    /// So the seats of guests who have become an account that already existed do not rank. Returns
    /// those that this is news for.
    pub(super) fn unrank_sign_ins(self, id: MatchId) -> Result<Vec<Seat>> {
        let sql = "INSERT OR IGNORE INTO removed_results SELECT match, seat FROM seats
                   WHERE match = ?1 AND guest != player RETURNING seat";
        self.rows(sql, [id], |row| row.get(0))
    }
}
