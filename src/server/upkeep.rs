//! What a running arcade does by itself, at the start and then every hour.

use std::time::Duration;

use tokio::time::sleep;

use crate::{base::Expiry, engine::MatchId, hub::Hub, store};

/// Leaves the writer to the games for most of the time.
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);

pub async fn run(hub: &Hub) {
    loop {
        hub.store.finish_chores(None).await;
        let _ = remove_expired(hub, hub.house().expiry).await;
        hub.tidy();
        sleep(Duration::from_hours(1)).await;
    }
}

async fn remove_expired(hub: &Hub, expiry: Expiry) -> store::Result<()> {
    while hub.store.write(move |db| db.expire(&expiry)).await? {
        sleep(BETWEEN_BATCHES).await;
    }
    let Some(days) = expiry.replay_days else { return Ok(()) };
    let mut after = MatchId(0);
    while let Some(next) = hub.store.write(move |db| db.drop_replays(days, after)).await? {
        after = next;
        sleep(BETWEEN_BATCHES).await;
    }
    Ok(())
}
