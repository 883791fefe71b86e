//! The two-way stream between a transport and whatever serves the client.

use std::{num::NonZeroU32, sync::Arc, time::Duration};

use async_trait::async_trait;
use parking_lot::Mutex;
use ratatui::layout::Size;
use tokio::{sync::Notify, time::Instant};

use super::Message;
use crate::base::round_trip::RoundTrip;

const INBOX_BYTES: usize = 128 * 1024;
/// With more than this waiting, the sender is held back.
const CROWDED_BYTES: usize = INBOX_BYTES / 4;
/// How long the sender is held back. It is enough for a reader that is only waiting for the disk.
const PATIENCE: Duration = Duration::from_secs(1);
const BYTES_AT_ONCE: usize = 4096;

/// The client has gone, or has stopped reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gone;

/// Each write waits until the client has room for it, so nothing queues behind a slow one.
#[async_trait]
pub trait Output: Send {
    async fn write(&mut self, bytes: Vec<u8>) -> Result<(), Gone>;
    async fn write_error(&mut self, bytes: Vec<u8>) -> Result<(), Gone>;

    /// Writes a frame. A program may leave lines unread while it thinks, but a terminal that
    /// leaves a frame unread is frozen.
    async fn draw(&mut self, frame: Vec<u8>) -> Result<(), Gone> {
        self.write(frame).await
    }

    /// `None` if nothing measures it.
    fn round_trip(&self) -> Option<Arc<RoundTrip>> {
        None
    }
}

pub struct Link {
    pub inbox: Arc<Inbox>,
    pub output: Box<dyn Output>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Received {
    Bytes(Vec<u8>),
    /// From a browser, which needs no decoding.
    Messages(Vec<Message>),
    Resize(Size),
    /// There will be no more bytes. Reported once.
    End,
    /// The client sent more than could be held.
    Flood,
}

/// What a client has sent and nobody has yet taken.
#[derive(Default)]
pub struct Inbox {
    waiting: Mutex<Waiting>,
    arrived: Notify,
    eased: Notify,
    interrupted: Notify,
}

#[derive(Default)]
struct Waiting {
    bytes: Vec<u8>,
    messages: Vec<Message>,
    message_bytes: usize,
    size: Option<Size>,
    ended: bool,
    flooded: bool,
    crowded_since: Option<Instant>,
}

impl Inbox {
    /// Waits a little for the reader if the inbox is filling up.
    pub async fn push(&self, bytes: &[u8]) {
        let eased = self.eased.notified();
        let crowded_since = self.change(|waiting| {
            waiting.flooded |= waiting.bytes.len() + bytes.len() > INBOX_BYTES;
            if !waiting.flooded {
                waiting.bytes.extend(bytes);
            }
            (waiting.bytes.len() > CROWDED_BYTES)
                .then(|| *waiting.crowded_since.get_or_insert_with(Instant::now))
        });
        if let Some(since) = crowded_since {
            let _ = tokio::time::timeout_at(since + PATIENCE, eased).await;
        }
    }

    pub fn push_message(&self, message: Message) {
        self.change(|waiting| {
            waiting.message_bytes += message.bytes();
            waiting.flooded |= waiting.message_bytes > INBOX_BYTES;
            if !waiting.flooded {
                waiting.messages.push(message);
            }
        });
    }

    pub fn resize(&self, size: Size) {
        self.change(|waiting| waiting.size = Some(size));
    }

    pub fn end(&self) {
        self.change(|waiting| waiting.ended = true);
    }

    /// The client has asked for the session to end.
    pub fn interrupt(&self) {
        self.interrupted.notify_one();
    }

    pub async fn interrupted(&self) {
        self.interrupted.notified().await;
    }

    fn change<T>(&self, change: impl FnOnce(&mut Waiting) -> T) -> T {
        let result = change(&mut self.waiting.lock());
        self.arrived.notify_one();
        result
    }

    /// Safe to cancel.
    pub async fn next(&self) -> Received {
        loop {
            if let Some(received) = self.take() {
                return received;
            }
            self.arrived.notified().await;
        }
    }

    fn take(&self) -> Option<Received> {
        let mut waiting = self.waiting.lock();
        let received = waiting.take();
        if waiting.bytes.len() <= CROWDED_BYTES && waiting.crowded_since.take().is_some() {
            self.eased.notify_waiters();
        }
        received
    }
}

impl Waiting {
    fn take(&mut self) -> Option<Received> {
        if self.flooded {
            Some(Received::Flood)
        } else if let Some(size) = self.size.take() {
            Some(Received::Resize(size))
        } else if !self.messages.is_empty() {
            self.message_bytes = 0;
            Some(Received::Messages(std::mem::take(&mut self.messages)))
        } else if !self.bytes.is_empty() {
            let rest = self.bytes.split_off(self.bytes.len().min(BYTES_AT_ONCE));
            Some(Received::Bytes(std::mem::replace(&mut self.bytes, rest)))
        } else {
            std::mem::take(&mut self.ended).then_some(Received::End)
        }
    }
}

/// Holds a client to a number of inputs a second, after a burst of five seconds' worth. One who
/// keeps sending faster fills the [`Inbox`].
pub struct Pace {
    each: Duration,
    paid_until: Instant,
}

impl Pace {
    const BURST: Duration = Duration::from_secs(5);

    pub fn new(per_second: NonZeroU32) -> Self {
        Self { each: Duration::from_secs(1) / per_second.get(), paid_until: Instant::now() }
    }

    pub async fn admit(&mut self) {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + self.each;
        if self.paid_until > now + Self::BURST {
            tokio::time::sleep_until(self.paid_until - Self::BURST).await;
        }
    }
}
