//! The dailies that players have finished, and the streaks that those make.

use std::{sync::Arc, time::Duration};

use rusqlite::{Row, params};
use serde_json::Value;

use super::{
    Db, Result, StoredMatch,
    db::{Json, json, player},
};
use crate::{
    base::{Day, PlayerId, RoomCode, Timestamp},
    engine::{Deal, MatchId, Seat, SeedOrigin},
};

/// A streak goes on over a skipped UTC day if less than this lies between the two dailies, so that
/// playing every evening works in any time zone.
const LONGEST_GAP: Duration = Duration::from_hours(48);

/// One player's tries at one game on one day.
#[derive(Clone, Debug)]
pub struct DailyRow {
    pub day: Day,
    pub game: String,
    /// The best of the day's tries. A puzzle has only its first, here and below.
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

    fn is_puzzle(&self, db: Db) -> Result<bool> {
        let sql = "SELECT 1 FROM matches WHERE id = ?1 AND opening -> 'deal' IS NOT NULL";
        db.exists(sql, [self.first_match])
    }

    fn followed_by(mut self, db: Db, later: Self) -> Result<Self> {
        if later.is_puzzle(db)? {
            return Ok(self);
        }
        if later.score > self.score {
            (self.score, self.share) = (later.score, later.share);
        }
        self.played = match (self.played, later.played) {
            (Some(own), Some(other)) => Some((own.0.min(other.0), own.1.max(other.1))),
            (own, other) => own.or(other),
        };
        Ok(self)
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
        Some(earlier) => earlier.followed_by(db, newest)?,
        None => newest,
    };
    put(db, player, &daily).map(|()| daily)
}

pub fn get(db: Db, player: PlayerId, day: Day, game: &str) -> Result<Option<DailyRow>> {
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

/// Returns the tries at puzzles that turn out not to have been this person's first.
pub(super) fn hand_over(db: Db, guest: PlayerId, account: PlayerId) -> Result<Vec<MatchId>> {
    let mut late_tries = Vec::new();
    for guests in since(db, guest, Day(0))? {
        let Some(own) = get(db, account, guests.day, &guests.game)? else {
            put(db, account, &guests)?;
            continue;
        };
        let is_own_first = order_of_first_try(db, &own)? <= order_of_first_try(db, &guests)?;
        let (first, later) = if is_own_first { (own, guests) } else { (guests, own) };
        if later.is_puzzle(db)? {
            late_tries.push(later.first_match);
        }
        put(db, account, &first.followed_by(db, later)?)?;
    }
    db.run("DELETE FROM dailies WHERE player = ?1", [guest]).map(|()| late_tries)
}

/// The room in which the player has begun that day's daily, and not finished it.
pub fn unfinished(db: Db, player: PlayerId, day: Day, game: &str) -> Result<Option<RoomCode>> {
    let sql = "SELECT room FROM seats JOIN matches ON id = match
               WHERE player = ?1 AND playing = 1
                 AND opening ->> '$.origin.daily' = ?2 AND plan ->> 'game' = ?3";
    db.value(sql, params![player, day, game])
}

/// Whether it began as a first try at a daily puzzle, but its player has signed in to an account
/// that had had one.
pub(super) fn is_late_try(db: Db, stored: &StoredMatch) -> Result<bool> {
    match (&stored.opening.deal, stored.opening.origin, stored.player_in(Seat(0))) {
        (Some(Deal { is_retry: false, .. }), SeedOrigin::Daily(day), Some(player)) => {
            Ok(get(db, player, day, &stored.config.game)?.is_some())
        }
        _ => Ok(false),
    }
}

pub fn has_tried_today(db: Db, player: PlayerId, game: &str) -> Result<bool> {
    let today = db.now.day();
    Ok(get(db, player, today, game)?.is_some() || unfinished(db, player, today, game)?.is_some())
}

/// Each of today's puzzles that the player has finished: its game, and what was dealt.
pub fn deals_seen_today(db: Db, player: PlayerId) -> Result<Vec<(String, Value)>> {
    let sql = "SELECT dailies.game, opening -> '$.deal.puzzle' AS puzzle
               FROM dailies JOIN matches ON id = first_match
               WHERE player = ?1 AND dailies.day = ?2 AND puzzle IS NOT NULL";
    db.rows(sql, params![player, db.now.day()], |row| Ok((row.get(0)?, json(row, "puzzle")?)))
}

/// Whether the player has yet to finish a first try at that day's daily, and still could.
pub fn could_still_play(db: Db, player: PlayerId, day: Day, game: &str) -> Result<bool> {
    let is_open = day >= db.now.day() || unfinished(db, player, day, game)?.is_some();
    Ok(is_open && get(db, player, day, game)?.is_none())
}

/// Today's tries by the player's friends and by the people in their groups, with their names. The
/// best at each game come first.
pub fn of_circle_today(db: Db, me: PlayerId) -> Result<Vec<(Arc<str>, DailyRow)>> {
    let sql = "WITH circle (player, going_by) AS (
                   SELECT other, NULL FROM relations WHERE player = ?1 AND kind = 'friend'
                   UNION ALL
                   SELECT theirs.player, theirs.going_by FROM places own
                   JOIN rooms ON code = own.room JOIN places theirs ON theirs.room = code
                   WHERE own.player = ?1 AND (club IS NOT NULL OR
                       EXISTS (SELECT 1 FROM group_people WHERE room = code)))
               SELECT dailies.*, name, max(going_by) AS nickname
               FROM circle CROSS JOIN dailies USING (player) JOIN players ON id = player
               WHERE day = ?2 AND player != ?1 AND earliest IS NOT NULL
                 AND NOT EXISTS (SELECT 1 FROM relations WHERE kind = 'ignored' AND
                     (player = ?1 AND other = id OR player = id AND other = ?1))
               GROUP BY player, game ORDER BY score DESC, first_won DESC, first_match";
    db.rows(sql, params![me, db.now.day()], |row| {
        Ok((player(row, "player")?.name, DailyRow::read(row)?))
    })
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
