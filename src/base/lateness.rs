//! How late real-time frames are, and so whether other work should give way to them.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use prometheus_client::metrics::histogram::Histogram;
use tokio::time::Instant;

const BUCKET_SECONDS: [f64; 9] = [0.001, 0.002, 0.004, 0.008, 0.012, 0.025, 0.05, 0.1, 0.25];
/// Rooms wake only this often, so that many share one waking of a thread. Every step of Snake is a
/// multiple of it, so steps stay evenly spaced.
const BEAT: Duration = Duration::from_millis(5);
/// A little short of what a player can feel.
const LATE_FROM: Duration = Duration::from_millis(8);
/// Each late frame adds this much strain, so one hiccup is soon forgotten.
const STRAIN_EACH: Duration = Duration::from_millis(50);
const LONGEST_STRAIN: Duration = Duration::from_secs(10);

/// Clones share their state.
#[derive(Clone)]
pub struct Lateness {
    pub(super) histogram: Histogram,
    epoch: Instant,
    /// In milliseconds since the epoch.
    strained_until: Arc<AtomicU64>,
}

impl Default for Lateness {
    fn default() -> Self {
        Self {
            histogram: Histogram::new(BUCKET_SECONDS),
            epoch: Instant::now(),
            strained_until: Arc::default(),
        }
    }
}

impl Lateness {
    fn now(&self) -> u64 {
        self.epoch.elapsed().as_millis() as u64
    }

    /// When a room that has something to do at that time is woken.
    pub fn next_beat(&self, due: Instant) -> Instant {
        let beats = (due - self.epoch).as_nanos().div_ceil(BEAT.as_nanos());
        self.epoch + Duration::from_nanos_u128(beats * BEAT.as_nanos())
    }

    /// For a frame that has just been handed to its connection.
    pub fn note_frame(&self, due: Instant) {
        let late_by = self.next_beat(due).elapsed();
        self.histogram.observe(late_by.as_secs_f64());
        if late_by >= LATE_FROM {
            let (now, until) = (self.now(), self.strained_until.load(Ordering::Relaxed));
            let longer = until.max(now) + STRAIN_EACH.as_millis() as u64;
            self.strained_until
                .fetch_max(longer.min(now + LONGEST_STRAIN.as_millis() as u64), Ordering::Relaxed);
        }
    }

    /// While this holds, countdowns, animations, lobbies and new connections give way.
    pub fn is_strained(&self) -> bool {
        self.strained_until.load(Ordering::Relaxed) > self.now()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_that_wait_for_the_beat_stay_evenly_spaced() {
        let (lateness, step) = (Lateness::default(), Duration::from_millis(110));
        let due = lateness.epoch + Duration::from_micros(7300);
        assert_eq!(lateness.next_beat(due) - lateness.epoch, 2 * BEAT);
        assert_eq!(lateness.next_beat(due + step) - lateness.next_beat(due), step);
    }

    #[tokio::test(start_paused = true)]
    async fn late_frames_strain_the_arcade_and_it_recovers_by_itself() {
        let lateness = Lateness::default();
        let due = Instant::now();
        lateness.note_frame(due);
        assert!(!lateness.is_strained());
        tokio::time::advance(LATE_FROM).await;
        for (frames, lasts) in [(1, STRAIN_EACH), (10_000, LONGEST_STRAIN)] {
            (0..frames).for_each(|_| lateness.note_frame(due));
            tokio::time::advance(lasts - Duration::from_millis(1)).await;
            assert!(lateness.is_strained());
            tokio::time::advance(Duration::from_millis(1)).await;
            assert!(!lateness.is_strained());
        }
    }
}
