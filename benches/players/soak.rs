//! Ten minutes of 500 mixed players who connect, play, stall and drop.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use crate::{
    process::memory_kib,
    support::{Client, Lines, Server, eventually, notakto_move},
};

const PLAYERS: u64 = 500;
const MINUTES: usize = 10;
const GAMES: [&str; 12] = [
    "play notakto",
    "play notakto --anyone",
    "play bingo --hall speed",
    "play bingo --hall daubers",
    "play snake --level hard",
    "play snake --anyone",
    "play four-in-a-row",
    "play four-in-a-row --anyone",
    "play liars-dice",
    "play liars-dice --anyone",
    "resume",
    "",
];

/// The matches whose results some player saw, and the game of each.
type Results = Arc<Mutex<BTreeMap<i64, Value>>>;

/// Returns whether the state has a result that nobody had seen.
fn note_result(state: &Value, results: &Results) -> bool {
    if state["result"].is_null() {
        return false;
    }
    results.lock().insert(state["match"].as_i64().unwrap(), state["game"].clone()).is_none()
}

/// A legal move, if a game of turns is waiting for this player.
fn next_move(state: &Value) -> Option<String> {
    let view = &state["view"];
    if view["your_turn"] != true {
        return None;
    }
    match state["game"].as_str()? {
        "four-in-a-row" => Some((view["board"][0].as_str()?.find('.')? + 1).to_string()),
        "liars-dice" if view["bid"].is_null() => Some("bid 1 2".into()),
        "liars-dice" => Some("liar".into()),
        _ => notakto_move(state),
    }
}

async fn play(lines: &mut Lines, dice: &mut ChaCha8Rng, results: &Results) {
    while lines.message().await.is_some() {
        let state = &lines.state;
        let line = match next_move(state) {
            _ if note_result(state, results) => "again".into(),
            Some(line) => {
                sleep(Duration::from_millis(300)).await;
                line
            }
            None if state["game"] == "snake"
                && (state["view"]["phase"] != "running" || dice.random_ratio(1, 4)) =>
            {
                ["up", "down", "left", "right"].choose(dice).unwrap().to_string()
            }
            None if dice.random_ratio(1, 100) => {
                ["say hello", "bingo", "look"].choose(dice).unwrap().to_string()
            }
            None => continue,
        };
        lines.send(&line).await;
    }
}

async fn keep_visiting(client: Client, mut dice: ChaCha8Rng, results: Results) {
    sleep(Duration::from_millis(dice.random_range(0..20_000))).await;
    if dice.random() {
        client.text(&format!("register {}", client.login)).await;
    }
    loop {
        let (game, stay) =
            (*GAMES.choose(&mut dice).unwrap(), Duration::from_secs(dice.random_range(2..40)));
        let stall = Duration::from_secs(if dice.random_ratio(1, 8) { 45 } else { 0 });
        if game.is_empty() || dice.random() {
            let mut screen = client.screen(game).await;
            let fidget = async {
                while screen.receive().await {
                    if dice.random_ratio(1, 3) {
                        sleep(Duration::from_millis(200)).await;
                        screen
                            .press(
                                ["w", "a", "s", "d", "\r", "b4", "\t", "l", "\x1b"]
                                    .choose(&mut dice)
                                    .unwrap(),
                            )
                            .await;
                    }
                }
            };
            let _ = timeout(stay, fidget).await;
            sleep(stall).await;
        } else {
            let mut lines = client.lines(&format!("{game} --json")).await;
            let _ = timeout(stay, play(&mut lines, &mut dice, &results)).await;
            sleep(stall).await;
        }
    }
}

pub async fn run() {
    let (server, results) = (Server::with(""), Results::default());
    let visitor = |number| {
        let client = server.client(&format!("player{number}"));
        tokio::spawn(keep_visiting(client, ChaCha8Rng::seed_from_u64(number), results.clone()))
    };
    let visitors: Vec<_> = (0..PLAYERS).map(visitor).collect();
    let mut memory = Vec::new();
    for minute in 1..=MINUTES {
        sleep(Duration::from_secs(60)).await;
        memory.push(memory_kib(server.pid()) / 1024.0);
        eprintln!("    minute {minute}: {:.1} MiB, {}", memory[minute - 1], server.status().await);
    }
    assert!(visitors.iter().all(|visitor| !visitor.is_finished()), "a player could not get in");
    visitors.iter().for_each(|visitor| visitor.abort());
    eventually("every room sleeps", async || server.status().await["rooms"] == 0).await;
    let seen: Vec<_> = results.lock().keys().map(i64::to_string).collect();
    assert_eq!(
        server.count(&format!("matches WHERE finished NOT NULL AND id IN ({})", seen.join(","))),
        seen.len() as i64
    );
    for game in ["bingo", "notakto", "snake", "four-in-a-row", "liars-dice"] {
        assert!(results.lock().values().any(|seen| seen == game), "nobody finished {game}");
    }
    server.assert_checks_out();
    assert!(memory[MINUTES - 1] < memory[MINUTES / 2 - 1] * 1.1, "memory kept growing");
    println!(
        "No panic; all {} results that were seen are stored; MiB by minute: {memory:.1?}",
        seen.len()
    );
}
