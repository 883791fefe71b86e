//! What every request passes through: who is asking, how often, and the headers on the answer.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Extension,
    extract::{FromRequestParts, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header::*, request::Parts},
    middleware::Next,
    response::{IntoResponse, Response},
};
use ipnet::IpNet;

use super::{HttpError, Site, cookie};
use crate::{
    accounts::Credential,
    base::{Origin, Refusal, WebAddress, text},
    hub::Visitor,
    render::html::Root,
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const LONGEST_ADDRESS: usize = 270;

/// The other end of a connection.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    /// Whether its `X-Forwarded` headers are believed.
    pub is_proxy: bool,
    pub is_secure: bool,
    pub is_relayed: bool,
}

/// Who is asking, as far as proxies are believed.
#[derive(Clone)]
pub struct Requester {
    pub origin: Origin,
    pub is_secure: bool,
    /// From its cookie.
    pub token: Option<String>,
    pub is_relayed: bool,
    /// Where it says that it found the arcade. That cannot be checked, so nobody else is shown it.
    pub web_address: Option<WebAddress>,
}

impl Requester {
    /// Arrives as the player with that token, or with none as a new guest.
    pub async fn arrive(&self, site: &Site, token: Option<&str>) -> Result<Arc<Visitor>, Refusal> {
        let credential =
            Credential::of_browser(&token.map_or_else(cookie::new_token, String::from));
        let visitor = Visitor::arrive(site.hub.clone(), credential, self.origin, "").await?;
        if let Some(address) = &self.web_address {
            visitor.note_web_address(address.clone());
        }
        Ok(visitor)
    }

    /// The player whom the cookie stands for.
    pub async fn returning(&self, site: &Site) -> Option<Arc<Visitor>> {
        let credential = Credential::of_browser(self.token.as_ref()?);
        Visitor::arrive(site.hub.clone(), credential, self.origin, "").await.ok()
    }
}

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Some proxies add the client's port.
fn address_of_hop(hop: &str) -> Option<IpAddr> {
    let with_port = hop.parse().map(|address: SocketAddr| address.ip());
    Some(with_port.or_else(|_| hop.trim_matches(['[', ']']).parse()).ok()?.to_canonical())
}

/// Each proxy adds the address that it heard from, so the last one that is not a proxy's is the
/// client's. The client may have made up any before that.
fn client_address(peer: Peer, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
    let (mut address, mut is_proxy) = (peer.address, peer.is_proxy);
    while is_proxy && let Some(before) = hops.next().and_then(|hop| address_of_hop(hop.trim())) {
        address = before;
        is_proxy = proxies.iter().any(|proxy| proxy.contains(&address));
    }
    address
}

fn claimed_address(headers: &HeaderMap, is_secure: bool) -> Option<WebAddress> {
    let scheme = if is_secure { "https" } else { "http" };
    let by_host = || Some(format!("{scheme}://{}", header(headers, "host")?));
    let address = header(headers, "origin").map(String::from).or_else(by_host)?;
    address.parse().ok().filter(|_| address.len() <= LONGEST_ADDRESS)
}

/// A browser sends its cookies with a request from any site, and says which that was. No page can
/// set either of the headers that name the host.
pub fn check_same_site(headers: &HeaderMap, site: &Site) -> Result<(), HttpError> {
    let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default().to_ascii_lowercase();
    let named = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
    let is_named_by =
        |name| header(headers, name).zip(named).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    let public_url = &site.hub.config().address.public_url;
    if is_named_by("host")
        || is_named_by("x-forwarded-host")
        || public_url.as_ref().is_some_and(|it| it.origin() == origin)
    {
        return Ok(());
    }
    site.advise_host(&format!(
        "refused a page at {origin}. If that is this arcade's, set public_url to it, or have the proxy pass Host on",
        origin = text::quoted(&origin)
    ));
    Err(HttpError::new(StatusCode::FORBIDDEN, "That came from another site."))
}

pub async fn check(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let (config, headers) = (site.hub.config(), request.headers());
    let origin = client_address(peer, headers, &config.proxies).into();
    let proxy_says_https = peer.is_proxy && header(headers, "x-forwarded-proto") == Some("https");
    let page_is_secure = match header(headers, "origin") {
        Some(origin) => origin.starts_with("https:"),
        None => config.address.public_url.as_ref().is_some_and(|url| url.is_secure),
    };
    let is_secure = peer.is_secure || proxy_says_https || page_is_secure;
    let is_json = request.uri().path().starts_with("/api/");
    let is_free = request.uri().path().starts_with("/assets/") || config.limits.exempts(origin);

    let mut response = if is_free || site.page_rate.check_key(&origin).is_ok() {
        let token = cookie::token(headers, is_secure);
        let web_address = claimed_address(headers, is_secure);
        let client =
            Requester { origin, is_secure, token, is_relayed: peer.is_relayed, web_address };
        request.extensions_mut().insert(client);
        next.run(request).await
    } else {
        let failure =
            HttpError::new(StatusCode::TOO_MANY_REQUESTS, "Too many requests: wait a moment.");
        ([(RETRY_AFTER, "5")], failure).into_response()
    };
    if let Some(failure) = response.extensions_mut().remove::<HttpError>() {
        let (kind, body) = match is_json {
            true => ("application/json", failure.json()),
            false => ("text/html; charset=utf-8", failure.page(Root::of(&config)).0),
        };
        *response.body_mut() = body.into();
        response.headers_mut().remove(CONTENT_LENGTH);
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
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
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, HttpError> {
        let client = parts.extensions.get::<Requester>().ok_or_else(HttpError::not_found)?;
        Ok(Self(client.arrive(site, None).await?))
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
            ("10.0.0.1", "198.51.100.7:50123", "198.51.100.7"),
            ("10.0.0.1", "[2001:db8::7]:443, 10.0.0.2:80", "2001:db8::7"),
        ] {
            let peer = Peer {
                address: peer.parse().unwrap(),
                is_proxy: peer.starts_with("10."),
                is_secure: false,
                is_relayed: false,
            };
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            assert_eq!(client_address(peer, &headers, &proxies).to_string(), client);
        }
    }
}
