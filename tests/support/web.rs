//! A page's requests and its WebSocket, without a browser.

use futures::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{self, Message, client::IntoClientRequest},
};

use super::{PATIENCE, dial};

pub type Headers<'a> = &'a [(&'static str, &'a str)];

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub async fn get(port: u16, path: &str, headers: Headers<'_>) -> Answer {
    let headers: String =
        headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let (mut stream, mut answer) = (dial(port).await, Vec::new());
    let request = format!("GET {path} HTTP/1.0\r\nhost: 127.0.0.1:{port}\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    // A refusal may be followed by a reset.
    let _ = stream.read_to_end(&mut answer).await;
    let answer = String::from_utf8(answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").expect("no answer");
    Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

pub struct Browser {
    pub socket: WebSocketStream<TcpStream>,
    /// The whole `Set-Cookie` header.
    pub set_cookie: String,
    cells: Vec<Vec<String>>,
    cursor: (usize, usize),
    /// Lines, and parting words.
    said: String,
}

impl Browser {
    /// `to` is more parameters, such as `&room=CODE`. An error is the status.
    pub async fn open(port: u16, to: &str, headers: Headers<'_>) -> Result<Self, u16> {
        let address = format!("ws://127.0.0.1:{port}/ws?mode=desktop&columns=80&rows=24{to}");
        let mut request = address.into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tokio_tungstenite::client_async(request, dial(port).await).await {
            Ok((socket, response)) => {
                let set_cookie = response.headers()["set-cookie"].to_str().unwrap().into();
                Ok(Self {
                    socket,
                    set_cookie,
                    cells: Vec::new(),
                    cursor: (0, 0),
                    said: String::new(),
                })
            }
            Err(tungstenite::Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn cookie(&self) -> &str {
        self.set_cookie.split(';').next().unwrap()
    }

    pub async fn send(&mut self, message: Value) {
        let _ = self.socket.send(Message::text(message.to_string())).await;
    }

    /// A line end is Enter.
    pub async fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let name = if key == '\n' { "Enter".into() } else { key.to_string() };
            self.send(serde_json::json!({"key": name})).await;
        }
    }

    fn put(&mut self, symbol: String, columns: usize) {
        let (x, y) = self.cursor;
        self.cells[y][x..x + columns].fill(String::new());
        self.cells[y][x] = symbol;
        self.cursor.0 += columns;
    }

    fn follow(&mut self, step: &Value) {
        let number = |at: usize| step[at].as_u64().unwrap() as usize;
        match (step.as_str(), step[0].as_str()) {
            (Some(run), _) => run.chars().for_each(|symbol| self.put(symbol.into(), 1)),
            (_, Some("cluster")) => self.put(step[1].as_str().unwrap().into(), number(2)),
            (_, Some("at")) => self.cursor = (number(1), number(2)),
            (_, Some("clear")) => {
                (self.cells, self.cursor) = (vec![vec![" ".into(); number(1)]; number(2)], (0, 0))
            }
            (_, Some("say")) => self.said += step[1].as_str().unwrap(),
            _ => {}
        }
    }

    /// Returns false once there will be no more.
    pub async fn receive(&mut self) -> bool {
        let Ok(Some(Ok(message))) = tokio::time::timeout(PATIENCE, self.socket.next()).await else {
            return false;
        };
        if let Message::Text(frame) = message {
            serde_json::from_str::<Vec<Value>>(&frame)
                .unwrap()
                .iter()
                .for_each(|step| self.follow(step));
        }
        true
    }

    pub fn text(&self) -> String {
        self.cells.iter().map(|row| row.concat() + "\n").collect::<String>() + &self.said
    }

    pub async fn sees(&mut self, text: &str) -> String {
        while !self.text().contains(text) {
            assert!(self.receive().await, "never saw {text} on:\n{}", self.text());
        }
        self.text()
    }

    pub async fn step(&mut self, keys: &str, text: &str) -> String {
        self.press(keys).await;
        self.sees(text).await
    }
}
