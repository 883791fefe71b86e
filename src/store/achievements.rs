//! Players' progress towards achievements, counted as each match is stored.

use std::collections::BTreeMap;

use rusqlite::params;

use super::{DailyRow, Db, MatchNews, Result, SeatHolder, StoredMatch, dailies, matches};
use crate::{
    base::{Day, PlayerId},
    engine::{Achievement, Counting, Match, Outcome, Performance, Seat, SeedOrigin, milestones},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct AchievementProgress {
    pub progress: u32,
    pub earned: Option<Day>,
}

/// By achievement id. Any that the player has not begun are left out.
pub fn of_player(db: Db, player: PlayerId) -> Result<BTreeMap<String, AchievementProgress>> {
    let sql = "SELECT id, progress, earned FROM achievements WHERE player = ?1";
    let rows = db.rows(sql, [player], |row| {
        Ok((row.get(0)?, AchievementProgress { progress: row.get(1)?, earned: row.get(2)? }))
    })?;
    Ok(rows.into_iter().collect())
}

/// Returns whether this is what earned it.
pub(super) fn advance(
    db: Db,
    achievement: &Achievement,
    player: PlayerId,
    amount: u32,
    day: Day,
) -> Result<bool> {
    let sql = "SELECT progress FROM achievements WHERE player = ?1 AND id = ?2";
    let before = db.value(sql, params![player, achievement.id])?.unwrap_or(0);
    let after = achievement.advance(before, amount);
    if after <= before {
        return Ok(false);
    }
    let (adds, earned) =
        (achievement.counting == Counting::Total, (after == achievement.goal).then_some(day));
    let sql = "INSERT OR REPLACE INTO achievements SELECT id, ?2, ?3, ?4, ?5, ?6 FROM players WHERE id = ?1 AND NOT deleted";
    db.run(sql, params![player, achievement.id, after, achievement.goal, adds, earned])?;
    Ok(earned.is_some())
}

/// Counts a match that finished on `day` towards its players' streaks and achievements.
pub(super) fn credit_match(
    db: Db,
    stored: &StoredMatch,
    game: &dyn Match,
    outcome: &Outcome,
    day: Day,
    news: &mut MatchNews,
) -> Result<()> {
    let people =
        stored.seats.iter().filter(|row| !matches!(row.holder, SeatHolder::Bot(_))).count();
    for (seat, row) in (0..).map(Seat).zip(&stored.seats) {
        let Some(player) = row.holder.id() else { continue };
        let someone_removed = stored.someone_removed;
        let mut part = Performance { outcome, seat, people, streak: 0, someone_removed };
        if let SeedOrigin::Daily(day) = stored.opening.origin {
            let has_played = outcome.points != Some(0) && matches::log(db, stored.id)?.has_a_move();
            let newest = DailyRow {
                day,
                game: stored.config.game.clone(),
                score: outcome.points.map(|_| part.score()),
                share: game.share().unwrap_or_default(),
                first_match: stored.id,
                first_won: part.won(),
                played: has_played.then_some((stored.started, stored.started)),
            };
            let is_retry = stored.opening.deal.as_ref().is_some_and(|deal| deal.is_retry);
            let daily = match is_retry {
                true => dailies::get(db, player, day, &newest.game)?,
                false => Some(dailies::add(db, player, newest)?),
            };
            part.streak = dailies::streak(db, player, stored.started)?;
            news.daily = daily.map(|daily| (daily, part.streak));
        }
        for achievement in milestones::FOR_ANY_GAME.iter().chain(game.achievements()) {
            let amount = achievement.measure(&part);
            if amount > 0 && advance(db, achievement, player, amount, day)? {
                news.earned.push((seat, achievement));
            }
        }
    }
    Ok(())
}

/// Adds a guest's progress to an account's.
pub(super) fn hand_over(db: Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    db.run(
        "INSERT INTO achievements SELECT ?2, id, progress, goal, adds, earned FROM achievements WHERE player = ?1
         ON CONFLICT DO UPDATE SET
             progress = min(goal, iif(adds, progress + excluded.progress, max(progress, excluded.progress))),
             earned = coalesce(min(earned, excluded.earned), earned, excluded.earned)",
        [guest, account],
    )?;
    let sql = "UPDATE achievements SET earned = ?2 WHERE player = ?1 AND earned IS NULL AND progress = goal";
    db.run(sql, params![account, db.now.day()])?;
    db.run("DELETE FROM achievements WHERE player = ?1", [guest])
}
