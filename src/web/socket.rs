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
    http::{HeaderMap, StatusCode},
    response::Response,
};
use futures::{
    SinkExt, StreamExt,
    future::OptionFuture,
    stream::{SplitSink, SplitStream},
};
use serde::Deserialize;
use tokio::sync::{Mutex, Notify};
use tokio_util::sync::CancellationToken;

use super::{
    HttpError, Site, assets,
    guard::{Requester, check_same_site},
    moves,
    tabs::TabKey,
    visit::{self, Caller, Target},
};
use crate::{
    base::{Limits, WebAddress, net::KEEP_RELAY_AWAKE, round_trip::RoundTrip},
    term::{Gone, Inbox, Link, Liveness, Message, Output, Pace},
};

const LARGEST_MESSAGE: usize = 32 * 1024;
/// Every connection holds this much, and a tap takes some 80 bytes.
const READ_BUFFER: usize = 256;
/// Proxies close a WebSocket after a minute of silence.
const HEARTBEAT: Duration = Duration::from_secs(25);
const TIME_TO_MOVE: Duration = Duration::from_secs(5);
/// A page closes with this code when it has given the link up for dead, and will try again.
const COMING_BACK: u16 = 4000;

/// The payload of the pings that only keep a relay awake, so that their pongs are not timed.
const UNTIMED: &[u8] = b"awake";
const EMPTY_FRAME: &str = "{}";
const OUTDATED_SCRIPT: &str = r#"{"reload":true}"#;
const NO_COOKIE: &str = r#"{"is_forgetful":true}"#;

#[derive(Deserialize)]
pub struct SocketParameters {
    /// Drawn at random by each tab, in hex.
    tab: Option<String>,
    /// The hashed name of the page's script.
    version: Option<String>,
}

pub async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
    parameters: Result<Query<SocketParameters>, QueryRejection>,
    target: Result<Query<Target>, QueryRejection>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, HttpError> {
    check_same_site(&headers, &site)?;
    let upgrade = upgrade.map_err(|why| {
        site.advise_host("a WebSocket came as a plain request. A proxy must use HTTP/1.1, and pass Upgrade and Connection on");
        HttpError::bad_request(why)
    })?;
    let Query(SocketParameters { tab, version }) = parameters.map_err(HttpError::bad_request)?;
    let Query(target) = target.map_err(HttpError::bad_request)?;
    let pass = site.hub.admit(client.origin).map_err(|why| {
        site.hub.metrics().refused_connections.inc();
        tracing::debug!(address = %client.origin, why, "refused a browser");
        HttpError::new(StatusCode::SERVICE_UNAVAILABLE, why)
    })?;
    let tab = tab.and_then(|tab| u128::from_str_radix(&tab, 16).ok()).unwrap_or_else(rand::random);
    let is_outdated = version.is_some_and(|version| version != assets::hashed_name("main.js"));
    Ok(upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE)
        .on_upgrade(move |mut socket| async move {
            if is_outdated {
                let _ = socket.send(OUTDATED_SCRIPT.into()).await;
            } else {
                attend(socket, site, tab, Box::new(Caller { client, target })).await;
            }
            drop(pass);
        }))
}

async fn attend(socket: WebSocket, site: Arc<Site>, tab: u128, caller: Box<Caller>) {
    let (config, inbox) = (site.hub.config(), Arc::<Inbox>::default());
    let (key, address) = ((tab, caller.client.token.clone()), caller.client.origin);
    let (sink, stream) = socket.split();
    let (liveness, stall) = (Liveness::default(), config.limits.stall());
    liveness.sessions.store(1, Ordering::Relaxed);
    let hang_up = CancellationToken::new();
    let wire =
        Arc::new(Socket { sink: Some(sink).into(), liveness, stall, pong: Notify::new(), hang_up });
    if key.1.is_none() {
        let _ = wire.send(NO_COOKIE.into()).await;
    }

    // Boxed, so that a page which came directly holds no space for it.
    let follow = || Box::pin(follow_relay(&wire, &site, caller.client.web_address.clone(), &key));
    let through_relay = caller.client.is_relayed.then(follow);
    let link = Link { inbox: inbox.clone(), output: Box::new(wire.clone()) };
    if let Some((link, later_links)) = site.tabs.connect(&key, link, &wire.hang_up) {
        let (site, key) = (site.clone(), key.clone());
        tokio::spawn(async move {
            visit::attend(&site, *caller, link, later_links).await;
            site.tabs.end(&key);
        });
    }
    let heartbeat = async {
        loop {
            tokio::time::sleep(HEARTBEAT).await;
            let _ = wire.send(EMPTY_FRAME.into()).await;
        }
    };
    let may_come_back = tokio::select! {
        biased;
        () = wire.hang_up.cancelled() => false,
        why = wire.liveness.watch(&config.limits, || wire.ping()) => {
            tracing::debug!(%address, why, "dropped a browser");
            true
        }
        may_come_back = read(stream, &inbox, &wire, &config.limits) => may_come_back,
        never = heartbeat => never,
        Some(()) = OptionFuture::from(through_relay) => true,
    };
    site.tabs.disconnect(&key, &wire.hang_up, may_come_back);
    wire.hang_up.cancel();
    inbox.end();
    // A visit that waits for its tab still has the link, and must not keep the socket open.
    if let Some(mut sink) = wire.sink.lock().await.take() {
        let _ = futures::FutureExt::now_or_never(sink.close());
    }
}

