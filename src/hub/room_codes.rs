//! Finds out whether a code that someone has typed is a room's. Wrong ones count against their address.

use super::Visitor;
use crate::{
    base::{Refusal, RefusalKind, RoomCode},
    engine::RoomConfig,
    store,
};

pub(super) fn missing(code: RoomCode) -> Refusal {
    RefusalKind::NotFound.because(format!("No room has the code {code}"))
}

pub(super) fn hall(visitor: &Visitor, code: RoomCode) -> Option<&RoomConfig> {
    visitor.hub.halls.iter().find(|hall| hall.access.hall_code() == Some(code))
}

pub(super) async fn has_room(visitor: &Visitor, code: RoomCode) -> Result<bool, Refusal> {
    Ok(hall(visitor, code).is_some() || visitor.hub.rooms.exists(code).await?)
}

/// Whether the visitor has a place in that room, or has just found it.
async fn knows(visitor: &Visitor, code: RoomCode) -> Result<bool, Refusal> {
    let has_found = *visitor.right_code.lock() == Some(code);
    Ok(has_found || visitor.read(store::places::rooms_of).await?.contains(&code))
}

/// Like [`try_code`], but returns false in place of waiting, so that the player can first
/// be told.
pub async fn try_code_at_once(visitor: &Visitor, code: RoomCode) -> Result<bool, Refusal> {
    let Visitor { hub, origin, .. } = visitor;
    if knows(visitor, code).await? {
        return Ok(true);
    }
    tokio::select! {
        biased;
        () = hub.wrong_codes.run_out(*origin) => Ok(false),
        tried = try_code(visitor, code) => tried.map(|()| true),
    }
}

/// Refuses a code that no room has, and counts it against the address. Safe to cancel.
pub async fn try_code(visitor: &Visitor, code: RoomCode) -> Result<(), Refusal> {
    let Visitor { hub, origin, right_code, .. } = visitor;
    if knows(visitor, code).await?
        || hub.wrong_codes.try_code(*origin, has_room(visitor, code)).await?
    {
        *right_code.lock() = Some(code);
        return Ok(());
    }
    Err(missing(code))
}
