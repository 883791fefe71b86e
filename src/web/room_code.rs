//! The room code in an address, tried without keeping the request waiting.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};

use super::{
    HttpError, Site,
    failure::{Missing, no_such},
    guard::Requester,
};
use crate::{
    base::RoomCode,
    hub::{Visitor, room_codes},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Tried {
    Right,
    /// The client's address has no wrong tries left.
    NotYet,
    /// The arcade is invitation-only, and strangers must learn nothing.
    Never,
}

/// Extracting it fails with a 404 if the code was tried, and no room has it.
pub struct AskedRoom {
    pub visitor: Arc<Visitor>,
    pub code: RoomCode,
    pub has_cookie: bool,
    pub tried: Tried,
}

impl FromRequestParts<Arc<Site>> for AskedRoom {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, HttpError> {
        let path = Path::<String>::from_request_parts(parts, site).await;
        let code = path.map_err(HttpError::bad_request)?.parse().map_err(no_such(Missing::Room))?;
        let client = parts.extensions.get::<Requester>().ok_or_else(HttpError::not_found)?;
        let (visitor, has_cookie) = (client.arrive(site, None).await?, client.token.is_some());
        if visitor.check_invited().is_err() {
            return Ok(Self { visitor, code, has_cookie, tried: Tried::Never });
        }
        // Someone who has a place in the room never waits.
        let asker = client.returning(site).await.unwrap_or_else(|| visitor.clone());
        let attempt = room_codes::try_code_at_once(&asker, code).await;
        let tried =
            if attempt.map_err(no_such(Missing::Room))? { Tried::Right } else { Tried::NotYet };
        Ok(Self { visitor, code, has_cookie, tried })
    }
}
