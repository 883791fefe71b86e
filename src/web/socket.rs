//! A browser's WebSocket: what it sends becomes input, and what it is sent waits for room.

use std::{
    pin::pin,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use async_trait::async_trait;
use axum::{
    Extension,
    extract::{
        Query, State, WebSocketUpgrade,
        rejection::QueryRejection,
        ws::{self, WebSocket, rejection::WebSocketUpgradeRejection},
    },
    http::{HeaderMap, StatusCode, header::SET_COOKIE},
    response::{IntoResponse, Response},
};
use futures::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use ratatui::layout::{Position, Size};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::{Mutex, Notify};

use super::{
    Failure, Site, cookie,
    guard::{Client, check_same_site},
    listener::Peer,
};
use crate::{
    accounts::Credential,
    base::{Limits, RoomCode},
    dispatch::{self, Target},
    engine::MatchId,
    hub::{Hub, Visitor},
    term::{Abilities, Browser, Event, Gone, Inbox, Key, Link, Message, Output, Pace, Vitals},
};

const LARGEST_MESSAGE: usize = 32 * 1024;
/// Every connection holds this much, and a key takes some 20 bytes.
const READ_BUFFER: usize = 256;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Desktop,
    Touch,
    Lines,
}

#[derive(Deserialize)]
pub struct Parameters {
    mode: Mode,
    columns: u32,
    rows: u32,
    room: Option<RoomCode>,
    #[serde(default)]
    watch: bool,
    replay: Option<MatchId>,
    #[serde(default)]
    again: bool,
}

impl Parameters {
    fn target(&self) -> Target {
        match (self.room, self.replay) {
            (Some(code), _) => Target::Room { code, watch: self.watch },
            (_, Some(id)) => Target::Replay(id),
            _ if self.again => Target::Lobby,
            _ => Target::FrontDoor,
        }
    }

    fn screen(&self, limits: &Limits) -> Option<(Size, Abilities)> {
        let browser = match self.mode {
            Mode::Desktop => Browser::Desktop,
            Mode::Touch => Browser::Touch,
            Mode::Lines => return None,
        };
        Some((limits.clamp_size(self.columns, self.rows).into(), Abilities::of(browser)))
    }
}

pub async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    parameters: Result<Query<Parameters>, QueryRejection>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Failure> {
    let hub = site.hub.clone();
    check_same_site(&headers, &hub.house())?;
    let upgrade = upgrade.map_err(Failure::bad_request)?;
    let Query(parameters) = parameters.map_err(Failure::bad_request)?;
    let pass = match peer.pass {
        Some(pass) => pass,
        None => {
            let full = |why| Failure::new(StatusCode::SERVICE_UNAVAILABLE, why);
            hub.admit(client.origin).map_err(full)?.into()
        }
    };
    let token = cookie::token(&headers, client);
    let credential = Credential::of_browser(&token);
    let response = upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE)
        .on_upgrade(move |socket| async move {
            attend(socket, hub, credential, client, parameters).await;
            drop(pass);
        });
    Ok(([(SET_COOKIE, cookie::keep(&token, client))], response).into_response())
}

async fn attend(
    socket: WebSocket,
    hub: Arc<Hub>,
    credential: Credential,
    client: Client,
    parameters: Parameters,
) {
    let (house, inbox) = (hub.house(), Arc::<Inbox>::default());
    let (sink, stream) = socket.split();
    let (vitals, stall) = (Vitals::default(), house.limits.stall());
    vitals.sessions.store(1, Ordering::Relaxed);
    let wire = Arc::new(Wire { sink: sink.into(), vitals, stall, pong: Notify::new() });

    let session = async {
        let mut output = wire.clone();
        let mut has_signed_out = false;
        match Box::pin(Visitor::arrive(hub.clone(), credential, client.origin, "")).await {
            Ok(visitor) => {
                let link = Link { inbox: inbox.clone(), output: Box::new(wire.clone()) };
                let (screen, target) = (parameters.screen(&house.limits), parameters.target());
                Box::pin(dispatch::serve_browser(visitor.clone(), screen, target, link)).await;
                has_signed_out = visitor.accounts().has_signed_out();
            }
            Err(why) => output.write_error(why.to_string().into()).await?,
        }
        // A page that is not told that this is the end comes back by itself.
        if !hub.is_closing() {
            wire.send_text(json!([["end", has_signed_out]]).to_string()).await?;
        }
        wire.send(ws::Message::Close(None)).await
    };
    tokio::select! {
        biased;
        why = wire.vitals.watch(&house.limits, || wire.ping()) => {
            tracing::debug!(address = %client.origin, why, "dropped a browser");
        }
        () = read(stream, &inbox, &wire, &house.limits) => {}
        _ = session => {}
    }
}

