//! The token that a browser is known by. Only its hash is ever stored.

use std::sync::Arc;

use axum::{
    Extension,
    extract::State,
    http::{
        HeaderMap,
        header::{COOKIE, SET_COOKIE},
    },
    response::IntoResponse,
};

use super::{
    Failure, Site,
    guard::{Client, check_same_site},
};

const TOKEN_BYTES: usize = 32;
/// The longest that browsers allow. Each connection renews it.
const LIFE_IN_SECONDS: u32 = 400 * 24 * 60 * 60;

/// With the prefix, neither another host of the domain nor plain HTTP can plant a token.
fn name(client: Client) -> &'static str {
    if client.is_secure { "__Host-arcade" } else { "arcade" }
}

fn cookie(client: Client, value: &str, seconds: u32) -> String {
    let secure = if client.is_secure { "; Secure" } else { "" };
    format!("{}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}", name(client))
}

/// The browser's own, or a new one.
pub fn token(headers: &HeaderMap, client: Client) -> String {
    let lists = headers.get_all(COOKIE).iter().filter_map(|list| list.to_str().ok());
    let mut cookies =
        lists.flat_map(|list| list.split(';')).filter_map(|pair| pair.trim().split_once('='));
    let is_token = |value: &str| hex::decode(value).is_ok_and(|bytes| bytes.len() == TOKEN_BYTES);
    match cookies.find(|(key, value)| *key == name(client) && is_token(value)) {
        Some((_, token)) => token.into(),
        None => hex::encode(rand::random::<[u8; TOKEN_BYTES]>()),
    }
}

pub fn keep(token: &str, client: Client) -> String {
    cookie(client, token, LIFE_IN_SECONDS)
}

pub async fn forget(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    check_same_site(&headers, &site.hub.house())?;
    Ok([(SET_COOKIE, cookie(client, "", 0))])
}
