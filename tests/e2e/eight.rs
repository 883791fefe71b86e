//! Steps that the tests of party games for eight share.

use serde_json::Value;

use crate::support::*;

pub const EIGHT: [&str; 8] = ["ada", "bob", "cyd", "dee", "eve", "fay", "gus", "hal"];

pub async fn all_see(players: &mut [Lines], holds: impl Fn(&Value) -> bool) {
    for player in players {
        player.state_where(|state| !state["view"].is_null() && holds(&state["view"])).await;
    }
}

pub async fn kill_and_come_back(server: &mut Server, players: &mut [Lines]) {
    let room = players[0].room();
    server.restart();
    for (player, name) in players.iter_mut().zip(EIGHT) {
        *player = server.client(name).stream(&format!("join {room}")).await;
    }
}

/// A point for everyone that each finished ahead of.
pub fn assert_evening_follows(state: &Value, scores: &[u64]) {
    for (name, score) in EIGHT.iter().zip(scores) {
        let row = state["standings"].as_array().unwrap().iter().find(|row| row["name"] == *name);
        assert_eq!(row.unwrap()["points"], scores.iter().filter(|other| *other < score).count());
    }
}