/// Returns when the browser has gone, or has sent something that the page never would.
async fn read(mut stream: SplitStream<WebSocket>, inbox: &Inbox, wire: &Wire, limits: &Limits) {
    let mut pace = Pace::new(limits.inputs_per_second);
    while let Some(Ok(message)) = stream.next().await {
        match message {
            ws::Message::Text(text) if deliver(&text, inbox, limits).await => {}
            ws::Message::Pong(_) => wire.pong.notify_one(),
            ws::Message::Ping(_) => {}
            _ => return,
        }
        pace.admit().await;
    }
}

/// Returns whether the text was a message.
pub async fn deliver(text: &str, inbox: &Inbox, limits: &Limits) -> bool {
    let Ok(message) = serde_json::from_str(text) else { return false };
    let paste = |mut text: String| {
        text.truncate(text.floor_char_boundary(limits.paste_bytes.get() as usize));
        inbox.push_event(Event::Paste(text));
    };
    match message {
        Message::Key(key) => inbox.push_event(Event::Key(key)),
        Message::Text(text) => {
            let letters = text.chars().filter(|c| !c.is_control());
            letters.for_each(|letter| inbox.push_event(Event::Key(Key::Char(letter))));
        }
        Message::Paste(text) => paste(text),
        Message::Field(text) => {
            inbox.push_event(Event::Key(Key::Ctrl('u')));
            paste(text);
        }
        Message::Click(x, y) => inbox.push_event(Event::Click(Position::new(x, y))),
        Message::Button(action) => inbox.push_event(Event::Button(action)),
        Message::Resize(columns, rows) => inbox.resize(limits.clamp_size(columns, rows).into()),
        Message::Line(line) => inbox.push((line + "\n").as_bytes()).await,
    }
    true
}

struct Wire {
    sink: Mutex<SplitSink<WebSocket, ws::Message>>,
    vitals: Vitals,
    stall: Duration,
    pong: Notify,
}

impl Wire {
    async fn send(&self, message: ws::Message) -> Result<(), Gone> {
        let send = pin!(async { self.sink.lock().await.send(message).await });
        self.vitals.send(self.stall, send).await
    }

    async fn send_text(&self, text: String) -> Result<(), Gone> {
        self.vitals.note_written(text.len());
        self.send(ws::Message::text(text)).await
    }

    async fn ping(&self) {
        let _ = self.send(ws::Message::Ping(Default::default())).await;
        self.pong.notified().await;
    }
}

#[async_trait]
impl Output for Arc<Wire> {
    async fn write(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.send_text(json!([["say", String::from_utf8_lossy(&bytes)]]).to_string()).await
    }

    async fn write_error(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.write(bytes).await
    }

    async fn ask_secret(&mut self, question: Vec<u8>) -> Result<(), Gone> {
        let steps = json!([["say", String::from_utf8_lossy(&question)], ["secret"]]);
        self.send_text(steps.to_string()).await
    }

    async fn draw(&mut self, frame: Vec<u8>) -> Result<(), Gone> {
        self.vitals.has_screen.store(true, Ordering::Relaxed);
        self.send_text(String::from_utf8(frame).map_err(|_| Gone)?).await
    }
}
