//! The dailies that players have finished, and the streaks that those make.

use std::{sync::Arc, time::Duration};

use rusqlite::{Row, params};
use serde_json::Value;

use super::{
    Db, Result,
    db::{Json, json, player},
};
use crate::{
    base::{Day, PlayerId, RoomCode, Timestamp},
    engine::MatchId,
};

/// A streak goes on over a skipped UTC day if less than this lies between the two dailies, so that
/// playing every evening works in any time zone.
const LONGEST_GAP: Duration = Duration::from_hours(48);

/// One player's tries at one game on one day.
#[derive(Clone, Debug)]
pub struct DailyRow {
    pub day: Day,
    pub game: String,
    /// The best of the day's tries.
    pub score: Option<u32>,
    /// The game's own figures for the best try, or for the first if there are no scores.
    pub share: Value,
    pub first_match: MatchId,
    pub first_won: bool,
    /// When the earliest and the latest of the tries that count for a streak began.
    pub played: Option<(Timestamp, Timestamp)>,
}

impl DailyRow {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            day: row.get("day")?,
            game: row.get("game")?,
            score: row.get("score")?,
            share: json(row, "share")?,
            first_match: row.get("first_match")?,
            first_won: row.get("first_won")?,
            played: Option::zip(row.get("earliest")?, row.get("latest")?),
        })
    }

    fn followed_by(mut self, later: Self) -> Self {
        if later.score > self.score {
            (self.score, self.share) = (later.score, later.share);
        }
        self.played = match (self.played, later.played) {
            (Some(own), Some(other)) => Some((own.0.min(other.0), own.1.max(other.1))),
            (own, other) => own.or(other),
        };
        self
    }
}

/// A day in a streak.
#[derive(Clone, Copy)]
struct PlayedDay {
    day: Day,
    earliest: Timestamp,
    latest: Timestamp,
}

impl PlayedDay {
    fn leads_to(self, next: Self) -> bool {
        self.day.0 + 1 >= next.day.0 || next.earliest < self.latest.after(LONGEST_GAP)
    }
}

/// The length of the streak that is alive at `now`. `last_before` gives its last possible day
/// before another.
fn streak_at(
    now: Timestamp,
    last_before: impl Fn(Day) -> Result<Option<PlayedDay>>,
) -> Result<u32> {
    let mut next = PlayedDay { day: now.day(), earliest: now, latest: now };
    let (mut before, mut days) = (Day(now.day().0 + 1), 0);
    while let Some(played) = last_before(before)?
        && played.leads_to(next)
    {
        (next, before) = (played, played.day);
        days += 1;
    }
    Ok(days)
}

/// Adds a try that has just ended. Returns the day's tries with it.
pub(super) fn add(db: Db, player: PlayerId, newest: DailyRow) -> Result<DailyRow> {
    let daily = match get(db, player, newest.day, &newest.game)? {
        Some(earlier) => earlier.followed_by(newest),
        None => newest,
    };
    put(db, player, &daily).map(|()| daily)
}

fn get(db: Db, player: PlayerId, day: Day, game: &str) -> Result<Option<DailyRow>> {
    let sql = "SELECT * FROM dailies WHERE player = ?1 AND day = ?2 AND game = ?3";
    db.row(sql, params![player, day, game], DailyRow::read)
}

fn put(db: Db, player: PlayerId, daily: &DailyRow) -> Result<()> {
    let DailyRow { day, game, score, share, first_match, first_won, played } = daily;
    let (earliest, latest) = played.unzip();
    db.run(
        "INSERT OR REPLACE INTO dailies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        params![player, day, game, score, Json(share), first_match, first_won, earliest, latest],
    )
}

/// From that day on, oldest first.
pub fn since(db: Db, player: PlayerId, from: Day) -> Result<Vec<DailyRow>> {
    let sql = "SELECT * FROM dailies WHERE player = ?1 AND day >= ?2 ORDER BY day";
    db.rows(sql, params![player, from], DailyRow::read)
}

/// The days in a row on which the player has played any daily, as that stands at a moment.
pub fn streak(db: Db, player: PlayerId, at: Timestamp) -> Result<u32> {
    let sql = "SELECT day, min(earliest), max(latest) FROM dailies
               WHERE player = ?1 AND day < ?2 AND earliest IS NOT NULL
               GROUP BY day ORDER BY day DESC LIMIT 1";
    streak_at(at, |before| {
        db.row(sql, params![player, before], |row| {
            Ok(PlayedDay { day: row.get(0)?, earliest: row.get(1)?, latest: row.get(2)? })
        })
    })
}

/// The days in a row on which their first try at one game was a win. `None` if they
/// have never tried it.
pub fn wins_in_a_row(db: Db, player: PlayerId, game: &str, at: Timestamp) -> Result<Option<u32>> {
    let sql = "SELECT 1 FROM dailies WHERE player = ?1 AND game = ?2 LIMIT 1";
    if !db.exists(sql, params![player, game])? {
        return Ok(None);
    }
    let sql = "SELECT * FROM dailies WHERE player = ?1 AND day < ?2 AND game = ?3
               ORDER BY day DESC LIMIT 1";
    streak_at(at, |before| {
        Ok(match db.row(sql, params![player, before, game], DailyRow::read)? {
            Some(DailyRow { day, first_won: true, played: Some((earliest, latest)), .. }) => {
                Some(PlayedDay { day, earliest, latest })
            }
            _ => None,
        })
    })
    .map(Some)
}

/// Sorts by when it ended, since that shows the answer. Within a second, a miss comes first.
fn order_of_first_try(db: Db, daily: &DailyRow) -> Result<(Option<Timestamp>, bool)> {
    let sql = "SELECT finished FROM matches WHERE id = ?1";
    Ok((db.value(sql, [daily.first_match])?, daily.first_won))
}

pub(super) fn hand_over(db: Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    for guests in since(db, guest, Day(0))? {
        let both = match get(db, account, guests.day, &guests.game)? {
            Some(own) if order_of_first_try(db, &own)? <= order_of_first_try(db, &guests)? => {
                own.followed_by(guests)
            }
            Some(own) => guests.followed_by(own),
            None => guests,
        };
        put(db, account, &both)?;
    }
    db.run("DELETE FROM dailies WHERE player = ?1", [guest])
}

/// Today's tries by those who have a place in that room, with their names there. The best come first.
pub fn of_members_today(db: Db, room: RoomCode) -> Result<Vec<(Arc<str>, DailyRow)>> {
    let sql = "SELECT dailies.*, name, going_by AS nickname FROM places
               JOIN dailies USING (player) JOIN players ON id = player
               WHERE room = ?1 AND day = ?2 AND earliest IS NOT NULL
               ORDER BY game DESC, score DESC, first_won DESC, first_match";
    db.rows(sql, params![room, db.now.day()], |row| {
        Ok((player(row, "player")?.name, DailyRow::read(row)?))
    })
}
