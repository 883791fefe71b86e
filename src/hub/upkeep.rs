//! What a running arcade does by itself, at the start, every hour, and at midnight.

use std::time::Duration;

use tokio::time::sleep;

use super::{Hub, account, achievements, seasons};
use crate::{
    engine::MatchId,
    store::{self, TIME_TO_STORE_A_START},
};

/// Leaves the writer to the games for most of the time.
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);

pub async fn run(hub: &Hub) {
    loop {
        let _ = hub.store.write(store::upkeep::read_clock).await;
        let _ = account::finish_handovers(hub, None).await;
        hub.store.finish_chores(None).await;
        let _ = seasons::decide(hub).await;
        // A match must be credited before its replay is dropped.
        if achievements::credit_old_matches(hub).await.is_ok() {
            let _ = remove_expired(hub).await;
        }
        hub.chatter.retain_recent();
        hub.chatter.shrink_to_fit();
        hub.challengers.retain_recent();
        let until_seasons_end =
            hub.store.clock().now().before(TIME_TO_STORE_A_START).until_midnight();
        sleep(until_seasons_end.min(Duration::from_hours(1))).await;
    }
}

async fn remove_expired(hub: &Hub) -> store::Result<()> {
    let expiry = hub.config().expiry;
    while hub.store.write(move |db| store::upkeep::expire(db, &expiry)).await? {
        sleep(BETWEEN_BATCHES).await;
    }
    let Some(days) = expiry.replay_days else { return Ok(()) };
    let mut after = MatchId(0);
    while let Some(next) =
        hub.store.write(move |db| store::replays::drop_old(db, days, after)).await?
    {
        after = next;
        sleep(BETWEEN_BATCHES).await;
    }
    Ok(())
}
