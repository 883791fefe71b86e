//! The games and rooms that a player can go back to.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Db, Result,
    db::json,
    matches::{self, Opponents},
};
use crate::{
    base::{PlayerId, RoomCode, Timestamp},
    engine::{Access, CatalogForRooms, MatchId, RoomConfig, Seat},
};

/// An unfinished match, or a private room between matches.
#[derive(Clone, Debug, Serialize)]
pub struct SavedGame {
    pub room: RoomCode,
    #[serde(rename = "match")]
    pub id: Option<MatchId>,
    pub game: String,
    pub title: String,
    /// Whose turn it is, in a game of turns.
    pub turn: Option<Arc<str>>,
    pub your_turn: bool,
    #[serde(flatten)]
    pub opponents: Opponents,
    pub updated: Timestamp,
    #[serde(skip)]
    pub access: Access,
    /// A room whose last match is over, so there is nothing in it to finish.
    #[serde(skip)]
    pub between_matches: bool,
    /// A room in which they have a place, but no seat in its match.
    #[serde(skip)]
    pub others_playing: bool,
    /// A room with a playlist and no match, whose `game` says little.
    #[serde(skip)]
    pub is_game_night: bool,
}

/// Unfinished matches, from the one that they last sat down to, and then rooms that wait for one.
pub fn of_player(
    db: Db,
    catalog: &dyn CatalogForRooms,
    player: PlayerId,
) -> Result<Vec<SavedGame>> {
    let sql = "SELECT id, room, plan, seat, awaited, updated FROM seats
               JOIN matches ON id = seats.match JOIN snapshots ON snapshots.match = id
               WHERE player = ?1 AND playing = 1 ORDER BY taken DESC, id DESC";
    let mut games = db.rows(sql, [player], |row| {
        let (id, seat) = (row.get("id")?, row.get("seat")?);
        let (config, awaited): (RoomConfig, Vec<Seat>) =
            (json(row, "plan")?, json(row, "awaited")?);
        let your_turn = awaited.contains(&seat);
        let turn = if your_turn { Some(seat) } else { awaited.first().copied() };
        let mover = turn.map(|turn| matches::seats(db, id, u32::from(turn.0) + 1)).transpose()?;
        Ok(SavedGame {
            room: row.get("room")?,
            id: Some(id),
            title: matches::title(db, catalog, &config)?,
            access: config.access,
            game: config.game,
            turn: mover.and_then(|seats| Some(seats.last()?.holder.name())),
            your_turn,
            opponents: matches::opponents(db, id, seat)?,
            updated: row.get("updated")?,
            between_matches: false,
            others_playing: false,
            is_game_night: false,
        })
    })?;
    let sql = "SELECT code, game, plan, played, match, updated,
                   CASE WHEN json_valid(party) THEN party ->> 'playlist' END NOT NULL AS has_playlist
               FROM places JOIN rooms ON code = room
               WHERE player = ?1 AND offered ORDER BY updated DESC, rooms.rowid DESC";
    let mut rooms = db.rows(sql, [player], |row| {
        // A damaged room must not hide the others.
        let config = json::<RoomConfig>(row, "plan").ok();
        let others_playing = row.get::<_, Option<MatchId>>("match")?.is_some();
        Ok(SavedGame {
            room: row.get("code")?,
            id: None,
            game: row.get("game")?,
            title: config.map(|config| catalog.title(&config, None)).unwrap_or_default(),
            turn: None,
            your_turn: false,
            opponents: Opponents::default(),
            updated: row.get("updated")?,
            access: Access::Friends,
            between_matches: row.get("played")? && !others_playing,
            others_playing,
            is_game_night: row.get("has_playlist")? && !others_playing,
        })
    })?;
    rooms.retain(|room| games.iter().all(|game| game.room != room.room));
    games.extend(rooms);
    Ok(games)
}

/// The player's unfinished matches, other than rounds in a public hall, each with its room.
pub fn outside_halls(db: Db, player: PlayerId) -> Result<Vec<(MatchId, RoomCode)>> {
    let sql = "SELECT id, room FROM seats JOIN matches ON id = match
               WHERE player = ?1 AND playing = 1 AND plan -> '$.access.hall' IS NULL";
    db.rows(sql, [player], |row| Ok((row.get(0)?, row.get(1)?)))
}
