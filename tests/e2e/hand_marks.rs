//! The result of a round of Bingo in which people mark their own cards.

use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn the_result_shows_the_marks_that_were_scored() {
    let server = Server::start();
    let command = "play bingo --friend --daub manual --pace 0.05";
    let [mut ada, mut bob, mut cyd] = server.room(command, ["ada", "bob", "cyd"]).await;
    ada.send("start").await;
    // By the last call every card is complete. Bob marks one number, and cyd none.
    let last = bob.state_where(|state| state["view"]["called"][74].is_u64()).await;
    bob.send(&format!("daub {}", last["view"]["cards"][0][2][0])).await;
    ada.send("bingo").await;

    let end = cyd.result().await;
    assert_eq!(end["result"]["places"], json!([["ada"], ["bob"], ["cyd"]]));
    let closest = [("ada", 0), ("bob", 3), ("cyd", 4)]
        .map(|(name, to_go)| json!({"name": name, "to_go": to_go}));
    assert_eq!((&end["view"]["closest"], &end["view"]["to_go"]), (&json!(closest), &json!(4)));
    assert_eq!(ada.result().await["view"]["to_go"], 0);
    ada.send("card bob").await;
    let card = loop {
        let text = ada.next_of("notice").await["text"].to_string();
        if text.contains("Card 1") {
            break text;
        }
    };
    assert_eq!(card.matches("marked").count(), 1, "{card}");
}
