//! Saves a match as it is played.

use std::sync::Arc;

use rusqlite::params;

use super::{Db, Finish, Result, SeatHolder, SeatRow, db::Json, players};
use crate::{
    base::RoomCode,
    engine::{Entry, MatchId, MatchTime, Opening, RankingTerms, RoomConfig, Seat},
};

pub struct MatchStart {
    pub version: u32,
    pub config: Arc<RoomConfig>,
    pub opening: Opening,
    pub terms: RankingTerms,
}

/// What has happened in a match since it was last saved.
pub struct MatchProgress {
    pub id: MatchId,
    pub start: Option<Arc<MatchStart>>,
    /// `None` leaves the last one, and the log to go on from it.
    pub snapshot: Option<String>,
    pub clock: MatchTime,
    pub awaited: Vec<Seat>,
    /// How many entries come before these.
    pub logged: u32,
    pub entries: Vec<Entry>,
    pub seats: Vec<(Seat, SeatRow)>,
    pub someone_removed: bool,
    pub finish: Option<Finish>,
}

fn save_seat(db: Db, id: MatchId, seat: Seat, row: &SeatRow) -> Result<()> {
    let SeatRow { holder, driver, playing, taken, has_moved, has_authored } = row;
    let player = holder.id();
    player.map_or(Ok(()), |player| players::remember(db, player))?;
    let label = matches!(holder, SeatHolder::Bot(_)).then(|| holder.name());
    db.run(
        "INSERT INTO seats (match, seat, player, label, driver, playing, taken, guest, moved, authored, kept_for)
         VALUES (?1, ?2, (SELECT id FROM players WHERE id = ?3 AND NOT deleted), ?4, ?5, ?6, ?7,
             (SELECT id FROM players WHERE id = ?3 AND NOT deleted AND name IS NULL), ?8, ?9, ?10)
         ON CONFLICT DO UPDATE SET player = excluded.player, driver = ?5, playing = ?6, taken = ?7,
             moved = ?8, authored = ?9, kept_for = ?10",
        params![id, seat, player, label, driver, playing, taken, has_moved, has_authored, holder.kept_for()],
    )
}

pub(super) fn save(db: Db, code: RoomCode, progress: MatchProgress) -> Result<()> {
    let MatchProgress { id, logged, entries, .. } = progress;
    if let Some(start) = &progress.start {
        begin_match(db, code, id, start, &progress.seats)?;
    }
    if progress.someone_removed {
        db.run("UPDATE matches SET someone_removed = 1 WHERE id = ?1", [id])?;
    }
    let (clock, total) = (progress.clock.0 as i64, logged + entries.len() as u32);
    let saved = db.change(
        "UPDATE snapshots SET clock = ?2, awaited = ?3, logged = ?4, updated = ?5,
             state = coalesce(?6, state), state_holds = iif(?6 IS NULL, state_holds, ?4)
         WHERE match = ?1",
        params![id, clock, Json(&progress.awaited), total, db.now, progress.snapshot],
    )?;
    // The match went with its only player's account.
    if saved == 0 {
        return Ok(());
    }
    if !entries.is_empty() {
        let row = params![id, logged, Json(entries)];
        db.run("INSERT OR REPLACE INTO inputs VALUES (?1, ?2, ?3)", row)?;
    }
    progress.seats.iter().try_for_each(|(seat, row)| save_seat(db, id, *seat, row))
}

fn begin_match(
    db: Db,
    code: RoomCode,
    id: MatchId,
    start: &MatchStart,
    seats: &[(Seat, SeatRow)],
) -> Result<()> {
    let MatchStart { version, config, opening, terms } = start;
    let is_new = db.change(
        "INSERT OR IGNORE INTO matches (id, room, version, plan, opening, started, terms)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        params![id, code, version, Json(config), Json(opening), db.now, Json(terms)],
    )? > 0;
    if !is_new {
        return Ok(());
    }
    db.run("INSERT INTO snapshots VALUES (?1, 0, 0, 0, '', '[]', 0)", [id])?;
    for pair in terms.meetings() {
        let [a, b] =
            pair.map(|seat| seats.get(seat.index()).and_then(|(_, row)| row.holder.expected()));
        let sql = "INSERT INTO meetings VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET matches = matches + 1";
        db.run(sql, params![db.now.day(), a.min(b), a.max(b)])?;
    }
    Ok(())
}
