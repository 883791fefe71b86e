use std::{collections::HashMap, hash::Hash, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

const FIRST_DELAY: Duration = Duration::from_millis(250);
const LONGEST_DELAY: Duration = Duration::from_secs(4);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(600);
const MOST_KEYS: usize = 50_000;

/// Slows guessing. Each failure doubles the gap between a key's attempts, and attempts take turns,
/// so making many at once gains nothing.
pub struct Backoff<K> {
    keys: Mutex<HashMap<K, Failures>>,
}

struct Failures {
    gap: Duration,
    last: Instant,
    next_turn: Instant,
}

impl<K> Default for Backoff<K> {
    fn default() -> Self {
        Self { keys: Mutex::default() }
    }
}

impl<K: Hash + Eq> Backoff<K> {
    /// Waits for the key's turn. Returns false at once if that is more than `patience` away.
    pub async fn take_turn(&self, key: &K, patience: Duration) -> bool {
        let now = Instant::now();
        let turn = match self.keys.lock().get_mut(key) {
            Some(failures) if now < failures.last + FORGOTTEN_AFTER => {
                let turn = failures.next_turn.max(now);
                if turn > now + patience {
                    return false;
                }
                failures.next_turn = turn + failures.gap;
                turn
            }
            _ => return true,
        };
        tokio::time::sleep_until(turn).await;
        true
    }

    pub fn fail(&self, key: K) {
        let now = Instant::now();
        let mut keys = self.keys.lock();
        if keys.len() >= MOST_KEYS {
            keys.clear();
        }
        let fresh = || Failures { gap: Duration::ZERO, last: now, next_turn: now };
        let failures = keys.entry(key).or_insert_with(fresh);
        if now >= failures.last + FORGOTTEN_AFTER {
            *failures = fresh();
        }
        failures.gap = (failures.gap * 2).clamp(FIRST_DELAY, LONGEST_DELAY);
        failures.last = now;
        failures.next_turn = failures.next_turn.max(now + failures.gap);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(10);

    #[tokio::test(start_paused = true)]
    async fn failures_slow_their_own_key_and_are_forgotten() {
        let backoff = Backoff::default();
        let mut waits = Vec::new();
        for _ in 0..7 {
            let before = Instant::now();
            assert!(backoff.take_turn(&"guesser", PATIENCE).await);
            waits.push(before.elapsed().as_millis());
            backoff.fail("guesser");
        }
        assert_eq!(waits, [0, 250, 500, 1000, 2000, 4000, 4000]);
        assert!(backoff.take_turn(&"other", Duration::ZERO).await);
        assert!(!backoff.take_turn(&"guesser", Duration::ZERO).await);
        tokio::time::advance(FORGOTTEN_AFTER).await;
        assert!(backoff.take_turn(&"guesser", Duration::ZERO).await);
    }

    #[tokio::test(start_paused = true)]
    async fn attempts_made_at_once_queue_and_overflow() {
        let backoff = Backoff::default();
        (0..5).for_each(|_| backoff.fail(1));
        let attempts = (0..50).map(|_| backoff.take_turn(&1, PATIENCE));
        let admitted = futures::future::join_all(attempts).await;
        assert_eq!(admitted.iter().filter(|&&admitted| admitted).count(), 2);
    }
}
