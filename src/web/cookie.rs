//! The token that a browser is known by. Only its hash is ever stored.

use axum::http::{HeaderMap, header::COOKIE};

const TOKEN_BYTES: usize = 32;
/// The longest that browsers allow. Each visit renews it.
pub const LIFE_IN_SECONDS: u32 = 400 * 24 * 60 * 60;

/// With the prefix, neither another host of the domain nor plain HTTP can plant a token.
fn name(is_secure: bool) -> &'static str {
    if is_secure { "__Host-arcade" } else { "arcade" }
}

pub fn set_cookie(is_secure: bool, value: &str, seconds: u32) -> String {
    let secure = if is_secure { "; Secure" } else { "" };
    let name = name(is_secure);
    format!("{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}")
}

pub fn new_token() -> String {
    hex::encode(rand::random::<[u8; TOKEN_BYTES]>())
}

pub fn token(headers: &HeaderMap, is_secure: bool) -> Option<String> {
    let lists = headers.get_all(COOKIE).iter().filter_map(|list| list.to_str().ok());
    let mut cookies =
        lists.flat_map(|list| list.split(';')).filter_map(|pair| pair.trim().split_once('='));
    let is_token = |value: &str| hex::decode(value).is_ok_and(|bytes| bytes.len() == TOKEN_BYTES);
    let (_, token) = cookies.find(|(key, value)| *key == name(is_secure) && is_token(value))?;
    Some(token.into())
}
