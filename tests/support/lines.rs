use russh::{Channel, client::Msg};
use serde_json::Value;
use tokio::time::Instant;

use super::{Connection, Output, PATIENCE};

/// A session in line mode.
pub struct Lines {
    pub channel: Channel<Msg>,
    /// The last `state` read.
    pub state: Value,
    output: Output,
    pub connection: Connection,
}

/// A legal move in a Notakto state: the first free cell of the first live board.
pub fn notakto_move(state: &Value) -> Option<String> {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let boards =
        state["view"]["boards"].as_array().filter(|_| state["view"]["your_turn"] == true)?;
    let dead =
        |board: &str| LINES.iter().any(|line| line.iter().all(|&cell| &board[cell..=cell] == "X"));
    let (letter, board) =
        ('A'..).zip(boards.iter().filter_map(Value::as_str)).find(|(_, board)| !dead(board))?;
    Some(format!("{letter}{}", board.find('.')?))
}

/// The way that brings a solo snake nearest to its food, without reversing.
fn towards_food(view: &Value) -> &'static str {
    let cell = |cell: &Value| [0, 1].map(|axis| cell[axis].as_i64().unwrap());
    let body: Vec<_> = view["snake"].as_array().unwrap().iter().map(cell).collect();
    let ([x, y], food) = (body[0], cell(&view["food"]));
    let ways =
        [("up", [x, y - 1]), ("down", [x, y + 1]), ("left", [x - 1, y]), ("right", [x + 1, y])];
    let distance = |to: [i64; 2]| (to[0] - food[0]).abs() + (to[1] - food[1]).abs();
    let open = ways.into_iter().filter(|(_, to)| !body.contains(to));
    open.min_by_key(|(_, to)| distance(*to)).unwrap().0
}

impl Lines {
    pub fn new(channel: Channel<Msg>, connection: Connection) -> Self {
        Self { channel, state: Value::Null, output: Output::default(), connection }
    }

    pub async fn send(&self, line: &str) {
        let _ = self.channel.data_bytes(format!("{line}\n")).await;
    }

    /// Nothing once the session is over.
    pub async fn line(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.output.stdout.iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8(self.output.stdout.drain(..=end).collect()).unwrap();
                return Some(line.trim_end().into());
            } else if !self.output.receive(&mut self.channel).await {
                return None;
            }
        }
    }

    /// Every line up to and including the first that holds `text`.
    pub async fn until(&mut self, text: &str) -> String {
        let (mut seen, deadline) = (String::new(), Instant::now() + PATIENCE);
        while !seen.contains(text) {
            let line = self.line().await.filter(|_| Instant::now() < deadline);
            seen += &line
                .unwrap_or_else(|| panic!("never saw {text:?} in:\n{seen}{}", self.output.stderr));
            seen.push('\n');
        }
        seen
    }

    pub async fn message(&mut self) -> Option<Value> {
        let message: Value = serde_json::from_str(&self.line().await?).unwrap();
        if message["type"] == "state" {
            self.state = message.clone();
        }
        Some(message)
    }

    pub async fn next_of(&mut self, kind: &str) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.message().await.filter(|_| Instant::now() < deadline) {
                Some(message) if message["type"] == kind => return message,
                Some(_) => {}
                None => panic!("no {kind} after {}: {}", self.state, self.output.stderr),
            }
        }
    }

    /// The current state if it will do, else the next that does.
    pub async fn state_where(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&self.state) {
            assert!(Instant::now() < deadline, "the state never came; the last was {}", self.state);
            self.next_of("state").await;
        }
        self.state.clone()
    }

    pub async fn result(&mut self) -> Value {
        self.state_where(|state| !state["result"].is_null()).await
    }

    /// Sends a line, and returns the error that it draws.
    pub async fn refused(&mut self, line: &str) -> String {
        self.send(line).await;
        self.next_of("error").await["message"].as_str().unwrap().into()
    }

    /// Plays Notakto to the end of the match.
    pub async fn play_out(&mut self) -> Value {
        let mut answered = Value::Null;
        while self.state["result"].is_null() {
            // Two puzzles in a row can have the same boards.
            let view = &self.state["view"];
            let position = serde_json::json!([view["boards"], view["solved"]]);
            if let Some(square) = notakto_move(&self.state).filter(|_| answered != position) {
                answered = position;
                self.send(&square).await;
            }
            self.next_of("state").await;
        }
        self.state.clone()
    }

    /// At Liar's Dice, bids high when it is first and otherwise calls, until its table has finished.
    pub async fn play_dice(&mut self) -> Value {
        loop {
            let is_due = |it: &Value| it["view"]["your_turn"] == true || it["result"].is_object();
            let state = self.state_where(is_due).await;
            if state["result"].is_object() {
                return state;
            }
            self.send(if state["view"]["bid"].is_null() { "bid 2 6" } else { "liar" }).await;
            self.state_where(|it| it["view"] != state["view"]).await;
        }
    }

    /// Steers a solo snake to its first food, and ends the run. On a busy machine that may take
    /// another try.
    pub async fn eat_once(&mut self) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while self.state["view"]["score"] == 0 {
            assert!(Instant::now() < deadline, "it never ate; the last state was {}", self.state);
            let is_over = !self.state["result"].is_null();
            self.send(if is_over { "again" } else { towards_food(&self.state["view"]) }).await;
            self.next_of("state").await;
        }
        self.send("x").await;
        self.result().await
    }

    /// Plays whatever Notakto it is given, until a state for which `done` holds. Returns the last
    /// state of each match that it had a seat in.
    pub async fn play_until(&mut self, done: impl Fn(&Value) -> bool) -> Vec<Value> {
        let (mut endings, mut answered) = (Vec::<Value>::new(), Value::Null);
        let deadline = Instant::now() + PATIENCE;
        loop {
            let state = &self.state;
            let is_own_ending = !state["result"].is_null() && !state["seat"].is_null();
            if is_own_ending && endings.iter().all(|ending| ending["match"] != state["match"]) {
                endings.push(state.clone());
            }
            if done(state) {
                return endings;
            }
            assert!(Instant::now() < deadline, "it never ended; the last state was {state}");
            // Two puzzles in a row can have the same boards.
            let view = &state["view"];
            let position = serde_json::json!([state["match"], view["boards"], view["solved"]]);
            if let Some(square) = notakto_move(state).filter(|_| answered != position) {
                answered = position;
                self.send(&square).await;
            }
            self.next_of("state").await;
        }
    }

    /// The command that gets a keyless guest back.
    pub fn rejoin(&self) -> String {
        format!("rejoin {}", self.state["rejoin"].as_str().unwrap().rsplit(' ').next().unwrap())
    }

    pub fn offers(&self, word: &str) -> bool {
        self.state["offers"].as_array().unwrap().iter().any(|offer| offer == word)
    }

    pub async fn phase(&mut self, phase: &str) -> Value {
        self.state_where(|state| state["phase"] == phase).await
    }

    pub fn room(&self) -> String {
        self.state["room"].as_str().unwrap().into()
    }

    pub async fn end(mut self) -> Output {
        while self.output.receive(&mut self.channel).await {}
        self.output
    }

    pub async fn leave(self) {
        self.send("!").await;
        assert_eq!(self.end().await.status, Some(0));
    }
}
