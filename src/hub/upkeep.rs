//! What a running arcade does by itself, at the start, every hour, and at midnight.

use std::time::Duration;

use tokio::time::sleep;

use super::Hub;
use crate::{
    engine::MatchId,
    store::{self, TIME_TO_STORE_A_START},
};

/// Leaves the writer to the games for most of the time.
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);

impl Hub {
    pub async fn keep_house(&self) {
        loop {
            let _ = self.store.write(|db| db.read_clock()).await;
            let _ = self.finish_handovers(None).await;
            self.store.finish_chores(None).await;
            let _ = self.decide_seasons().await;
            // A match must be credited before its replay is dropped.
            if self.credit_old_matches().await.is_ok() {
                let _ = self.remove_expired().await;
            }
            self.chatter.retain_recent();
            self.chatter.shrink_to_fit();
            self.challengers.retain_recent();
            let until_seasons_end =
                self.store.clock().now().before(TIME_TO_STORE_A_START).until_midnight();
            sleep(until_seasons_end.min(Duration::from_hours(1))).await;
        }
    }

    async fn remove_expired(&self) -> store::Result<()> {
        let expiry = self.house().expiry;
        while self.store.write(move |db| db.expire(&expiry)).await? {
            sleep(BETWEEN_BATCHES).await;
        }
        let Some(days) = expiry.replay_days else { return Ok(()) };
        let mut after = MatchId(0);
        while let Some(next) = self.store.write(move |db| db.drop_replays(days, after)).await? {
            after = next;
            sleep(BETWEEN_BATCHES).await;
        }
        Ok(())
    }
}
