//! The routes by which a browser gets its cookie, and gives it up.

use std::sync::Arc;

use axum::{
    Extension,
    extract::State,
    http::{HeaderMap, StatusCode, header::SET_COOKIE},
    response::IntoResponse,
};

use super::{
    HttpError, Site,
    cookie::{LIFE_IN_SECONDS, new_token, set_cookie},
    guard::{Requester, check_same_site, header},
};
use crate::accounts::Credential;

/// The token that a page had at the link from which it has just moved.
fn brought_token(headers: &HeaderMap, site: &Site) -> Result<Option<String>, HttpError> {
    let Some(ticket) = header(headers, "arcade-ticket") else { return Ok(None) };
    let spent = site.tickets.spend(ticket, header(headers, "origin").unwrap_or_default());
    spent.or(Err(HttpError::new(StatusCode::GONE, "That ticket is used, or out of date.")))
}

/// Sets the cookie, or renews it. The script asks, so that merely loading a page sets none.
pub async fn keep(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, HttpError> {
    check_same_site(&headers, &site)?;
    let token = match (client.token, brought_token(&headers, &site)?) {
        // Only a stranger's token is replaced, or anyone's ticket could sign a player out.
        (Some(own), Some(brought)) => {
            let is_stranger = site.hub.accounts().is_stranger(Credential::of_browser(&own)).await?;
            if is_stranger { brought } else { own }
        }
        (own, brought) => own.or(brought).unwrap_or_else(new_token),
    };
    Ok([(SET_COOKIE, set_cookie(client.is_secure, &token, LIFE_IN_SECONDS))])
}

pub async fn forget(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, HttpError> {
    check_same_site(&headers, &site)?;
    Ok([(SET_COOKIE, set_cookie(client.is_secure, "", 0))])
}
