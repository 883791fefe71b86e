//! Profiles, streaks and titles say only what happened.

use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

/// Plays first free squares, or gives up, until a match against the weakest bot ends as wanted.
/// Returns how many were won and lost on the way.
async fn play_bot(ada: &Client, wins: bool) -> [u32; 2] {
    let mut record = [0, 0];
    while record[usize::from(!wins)] == 0 {
        let mut game = ada.stream("play notakto --bot extremely-easy --boards 2").await;
        let end = if wins {
            game.play_out().await
        } else {
            game.send("resign").await;
            game.result().await
        };
        record[usize::from(end["result"]["winners"][0] != "ada")] += 1;
    }
    record
}

#[tokio::test]
async fn a_public_profile_counts_losses_to_bots_with_the_wins() {
    let server = Server::start();
    let (ada, mut lost) = (server.account("ada").await, 0);
    for wins in [true, false, true, false, false, true] {
        lost += play_bot(&ada, wins).await[1];
    }
    let page = get(server.web_port(), "/u/ada", &[]).await.body;
    assert!(
        page.contains(&format!("3 won, {lost} lost")) && page.contains("1 win, best 1"),
        "{page}"
    );
}

#[tokio::test]
async fn a_daily_needs_a_move_and_a_missed_puzzle_ends_only_its_own_streak() {
    let server = Server::start();
    let ada = server.account("ada").await;
    ada.pipe("play snake --daily --json", b"up\nx\n").await;
    let news = ada.try_puzzle("resign").await;
    assert!(!news.to_lowercase().contains("streak"), "{news}");
    assert_eq!(ada.streaks().await, [0, 0]);
    ada.stream("play snake --daily").await.eat_once().await;
    assert_eq!(ada.streaks().await, [1, 0]);
}

async fn titles(client: &Client) -> Vec<Value> {
    let unlocked = client.json("wear").await["unlocked"].clone();
    let names = unlocked.as_array().unwrap().iter().map(|it| it["name"].clone());
    names.filter(|name| name == "Cup winner" || name == "Party animal").collect()
}

#[tokio::test]
async fn titles_need_wins_that_were_really_played() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut host = ada.stream("game-night").await;
    let mut tabs = Vec::new();
    for _ in 0..3 {
        tabs.push(server.keyless("guest").stream(&format!("join {}", host.room())).await);
    }
    let is_over = |state: &Value| state["tournament"]["finished"] == true;
    let give_up_all = async |tab: &mut Lines| {
        let mut given_up = Value::Null;
        tab.state_where(|state| !state["tournament"].is_null()).await;
        while !is_over(&tab.state) {
            let is_playing = !tab.state["seat"].is_null() && tab.state["result"].is_null();
            let meets_ada = tab.state["players"].to_string().contains("\"ada\"");
            if is_playing && given_up != tab.state["match"] && (meets_ada || tab.state["seat"] == 0)
            {
                given_up = tab.state["match"].clone();
                tab.send("resign").await;
            }
            tab.next_of("state").await;
        }
    };
    host.send("switch notakto --boards 1\ntournament knockout").await;
    let (end, _) =
        tokio::join!(host.state_where(is_over), join_all(tabs.iter_mut().map(give_up_all)));
    assert_eq!(end["tournament"]["winners"], json!(["ada"]));
    host.send("finish").await;
    eventually("the evening is stored", async || {
        server.count("achievements WHERE id = 'night-out'") == 4
    })
    .await;
    assert_eq!(titles(&ada).await, [""; 0]);

    host.send("tournament knockout").await;
    tabs.push(host);
    join_all(tabs.iter_mut().map(|tab| tab.state_where(|state| !is_over(state)))).await;
    join_all(tabs.iter_mut().map(|tab| tab.play_until(is_over))).await;
    tabs[3].send("finish").await;
    eventually("the winner has both titles", async || {
        server.count("achievements WHERE id IN ('night-won', 'tournament-won')") == 2
    })
    .await;
}

#[tokio::test]
async fn a_guest_who_changes_nickname_is_one_row_of_a_clubs_table() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut host = ada.stream("play bingo --friend --pace 0.05").await;
    let mut guest =
        server.client("guest").stream(&format!("join {} --name nina", host.room())).await;
    host.send("club Fridays").await;
    for (evening, nickname) in [(1, "nina"), (2, "Ninja")] {
        guest.send(&format!("nick {nickname}")).await;
        host.state_where(|state| state["party"][1]["name"] == format!("~{nickname}")).await;
        host.send("start").await;
        host.state_where(|state| state["match"] == evening && !state["result"].is_null()).await;
        host.send("finish").await;
        eventually("it is stored", async || server.count("evenings") == 2 * evening).await;
        guest.state_where(|state| state["match"] == evening).await;
    }
    let club = ada.json("clubs").await["clubs"][0].clone();
    let rows = club["all_time"].as_array().unwrap();
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().any(|row| row["name"] == "~Ninja" && row["evenings"] == 2), "{club}");
    assert!(club["evenings"][1].to_string().contains("~nina"));
}
