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

/// The commands that some help names: one to a line, and then several to each subject.
pub fn commands_in(help: &str) -> Vec<String> {
    let section = |heading| {
        let lines = help.split_once(heading).map_or("", |(_, rest)| rest).lines();
        lines.take_while(|line| !line.is_empty())
    };
    let main = section("Commands:\n").filter_map(|line| line.split_whitespace().next());
    let groups = section("More commands:\n").filter_map(|line| line.split_once(':'));
    main.chain(groups.flat_map(|(_, names)| names.split_whitespace())).map(String::from).collect()
}
