//! The real binary and real SSH clients, all on loopback. Tests and benchmarks share this.

mod client;
mod dailies;
mod host;
mod lines;
mod screen;
mod server;
mod slow_relay;
mod web;

use std::time::Duration;

pub use self::{
    client::{Client, Connection, Output, Trusting, connect, dial, fingerprint, key},
    host::*,
    lines::{Lines, notakto_move},
    screen::{COPY_AND_GO_ON, DOWN, ENTER, ESC, Emulator, LEFT, RIGHT, UP},
    server::{METRICS, QUICK_HALLS, START, Server, arcade, set_clock},
    slow_relay::slow_relay,
    web::{Browser, get, request},
};

/// Far longer than anything takes. Reaching it is a failure, not a measurement.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.unwrap_or_else(|_| panic!("never happened: {what}"));
}
