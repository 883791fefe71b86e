//! Plays a release's `night.txt`, whose first lines explain its steps.

use std::{collections::BTreeMap, fs, path::Path};

use futures::future::join_all;
use serde_json::Value;

use crate::support::*;

pub struct Told {
    pub step: String,
    /// Otherwise luck decides its values.
    pub is_exact: bool,
    pub message: Value,
}

fn holds(state: &Value, condition: &str) -> bool {
    match condition.split_once(' ') {
        None => true,
        Some((pointer, "*")) => state.pointer(pointer).is_some_and(|value| !value.is_null()),
        Some((pointer, value)) => {
            state.pointer(pointer) == serde_json::from_str(value).ok().as_ref()
        }
    }
}

async fn wait_for(stream: &mut Lines, wanted: &str) -> Value {
    match wanted.split_once(' ').unwrap_or((wanted, "")) {
        ("state", condition) => {
            // The answer to a question comes after every state that was already on its way.
            stream.send("who").await;
            stream.next_of("notice").await;
            stream.state_where(|state| holds(state, condition)).await
        }
        (kind, _) => stream.next_of(kind).await,
    }
}

pub async fn play(release: &Path, server: &Server) -> Vec<Told> {
    let script = fs::read_to_string(release.join("night.txt")).unwrap();
    let (mut streams, mut room, mut told) = (BTreeMap::new(), String::new(), Vec::new());
    for step in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [who, sign, rest] = step.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{step}")
        };
        match (who, sign) {
            ("all", ":") => {
                let is_over = |state: &Value| state["tournament"]["finished"] == true;
                let players = streams.values_mut().filter(|it: &&mut Lines| it.room() == room);
                join_all(players.map(|stream| stream.play_until(is_over))).await;
            }
            (_, ":") => {
                let stream = server.client(who).stream(&rest.replace("{room}", &room)).await;
                room = stream.room();
                streams.insert(who, stream);
            }
            (_, ">") => streams[who].send(rest).await,
            _ => {
                let message = wait_for(streams.get_mut(who).unwrap(), rest).await;
                told.push(Told { step: step.into(), is_exact: sign == "=", message });
            }
        }
    }
    told
}
