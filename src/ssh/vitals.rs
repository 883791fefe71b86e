//! Whether a connection is still worth keeping.

use std::{
    pin::pin,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    time::Duration,
};

use russh::server::Handle;
use tokio::{
    sync::Notify,
    time::{Instant, timeout, timeout_at},
};
use tokio_util::sync::CancellationToken;

use crate::base::Limits;

/// A client that has this much unread, and answers nothing, has stalled.
const BACKLOG_BYTES: usize = 64 * 1024;
/// Only what follows a question is known to be unread, so a burst must have questions in it.
const ASK_EVERY_BYTES: usize = 32 * 1024;
/// How long the connection of a stalled screen stays open, with its seat given up. OpenSSH drops
/// whatever it has not yet shown when it reads a disconnect, and that would be the terminal's reset.
pub const LINGER: Duration = Duration::from_mins(5);
pub const STALLED: &str = "You stopped reading. Connect again to go on with your games.";

/// What a connection's channels and its watcher tell each other.
#[derive(Default)]
pub struct Vitals {
    pub signed_in: Notify,
    pub stalled: CancellationToken,
    pub sessions: AtomicUsize,
    wrote: Notify,
    wrote_much: Notify,
    /// Bytes written since the client was last asked whether it is reading.
    unread: AtomicUsize,
    /// Whether it has been sent a full screen. A terminal never stops reading in order to think.
    pub has_screen: AtomicBool,
}

impl Vitals {
    pub fn note_written(&self, bytes: usize) {
        if self.unread.fetch_add(bytes, Ordering::Relaxed) + bytes >= ASK_EVERY_BYTES {
            self.wrote_much.notify_one();
        }
        self.wrote.notify_one();
    }

    /// Resolves with the reason, when the connection must be dropped.
    pub async fn watch(
        &self,
        handle: &Handle,
        limits: &Limits,
        sign_in_by: Instant,
    ) -> &'static str {
        if timeout_at(sign_in_by, self.signed_in.notified()).await.is_err() {
            return "Signing in took too long.";
        }
        self.stalled
            .run_until_cancelled(self.watch_reading(handle, limits))
            .await
            .unwrap_or(STALLED)
    }

    async fn watch_reading(&self, handle: &Handle, limits: &Limits) -> &'static str {
        loop {
            let quiet = timeout(limits.idle(), self.wrote.notified()).await.is_err();
            if quiet && self.sessions.load(Ordering::Relaxed) == 0 {
                return "The connection was idle for too long.";
            }
            if quiet {
                continue;
            }
            let _ = timeout(limits.stall() / 3, self.wrote_much.notified()).await;
            self.unread.store(0, Ordering::Relaxed);
            // A frozen client's buffers take hours of frames before a write blocks, so it is asked
            // something. russh's handle has no ping, but every client answers this with a refusal.
            let mut answer = pin!(handle.cancel_forward_tcpip(String::new(), 0));
            while timeout(limits.stall(), &mut answer).await.is_err() {
                if self.unread.load(Ordering::Relaxed) >= BACKLOG_BYTES
                    || self.has_screen.load(Ordering::Relaxed)
                {
                    return STALLED;
                }
            }
        }
    }
}
