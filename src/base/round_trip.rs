//! How far away a client is, in time.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;

/// With a round trip this long, a battle at the usual speed is hard to steer.
pub const POOR_ROUND_TRIP_MS: u32 = 100;
pub const SAMPLES: usize = 3;

/// The transport measures it, and whatever serves the client reads it.
#[derive(Default)]
pub struct RoundTrip {
    latest_ms: Mutex<[Option<u16>; SAMPLES]>,
    wanted: Notify,
    measured: Notify,
}

impl RoundTrip {
    /// Asks for fresh samples now. Otherwise there is only one now and then.
    pub fn want(&self) {
        self.wanted.notify_one();
    }

    pub async fn wanted(&self) {
        self.wanted.notified().await;
    }

    pub fn note(&self, sample: Duration) {
        let mut latest = self.latest_ms.lock();
        latest.rotate_right(1);
        latest[0] = Some(sample.as_millis().try_into().unwrap_or(u16::MAX));
        self.measured.notify_one();
    }

    /// Waits for a sample, and returns the least of the latest, to the nearest 10 ms. One slow answer
    /// is as likely a busy client as a slow link. Safe to cancel.
    pub async fn measured(&self) -> u32 {
        self.measured.notified().await;
        let least = self.latest_ms.lock().iter().flatten().min().copied().unwrap_or(0);
        (u32::from(least) + 5) / 10 * 10
    }
}
