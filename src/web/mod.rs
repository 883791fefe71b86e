//! The arcade in a browser, and its pages.

mod api;
mod assets;
mod boards;
mod calendar;
mod certificate;
mod cookie;
mod document;
mod export;
mod failure;
mod guard;
mod listener;
mod moves;
mod pages;
mod play;
mod prefix;
mod recap;
mod replay;
mod room_code;
mod sign_in;
mod site;
mod socket;
mod tabs;
mod time_zone;
mod visit;

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::{Path, State},
    http::{HeaderMap, header::CONNECTION},
    middleware,
    response::IntoResponse,
    routing::{get, post},
};

pub use self::{certificate::Acme, listener::serve, prefix::is_usable_prefix};
use self::{failure::HttpError, guard::Requester, site::Site};
use crate::probe::PROOF_PATH;

async fn host_key(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
) -> impl IntoResponse {
    if client.is_relayed {
        site.probes.notice(&headers);
    }
    // The connection was accepted before it was known whether the relay adds forwarding headers.
    // It is closed, so that the relay cannot reuse it for a player.
    ([(CONNECTION, "close")], site.hub.config().address.fingerprint.clone())
}

async fn asset(Path(name): Path<String>, headers: HeaderMap) -> impl IntoResponse {
    assets::file(&name, &headers).ok_or_else(HttpError::not_found)
}

/// As an async closure this makes a cycle in Rust 1.95's compiler, in optimised builds only.
async fn not_found() -> HttpError {
    HttpError::not_found()
}

fn routes(site: Arc<Site>) -> Router {
    let routes = Router::new()
        .route("/", get(pages::front))
        .route("/play", get(play::lobby))
        .route("/play/{place}", get(play::lobby))
        .route("/export", get(export::download))
        .route("/j", get(play::typed_code))
        .route("/j/{code}", get(play::room))
        .route("/j/{code}/next.ics", get(calendar::next_evening))
        .route("/j/{code}/recap", get(recap::page))
        .route("/j/{code}/recap.svg", get(recap::picture))
        .route("/tv/{code}", get(play::display))
        .route("/leaderboard", get(boards::leaderboard))
        .route("/leaderboard/{game}", get(boards::leaderboard))
        .route("/seasons", get(pages::seasons))
        .route("/u/{name}", get(pages::profile))
        .route("/m/{id}", get(replay::page))
        .route("/api/leaderboard/{game}", get(api::leaderboard))
        .route("/api/profile/{name}", get(api::profile))
        .route("/api/rooms", get(api::rooms))
        .route(PROOF_PATH, get(host_key))
        .route("/ws", get(socket::upgrade))
        .route("/cookie", post(sign_in::keep))
        .route("/sign-out", post(sign_in::forget))
        .route("/assets/{file}", get(asset))
        .fallback(not_found)
        .layer(middleware::from_fn_with_state(site.clone(), guard::check))
        .with_state(site.clone());
    // A router's own layers run after it has chosen a route.
    Router::new()
        .fallback_service(routes)
        .layer(middleware::map_request_with_state(site, prefix::strip))
}
