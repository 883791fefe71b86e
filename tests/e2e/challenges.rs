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

/// Ada challenges Bob, who is away, makes the first move, and goes.
async fn challenge_and_move(server: &Server) -> (Client, Client) {
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.json("friend bob").await;
    let mut challenge = ada.stream("play notakto --friend --boards 1 --invite bob").await;
    challenge.state_where(|state| state["view"]["your_turn"] == true).await;
    assert_eq!(challenge.state["players"][1], serde_json::json!({"name": "bob", "away": true}));
    challenge.send("A4").await;
    challenge.state_where(|state| state["view"]["your_turn"] == false).await;
    challenge.leave().await;
    (ada, bob)
}

#[tokio::test]
async fn a_challenger_moves_before_the_friend_has_come_and_the_match_ranks() {
    let mut server = Server::start();
    let (_, bob) = challenge_and_move(&server).await;
    assert_eq!(
        bob.json("saves").await["saves"],
        serde_json::json!([]),
        "it is not his until he accepts"
    );
    server.restart();
    let ada = server.client("ada");
    let mut his = server.client("bob").stream("accept ada").await;
    his.state_where(|state| state["view"]["your_turn"] == true).await;
    let mut hers = ada.stream("resume").await;
    let (end, _) = tokio::join!(hers.play_out(), his.play_out());
    assert!(end["result"]["unranked"].is_null(), "{end}");
    assert_eq!(
        ada.board("notakto --bots").await,
        [(end["result"]["winners"][0].as_str().unwrap().into(), 1)]
    );
    assert_eq!(ada.json("rivals bob").await["rivals"][0]["matches"], 1);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_challenge_that_is_never_taken_up_counts_for_nobody() {
    for ending in ["decline", "abandon", "delete"] {
        let server = Server::start();
        let (ada, bob) = challenge_and_move(&server).await;
        let room = ada.json("saves").await["saves"][0]["room"].clone();
        match ending {
            "decline" => bob.json("decline ada").await,
            "abandon" => ada.json(&format!("abandon {}", room.as_str().unwrap())).await,
            _ => bob.json("delete-account bob").await,
        };
        assert_eq!(
            server.count("seats WHERE playing") + server.count("matches WHERE finished"),
            0,
            "{ending}"
        );
        assert_eq!(ada.json("rivals").await["rivals"], serde_json::json!([]), "{ending}");
        server.assert_checks_out();
    }
}

#[tokio::test]
async fn a_second_challenge_calls_off_the_first_and_resigning_withdraws_it() {
    let server = Server::start();
    let (ada, bob) = challenge_and_move(&server).await;
    server.account("cyd").await;
    ada.json("friend cyd").await;
    let mut second = ada.stream("play four-in-a-row --friend --invite bob").await;
    second.state_where(|state| state["view"].is_object()).await;
    eventually("only one waits", async || server.count("seats WHERE playing") == 2).await;
    assert_eq!(news(&bob).await.len(), 1);
    second.send("invite cyd").await;
    second.until("no seat left for cyd").await;
    second.send("resign").await;
    eventually("it is withdrawn", async || news(&bob).await.is_empty()).await;
    assert_eq!(server.count("seats WHERE playing"), 0);
}

#[tokio::test]
async fn the_lobby_says_when_a_friend_last_came_unless_they_ignore_you() {
    let mut server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.json("friend bob").await;
    bob.screen("").await.sees("Lobby").await;
    eventually("the visit is stored", async || server.count("players WHERE came") == 1).await;
    server.restart_at("2027-01-16T13:00:00Z");
    let (ada, bob) = (server.client("ada"), server.client("bob"));
    bob.json("today").await;
    ada.screen("").await.sees("bob came 3 days ago").await;
    assert!(ada.text("friends").await.contains("last came 3 days ago"));
    bob.json("ignore ada").await;
    assert!(ada.json("friends").await["friends"][0]["came"].is_null());
}
