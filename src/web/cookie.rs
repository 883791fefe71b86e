//! The token that a browser is known by. Only its hash is ever stored.

use std::sync::Arc;

use axum::{
    Extension,
    extract::State,
    http::{
        HeaderMap, StatusCode,
        header::{COOKIE, SET_COOKIE},
    },
    response::IntoResponse,
};

use super::{
    HttpError, Site,
    guard::{Requester, check_same_site, header},
};
use crate::accounts::Credential;

const TOKEN_BYTES: usize = 32;
/// The longest that browsers allow. Each visit renews it.
const LIFE_IN_SECONDS: u32 = 400 * 24 * 60 * 60;

/// With the prefix, neither another host of the domain nor plain HTTP can plant a token.
fn name(client: Requester) -> &'static str {
    if client.is_secure { "__Host-arcade" } else { "arcade" }
}

fn cookie(client: Requester, value: &str, seconds: u32) -> String {
    let secure = if client.is_secure { "; Secure" } else { "" };
    format!("{}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}", name(client))
}

pub fn new_token() -> String {
    hex::encode(rand::random::<[u8; TOKEN_BYTES]>())
}

pub fn token(headers: &HeaderMap, client: Requester) -> Option<String> {
    let lists = headers.get_all(COOKIE).iter().filter_map(|list| list.to_str().ok());
    let mut cookies =
        lists.flat_map(|list| list.split(';')).filter_map(|pair| pair.trim().split_once('='));
    let is_token = |value: &str| hex::decode(value).is_ok_and(|bytes| bytes.len() == TOKEN_BYTES);
    let (_, token) = cookies.find(|(key, value)| *key == name(client) && is_token(value))?;
    Some(token.into())
}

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
    let token = match (token(&headers, client), brought_token(&headers, &site)?) {
        // Only a stranger's gives way, or a link with someone else's ticket would sign a player out.
        (Some(own), Some(brought)) => {
            if site.hub.accounts().is_stranger(Credential::of_browser(&own)).await? {
                brought
            } else {
                own
            }
        }
        (own, brought) => own.or(brought).unwrap_or_else(new_token),
    };
    Ok([(SET_COOKIE, cookie(client, &token, LIFE_IN_SECONDS))])
}

pub async fn forget(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, HttpError> {
    check_same_site(&headers, &site)?;
    Ok([(SET_COOKIE, cookie(client, "", 0))])
}
