//! No challenge is lost, and none is declined unsaid.

use serde_json::Value;

use crate::support::*;

async fn news(client: &Client) -> Vec<Value> {
    let today = client.json("today").await;
    today["news"].as_array().unwrap().iter().map(|it| it["text"].clone()).collect()
}

async fn friends(server: &Server) -> (Client, Client) {
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.json("friend bob").await;
    (ada, bob)
}

#[tokio::test]
async fn a_challenge_that_is_declined_is_news_for_its_sender() {
    let server = Server::start();
    let (ada, bob) = friends(&server).await;
    ada.pipe("play snake --json", b"x\n").await;
    ada.json("challenge bob").await;
    bob.json("decline ada").await;
    assert_eq!(news(&ada).await, ["bob declined your challenge"]);

    let mut waiting = ada.lines("play notakto --friend --invite bob").await;
    waiting.until("bob will find your challenge").await;
    assert_eq!(news(&ada).await, [""; 0], "that was the answer to another");
    let mut lobby = bob.screen("").await;
    lobby.sees("ada challenges you").await;
    lobby.step("d", "decline").await;
    lobby.press("xx").await;
    waiting.until("bob declined your challenge.").await;
    assert_eq!(news(&bob).await, [""; 0]);
}

#[tokio::test]
async fn a_challenge_to_a_friend_who_is_online_outlasts_their_connection() {
    let server = Server::start();
    let (ada, bob) = friends(&server).await;
    let mut lobby = bob.screen("").await;
    lobby.sees("Today").await;
    let mut waiting = ada.stream("play notakto --friend --clock 60 --invite bob").await;
    lobby.sees("ada invites you to Notakto").await;
    drop(lobby);

    assert_eq!(news(&bob).await, ["ada challenges you: Notakto"]);
    let _joined = bob.stream("accept ada").await;
    waiting.phase("playing").await;
    assert_eq!(news(&bob).await, [""; 0]);
}

#[tokio::test]
async fn an_invitation_that_is_declined_after_its_sender_has_gone_is_news_for_them() {
    let server = Server::start();
    let (ada, bob) = friends(&server).await;
    let mut elsewhere = bob.lines("play notakto").await;
    elsewhere.until("Your turn").await;
    ada.stream("play notakto --friend --invite bob").await.leave().await;
    elsewhere.until("ada invites you").await;
    elsewhere.send("decline").await;
    elsewhere.until("Declined.").await;
    assert_eq!(news(&ada).await, ["bob declined your challenge"]);
    assert_eq!(news(&bob).await, [""; 0]);
}
