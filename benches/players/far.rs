//! Snake from far away: scripted players behind a relay with delay and jitter.

use std::{collections::VecDeque, ops::Range, time::Duration};

use futures::future::join_all;
use serde_json::Value;
use tokio::time::{Instant, timeout};

use crate::{
    report::Figures,
    support::{Client, DOWN, LEFT, Lines, RIGHT, Server, UP, slow_relay},
};

const PLAYERS: usize = 16;
const STEPS: u64 = 200;
const JITTER_MS: u64 = 30;
const SOLO: &str = "play snake --level easy --arena bounded";
const EASY_SIDE: i64 = 22;
const SOLO_STEP_MS: u64 = 120;
const WAYS: [(&str, Cell); 4] =
    [("up", (0, -1)), ("right", (1, 0)), ("down", (0, 1)), ("left", (-1, 0))];

type Cell = (i64, i64);

/// The box, as a player sees it.
struct Sight {
    head: Cell,
    /// An index into [`WAYS`].
    heading: usize,
    taken: Vec<Cell>,
    foods: Vec<Cell>,
    columns: Range<i64>,
    rows: Range<i64>,
}

fn cells(list: &Value) -> Vec<Cell> {
    serde_json::from_value(list.clone()).unwrap_or_default()
}

fn next((x, y): Cell, way: usize) -> Cell {
    (x + WAYS[way].1.0, y + WAYS[way].1.1)
}

impl Sight {
    fn in_json(view: &Value) -> Option<Self> {
        let (mut taken, mut foods) = (cells(&view["snake"]), cells(&view["foods"]));
        let (head, neck) = (*taken.first()?, *taken.get(1)?);
        let heading = (0..4).find(|&way| next(neck, way) == head)?;
        let rivals = view["snakes"].as_array().into_iter().flatten();
        taken.extend(rivals.flat_map(|rival| cells(&rival["body"])));
        foods.extend(serde_json::from_value::<Cell>(view["food"].clone()));
        let margin = view["margin"].as_i64().unwrap_or(0);
        let within = |size: &Value| margin..size.as_i64().unwrap() - margin;
        let (columns, rows) = (within(&view["width"]), within(&view["height"]));
        Some(Self { head, heading, taken, foods, columns, rows })
    }

    /// The easy box at 80x24, where a cell is two characters.
    fn on_screen(text: &str) -> Option<Self> {
        let (mut face, mut taken, mut foods) = (None, Vec::new(), Vec::new());
        for (y, line) in (0..).zip(text.lines().filter(|line| line.contains('┃'))) {
            let inside: Vec<char> = line.split('┃').nth(1)?.chars().collect();
            for (x, pair) in (0..).zip(inside.chunks(2)) {
                match *pair {
                    ['●', _] => foods.push((x, y)),
                    [':', '>'] | ['<', ':'] | ['•', '•'] => face = Some(((x, y), pair[0])),
                    ['(' | '▂'..='▟', _] => taken.push((x, y)),
                    _ => {}
                }
            }
        }
        let (head, first_letter) = face?;
        let heading = match first_letter {
            ':' => 1,
            '<' => 3,
            _ if taken.contains(&next(head, 0)) => 2,
            _ => 0,
        };
        Some(Self { head, heading, taken, foods, columns: 0..EASY_SIDE, rows: 0..EASY_SIDE })
    }

    fn go(&mut self, way: usize) {
        (self.head, self.heading) = (next(self.head, way), way);
        self.taken.push(self.head);
    }

    /// The safe way that leads nearest to food.
    fn choose(&self) -> usize {
        let merit = |&way: &usize| {
            let (x, y) = next(self.head, way);
            let is_safe = self.columns.contains(&x)
                && self.rows.contains(&y)
                && !self.taken.contains(&(x, y));
            let hunger =
                self.foods.iter().map(|food| (food.0 - x).abs() + (food.1 - y).abs()).min();
            (!is_safe, hunger, way != self.heading)
        };
        (0..4).filter(|way| (way + 2) % 4 != self.heading).min_by_key(merit).unwrap()
    }
}

