//! Serving under the path that `public_url` has. Routes are written as if at the root.

use std::sync::Arc;

use axum::extract::{Request, State};

use super::site::Site;

/// A proxy may strip the path or pass it on, so it must not look like a route.
pub fn is_usable_prefix(path: &str) -> bool {
    let routes = "api assets cookie export host-key j leaderboard m play seasons sign-out tv u ws";
    path.split('/').nth(1).is_none_or(|first| routes.split(' ').all(|route| route != first))
}

/// Leaves a request only its route: without that path, and without a slash at its end.
pub async fn strip(State(site): State<Arc<Site>>, mut request: Request) -> Request {
    let config = site.hub.config();
    let prefix = config.address.public_url.as_ref().map_or("", |url| &url.path);
    let path = request.uri().path();
    let under = path.strip_prefix(prefix).filter(|rest| rest.is_empty() || rest.starts_with('/'));
    let route = under.unwrap_or(path).trim_matches('/');
    if let Ok(uri) = format!("/{route}?{}", request.uri().query().unwrap_or_default()).parse() {
        *request.uri_mut() = uri;
    }
    request
}
