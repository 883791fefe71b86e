//! `kill -9` at seeded random moments, during play of all three games.

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde_json::Value;

use crate::support::*;

/// Plays on, with rematches, until the server dies. Returns how many results it saw.
async fn keep_playing(lines: &mut Lines) -> usize {
    let (mut results, mut answered) = (std::collections::HashSet::new(), Value::Null);
    loop {
        let state = lines.state.clone();
        if !state["result"].is_null() && results.insert(state["match"].to_string()) {
            lines.send("again").await;
        } else if let Some(square) = notakto_move(&state).filter(|_| answered != state["view"]) {
            answered = state["view"].clone();
            lines.send(&square).await;
        }
        if lines.message().await.is_none() {
            return results.len();
        }
    }
}

/// Whatever was seen of a list must still be there, unless that match has since been finished.
fn assert_kept(server: &Server, seen: &Value, now: &Value, list: &str) {
    let entries = |state: &Value| state["view"][list].as_array().cloned().unwrap_or_default();
    let finished =
        server.count(&format!("matches WHERE id = {} AND finished NOT NULL", seen["match"])) == 1;
    assert!(seen["result"].is_null() || finished, "a result that was seen is lost");
    assert!(
        finished
            || seen["match"].is_null()
            || (seen["match"] == now["match"] && entries(now).starts_with(&entries(seen))),
        "{seen}\n{now}"
    );
}

#[tokio::test]
async fn nothing_that_anyone_saw_is_lost_or_counted_twice() {
    let mut server = Server::start();
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for name in ["ada", "bob", "cyd", "dee"] {
        server.account(name).await;
    }
    let mut streams = Vec::new();
    for (name, game) in [
        ("ada", "notakto --anyone"),
        ("bob", "notakto --anyone"),
        ("cyd", "bingo"),
        ("dee", "snake --arena unbounded"),
    ] {
        streams.push(server.client(name).stream(&format!("play {game}")).await);
    }
    for _ in 0..6 {
        let [ada, bob, cyd, dee] = &mut streams[..] else { unreachable!() };
        dee.send("right").await;
        let step = dee.state["view"]["step"].clone();
        dee.state_where(|it| it["view"]["step"] != step).await;
        let killer = async {
            tokio::time::sleep(Duration::from_millis(dice.random_range(50..1800))).await;
            server.kill();
        };
        tokio::join!(
            killer,
            keep_playing(ada),
            keep_playing(bob),
            keep_playing(cyd),
            keep_playing(dee)
        );
        server.restart();
        for (stream, name) in streams.iter_mut().zip(["ada", "bob", "cyd", "dee"]) {
            let back = server.client(name).stream(&format!("join {}", stream.room())).await;
            let (seen, now) = (&stream.state, &back.state);
            if name == "dee" {
                let steps = |state: &Value| state["view"]["step"].as_i64().unwrap();
                assert!(
                    steps(seen) - steps(now) <= 1000 / 120 && now["view"]["paused"] == true,
                    "{seen}\n{now}"
                );
            }
            assert_kept(&server, seen, now, if name == "cyd" { "called" } else { "moves" });
            *stream = back;
        }
    }
    let rated = server.count("matches WHERE plan ->> 'game' = 'notakto' AND finished NOT NULL");
    let ratings = server.client("ada").json("leaderboard notakto --board rating --bots").await;
    assert!(
        rated > 0 && [0, 1].iter().all(|&it| ratings["entries"][it]["matches"] == rated),
        "{rated}: {ratings}"
    );
    assert_eq!(
        server.client("ada").board("notakto --bots").await.iter().map(|it| it.1).sum::<u64>(),
        rated as u64
    );
    server.assert_checks_out();
}
