//! The vote between an evening's games.

use serde_json::{Value, json};

use crate::support::*;

fn votes(state: &Value) -> Value {
    state["ballot"].as_array().into_iter().flatten().map(|it| it["votes"].clone()).collect()
}

/// Four people, who have had a match of Tall Tales and have Doodle and Clues to come.
async fn after_one_game(server: &Server) -> [Lines; 4] {
    let mut players = server.room("play tall-tales --friend", ["ada", "bob", "cyd", "dee"]).await;
    for line in ["playlist add tall-tales", "playlist add doodle", "playlist add clues"] {
        players[0].send(line).await;
    }
    assert!(players[1].refused("vote 1").await.contains("no vote on the next game"));
    players[0].send("start").await;
    for player in &mut players[1..] {
        player.phase("playing").await;
        player.send("resign").await;
    }
    for player in &mut players {
        player.state_where(|state| votes(state) == json!([0, 0, 0])).await;
    }
    players
}

#[tokio::test]
async fn the_host_starts_whichever_game_leads_and_a_tie_keeps_to_the_playlist() {
    let mut server = Server::start();
    let [mut ada, mut bob, cyd, dee] = after_one_game(&server).await;
    let ballot = ada.state["ballot"].clone();
    let mut games: Vec<_> = (0..3).map(|at| ballot[at]["game"].as_str().unwrap()).collect();
    games[1..].sort_unstable();
    assert_eq!(games, ["doodle", "impostor", "telephone"]);
    assert!(bob.refused("vote 4").await.contains("from 1 to 3"));

    bob.send("vote 1").await;
    cyd.send("vote 3").await;
    let tied = ada.state_where(|state| votes(state) == json!([1, 0, 1])).await;
    assert!(tied["status"].as_str().unwrap().contains("Doodle"), "{tied}");
    dee.send("vote 3").await;
    ada.state_where(|state| votes(state) == json!([1, 0, 2])).await;

    let join = format!("join {}", ada.room());
    server.restart();
    let mut players = Vec::new();
    for name in ["ada", "bob", "cyd", "dee"] {
        players.push(server.client(name).stream(&join).await);
    }
    players[0].state_where(|state| votes(state) == json!([1, 0, 2])).await;
    players[0].send("start").await;
    let state = players[0].phase("playing").await;
    assert_eq!(
        (&state["game"], &state["playlist"][0]["game"]),
        (&ballot[2]["game"], &json!("clues"))
    );
    assert!(state["ballot"].is_null() && state["playlist"][1].is_null());
}

#[tokio::test]
async fn a_screen_votes_by_a_key_and_plain_lines_by_a_number() {
    let server = Server::start();
    let [mut ada, _bob, _cyd, _dee] = after_one_game(&server).await;
    let join = format!("join {}", ada.room());
    let mut screen = server.client("bob").screen(&join).await;
    screen.sees("Vote for the next game").await;
    screen.step("2", "1 vote").await;
    let mut lines = server.client("cyd").lines(&join).await;
    lines.until("Vote for the next game: 1. Doodle").await;
    lines.send("vote 2").await;
    lines.until("2 for number 2").await;
    ada.state_where(|state| votes(state) == json!([0, 2, 0])).await;
    ada.send("skip").await;
    let state = ada.state_where(|state| votes(state) == json!([0, 0, 0])).await;
    assert!(!state["ballot"].to_string().contains("doodle"), "it was skipped: {}", state["ballot"]);
}

#[tokio::test]
async fn a_narrow_screen_says_what_the_ballot_is_for() {
    let server = Server::start();
    let [ada, _bob, _cyd, _dee] = after_one_game(&server).await;
    let join = format!("join {}", ada.room());
    let mut screen = server.client("bob").screen_on(&join, ("xterm-256color", 50, 20), &[]).await;
    screen.sees("Vote for the next game").await;
    screen.step("3", "1 vote").await;
}

#[tokio::test]
async fn a_game_night_that_has_not_begun_is_continued_under_its_own_name() {
    let server = Server::start();
    let _players = server.room("game-night", ["ada", "bob"]).await;
    let ada = server.client("ada");
    eventually("it is listed", async || ada.text("saves").await.contains("Game night")).await;
    ada.screen("").await.sees("Continue Game night").await;
}
