//! Snake from far away: scripted players behind a relay with delay and jitter.

use std::{collections::VecDeque, time::Duration};

use futures::future::join_all;
use serde_json::Value;

use crate::{
    report::Figures,
    support::{Client, Lines, Server, slow_relay},
};

const PLAYERS: usize = 16;
const STEPS: u64 = 200;
const JITTER_MS: u64 = 30;
const SOLO_STEP_MS: u64 = 120;
const WAYS: [(&str, Cell); 4] =
    [("up", (0, -1)), ("right", (1, 0)), ("down", (0, 1)), ("left", (-1, 0))];

type Cell = (i64, i64);

fn cells(list: &Value) -> Vec<Cell> {
    serde_json::from_value(list.clone()).unwrap_or_default()
}

fn next((x, y): Cell, way: usize) -> Cell {
    (x + WAYS[way].1.0, y + WAYS[way].1.1)
}

/// The safe way that leads nearest to food, once the snake has made the moves that are `under_way`.
fn choose(view: &Value, heading: usize, under_way: &VecDeque<usize>) -> usize {
    let mut taken = cells(&view["snake"]);
    let mut foods = cells(&view["foods"]);
    foods.extend(serde_json::from_value::<Cell>(view["food"].clone()));
    for &way in under_way {
        taken.insert(0, next(taken[0], way));
    }
    let head = taken[0];
    taken.extend(view["snakes"].as_array().into_iter().flatten().flat_map(|it| cells(&it["body"])));
    let margin = view["margin"].as_i64().unwrap_or(0);
    let within = |at: i64, size: &Value| (margin..size.as_i64().unwrap() - margin).contains(&at);
    let merit = |&way: &usize| {
        let (x, y) = next(head, way);
        let is_safe =
            within(x, &view["width"]) && within(y, &view["height"]) && !taken.contains(&(x, y));
        let hunger = foods.iter().map(|food| (food.0 - x).abs() + (food.1 - y).abs()).min();
        (!is_safe, hunger, way != heading)
    };
    (0..4).filter(|way| (way + 2) % 4 != heading).min_by_key(merit).unwrap()
}

/// Returns the apples that it ate in [`STEPS`] steps. `lead_ms` is how far it looks ahead.
async fn play(mut lines: Lines, lead_ms: u64) -> f64 {
    let (mut steps, mut apples, mut last) = (0, 0, (Value::Null, 0));
    let mut under_way = VecDeque::new();
    while steps < STEPS && lines.state["result"].is_null() {
        let view = lines.state_where(|state| !state["view"].is_null()).await["view"].clone();
        let body = cells(&view["snake"]);
        let has_come = |&way: &usize| body.len() > 1 && next(body[1], way) == body[0];
        let (Some(moved), true) =
            ((0..4).find(has_come), view["step"] != last.0 || view["phase"] == "ready")
        else {
            lines.state_where(|state| state["view"] != view).await;
            continue;
        };
        steps += 1;
        apples += usize::from(body.len() == last.1 + 1);
        last = (view["step"].clone(), body.len());
        let lead = (lead_ms / view["step_ms"].as_u64().unwrap_or(SOLO_STEP_MS)) as usize;
        if view["phase"] == "ready" {
            under_way.clear();
        }
        under_way.resize(lead, under_way.back().copied().unwrap_or(moved));
        let heading = under_way.back().copied().unwrap_or(moved);
        let way = choose(&view, heading, &under_way);
        if way != heading || view["phase"] == "ready" {
            lines.send(WAYS[way].0).await;
        }
        under_way.push_back(way);
        under_way.pop_front();
        lines.state_where(|state| state["view"] != view).await;
    }
    apples as f64
}

async fn solo(client: Client, lead_ms: u64) -> f64 {
    play(client.stream("play snake --level easy --arena bounded").await, lead_ms).await
}

async fn battle(client: Client, lead_ms: u64) -> f64 {
    let lines =
        client.stream("play snake --friend --rounds 5 --house-bots 1 --bot-level easy").await;
    // Long enough for the link to be measured, as it is while friends gather.
    tokio::time::sleep(Duration::from_secs(2)).await;
    lines.send("start").await;
    play(lines, lead_ms).await
}

pub async fn measure(figures: &mut Figures) {
    let server = Server::with("");
    let at = async |round_trip_ms: u64, leads: bool| {
        let jitter_ms = JITTER_MS.min(round_trip_ms);
        let port = slow_relay(server.port, round_trip_ms, jitter_ms).await;
        let (lead_ms, guest) =
            (if leads { round_trip_ms } else { 0 }, || Client { port, ..server.keyless("guest") });
        let (alone, fighting) = tokio::join!(
            join_all((0..PLAYERS).map(|_| solo(guest(), lead_ms))),
            join_all((0..PLAYERS).map(|_| battle(guest(), lead_ms))),
        );
        let name =
            format!("apples at {round_trip_ms} ms{}", if leads { "" } else { ", not leading" });
        [("solo", alone), ("battle", fighting)]
            .map(|(game, all)| (format!("{game} {name}"), all.iter().sum::<f64>() / PLAYERS as f64))
    };
    let kinds = [(0, true), (170, true), (300, true), (170, false), (300, false)];
    for (name, apples) in join_all(kinds.map(|(ms, leads)| at(ms, leads))).await.concat() {
        figures.record(name, apples);
    }
}
