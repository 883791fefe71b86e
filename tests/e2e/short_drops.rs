//! Connections that are lost in a party game, and people who come back as someone else.

use serde_json::{Value, json};

use crate::support::*;

async fn sees_away(player: &mut Lines, member: usize) -> Value {
    player.state_where(|state| state["party"][member]["away"] == true).await
}

/// The drawer draws their first word, and the guessers get it, in order.
async fn play_turn(players: &mut [Lines], drawer: usize, guessers: &[usize]) {
    let offer = players[drawer].state_where(|state| state["view"]["choices"].is_array()).await;
    let word = offer["view"]["choices"][0].as_str().unwrap();
    players[drawer].send("choose 1").await;
    for &guesser in guessers {
        let is_drawing = |view: &Value| view["phase"] == "drawing" && view["drawer_seat"] == drawer;
        players[guesser].state_where(|state| is_drawing(&state["view"])).await;
        players[guesser].send(&format!("guess {word}")).await;
        players[guesser].state_where(|state| state["view"]["word"] == word).await;
    }
}

#[tokio::test]
async fn the_last_drawer_is_cut_off_just_before_their_turn_and_still_has_it() {
    let server = Server::start();
    let mut players = Vec::from(server.room("play doodle --rounds 1", ["ada", "bob", "cyd"]).await);
    players[0].send("start").await;
    play_turn(&mut players, 0, &[2, 1]).await;
    play_turn(&mut players, 1, &[2, 0]).await;
    players.pop();
    let is_past = |state: &Value| state["view"]["turn"] == 3 || !state["result"].is_null();
    assert_eq!(players[0].state_where(is_past).await["view"]["drawer"], "cyd");

    players.push(server.client("cyd").stream(&format!("join {}", players[0].room())).await);
    play_turn(&mut players, 2, &[0, 1]).await;
    assert_eq!(players[0].result().await["view"]["scores"], json!([7, 6, 8]));
    server.assert_checks_out();
}

#[tokio::test]
async fn a_start_waits_for_someone_who_has_just_been_cut_off() {
    let server = Server::start();
    let [mut ada, _bob, cyd] = server.room("play liars-dice --friend", ["ada", "bob", "cyd"]).await;
    drop(cyd);
    sees_away(&mut ada, 2).await;
    ada.send("start").await;
    let asked = ada.next_of("state").await;
    assert!(asked["status"].as_str().unwrap().starts_with("Waiting for cyd to return"), "{asked}");
    let mut cyd = server.client("cyd").stream(&format!("join {}", ada.room())).await;
    assert_eq!(cyd.phase("playing").await["seat"], 2);
}

#[tokio::test]
async fn a_game_waits_while_every_guesser_is_cut_off_until_they_are_back() {
    let server = Server::start();
    let [mut ada, bob, cyd] = server.room("play doodle --rounds 1", ["ada", "bob", "cyd"]).await;
    ada.send("start\nchoose 1").await;
    ada.state_where(|state| state["view"]["phase"] == "drawing").await;
    drop((bob, cyd));
    sees_away(&mut ada, 1).await;
    let alone = sees_away(&mut ada, 2).await;
    assert!(alone["halted"].is_string(), "{alone}");
    assert!(alone["status"].as_str().unwrap().contains("unless you go on without them"));

    let _bob = server.client("bob").stream(&format!("join {}", ada.room())).await;
    assert_eq!(ada.state_where(|state| state["halted"].is_null()).await["view"]["turn"], 1);
}

#[tokio::test]
async fn when_half_are_cut_off_together_the_host_can_go_on_without_them() {
    let server = Server::start();
    let names = ["ada", "bob", "cyd", "dee", "eve", "fay"];
    let mut players = Vec::from(server.room("play tall-tales --rounds 1", names).await);
    players[0].send("start").await;
    for (player, answer) in players.iter_mut().zip(["soup", "rain", "mud"]) {
        player.phase("playing").await;
        player.send(&format!("write {answer}")).await;
    }
    players.truncate(3);
    for member in 3..6 {
        sees_away(&mut players[1], member).await;
    }
    assert_eq!(players[1].state["status"], "The clock waits for dee, eve and fay to return.");
    players[1].refused("start").await;

    players[0].send("start").await;
    let voting = players[1].state_where(|state| state["view"]["phase"] == "voting").await;
    assert!(voting["halted"].is_null());
}