/// Returns its score after [`STEPS`] steps, or in a battle its apples. `lead_ms` is how far it looks
/// ahead. One that does not lead names the step that it saw.
async fn play(mut lines: Lines, lead_ms: u64) -> f64 {
    let (mut steps, mut apples, mut last) = (0, 0, (Value::Null, 0));
    let mut under_way = VecDeque::new();
    while steps < STEPS && lines.state["result"].is_null() {
        let view = lines.state_where(|state| !state["view"].is_null()).await["view"].clone();
        let is_new_step = view["step"] != last.0 || view["phase"] == "ready";
        if let Some(mut sight) = Sight::in_json(&view).filter(|_| is_new_step || lead_ms == 0) {
            let length = cells(&view["snake"]).len();
            steps += u64::from(is_new_step);
            apples += usize::from(length == last.1 + 1);
            last = (view["step"].clone(), length);
            let lead = (lead_ms / view["step_ms"].as_u64().unwrap_or(SOLO_STEP_MS)) as usize;
            if view["phase"] == "ready" {
                under_way.clear();
            }
            under_way.resize(lead, under_way.back().copied().unwrap_or(sight.heading));
            under_way.iter().for_each(|&way| sight.go(way));
            let way = sight.choose();
            if way != sight.heading || view["phase"] == "ready" {
                let step = if lead_ms == 0 { view["step"].to_string() } else { String::new() };
                lines.send(&format!("{} {step}", WAYS[way].0)).await;
            }
            under_way.push_back(way);
            under_way.pop_front();
        }
        lines.state_where(|state| state["view"] != view || !state["result"].is_null()).await;
    }
    lines.state["view"]["score"].as_f64().unwrap_or(apples as f64)
}

async fn solo(client: Client, lead_ms: u64) -> f64 {
    play(client.stream(SOLO).await, lead_ms).await
}

async fn battle(client: Client, lead_ms: u64) -> f64 {
    let lines =
        client.stream("play snake --friend --rounds 5 --house-bots 1 --bot-level easy").await;
    // Long enough for the link to be measured, as it is while friends gather.
    tokio::time::sleep(Duration::from_secs(2)).await;
    lines.send("start").await;
    play(lines, lead_ms).await
}

/// Returns the score on its screen after the time of [`STEPS`] steps. It never leads.
async fn solo_on_screen(client: Client) -> f64 {
    let (mut screen, mut score) = (client.screen(SOLO).await, 0.0);
    screen.sees("Score 0").await;
    let end = Instant::now() + Duration::from_millis(STEPS * SOLO_STEP_MS);
    while Instant::now() < end {
        let text = screen.text();
        let shown = text.split("Score ").nth(1).and_then(|it| it.split_whitespace().next());
        score = shown.and_then(|it| it.parse().ok()).unwrap_or(score);
        if let Some(sight) = Sight::on_screen(&text) {
            let way = sight.choose();
            if way != sight.heading || text.contains("keys start") {
                screen.press([UP, RIGHT, DOWN, LEFT][way]).await;
            }
        }
        // A key that is pressed again too soon is taken for one that is held.
        let _ = timeout(Duration::from_secs(1), screen.receive()).await;
    }
    score
}

fn mean(all: Vec<f64>) -> f64 {
    all.iter().sum::<f64>() / all.len() as f64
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
        let name = format!("at {round_trip_ms} ms{}", if leads { "" } else { ", not leading" });
        vec![
            (format!("solo score {name}"), mean(alone)),
            (format!("battle apples {name}"), mean(fighting)),
        ]
    };
    let on_screens = async |round_trip_ms: u64| {
        let port = slow_relay(server.port, round_trip_ms, JITTER_MS.min(round_trip_ms)).await;
        // With a key, no advice on getting back in covers the box.
        let player = |at| Client { port, ..server.client(&format!("far-{round_trip_ms}-{at}")) };
        let scores = join_all((0..PLAYERS).map(|at| solo_on_screen(player(at)))).await;
        vec![(format!("solo score at {round_trip_ms} ms, on a screen"), mean(scores))]
    };
    let kinds = [(0, true), (170, true), (300, true), (170, false), (300, false)];
    let (in_json, on_screens) = tokio::join!(
        join_all(kinds.map(|(ms, leads)| at(ms, leads))),
        join_all([0, 170, 300].map(on_screens)),
    );
    for (name, figure) in [in_json, on_screens].concat().concat() {
        figures.record(name, figure);
    }
}
