//! One session channel: what it asked for, and the task that serves it.

use std::{
    pin::pin,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use async_trait::async_trait;
use bytes::Bytes;
use ratatui::layout::Size;
use russh::{Channel, ChannelId, ChannelWriteHalf, server::Msg};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::{connection::Connection, listener::LINGER};
use crate::{
    base::{Limits, Zone, round_trip::RoundTrip, text},
    dispatch::{self, Client},
    term::{self, Environment, Gone, Inbox, Link, Liveness, Output, STALLED},
};

/// A connection's buffers stay as large as its largest write.
const LARGEST_WRITE: usize = 2048;
const STANDARD_ERROR: u32 = 1;
const USUAL_SIZE: Size = Size::new(80, 24);

pub struct OpenChannel {
    pub id: ChannelId,
    pub inbox: Arc<Inbox>,
    pub environment: Environment,
    pub zone: Option<Zone>,
    terminal: Option<String>,
    pub size: Size,
    /// Taken when the session starts.
    write_half: Option<ChannelWriteHalf<Msg>>,
    /// Dropping the slot ends the session, which is how a vanished client's seat is freed.
    task: Option<AbortOnDropHandle<()>>,
}

impl OpenChannel {
    pub fn new(channel: Channel<Msg>) -> Self {
        // A read half that is held and not read would freeze the connection.
        let (_, write_half) = channel.split();
        Self {
            id: write_half.id(),
            inbox: Arc::default(),
            environment: Environment::default(),
            zone: None,
            terminal: None,
            size: USUAL_SIZE,
            write_half: Some(write_half),
            task: None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.task.as_ref().is_some_and(AbortOnDropHandle::is_finished)
    }

    /// A side of zero is ignored (RFC 4254, 6.2).
    pub fn set_size(&mut self, columns: u32, rows: u32, limits: &Limits) {
        let side = |asked: u32, old: u16| if asked == 0 { old.into() } else { asked };
        let old = self.size;
        self.size = limits.clamp_size(side(columns, old.width), side(rows, old.height)).into();
    }

    /// Returns false if the session has already started.
    pub fn set_terminal(&mut self, term: &str) -> bool {
        self.terminal = Some(text::clean(term, 64));
        self.write_half.is_some()
    }

    /// Returns false if the channel already has a session.
    pub fn start(&mut self, connection: &Connection, command: &[u8]) -> bool {
        let Some((login, credential)) = connection.identity.clone() else { return false };
        let Some(write_half) = self.write_half.take() else { return false };
        let (hub, config) = (connection.hub.clone(), connection.hub.config());
        let longest = config.limits.line_bytes.get() as usize + 1;
        let command = command[..command.len().min(longest)].to_vec();
        let terminal =
            self.terminal.take().map(|term| (self.size, self.environment.abilities(&term)));
        let (origin, zone) = (connection.origin, self.zone.take());
        let language = self.environment.language();
        let client = Client { credential, origin, login, terminal, zone, language, command };
        let liveness = connection.liveness.clone();
        liveness.sessions.fetch_add(1, Ordering::Relaxed);
        let wire = Arc::new(Wire { write_half, liveness, stall: config.limits.stall() });
        let link = Link { inbox: self.inbox.clone(), output: Box::new(wire.clone()) };
        self.task = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            let served = tokio::select! {
                biased;
                () = wire.liveness.stalled.cancelled() => None,
                status = dispatch::serve(hub, client, link) => Some(status),
            };
            let _ = Box::pin(timeout(LINGER, wire.close(served))).await;
        })));
        true
    }
}

struct Wire {
    write_half: ChannelWriteHalf<Msg>,
    liveness: Arc<Liveness>,
    stall: Duration,
}

impl Wire {
    async fn send(&self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.liveness.note_written(bytes.len());
        let mut rest = Bytes::from(bytes);
        while rest.len() > LARGEST_WRITE {
            let part = rest.split_to(LARGEST_WRITE);
            self.liveness.send(self.stall, pin!(self.write_half.data_bytes(part))).await?;
        }
        self.liveness.send(self.stall, pin!(self.write_half.data_bytes(rest))).await
    }

    /// A session with no status was cut off for not reading. What is sent then waits in the
    /// client's buffers, and puts its terminal right if it ever wakes.
    async fn close(&self, status: Option<u32>) -> Result<(), russh::Error> {
        if status.is_none() {
            if self.liveness.has_screen.load(Ordering::Relaxed) {
                self.write_half.data_bytes(term::restore()).await?;
            }
            self.write_half.extended_data_bytes(STANDARD_ERROR, format!("{STALLED}\r\n")).await?;
        }
        self.write_half.exit_status(status.unwrap_or(1)).await?;
        self.write_half.eof().await?;
        self.write_half.close().await
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.liveness.sessions.fetch_sub(1, Ordering::Relaxed);
    }
}

#[async_trait]
impl Output for Arc<Wire> {
    fn round_trip(&self) -> Option<Arc<RoundTrip>> {
        Some(self.liveness.round_trip.clone())
    }

    async fn write(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.send(bytes).await
    }

    async fn draw(&mut self, frame: Vec<u8>) -> Result<(), Gone> {
        self.liveness.has_screen.store(true, Ordering::Relaxed);
        self.send(frame).await
    }

    async fn write_error(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.liveness.note_written(bytes.len());
        let send = pin!(self.write_half.extended_data_bytes(STANDARD_ERROR, bytes));
        self.liveness.send(self.stall, send).await
    }
}
