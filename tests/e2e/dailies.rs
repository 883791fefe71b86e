//! A daily counts for the day on which it was begun, and only once it has scored.

use serde_json::{Value, json};

use crate::support::*;

/// The score of the house's bronze run today.
async fn bronze(client: &Client) -> Value {
    client.json("today").await["dailies"][0]["ghosts"][0]["score"].clone()
}

#[tokio::test]
async fn a_daily_run_that_ends_after_midnight_has_its_own_days_target_and_board() {
    let mut server = Server::start();
    server.restart_at("2027-01-13T23:50:00Z");
    let ada = server.account("ada").await;
    let target = bronze(&ada).await;
    ada.screen("play snake --daily --ghost bot-bronze").await.sees("Beat bronze").await;

    server.restart_at("2027-01-14T00:01:00Z");
    let ada = server.client("ada");
    assert_ne!(bronze(&ada).await, target, "the two days can be told apart");
    let mut run = ada.screen("resume").await;
    let running = run.sees("Beat bronze").await;
    assert!(running.contains(&format!("Beat bronze {target}")), "{running}");
    let card = run.step("x", "Total").await;
    assert!(card.contains(&format!("bot-bronze's {target}.")), "{card}");
    assert!(card.contains("2027-01-13") && !card.contains("Take a name"), "{card}");
}

#[tokio::test]
async fn another_try_after_midnight_has_the_new_days_target() {
    let mut server = Server::start();
    let ada = server.account("ada").await;
    let target = bronze(&ada).await;
    ada.screen("play snake --daily").await.sees("Beat bronze").await;

    server.restart_at("2027-01-14T00:01:00Z");
    let ada = server.client("ada");
    let mut run = ada.screen("resume").await;
    let running = run.sees("Beat bronze").await;
    assert!(running.contains(&format!("Beat bronze {target}")), "{running}");
    run.step("x", "Total").await;
    run.step(ENTER, &format!("Beat bronze {}", bronze(&ada).await)).await;
}

#[tokio::test]
async fn a_daily_puzzle_that_ends_after_midnight_says_that_another_is_waiting() {
    let mut server = Server::start();
    let answer = server.puzzle_answer().await;
    server.account("ada").await.stream("play notakto --daily").await.leave().await;

    server.restart_at("2027-01-14T00:01:00Z");
    let ada = server.client("ada");
    let mut puzzle = ada.stream("resume").await;
    puzzle.send(&answer).await;
    assert_eq!(
        puzzle.result().await["result"]["news"],
        json!(["1 solved in a row. That was the puzzle of 2027-01-13, and a new one is waiting."])
    );
    assert_eq!(ada.json("today").await["dailies"][1]["done"], false);
}

#[tokio::test]
async fn a_daily_run_of_nothing_is_not_done_and_has_no_place() {
    let mut server = Server::start();
    let ada = server.account("ada").await;
    let card = ada.screen("play snake --daily").await.step("x", "Total").await;
    assert_eq!(ada.json("today").await["dailies"][0]["done"], false);
    assert!(card.contains("It takes an apple") && !card.contains("Take a name"), "{card}");
    assert!(ada.text("today").await.contains("Daily Snake: it takes an apple"));
    assert_eq!(server.count("results"), 1);
    for period in ["day", "week", "month", "all"] {
        assert_eq!(ada.board(&format!("snake --board daily --period {period}")).await, []);
    }

    server.restart_at("2027-01-14T12:00:00Z");
    let ada = server.client("ada");
    assert!(!ada.text("today").await.contains("Yesterday"));
    ada.stream("play snake --daily").await.eat_once().await;
    assert_eq!(ada.json("today").await["dailies"][0]["done"], true);
    server.assert_checks_out();
}

#[tokio::test]
async fn an_upgrade_takes_a_daily_run_of_nothing_off_its_boards() {
    let home = home_of_format(3);
    let place =
        "INSERT INTO standings SELECT 'snake/daily/people/all', 2147483647 << 32 | id, player, NULL
                 FROM results WHERE score = 0";
    let database = rusqlite::Connection::open(home.path().join("data/arcade.db")).unwrap();
    assert_eq!(database.execute(place, []), Ok(1));
    drop(database);
    let server = Server::at(home);
    assert_eq!(server.client("ada").board("snake --board daily --period all").await, []);
    assert_eq!(server.count("results WHERE score = 0"), 1);
    server.assert_checks_out();
}
