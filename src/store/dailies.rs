//! The dailies that players have finished, and the streaks that those make.

use rusqlite::params;

use super::{Db, Result};
use crate::base::{Day, PlayerId};

#[derive(Clone, Debug)]
pub struct DailyRow {
    pub day: Day,
    pub game: String,
    pub score: Option<u32>,
    /// The game's own words for how it went.
    pub share: String,
}

impl Db<'_> {
    /// A later try replaces an earlier one only with a higher score.
    pub(super) fn add_daily(self, player: PlayerId, daily: &DailyRow) -> Result<()> {
        let sql = "INSERT INTO dailies VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT DO UPDATE SET score = ?4, share = ?5 WHERE ?4 > score";
        self.run(sql, params![player, daily.day, daily.game, daily.score, daily.share]).map(drop)
    }

    /// From that day on, oldest first.
    pub fn dailies(self, player: PlayerId, from: Day) -> Result<Vec<DailyRow>> {
        let sql = "SELECT day, game, score, share FROM dailies WHERE player = ?1 AND day >= ?2 ORDER BY day";
        self.rows(sql, params![player, from], |row| {
            Ok(DailyRow {
                day: row.get(0)?,
                game: row.get(1)?,
                score: row.get(2)?,
                share: row.get(3)?,
            })
        })
    }

    /// The days in a row with a daily, up to `day`. One that ends the day before is still alive.
    pub fn streak(self, player: PlayerId, day: Day) -> Result<u32> {
        let sql = "WITH RECURSIVE run (day) AS (
                       SELECT max(day) FROM dailies WHERE player = ?1 AND day BETWEEN ?2 - 1 AND ?2
                       UNION ALL SELECT day - 1 FROM run
                       WHERE EXISTS (SELECT 1 FROM dailies WHERE player = ?1 AND dailies.day = run.day - 1))
                   SELECT count(day) FROM run";
        Ok(self.value(sql, params![player, day])?.unwrap_or(0))
    }

    pub(super) fn hand_over_dailies(self, guest: PlayerId, account: PlayerId) -> Result<()> {
        for daily in self.dailies(guest, Day(0))? {
            self.add_daily(account, &daily)?;
        }
        self.run("DELETE FROM dailies WHERE player = ?1", [guest]).map(drop)
    }
}
