//! Whether a connection is still worth keeping.

use std::{
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Duration,
};

use futures::FutureExt;
use tokio::{
    sync::Notify,
    time::{Instant, timeout},
};
use tokio_util::sync::CancellationToken;

use super::Gone;
use crate::base::{
    Limits,
    round_trip::{RoundTrip, SAMPLES},
};

/// A client that has this much unread, and answers nothing, has stalled.
const BACKLOG_BYTES: usize = 64 * 1024;
/// Only bytes sent after an unanswered ping are known to be unread, so a burst needs pings in it.
const ASK_EVERY_BYTES: usize = 32 * 1024;
pub const STALLED: &str = "You stopped reading. Connect again to go on with your games.";

/// What a connection's channels and its watcher tell each other.
#[derive(Default)]
pub struct Liveness {
    pub stalled: CancellationToken,
    pub sessions: AtomicUsize,
    pub round_trip: Arc<RoundTrip>,
    wrote: Notify,
    wrote_much: Notify,
    /// Bytes written since the client was last asked whether it is reading.
    unread: AtomicUsize,
    /// Whether it has been sent a full screen. A terminal never stops reading in order to think.
    pub has_screen: AtomicBool,
}

impl Liveness {
    pub fn note_written(&self, bytes: usize) {
        if self.unread.fetch_add(bytes, Ordering::Relaxed) + bytes >= ASK_EVERY_BYTES {
            self.wrote_much.notify_one();
        }
        self.wrote.notify_one();
    }

    /// Sends something, unless the client takes too long to make room for it. The caller pins it,
    /// since a future that is passed by value is stored twice.
    pub async fn send<E>(
        &self,
        stall: Duration,
        mut send: Pin<&mut impl Future<Output = Result<(), E>>>,
    ) -> Result<(), Gone> {
        // Nearly every send is done at once, and needs no timer.
        if let Some(sent) = send.as_mut().now_or_never() {
            return sent.map_err(|_| Gone);
        }
        let sent = Box::pin(timeout(stall, send)).await.inspect_err(|_| self.stalled.cancel());
        sent.map_err(|_| Gone)?.map_err(|_| Gone)
    }

    /// Resolves with the reason, when the connection must be dropped. `ask` sends a ping, which
    /// the client answers by itself, and waits for the answer.
    pub async fn watch<F: Future>(&self, limits: &Limits, ask: impl Fn() -> F) -> &'static str {
        self.stalled.run_until_cancelled(self.watch_reading(limits, ask)).await.unwrap_or(STALLED)
    }

    async fn watch_reading<F: Future>(&self, limits: &Limits, ask: impl Fn() -> F) -> &'static str {
        loop {
            if timeout(limits.idle(), self.wrote.notified()).await.is_err() {
                if self.sessions.load(Ordering::Relaxed) == 0 {
                    return "The connection was idle for too long.";
                }
                continue;
            }
            let questions = tokio::select! {
                _ = timeout(limits.stall() / 3, self.wrote_much.notified()) => 1,
                () = self.round_trip.wanted() => SAMPLES,
            };
            for _ in 0..questions {
                self.unread.store(0, Ordering::Relaxed);
                // A frozen client's buffers take hours of frames before a write blocks, so it is asked.
                let (asked, mut answer) = (Instant::now(), pin!(ask()));
                while timeout(limits.stall(), &mut answer).await.is_err() {
                    if self.unread.load(Ordering::Relaxed) >= BACKLOG_BYTES
                        || self.has_screen.load(Ordering::Relaxed)
                    {
                        return STALLED;
                    }
                }
                self.round_trip.note(asked.elapsed());
            }
        }
    }
}
