//! Nobody sees a change to a room that a kill could take back.

use serde_json::Value;

use crate::support::*;

const FIELDS: [&str; 7] = ["host", "coming", "locked", "timers", "club", "game", "room_packs"];

fn settings(state: &Value) -> [&Value; 7] {
    FIELDS.map(|field| &state[field])
}

#[tokio::test]
async fn a_change_to_the_room_is_seen_only_once_it_is_stored() {
    for line in [
        "coming yes",
        "host bob",
        "lock",
        "timers relaxed",
        "club Mondays",
        "switch bingo",
        "words add cat",
    ] {
        let server = Server::start();
        let [ada, mut bob] = server.room("play doodle", ["ada", "bob"]).await;
        ada.send("club Fridays\nschedule 2027-01-15 19:30 UTC").await;
        let before = bob.state_where(|state| state["next"].is_string()).await;
        // Lines are run in order, so once this is heard, `schedule` has nothing more to write.
        ada.send("say ready").await;
        bob.next_of("chat").await;

        let database = server.database();
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        ada.send(line).await;
        while bob.state["halted"].is_null() {
            assert_eq!(settings(&bob.next_of("state").await), settings(&before), "{line}");
        }
        database.execute_batch("ROLLBACK").unwrap();
        let stored = bob.state_where(|state| state["halted"].is_null()).await;
        assert_ne!(settings(&stored), settings(&before), "{line}");
    }
}
