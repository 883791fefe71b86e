//! A group's table: how those who play in a private room or a club compare.

use std::{cmp::Ordering, sync::Arc};

use rusqlite::params;
use serde::Serialize;

use super::{Db, Period, Record, Records, Result, comparisons::PersonId, evenings::name_then};
use crate::base::{PlayerId, RoomCode};

pub const MATCHES_FOR_A_RANK: u32 = 3;

/// A club, or a private room that has finished a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub room: RoomCode,
    pub club: Option<String>,
    /// Whether anyone has been compared with anyone in it.
    pub has_table: bool,
}

impl Group {
    pub fn name(&self) -> String {
        self.club.clone().unwrap_or_else(|| format!("Room {code}", code = self.room))
    }
}

/// A player's groups, from the one that they last played in.
pub fn of_member(db: Db, member: PlayerId) -> Result<Vec<Group>> {
    let sql = "SELECT code, club, EXISTS (
                   SELECT 1 FROM group_people JOIN group_totals ON person = id WHERE room = code
               ), (
                   SELECT max(match) FROM placings
                   WHERE person = (SELECT id FROM group_people WHERE room = code AND player = ?1)
               ) AS last_match
               FROM places JOIN rooms ON code = places.room
               WHERE player = ?1 AND (club IS NOT NULL OR EXISTS (SELECT 1 FROM group_matches WHERE room = code))
               ORDER BY last_match DESC, code = (SELECT room FROM matches WHERE id = last_match) DESC, updated DESC";
    db.rows(sql, [member], |row| {
        Ok(Group { room: row.get(0)?, club: row.get(1)?, has_table: row.get(2)? })
    })
}

#[derive(Clone, Debug, Serialize)]
pub struct TableRow {
    /// `None` with too few matches. Those with equal shares have the same.
    pub rank: Option<u32>,
    pub name: Arc<str>,
    /// `None` for a guest who has expired.
    #[serde(skip)]
    pub player: Option<PlayerId>,
    #[serde(flatten)]
    pub records: Records,
    pub evenings_won: u32,
}

impl TableRow {
    fn has_enough_matches(&self) -> bool {
        self.records.total.matches >= MATCHES_FOR_A_RANK
    }
}

#[derive(Clone, Debug)]
pub struct GroupTable {
    pub group: Group,
    pub period: Period,
    /// Best first.
    pub people: Vec<TableRow>,
}

impl GroupTable {
    /// The ids of the games that have been played, the most played first.
    pub fn games(&self) -> Vec<&str> {
        let played = self.people.iter().flat_map(|row| row.records.games.keys());
        let mut games: Vec<_> = played.map(String::as_str).collect();
        games.sort_unstable();
        games.dedup();
        let matches = |game: &str| -> u32 {
            let records = self.people.iter().filter_map(|row| row.records.games.get(game));
            records.map(|record| record.matches).sum()
        };
        games.sort_by_cached_key(|game| std::cmp::Reverse(matches(game)));
        games
    }

    /// Whoever has the best share in a game. Someone with no rank holds it only if nobody with one
    /// has played it.
    pub fn holders(&self, game: &str) -> Vec<&TableRow> {
        let mut players: Vec<_> =
            self.people.iter().filter(|row| row.records.games.contains_key(game)).collect();
        if players.iter().any(|row| row.rank.is_some()) {
            players.retain(|row| row.rank.is_some());
        }
        let records = players.iter().map(|row| row.records.games[game]);
        let Some(best) = records.max_by(|a, b| a.compare_shares(*b)) else { return Vec::new() };
        players.retain(|row| row.records.games[game].compare_shares(best).is_eq());
        players
    }
}

/// All time is read from its sums, and any other period is at most a month of placings.
fn records(db: Db, person: PersonId, period: Period) -> Result<Records> {
    let read = |row: &rusqlite::Row| Ok((row.get("game")?, Record::read(row)?));
    let by_game = match period.days(db.now.day()) {
        None => db.rows("SELECT * FROM group_totals WHERE person = ?1", [person], read)?,
        Some((first, last)) => db.rows(
            "SELECT game, count(*) AS matches, sum(ahead) AS ahead, sum(level) AS level, sum(behind) AS behind
             FROM placings INDEXED BY placings_by_day
             WHERE person = ?1 AND day BETWEEN ?2 AND ?3 GROUP BY game",
            params![person, first, last],
            read,
        )?,
    };
    let mut records = Records::default();
    for (game, record) in by_game {
        records.add(game, record);
    }
    Ok(records)
}

fn best_first(a: &TableRow, b: &TableRow) -> Ordering {
    let (own, other) = (a.records.total, b.records.total);
    (b.has_enough_matches().cmp(&a.has_enough_matches()))
        .then(other.compare_shares(own))
        .then(other.matches.cmp(&own.matches))
}

pub fn table(db: Db, group: Group, period: Period) -> Result<GroupTable> {
    let (first, last) = period.days(db.now.day()).unzip();
    let sql = "SELECT group_people.*, name, (
                   SELECT count(*) FROM evenings WHERE person = group_people.id AND rank = 1
                   AND day BETWEEN coalesce(?2, 0) AND coalesce(?3, 1 << 31)
               ) AS evenings_won
               FROM group_people LEFT JOIN players ON players.id = player
               WHERE room = ?1 AND coalesce(player, group_people.nickname) IS NOT NULL
               ORDER BY group_people.id";
    let mut people = db.rows(sql, params![group.room, first, last], |row| {
        Ok(TableRow {
            rank: None,
            name: name_then(row)?,
            player: row.get("player")?,
            records: records(db, row.get("id")?, period)?,
            evenings_won: row.get("evenings_won")?,
        })
    })?;
    people.retain(|row| row.records.total.matches > 0);
    people.sort_by(best_first);
    let mut above: Option<(u32, Record)> = None;
    for (place, row) in (1..).zip(&mut people).filter(|(_, row)| row.has_enough_matches()) {
        let level = above.filter(|(_, record)| record.compare_shares(row.records.total).is_eq());
        let rank = level.map_or(place, |(rank, _)| rank);
        (row.rank, above) = (Some(rank), Some((rank, row.records.total)));
    }
    Ok(GroupTable { group, period, people })
}
