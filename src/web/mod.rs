//! The arcade in a browser, and its pages.

mod api;
mod assets;
mod boards;
mod cookie;
mod export;
mod failure;
mod guard;
mod layout;
mod listener;
mod pages;
mod play;
mod replay;
mod socket;
mod tabs;
mod visit;

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{get, post},
};
use governor::DefaultKeyedRateLimiter;

use self::failure::Failure;
pub use self::listener::serve;
use crate::{base::Origin, hub::Hub};

struct Site {
    hub: Arc<Hub>,
    page_rate: DefaultKeyedRateLimiter<Origin>,
    tabs: tabs::Tabs,
}

/// As an async closure this makes a cycle in Rust 1.95's compiler, in optimised builds only.
async fn not_found() -> Failure {
    Failure::not_found()
}

fn routes(site: Arc<Site>) -> Router {
    Router::new()
        .route("/", get(pages::front))
        .route("/play", get(play::lobby))
        .route("/play/{place}", get(play::lobby))
        .route("/export", get(export::download))
        .route("/j", get(play::typed_code))
        .route("/j/{code}", get(play::room))
        .route("/leaderboard/{game}", get(boards::leaderboard))
        .route("/seasons", get(pages::seasons))
        .route("/u/{name}", get(pages::profile))
        .route("/m/{id}", get(replay::page))
        .route("/api/leaderboard/{game}", get(api::leaderboard))
        .route("/api/profile/{name}", get(api::profile))
        .route("/api/rooms", get(api::rooms))
        .route("/ws", get(socket::upgrade))
        .route("/cookie", post(cookie::keep))
        .route("/sign-out", post(cookie::forget))
        .route("/assets/{file}", get(assets::file))
        .fallback(not_found)
        .layer(middleware::from_fn_with_state(site.clone(), guard::check))
        .with_state(site)
}
