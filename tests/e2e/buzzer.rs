//! What is on a terminal when Tall Tales' time for writing runs out.

use crate::support::*;

#[tokio::test]
async fn an_unsent_answer_is_handed_in_at_the_last_moment_and_no_sooner() {
    let server = Server::start();
    let [mut ada, mut bob] =
        server.room("play tall-tales --friend --rounds 1", ["ada", "bob"]).await;
    let mut cyd = server.account("cyd").await.screen(&format!("join {}", ada.room())).await;
    ada.state_where(|state| state["party"][2].is_object()).await;
    ada.send("start").await;
    cyd.sees("ready").await;
    cyd.step(ENTER, "Round 1").await;
    cyd.step("half an answ", "half an answ").await;
    bob.phase("playing").await;
    bob.send("write a goat").await;
    // The minute is as long as a test's patience, so it is waited for in two parts.
    cyd.sees("0:2").await;
    ada.send("write mud").await;
    let voting = ada.state_where(|state| state["view"]["phase"] == "voting").await;
    assert!(voting["view"]["answers"].to_string().contains("half an answ"), "{voting}");

    let query = "SELECT entry.value ->> 0 FROM inputs, json_each(entries) entry
                 WHERE entry.value LIKE '%half an answ%'";
    let at: i64 = server.database().query_row(query, [], |row| row.get(0)).unwrap();
    assert_eq!(at, 59_999);
    ada.send("stop").await;
    ada.state_where(|state| state["phase"] != "playing").await;
    server.assert_checks_out();
}
