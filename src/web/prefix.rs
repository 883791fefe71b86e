//! Serving under the path that `public_url` has. Routes and pages are written as if at the root.

use std::sync::Arc;

use axum::{
    body::{Body, to_bytes},
    extract::{Request, State},
    http::header::{CONTENT_LENGTH, CONTENT_TYPE, LOCATION},
    middleware::Next,
    response::Response,
};

use super::{Site, guard::header};

/// A proxy may strip the path or pass it on, so it must not look like a route.
pub fn is_usable_prefix(path: &str) -> bool {
    let routes = "api assets cookie export host-key j leaderboard m play seasons sign-out tv u ws";
    path.split('/').nth(1).is_none_or(|first| routes.split(' ').all(|route| route != first))
}

fn without_prefix(target: &str, prefix: &str) -> Option<String> {
    match target.strip_prefix(prefix)? {
        rest if rest.starts_with('/') => Some(rest.into()),
        rest if rest.is_empty() || rest.starts_with('?') => Some(format!("/{rest}")),
        _ => None,
    }
}

/// Only the arcade's own markup has a bare quote, since players' text is escaped.
fn with_prefixed_links(page: &str, prefix: &str) -> String {
    ["href", "src", "action"].iter().fold(page.into(), |page: String, attribute| {
        page.replace(&format!(" {attribute}=\"/"), &format!(" {attribute}=\"{prefix}/"))
    })
}

pub async fn serve_under(
    State(site): State<Arc<Site>>,
    mut request: Request,
    next: Next,
) -> Response {
    let house = site.hub.house();
    let prefix = house.address.public_url.as_ref().map_or("", |url| &url.path);
    if prefix.is_empty() {
        return next.run(request).await;
    }
    let target = request.uri().path_and_query().and_then(|it| without_prefix(it.as_str(), prefix));
    if let Some(Ok(uri)) = target.map(|target| target.parse()) {
        *request.uri_mut() = uri;
    }
    let (mut head, mut body) = next.run(request).await.into_parts();
    if let Some(Ok(location)) =
        header(&head.headers, "location").map(|it| format!("{prefix}{it}").parse())
    {
        head.headers.insert(LOCATION, location);
    }
    if header(&head.headers, CONTENT_TYPE.as_str())
        .is_some_and(|kind| kind.starts_with("text/html"))
    {
        let page = to_bytes(body, usize::MAX).await.unwrap_or_default();
        body = Body::from(with_prefixed_links(&String::from_utf8_lossy(&page), prefix));
        head.headers.remove(CONTENT_LENGTH);
    }
    Response::from_parts(head, body)
}
