//! A player's record against each other person, over all their private and rated matches.

use std::sync::Arc;

use rusqlite::params;
use serde::Serialize;

use super::{Db, Record, Records, Result, StoredMatch, db::player};
use crate::{
    base::PlayerId,
    engine::{Outcome, Seat, describe_rivalry},
};

/// In a larger match, finding everyone's rival would keep other games waiting.
const MOST_TOLD: usize = 32;

#[derive(Clone, Debug, Serialize)]
pub struct Rival {
    #[serde(skip)]
    pub id: PlayerId,
    pub name: Arc<str>,
    #[serde(flatten)]
    pub records: Records,
}

impl Rival {
    pub fn standing(&self) -> String {
        describe_rivalry(&self.name, self.records.total.ahead, self.records.total.behind)
    }
}

/// Those whom the player has met most come first.
pub fn of_player(db: Db, id: PlayerId) -> Result<Vec<Rival>> {
    let sql = "SELECT id, name, nickname, game, ahead + level + behind AS matches, ahead, level, behind FROM (
                   SELECT second AS other, game, ahead, level, behind FROM rivalries WHERE first = ?1 UNION ALL
                   SELECT first, game, behind, level, ahead FROM rivalries WHERE second = ?1
               ) JOIN players ON id = other WHERE NOT deleted ORDER BY name, nickname, id";
    let rows =
        db.rows(sql, [id], |row| Ok((player(row, "id")?, row.get("game")?, Record::read(row)?)))?;
    let mut rivals: Vec<Rival> = Vec::new();
    for (other, game, record) in rows {
        if rivals.last().is_none_or(|last| last.id != other.id) {
            rivals.push(Rival { id: other.id, name: other.name, records: Records::default() });
        }
        if let Some(rival) = rivals.last_mut() {
            rival.records.add(game, record);
        }
    }
    rivals.sort_by_key(|rival| std::cmp::Reverse(rival.records.total.matches));
    Ok(rivals)
}

fn against(db: Db, own: PlayerId, other: PlayerId) -> Result<Record> {
    let sql = "SELECT coalesce(sum(ahead + level + behind), 0) AS matches, coalesce(sum(ahead), 0) AS ahead,
                   coalesce(sum(level), 0) AS level, coalesce(sum(behind), 0) AS behind
               FROM rivalries WHERE first = ?1 AND second = ?2";
    let record = db.row(sql, params![own.min(other), own.max(other)], Record::read)?;
    let record = record.unwrap_or_default();
    Ok(if own < other {
        record
    } else {
        Record { ahead: record.behind, behind: record.ahead, ..record }
    })
}

/// Tells each person in a match that has just been counted how they stand with one of the others:
/// whoever they have met most, then the closest rival, then whoever finished nearest.
pub(super) fn news(db: Db, stored: &StoredMatch, outcome: &Outcome) -> Result<Vec<(Seat, String)>> {
    let (config, mut news) = (&stored.config, Vec::new());
    if !(config.access.is_private() || config.is_rated()) || stored.people().count() > MOST_TOLD {
        return Ok(news);
    }
    let place = |seat| outcome.place_of(seat).unwrap_or_default();
    for (seat, own) in stored.people() {
        let mut rivals = Vec::new();
        for (other_seat, other) in stored.people().filter(|(other, _)| *other != seat) {
            let distance = place(seat).abs_diff(place(other_seat));
            rivals.push((other, against(db, own.id, other.id)?, distance));
        }
        let chief = rivals.into_iter().min_by_key(|(_, record, distance)| {
            (std::cmp::Reverse(record.matches), record.ahead.abs_diff(record.behind), *distance)
        });
        if let Some((other, record, _)) = chief {
            news.push((seat, describe_rivalry(&other.name, record.ahead, record.behind)));
        }
    }
    Ok(news)
}