/// Dev, who has no key, is cut off after the start, and comes back as dev2, a latecomer.
async fn with_a_guest_back_as_another(server: &Server, last_line: &str) -> (Vec<Lines>, Value) {
    let names = ["ada", "bob", "cyd"];
    let mut players = Vec::from(server.room("play tall-tales --pack room --rounds 1", names).await);
    let join = format!("join {}", players[0].room());
    let mut dev = server.keyless("guest").stream(&format!("{join} --name dev")).await;
    players[0].send("tales add zarf | a cup holder\nstart").await;
    let seat = dev.phase("playing").await["seat"].clone();
    dev.send(last_line).await;
    dev.next_of("state").await;
    drop(dev);
    sees_away(&mut players[0], 3).await;
    players.push(server.keyless("guest").stream(&format!("{join} --name dev2")).await);
    assert_eq!(players[3].state["seat"], 4);
    (players, seat)
}

async fn claim_place(players: &mut [Lines]) {
    players[3].send("claim dev").await;
    players[0]
        .state_where(|state| state["offers"].as_array().unwrap().contains(&json!("allow")))
        .await;
    players[0].send("allow").await;
}

/// Dev alone finds the truth, and nobody else scores more than 1.
async fn vote_and_finish(players: &mut [Lines]) -> Value {
    for (player, text) in players.iter_mut().zip(["rain", "mud", "soup", "a cup holder"]) {
        let voting = player.state_where(|state| state["view"]["phase"] == "voting").await;
        let answers = voting["view"]["answers"].as_array().unwrap();
        let at = answers.iter().position(|answer| answer == text).unwrap();
        player.send(&format!("vote {}", at + 1)).await;
    }
    players[0].result().await
}

async fn write(players: &[Lines], answers: &[&str]) {
    for (player, answer) in players.iter().zip(answers) {
        player.send(&format!("write {answer}")).await;
    }
}

#[tokio::test]
async fn a_guest_who_is_allowed_their_place_has_that_seat_and_no_other() {
    let server = Server::start();
    let (mut players, seat) = with_a_guest_back_as_another(&server, "look").await;
    claim_place(&mut players).await;
    assert_eq!(players[3].state_where(|state| state["you"] == "~dev").await["seat"], seat);
    write(&players, &["soup", "rain", "mud", "fog"]).await;
    let best = vote_and_finish(&mut players).await["standings"][0].clone();
    assert_eq!(
        [&best["name"], &best["points"], &best["wins"]],
        [&json!("~dev"), &json!(3), &json!(1)]
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn a_place_that_must_wait_for_the_round_ends_the_other_seat_at_once() {
    let server = Server::start();
    let (mut players, _) = with_a_guest_back_as_another(&server, "write mine").await;
    write(&players, &["soup", "rain", "mud", "fog"]).await;
    let voting = players[3].state_where(|state| state["view"]["phase"] == "voting").await;
    let own = voting["view"]["answers"].as_array().unwrap().iter().position(|it| it == "mine");
    claim_place(&mut players).await;
    players[3].state_where(|state| state["seat"].is_null()).await;
    players[3].refused(&format!("vote {}", own.unwrap() + 1)).await;
}

#[tokio::test]
async fn a_place_that_is_claimed_after_the_match_counts_that_match_once() {
    let server = Server::start();
    let (mut players, _) = with_a_guest_back_as_another(&server, "look").await;
    write(&players, &["soup", "rain", "mud"]).await;
    vote_and_finish(&mut players).await;
    claim_place(&mut players).await;
    let merged = players[0].state_where(|state| state["party"][4].is_null()).await;
    assert_eq!(merged["standings"][0]["points"], 3, "they finished ahead of three people");
}

#[tokio::test]
async fn a_locked_rooms_display_and_watcher_come_back_after_a_kill() {
    let mut server = Server::start();
    let mut ada = server.account("ada").await.stream("play doodle").await;
    let watch = format!("watch {}", ada.room());
    let display = format!("{watch} --display");
    let _onlookers =
        (server.client("tv").stream(&display).await, server.client("wes").stream(&watch).await);
    let on_television = format!("&display={}", ada.room());
    let mut television = Browser::open(server.web_port(), &on_television, &[]).await.unwrap();
    television.sees("ada").await;
    ada.send("lock").await;
    ada.state_where(|state| state["locked"] == true).await;
    server.restart();

    let cookie = [("cookie", television.cookie())];
    let mut again = Browser::open(server.web_port(), &on_television, &cookie).await.unwrap();
    again.sees("ada").await;
    assert_eq!(again.state["address"], format!("/tv/{}", ada.room()));
    assert_eq!(server.client("tv").stream(&display).await.state["locked"], true);
    assert_eq!(server.client("wes").stream(&watch).await.state["locked"], true);
    server.client("eve").run(&display).await.assert_failed(1, "locked");
    server.client("wes").run(&format!("join {}", ada.room())).await.assert_failed(1, "locked");
}
