//! What a guest brings to the account that they sign in to, and what they cannot.

use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

async fn link_line(account: &Client) -> String {
    format!("link {}", account.json("link").await["code"].as_str().unwrap())
}

#[tokio::test]
async fn a_guests_first_try_at_the_puzzle_becomes_the_accounts() {
    let server = Server::start();
    let answer = server.puzzle_answer().await;
    let (ada, solver) = (server.account("ada").await, server.client("solver"));
    solver.try_puzzle(&answer).await;
    solver.text(&link_line(&ada).await).await;
    assert_eq!(ada.streaks().await, [1, 1]);

    let (bob, peeker) = (server.account("bob").await, server.client("peeker"));
    peeker.try_puzzle("resign").await;
    peeker.text(&link_line(&bob).await).await;
    assert!(bob.try_puzzle(&answer).await.contains("Only your first try"));
    assert_eq!(bob.streaks().await, [0, 0]);

    let (cyd, waiter) = (server.account("cyd").await, server.client("waiter"));
    let mut begun_first = waiter.stream("play notakto --daily").await;
    cyd.try_puzzle("resign").await;
    begun_first.send(&answer).await;
    begun_first.result().await;
    waiter.text(&link_line(&cyd).await).await;
    assert_eq!(cyd.streaks().await, [0, 0]);
}

/// A hall of one round.
const HALL: &str = r#"
[[games.bingo.halls]]
name = "Tabs"
pace = 0.05
rest_seconds = 600
patterns = ["blackout"]
"#;

/// Six leave no seat for a bot.
async fn tabs_in_the_hall(server: &Server) -> Vec<Lines> {
    let tab = async |number| server.client(&format!("tab{number}")).stream("play bingo").await;
    join_all((0..6).map(tab)).await
}

/// The tab that won the round.
async fn winner(tabs: &mut [Lines]) -> usize {
    let ends = join_all(tabs.iter_mut().map(Lines::result)).await;
    ends.iter().position(|end| end["result"]["winners"][0] == end["you"]).unwrap()
}

#[tokio::test]
async fn a_halls_tickets_rank_for_a_new_name_but_not_for_an_account_that_signs_in_afterwards() {
    let server = Server::with(HALL);
    let ada = server.account("ada").await;
    let winning_tab = winner(&mut tabs_in_the_hall(&server).await).await;
    server.client(&format!("tab{winning_tab}")).text(&link_line(&ada).await).await;
    assert_eq!(ada.board("bingo --bots").await, []);
    assert_eq!(ada.json("history").await["matches"][0]["result"], "won");
    server.assert_checks_out();

    let server = Server::with(HALL);
    let winning_tab = winner(&mut tabs_in_the_hall(&server).await).await;
    server.client(&format!("tab{winning_tab}")).text("register bob").await;
    assert_eq!(server.client("anyone").board("bingo --bots").await[0].0, "bob");
    server.assert_checks_out();
}

#[tokio::test]
async fn nor_do_they_rank_for_accounts_that_sign_in_during_the_round() {
    let server = Server::with(&HALL.replace("0.05", "0.15"));
    let mut links = Vec::new();
    for name in ["ada", "bob", "cyd", "dee", "eve", "fay"] {
        links.push(link_line(&server.account(name).await).await);
    }
    let mut tabs = tabs_in_the_hall(&server).await;
    eventually("all have sat down", async || server.count("seats WHERE player NOT NULL") == 6)
        .await;
    for (tab, link) in tabs.iter().zip(&links) {
        tab.send(link).await;
    }
    let winning_tab = winner(&mut tabs).await;
    assert!(tabs[winning_tab].state["result"]["unranked"].to_string().contains("does not rank"));
    assert_eq!(server.count("results"), 0);
    server.assert_checks_out();
}

#[tokio::test]
async fn of_several_guests_in_one_match_only_the_first_to_sit_down_counts() {
    let server = Server::start();
    let (first, second) = (server.client("first"), server.client("second"));
    let mut loser = first.stream("play notakto --friend").await;
    let mut winner = second.stream(&format!("join {}", loser.room())).await;
    loser.state_where(|state| !state["match"].is_null()).await;
    loser.send("resign").await;
    winner.result().await;
    let ada = server.account("ada").await;
    let fates = async || -> Vec<Value> {
        let history = ada.json("history").await;
        history["matches"].as_array().unwrap().iter().map(|it| it["result"].clone()).collect()
    };
    second.text(&link_line(&ada).await).await;
    assert_eq!(fates().await, [json!("won")]);
    first.text(&link_line(&ada).await).await;
    assert_eq!(fates().await, [json!("lost")]);
    server.assert_checks_out();
}
