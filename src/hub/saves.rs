//! A player's unfinished games, and the limit on them.

use super::Visitor;
use crate::{
    base::{Refusal, RoomCode, refuse, text},
    rooms::Request,
    store::{self, SavedGame},
};

pub async fn list(visitor: &Visitor) -> Result<Vec<SavedGame>, Refusal> {
    let catalog = visitor.hub.catalog.clone();
    visitor.read(move |db, player| store::saved_games::of_player(db, &*catalog, player)).await
}

pub async fn abandon(visitor: &Visitor, code: RoomCode) -> Result<(), Refusal> {
    if !list(visitor).await?.iter().any(|game| game.room == code) {
        refuse!(NotFound: "You have no unfinished game in room {code}");
    }
    visitor.hub.rooms.ask(code, Request::Abandon(visitor.id())).await
}

/// Refuses a player who may not begin another game.
pub(super) async fn check_allowance(visitor: &Visitor, saved: &[SavedGame]) -> Result<(), Refusal> {
    let unfinished = saved.iter().filter(|game| game.id.is_some()).count();
    if unfinished >= visitor.hub.config().limits.saved_games_per_player.get() as usize {
        let games = text::counted(unfinished, "unfinished game");
        refuse!(Limit: "You have {games}: finish or abandon one first");
    } else if !visitor.hub.store.is_writable().await {
        // A game that cannot be saved would be held in memory, and count against no limit.
        refuse!(Unavailable: "The arcade cannot write to its disk just now, so no new game can start");
    }
    Ok(())
}
