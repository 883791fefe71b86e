//! The room decides what is played next, and keeps what has been.

use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_game_that_the_host_switches_to_comes_before_the_playlist() {
    let server = Server::start();
    let [mut ada, _bob] = server.room("game-night", ["ada", "bob"]).await;
    let playlist = ada.state["playlist"].clone();
    ada.send("switch liars-dice\nstart").await;
    let playing = ada.phase("playing").await;
    assert_eq!((&playing["game"], &playing["playlist"]), (&json!("liars-dice"), &playlist));
}

#[tokio::test]
async fn a_second_start_throws_nothing_away() {
    let server = Server::start();
    let [mut ada, _bob] = server.room("game-night", ["ada", "bob"]).await;
    ada.send("start").await;
    let playing = ada.phase("playing").await;
    assert!(!ada.offers("start") && ada.refused("start").await.contains("under way"));
    assert_eq!(ada.state["match"], playing["match"]);
}

#[tokio::test]
async fn in_plain_lines_a_number_means_the_game_that_was_read_out() {
    let server = Server::start();
    let (host, guest) = (server.account("ada").await, server.account("bob").await);
    let games = |state: &Value| -> Vec<Value> {
        state["playlist"].as_array().unwrap().iter().map(|it| it["game"].clone()).collect()
    };
    // Each room has a playlist of its own. This takes one where Bob's arrival moves Doodle.
    for _ in 0..40 {
        let mut ada = host.lines("game-night").await;
        let told = ada.until("Next: ").await;
        let (_, code) = told.lines().find_map(|line| line.rsplit_once(" join ")).unwrap();
        let mut bob = guest.stream(&format!("join {code}")).await;
        let mut expected = games(&bob.state);
        let place = expected.iter().position(|game| game == "doodle").unwrap();
        let number = (1..9).find(|number| told.contains(&format!("{number}. Doodle")));
        let Some(number) = number.filter(|&it| it != place + 1) else {
            bob.send("leave").await;
            ada.send("leave").await;
            continue;
        };
        expected.remove(place);
        ada.until("now suits 2 players").await;
        ada.send(&format!("playlist remove {number}")).await;
        let after = bob.state_where(|state| games(state).len() == expected.len()).await;
        assert_eq!(games(&after), expected);

        let cyd = server.account("cyd").await.stream(&format!("join {code}")).await;
        assert_ne!(cyd.state["playlist"], after["playlist"], "it still follows arrivals");
        return;
    }
    panic!("no arrival moved Doodle");
}

#[tokio::test]
async fn first_move_me_means_whoever_chose_it_and_alternates_only_in_rematches() {
    let server = Server::start();
    let [mut ada, mut bob] = server.room("play four-in-a-row --friend", ["ada", "bob"]).await;
    ada.send("resign\nhost bob").await;
    bob.state_where(|state| state["host"] == "bob" && state["phase"] == "between").await;
    for (line, moves_first) in
        [("switch notakto --first me", true), ("again", false), ("switch notakto", true)]
    {
        bob.send(line).await;
        assert_eq!(bob.phase("playing").await["view"]["your_turn"], moves_first, "{line}");
        bob.send("resign").await;
        bob.phase("between").await;
    }
    ada.phase("between").await;
}

#[tokio::test]
async fn a_podium_that_was_seen_survives_a_kill_and_changes_only_when_an_account_is_deleted() {
    let mut server = Server::start();
    let [mut ada, bob] = server.room("play notakto --friend", ["ada", "bob"]).await;
    let join = format!("join {}", ada.room());
    ada.send("resign\nfinish").await;
    let podium = ada.phase("podium").await;
    drop(bob);
    server.restart();
    let mut ada = server.client("ada").stream(&join).await;
    server.client("admin").text("admin rename ada grace").await;
    ada.send("remove bob").await;
    let later =
        ada.state_where(|state| state["party"][1].is_null() && state["you"] == "grace").await;
    assert_eq!(
        (&later["standings"], &later["evening"]),
        (&podium["standings"], &podium["evening"])
    );
    assert_eq!(later["standings"][0]["name"], "bob");

    ada.leave().await;
    server.client("bob").text("delete-account bob").await;
    assert_eq!(server.count("rooms WHERE party LIKE '%bob%'"), 0);
    let standings = server.client("ada").stream(&join).await.state["standings"].clone();
    assert_eq!((&standings[0]["name"], &standings[0]["points"]), (&json!("(gone)"), &json!(1)));
}

#[tokio::test]
async fn a_club_that_has_had_its_podium_is_not_a_game_to_continue() {
    let server = Server::start();
    let [ada, mut bob] = server.room("play liars-dice --friend", ["ada", "bob"]).await;
    ada.send("start\nresign\nclub Fridays\nfinish").await;
    assert_eq!(bob.phase("podium").await["status"], "The evening is over.");
    assert_eq!(server.client("bob").json("saves").await["saves"], json!([]));
}
