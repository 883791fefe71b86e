//! The rooms and clubs in which a player has a place.

use rusqlite::params;

use super::{Db, Result};
use crate::base::{PlayerId, RoomCode};

pub struct RoomPlace {
    pub room: RoomCode,
    /// Whether the room has been played in, and has no unfinished match.
    pub is_played_out: bool,
}

const ROOMS_LISTED: u32 = 50;

/// A club, or an ordinary room that has been played in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptRoom {
    pub code: RoomCode,
    pub game: String,
    pub club: Option<String>,
}

pub fn has_place(db: Db, room: RoomCode, player: PlayerId) -> Result<bool> {
    db.exists("SELECT 1 FROM places WHERE room = ?1 AND player = ?2", params![room, player])
}

/// Clubs, and then other rooms, each from the one last used.
pub fn kept_rooms(db: Db, player: PlayerId) -> Result<Vec<KeptRoom>> {
    let sql = "SELECT code, game, club FROM places JOIN rooms ON code = room
               WHERE player = ?1 AND (played OR club IS NOT NULL)
               ORDER BY club IS NULL, updated DESC, rooms.rowid DESC
               LIMIT ?2 + (SELECT count(club) FROM places JOIN rooms ON code = room WHERE player = ?1)";
    db.rows(sql, params![player, ROOMS_LISTED], |row| {
        Ok(KeptRoom { code: row.get(0)?, game: row.get(1)?, club: row.get(2)? })
    })
}

/// The player's clubs that have ever set a next evening.
pub fn clubs_with_appointments(db: Db, member: PlayerId) -> Result<Vec<RoomCode>> {
    let sql = "SELECT code FROM places JOIN rooms ON code = room
        WHERE player = ?1 AND club IS NOT NULL AND party LIKE '%\"appointment\":%'";
    db.column(sql, [member])
}

/// A player's private rooms, from the one longest unused. Clubs are left out, and so are rooms
/// where they have an unfinished match, since each of those has a limit of its own.
pub fn ordinary(db: Db, player: PlayerId) -> Result<Vec<RoomPlace>> {
    let sql = "SELECT code, played AND match IS NULL FROM places JOIN rooms ON code = room
               WHERE player = ?1 AND club IS NULL AND code NOT IN (
                   SELECT matches.room FROM seats JOIN matches ON id = seats.match
                   WHERE seats.player = ?1 AND playing = 1
               ) ORDER BY updated, rooms.rowid";
    db.rows(sql, [player], |row| Ok(RoomPlace { room: row.get(0)?, is_played_out: row.get(1)? }))
}

/// The clubs that a player is in, from the one last used.
pub fn clubs(db: Db, player: PlayerId) -> Result<Vec<RoomCode>> {
    let sql = "SELECT code FROM places JOIN rooms ON code = room
               WHERE player = ?1 AND club IS NOT NULL ORDER BY updated DESC";
    db.column(sql, [player])
}

/// Every room where the player has a seat or a place, whether or not it is offered to them.
pub fn rooms_of(db: Db, player: PlayerId) -> Result<Vec<RoomCode>> {
    let sql = "SELECT code FROM rooms WHERE code IN (
                   SELECT room FROM places WHERE player = ?1 UNION
                   SELECT room FROM seats JOIN matches ON id = match WHERE player = ?1 AND playing = 1
               ) ORDER BY updated DESC";
    db.column(sql, [player])
}

/// The player's own rooms, and any that have removed them, have them on their podium or keep a seat for them.
pub fn rooms_that_know(db: Db, player: PlayerId) -> Result<Vec<RoomCode>> {
    let mut rooms = db.column("SELECT room FROM mentions WHERE player = ?1", [player])?;
    rooms.extend(rooms_of(db, player)?);
    let sql = "SELECT room FROM seats JOIN matches ON id = match WHERE kept_for = ?1 AND playing";
    rooms.extend(db.column::<RoomCode>(sql, [player])?);
    rooms.sort();
    rooms.dedup();
    Ok(rooms)
}
