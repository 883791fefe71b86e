//! Slows the guessing of room codes, without turning a party away for its typos.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;
use tokio::{sync::Notify, time::Instant};

use crate::base::{KeyedLock, Origin, Refusal, RefusalKind};

const TRIES: u32 = 20;
const ONE_TRY_BACK: Duration = Duration::from_secs(4);
/// Only a queue of further wrong codes takes this long.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_ADDRESSES: usize = 50_000;
pub const TOO_MANY_WRONG_CODES: &str = "Too many wrong room codes have come from your address";

#[derive(Default)]
pub struct WrongCodes {
    /// When each address has all its tries again.
    whole_at: Mutex<HashMap<Origin, Instant>>,
    /// An address tries one code at a time, so that trying many at once gains nothing.
    turns: KeyedLock<Origin>,
    spent: Notify,
}

impl WrongCodes {
    /// When the address has a try again, if it has none now.
    fn next_try(&self, origin: Origin) -> Option<Instant> {
        let (whole_at, now) = (*self.whole_at.lock().get(&origin)?, Instant::now());
        let wait = whole_at.duration_since(now).saturating_sub(ONE_TRY_BACK * (TRIES - 1));
        (!wait.is_zero()).then(|| now + wait)
    }

    /// Resolves once the address has no try left, which may be at once.
    pub async fn run_out(&self, origin: Origin) {
        loop {
            let spent = self.spent.notified();
            if self.next_try(origin).is_some() {
                return;
            }
            spent.await;
        }
    }

    fn spend(&self, origin: Origin) {
        let (mut whole_at, now) = (self.whole_at.lock(), Instant::now());
        if whole_at.len() >= MOST_ADDRESSES {
            whole_at.clear();
        }
        let at = whole_at.entry(origin).or_insert(now);
        *at = now.max(*at) + ONE_TRY_BACK;
        self.spent.notify_waiters();
    }

    /// Returns what `is_right` does. A right code waits like any other, or the wait would tell them
    /// apart. Safe to cancel.
    pub async fn try_code(
        &self,
        origin: Origin,
        is_right: impl Future<Output = Result<bool, Refusal>>,
    ) -> Result<bool, Refusal> {
        let wait = async {
            let turn = self.turns.lock(origin).await;
            if let Some(next) = self.next_try(origin) {
                tokio::time::sleep_until(next).await;
            }
            turn
        };
        let _turn = tokio::time::timeout(PATIENCE, wait).await.map_err(|_| {
            RefusalKind::Limit.because(format!("{TOO_MANY_WRONG_CODES}: try again in a minute"))
        })?;
        let is_right = is_right.await?;
        if !is_right {
            self.spend(origin);
        }
        Ok(is_right)
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};

    use futures::future::join_all;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn twenty_wrong_tries_are_free_and_then_one_comes_back_every_four_seconds() {
        let (codes, start) = (&WrongCodes::default(), Instant::now());
        let try_from = async |host, is_right| {
            let origin = IpAddr::from(Ipv4Addr::new(192, 0, 2, host)).into();
            codes.try_code(origin, async { Ok(is_right) }).await.map(|_| start.elapsed().as_secs())
        };
        for is_right in [[false; 19].as_slice(), &[true; 50], &[false]].concat() {
            assert_eq!(try_from(1, is_right).await, Ok(0));
        }
        assert_eq!(try_from(2, false).await, Ok(0));
        let at_once = [true, true, false, false, true].map(|is_right| try_from(1, is_right));
        assert_eq!(join_all(at_once).await, [4, 4, 4, 8, 12].map(Ok));
        let flood = join_all([false; 20].map(|is_right| try_from(1, is_right))).await;
        assert_eq!(flood.iter().flatten().count(), 8);
    }
}
