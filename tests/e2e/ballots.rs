//! Voting from a terminal, when answers have two digits.

use crate::support::*;

const TWELVE: [&str; 12] =
    ["ada", "bob", "cyd", "dee", "eve", "fay", "gus", "hal", "ivy", "jon", "kim", "lou"];

#[tokio::test]
async fn only_a_typed_one_begins_a_longer_number() {
    let server = Server::start();
    let mut players = server.room("play tall-tales --friend --rounds 1", TWELVE).await;
    let mut max = server.account("max").await.screen(&format!("join {}", players[0].room())).await;
    players[0].state_where(|state| state["party"][12].is_object()).await;
    players[0].send("start").await;
    max.sees("ready").await;
    max.step(ENTER, "Round 1").await;
    for (player, name) in players.iter_mut().zip(TWELVE) {
        player.phase("playing").await;
        player.send(&format!("write a friend of {name}")).await;
    }
    max.step("a friend of max\r", "Which is true?").await;
    let view = players[0].state_where(|it| it["view"]["phase"] == "voting").await["view"].clone();
    let is_own = |number: usize| view["answers"][number - 1] == "a friend of max";
    let digit = if is_own(2) || is_own(12) { 3 } else { 2 };

    let screen = max.step(&format!("{DOWN}{digit}"), "●").await;
    assert!(screen.contains(&format!("● {digit}.")), "{screen}");
    max.step("1", "type the rest").await;
    max.step(&digit.to_string(), &format!("●1{digit}.")).await;
}
