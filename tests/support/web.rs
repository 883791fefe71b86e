//! A page's requests and its WebSocket, without a browser.

use std::collections::BTreeMap;

use futures::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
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
    request(port, "GET", path, headers).await
}

pub async fn request(port: u16, method: &str, path: &str, headers: Headers<'_>) -> Answer {
    let host = format!("127.0.0.1:{port}");
    let host = headers.iter().find(|(name, _)| *name == "host").map_or(&*host, |it| it.1);
    let headers: String = headers
        .iter()
        .filter(|(name, _)| *name != "host")
        .map(|(name, value)| format!("{name}: {value}\r\n"))
        .collect();
    let (mut stream, mut answer) = (dial(port).await, Vec::new());
    let request = format!("{method} {path} HTTP/1.0\r\nhost: {host}\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    // A refusal may be followed by a reset.
    let _ = stream.read_to_end(&mut answer).await;
    let answer = String::from_utf8(answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").expect("no answer");
    Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

fn unescaped(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

/// The server escapes every bracket that is not a tag's.
fn without_tags(html: &str) -> String {
    unescaped(&html.split('<').map(|part| part.rsplit('>').next().unwrap()).collect::<String>())
}

/// The value of the last attribute of that name.
fn attribute(html: &str, name: &str) -> Option<String> {
    Some(unescaped(html.rsplit_once(&format!(" {name}=\""))?.1.split('"').next()?))
}

pub struct Browser {
    pub socket: WebSocketStream<TcpStream>,
    /// The whole `Set-Cookie` header.
    pub set_cookie: String,
    pub state: Value,
    pub cues: Vec<Value>,
    regions: BTreeMap<String, String>,
    moment: String,
    parting_words: String,
}

impl Browser {
    /// `to` is the socket's parameters, such as `&room=CODE`. An error is the status.
    pub async fn open(port: u16, to: &str, headers: Headers<'_>) -> Result<Self, u16> {
        let answer = request(port, "POST", "/cookie", headers).await;
        let set_cookie = answer.head.lines().find_map(|line| {
            let (name, value) = line.split_once(": ")?;
            name.eq_ignore_ascii_case("set-cookie").then_some(value)
        });
        let set_cookie = set_cookie.unwrap_or_default().to_owned();
        let mut request = format!("ws://127.0.0.1:{port}/ws?{to}").into_client_request().unwrap();
        for (name, value) in
            [&[("cookie", set_cookie.split(';').next().unwrap())], headers].concat()
        {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        match tokio_tungstenite::client_async(request, dial(port).await).await {
            Ok((socket, _)) => Ok(Self {
                socket,
                set_cookie,
                state: Value::Null,
                cues: Vec::new(),
                regions: BTreeMap::new(),
                moment: String::new(),
                parting_words: String::new(),
            }),
            Err(tungstenite::Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub async fn in_lobby(port: u16) -> Self {
        let mut browser = Self::open(port, "&again=true", &[]).await.unwrap();
        browser.sees("Game night").await;
        browser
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
            self.send(json!({"key": {"key": name}})).await;
        }
    }

    /// What the page would send for the button whose name begins so.
    fn tap_on(&self, label: &str) -> Option<Value> {
        let html = self.html();
        html.match_indices("<button").find_map(|(at, _)| {
            let button = html[at..].split("</button>").next()?;
            let (tag, up_to_it) = (button.split('>').next()?, &html[..at + button.len()]);
            let name = attribute(tag, "name")?;
            let seen = match &*name {
                "row" => attribute(up_to_it, "data-row")?,
                "offer" => attribute(up_to_it, "data-seen")?,
                _ => self.moment.clone(),
            };
            let tap = json!({"page": self.state["page"], "name": name, "value": attribute(tag, "value")?, "seen": seen});
            let words = attribute(tag, "aria-label").unwrap_or_else(|| without_tags(button));
            words.starts_with(label).then(|| json!({"tap": tap}))
        })
    }

    /// Waits for the button, and returns the message that a tap on it is.
    pub async fn find(&mut self, label: &str) -> Value {
        loop {
            if let Some(tap) = self.tap_on(label) {
                return tap;
            }
            assert!(self.receive().await, "never saw a button {label} on:\n{}", self.text());
        }
    }

    pub async fn tap(&mut self, label: &str, text: &str) -> String {
        let tap = self.find(label).await;
        self.send(tap).await;
        self.sees(text).await
    }

    /// Ends this player's briefing, which would otherwise hold the match up for 20 seconds.
    pub async fn skip_briefing(&mut self) {
        let ready = self.find("Ready").await;
        self.send(ready).await;
    }

    /// Makes a move as the page does for a field on the board.
    pub async fn send_line(&mut self, text: &str) {
        self.send(json!({"line": {"text": text, "seen": self.moment}})).await;
    }

    pub async fn submit(&mut self, typed: &[&str], text: &str) -> String {
        self.send(json!({"submit": {"page": self.state["page"], "typed": typed}})).await;
        self.sees(text).await
    }

    /// Returns false once there will be no more.
    pub async fn receive(&mut self) -> bool {
        let next = async {
            loop {
                match self.socket.next().await?.ok()? {
                    Message::Text(frame) if frame != "{}" => return Some(frame),
                    _ => {}
                }
            }
        };
        let Ok(Some(frame)) = tokio::time::timeout(PATIENCE, next).await else { return false };
        let mut marks = None;
        for (part, value) in serde_json::from_str::<BTreeMap<String, Value>>(&frame).unwrap() {
            match &*part {
                "regions" => {
                    if value.as_array().unwrap().iter().any(|region| region[0] == "board") {
                        self.regions.remove("marks");
                    }
                    self.regions.extend(Vec::<(String, String)>::deserialize(value).unwrap())
                }
                "marks" => marks = Some(<(usize, String)>::deserialize(value).unwrap()),
                "cues" => self.cues.extend(Vec::<Value>::deserialize(value).unwrap()),
                "state" => self.state = value,
                "moment" => self.moment = value.as_str().unwrap().into(),
                "end" => self.parting_words = value.as_str().unwrap().into(),
                _ => {}
            }
        }
        // They are not told apart here, so a drawing only grows, or begins afresh.
        if let Some((kept, added)) = marks {
            let all = self.regions.entry("marks".into()).or_default();
            all.truncate(if kept == 0 { 0 } else { all.len() });
            *all += &added;
        }
        true
    }

    /// The code that the page is handing out.
    pub fn handed_out(&self) -> String {
        let html = self.html();
        html.split_once("</pre>").expect(&html).0.rsplit('>').next().unwrap().into()
    }

    /// Without a briefing's picture of its game, whose buttons cannot be used.
    pub fn html(&self) -> String {
        let mut html: String = self.regions.values().flat_map(|region| [region, "\n"]).collect();
        if let Some(start) = html.find("<fieldset class=\"sample\"") {
            html.replace_range(start..start + html[start..].find("</fieldset>").unwrap(), "");
        }
        html
    }

    pub fn text(&self) -> String {
        without_tags(&self.html().replace("</p>", "\n").replace("</pre>", "\n"))
            + &self.parting_words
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
