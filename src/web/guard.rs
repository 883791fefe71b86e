//! What every request passes through: who is asking, how often, and the headers on the answer.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Extension,
    extract::{FromRequestParts, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header::*, request::Parts},
    middleware::Next,
    response::{IntoResponse, Response},
};
use ipnet::IpNet;

use super::{Failure, Site, cookie, listener::Peer};
use crate::{
    accounts::Credential,
    base::Origin,
    hub::{House, Visitor},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const LONGEST_ADDRESS: usize = 270;

/// Who is asking, as far as proxies are believed.
#[derive(Clone, Copy)]
pub struct Client {
    pub origin: Origin,
    pub is_secure: bool,
}

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Each proxy adds the address that it heard from, so the last one that is not a proxy's is the
/// client's. Anything before that is the client's own word.
fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
    let mut address = peer;
    while proxies.iter().any(|proxy| proxy.contains(&address)) {
        match hops.next().map(|hop| hop.trim().parse::<IpAddr>()) {
            Some(Ok(before)) => address = before.to_canonical(),
            _ => break,
        }
    }
    address
}

/// Where this browser found the arcade. It is the browser's own word, so only it may be shown that.
pub fn own_address(headers: &HeaderMap, client: Client) -> Option<String> {
    let scheme = if client.is_secure { "https" } else { "http" };
    let by_host = || Some(format!("{scheme}://{}", header(headers, "host")?));
    header(headers, "origin")
        .map(String::from)
        .or_else(by_host)
        .filter(|it| it.len() <= LONGEST_ADDRESS)
}

/// A browser sends its cookies with a request from any site, and says which that was.
pub fn check_same_site(headers: &HeaderMap, house: &House) -> Result<(), Failure> {
    let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default().to_ascii_lowercase();
    let host = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
    let is_this_host =
        host.zip(header(headers, "host")).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    if is_this_host || house.address.public_url.as_ref() == Some(&origin) {
        return Ok(());
    }
    Err(Failure::new(StatusCode::FORBIDDEN, "That came from another site."))
}

pub async fn check(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let (house, headers) = (site.hub.house(), request.headers());
    let origin = client_address(peer.address, headers, &house.proxies).into();
    let proxy_says_https =
        peer.pass.is_none() && header(headers, "x-forwarded-proto") == Some("https");
    let page_address = header(headers, "origin").or(house.address.public_url.as_deref());
    let is_secure = proxy_says_https || page_address.is_some_and(|url| url.starts_with("https:"));
    let path = request.uri().path();
    let (is_json, is_free) =
        (path.starts_with("/api/"), path.starts_with("/assets/") || house.limits.exempts(origin));

    let mut response = if is_free || site.page_rate.check_key(&origin).is_ok() {
        request.extensions_mut().insert(Client { origin, is_secure });
        next.run(request).await
    } else {
        let failure =
            Failure::new(StatusCode::TOO_MANY_REQUESTS, "Too many requests: wait a moment.");
        ([(RETRY_AFTER, "5")], failure).into_response()
    };
    if is_json {
        response = Failure::as_json(response);
    }
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Pages show what a new guest may see, whoever asks. Such a guest is stored nowhere.
pub struct Guest(pub Arc<Visitor>);

impl FromRequestParts<Arc<Site>> for Guest {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Failure> {
        let client = parts.extensions.get::<Client>().ok_or_else(Failure::not_found)?;
        let credential = Credential::of_browser(&cookie::new_token());
        let visitor = Visitor::arrive(site.hub.clone(), credential, client.origin, "").await?;
        if let Some(address) = own_address(&parts.headers, *client) {
            visitor.note_web_address(&address);
        }
        Ok(Self(visitor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_listed_proxy_is_believed_and_only_about_its_own_peer() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (peer, forwarded, client) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
            ("10.0.0.1", "198.51.100.7, 10.0.0.2", "198.51.100.7"),
            ("10.0.0.1", "nonsense", "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            assert_eq!(
                client_address(peer.parse().unwrap(), &headers, &proxies).to_string(),
                client
            );
        }
    }
}