/// Keeps the relay awake until the page is told to move, and ends when it has had time to.
async fn follow_relay(wire: &Socket, site: &Site, page: Option<WebAddress>, key: &TabKey) {
    let frame = tokio::select! {
        frame = moves::until_due(&site.hub, &site.tickets, page.as_ref(), key.1.as_ref()) => frame,
        never = wire.keep_relay_awake() => never,
    };
    let _ = wire.send(frame.into()).await;
    // A phone that is asleep must not seem to be here when its owner asks for their place.
    tokio::time::sleep(TIME_TO_MOVE).await;
}

/// Ends when the browser has gone, or has sent something that the page never would. Returns whether
/// it may come back.
async fn read(
    mut stream: SplitStream<WebSocket>,
    inbox: &Inbox,
    wire: &Socket,
    limits: &Limits,
) -> bool {
    let mut pace = Pace::new(limits.inputs_per_second);
    while let Some(Ok(message)) = stream.next().await {
        match message {
            ws::Message::Text(text) => match serde_json::from_str(&text) {
                Ok(Message::Ping) => _ = wire.send(EMPTY_FRAME.into()).await,
                Ok(message) => inbox.push_message(message),
                Err(_) => return false,
            },
            ws::Message::Pong(payload) if payload != UNTIMED => wire.pong.notify_one(),
            ws::Message::Ping(_) | ws::Message::Pong(_) => {}
            ws::Message::Close(frame) => {
                // Firefox says AWAY at a reload, before the page can say what it wants.
                let codes = [COMING_BACK, ws::close_code::AWAY];
                return frame.is_some_and(|frame| codes.contains(&frame.code));
            }
            ws::Message::Binary(_) => return false,
        }
        pace.admit().await;
    }
    true
}

struct Socket {
    /// `None` once the connection is over.
    sink: Mutex<Option<SplitSink<WebSocket, ws::Message>>>,
    liveness: Liveness,
    stall: Duration,
    pong: Notify,
    hang_up: CancellationToken,
}

impl Socket {
    async fn send(&self, message: ws::Message) -> Result<(), Gone> {
        let send = async {
            self.sink.lock().await.as_mut().ok_or(Gone)?.send(message).await.map_err(|_| Gone)
        };
        let send = pin!(async {
            tokio::select! {
                biased;
                sent = send => sent,
                () = self.hang_up.cancelled() => Err(Gone),
            }
        });
        self.liveness.send(self.stall, send).await
    }

    async fn ping(&self) {
        let _ = self.send(ws::Message::Ping(Default::default())).await;
        self.pong.notified().await;
    }

    /// A browser answers a ping even while the page sleeps, so both directions carry something.
    async fn keep_relay_awake(&self) -> ! {
        loop {
            tokio::time::sleep(KEEP_RELAY_AWAKE).await;
            let _ = self.send(ws::Message::Ping(UNTIMED.into())).await;
        }
    }
}

#[async_trait]
impl Output for Arc<Socket> {
    fn round_trip(&self) -> Option<Arc<RoundTrip>> {
        Some(self.liveness.round_trip.clone())
    }

    async fn write(&mut self, frame: Vec<u8>) -> Result<(), Gone> {
        self.liveness.has_screen.store(true, Ordering::Relaxed);
        self.liveness.note_written(frame.len());
        self.send(String::from_utf8(frame).map_err(|_| Gone)?.into()).await
    }

    async fn write_error(&mut self, frame: Vec<u8>) -> Result<(), Gone> {
        self.write(frame).await
    }
}
