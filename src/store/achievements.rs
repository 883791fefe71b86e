//! Players' progress towards achievements, counted as each match is stored.

use std::collections::BTreeMap;

use rusqlite::params;

use super::{
    DailyRow, Db, News, Occupant, Result, StoredMatch, chores::Slice, error::catching_panics,
};
use crate::{
    base::{Day, PlayerId},
    engine::{
        Achievement, Counting, Match, MatchId, Outcome, Performance, Rulebook, Seat, SeedOrigin,
        milestones,
    },
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Attainment {
    pub progress: u32,
    pub earned: Option<Day>,
}

impl Db<'_> {
    /// By achievement. Those that the player has not begun are left out.
    pub fn attainments(self, player: PlayerId) -> Result<BTreeMap<String, Attainment>> {
        let sql = "SELECT id, progress, earned FROM achievements WHERE player = ?1";
        let rows = self.rows(sql, [player], |row| {
            Ok((row.get(0)?, Attainment { progress: row.get(1)?, earned: row.get(2)? }))
        })?;
        Ok(rows.into_iter().collect())
    }

    /// Returns whether this is what earned it.
    pub(super) fn advance_towards(
        self,
        achievement: &Achievement,
        player: PlayerId,
        amount: u32,
        day: Day,
    ) -> Result<bool> {
        let sql = "SELECT progress FROM achievements WHERE player = ?1 AND id = ?2";
        let before = self.value(sql, params![player, achievement.id])?.unwrap_or(0);
        let after = achievement.advance(before, amount);
        if after <= before {
            return Ok(false);
        }
        let (adds, earned) =
            (achievement.counting == Counting::Total, (after == achievement.goal).then_some(day));
        let sql = "INSERT OR REPLACE INTO achievements SELECT id, ?2, ?3, ?4, ?5, ?6 FROM players WHERE id = ?1 AND NOT deleted";
        self.run(sql, params![player, achievement.id, after, achievement.goal, adds, earned])?;
        Ok(earned.is_some())
    }

    /// Counts a match that finished on `day` towards its players' streaks and achievements.
    pub(super) fn credit(
        self,
        stored: &StoredMatch,
        game: &dyn Match,
        outcome: &Outcome,
        day: Day,
        news: &mut News,
    ) -> Result<()> {
        let people =
            stored.seats.iter().filter(|row| !matches!(row.occupant, Occupant::Bot(_))).count();
        for (seat, row) in (0..).map(Seat).zip(&stored.seats) {
            let Some(player) = row.occupant.id() else { continue };
            let mut part = Performance {
                outcome,
                seat,
                people,
                streak: 0,
                someone_removed: stored.someone_removed,
            };
            if let SeedOrigin::Daily(day) = stored.opening.origin {
                let has_played = outcome.points != Some(0) && self.log(stored.id)?.has_a_move();
                let newest = DailyRow {
                    day,
                    game: stored.config.game.clone(),
                    score: outcome.points.map(|_| part.score()),
                    share: game.share().unwrap_or_default(),
                    first_match: stored.id,
                    first_won: part.won(),
                    played: has_played.then_some((stored.started, stored.started)),
                };
                let daily = self.add_daily(player, newest)?;
                part.streak = self.streak(player, stored.started)?;
                news.daily = Some((daily, part.streak));
            }
            for achievement in milestones::FOR_ANY_GAME.iter().chain(game.achievements()) {
                let amount = achievement.measure(&part);
                if amount > 0 && self.advance_towards(achievement, player, amount, day)? {
                    news.earned.push((seat, achievement));
                }
            }
        }
        Ok(())
    }

    pub fn has_uncredited_matches(self) -> Result<bool> {
        Ok(self.value("SELECT 1 FROM uncredited LIMIT 1", [])?.unwrap_or(false))
    }

    /// Credits a slice of the matches that were finished before there were achievements.
    pub fn credit_old_matches(self, rulebook: &Rulebook) -> Result<()> {
        let slice = Slice::begin();
        let sql = "DELETE FROM uncredited WHERE match = (SELECT min(match) FROM uncredited) RETURNING match";
        while !slice.is_over()
            && let Some(id) = self.value(sql, [])?
        {
            match catching_panics(|| self.credit_old_match(id, rulebook)) {
                Err(error) if error.is_from_disk() => return Err(error),
                // A damaged match proves nothing, and must not hold up the rest.
                Ok(()) | Err(_) => {}
            }
        }
        Ok(())
    }

    /// Its stored outcome has no facts, so they are read from its last position.
    fn credit_old_match(self, id: MatchId, rulebook: &Rulebook) -> Result<()> {
        let (Some(stored), Some(filed)) = (self.stored_match(id)?, self.filed_match(id)?) else {
            return Ok(());
        };
        let game = stored.restore(&rulebook.exact(&stored.config.rules, stored.version)?)?;
        let (Some(mut outcome), Some(finished)) = (game.outcome(), filed.finished) else {
            return Ok(());
        };
        // A score that an admin has removed proves nothing.
        let results = self.results_of_match(id)?;
        let offered = outcome.scores.len();
        outcome.scores.retain(|score| {
            let player = stored.seats.get(score.seat.index()).and_then(|row| row.occupant.id());
            score.contested
                || player.is_none()
                || results.iter().any(|result| Some(result.player) == player)
        });
        outcome.practice = outcome.practice || outcome.scores.len() < offered;
        self.credit(&stored, &*game, &outcome, finished.day(), &mut News::default())
    }

    /// Adds a guest's progress to an account's.
    pub(super) fn hand_over_achievements(self, guest: PlayerId, account: PlayerId) -> Result<()> {
        self.run(
            "INSERT INTO achievements SELECT ?2, id, progress, goal, adds, earned FROM achievements WHERE player = ?1
             ON CONFLICT DO UPDATE SET
                 progress = min(goal, iif(adds, progress + excluded.progress, max(progress, excluded.progress))),
                 earned = coalesce(min(earned, excluded.earned), earned, excluded.earned)",
            [guest, account],
        )?;
        let sql = "UPDATE achievements SET earned = ?2 WHERE player = ?1 AND earned IS NULL AND progress = goal";
        self.run(sql, params![account, self.now.day()])?;
        self.run("DELETE FROM achievements WHERE player = ?1", [guest]).map(drop)
    }
}
