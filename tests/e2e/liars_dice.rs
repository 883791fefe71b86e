use serde_json::{Value, json};

use crate::support::*;

/// Opens with a low bid, and calls every other.
async fn play_out(player: &mut Lines) -> Value {
    let mut answered = Value::Null;
    while player.state["result"].is_null() {
        let view = &player.state["view"];
        let position = json!([view["round"], view["bid"]]);
        if view["your_turn"] == true && answered != position {
            player.send(if view["bid"].is_null() { "bid 2 2" } else { "liar" }).await;
            answered = position;
        }
        player.next_of("state").await;
    }
    player.state.clone()
}

#[tokio::test]
async fn three_friends_play_through_a_crash_and_no_hand_shows_until_it_should() {
    let mut server = Server::start();
    let mut players = vec![server.account("ada").await.stream("play liars-dice --friend").await];
    let room = players[0].room();
    for name in ["bob", "cyd"] {
        players.push(server.account(name).await.stream(&format!("join {room}")).await);
    }
    players[0].send("start").await;
    let mut hands = Vec::new();
    for player in &mut players {
        hands.push(player.state_where(|it| !it["view"].is_null()).await["view"]["dice"].clone());
    }
    let id = players[0].state["match"].clone();
    assert!(players[1].refused("bid 1 2").await.contains("not your turn"));
    assert!(players[0].refused("bid 2 1").await.contains("Ones are wild"));
    players[0].send("bid 2 5").await;
    players[1].state_where(|it| it["view"]["bid"] == json!([2, 5])).await;

    server.restart();
    let mut watcher = server.client("dee").stream(&format!("watch {room}")).await;
    let view = &watcher.state["view"];
    assert_eq!([&view["dice"], &view["shown"], &view["hands"]], [&Value::Null; 3]);
    assert_eq!(view["counts"], json!([5, 5, 5]));
    server.client("ada").run(&format!("replay {id}")).await.assert_failed(1, "not finished");
    assert_eq!(get(server.web_port(), &format!("/m/{id}"), &[]).await.status, 404);

    players.clear();
    for (name, hand) in ["ada", "bob", "cyd"].into_iter().zip(&hands) {
        players.push(server.client(name).stream("resume").await);
        assert_eq!(&players.last().unwrap().state["view"]["dice"], hand);
    }
    players[1].send("liar").await;
    assert_eq!(
        watcher.state_where(|it| !it["view"]["shown"].is_null()).await["view"]["shown"],
        json!(hands)
    );
    for player in &mut players {
        player.state_where(|it| it["view"]["round"] == 2).await;
    }
    let end = futures::future::join_all(players.iter_mut().map(play_out)).await.remove(0);
    let points: Vec<_> =
        end["standings"].as_array().unwrap().iter().map(|row| row["points"].clone()).collect();
    assert_eq!(points, [2, 1, 0]);
    assert_eq!(server.client("ada").board("liars-dice --bots").await.len(), 1);
    let replay = server.client("cyd").stream(&format!("replay {id}")).await;
    assert_eq!(replay.state["view"]["hands"], json!(hands));
    server.assert_checks_out();
}

#[tokio::test]
async fn alone_it_is_against_bots_in_lines_and_on_the_screen() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let told = ada.pipe("play liars-dice --house-bots 1", b"bid 10 6\n").await.text();
    for line in [
        "Your dice: ",
        "You bid 10 sixes.",
        "bot-pip calls your 10 sixes a lie!",
        "You lose a die.",
        "Round 2, with 9 dice",
    ] {
        assert!(told.contains(line), "{told}");
    }
    let mut screen = ada.screen("resume").await;
    screen.sees("Your turn.").await;
    screen.sees("Bid 1 two").await;
    screen.step(&format!("5{}", UP.repeat(12)), "Bid 9 fives").await;
    screen.step(ENTER, "calls your 9 fives a lie!").await;
    screen.sees("You lose a die").await;
    screen.step(ENTER, "Round 3: 8 dice").await;

    let end = play_out(&mut ada.stream("play liars-dice --house-bots 7").await).await;
    assert_eq!(end["result"]["places"].as_array().unwrap().len(), 8);
}

#[tokio::test]
async fn a_stranger_who_comes_after_the_roll_gets_a_table_of_their_own() {
    let server = Server::start();
    let mut ada = server.client("ada").stream("play liars-dice --anyone").await;
    let bob = server.client("bob").stream("play liars-dice --anyone").await;
    assert_eq!(ada.room(), bob.room());
    ada.state_where(|it| it["view"]["counts"] == json!([5, 5, 5])).await;
    assert_ne!(server.client("cyd").stream("play liars-dice --anyone").await.room(), ada.room());
}

/// A private table at which these have been dealt their dice. The first is the host.
async fn table(server: &Server, options: &str, names: &[&str]) -> Vec<Lines> {
    let host = server.account(names[0]).await;
    let mut players = vec![host.stream(&format!("play liars-dice --friend {options}")).await];
    let join = format!("join {}", players[0].room());
    for name in &names[1..] {
        players.push(server.account(name).await.stream(&join).await);
    }
    players[0].send("start").await;
    for player in &mut players {
        player.state_where(|it| !it["view"].is_null()).await;
    }
    players
}

#[tokio::test]
async fn someone_who_is_away_is_waited_for_once_and_then_played_for_until_they_are_back() {
    let server = Server::start();
    let mut players = table(&server, "", &["ada", "bob", "cyd"]).await;
    let (mut cyd, bob, mut ada) = (players.remove(2), players.remove(1), players.remove(0));
    let mut watcher = server.client("dee").lines(&format!("watch {}", ada.room())).await;
    watcher.until("ada's turn").await;
    drop(bob);
    ada.state_where(|it| it["party"][1]["away"] == true).await;
    let left_at = ada.state["view"]["seconds"].as_u64().unwrap();
    eventually("it is no longer a short drop", async || {
        ada.send("look").await;
        ada.next_of("state").await["view"]["seconds"].as_u64().unwrap() + 11 <= left_at
    })
    .await;
    ada.send("bid 1 2").await;
    watcher.until("bob's turn").await;
    watcher.send("look").await;
    let clock = watcher.until(" seconds left.").await;
    let seconds = clock.rsplit(" seconds left.").nth(1).unwrap().split_whitespace().last().unwrap();
    assert!(seconds.parse::<u32>().unwrap() <= 15, "{clock}");

    watcher.until("bob is away, and is being played for.").await;
    cyd.state_where(|it| it["view"]["bid"] == json!([1, 3])).await;
    assert_eq!(cyd.state["view"]["played_for"], json!([false, true, false]));
    let mut screen = server.client("eve").screen(&format!("watch {}", ada.room())).await;
    screen.sees("bob (played for)").await;
    cyd.send("bid 2 2").await;
    ada.state_where(|it| it["view"]["bid"] == json!([2, 2])).await;
    ada.send("bid 2 3").await;
    cyd.state_where(|it| it["view"]["bid"] == json!([2, 4])).await;

    let _bob = server.client("bob").stream("resume").await;
    watcher.until("bob is back.").await;
    cyd.state_where(|it| it["view"]["played_for"] == json!([false, false, false])).await;
}

#[tokio::test]
async fn the_dice_and_the_clock_can_be_chosen_and_are_kept_until_they_are_changed() {
    let server = Server::start();
    let mut players = table(&server, "--dice 1 --clock 1", &["ada", "bob"]).await;
    assert_eq!(players[0].state["view"]["counts"], json!([1, 1]));
    assert_eq!(players[0].state["options"], json!(["--house-bots=0", "--dice=1", "--clock=1"]));
    // Nobody moves, so the clock plays it out.
    players[0].result().await;
    for (change, options) in [
        ("--dice 3", json!(["--house-bots=0", "--dice=3", "--clock=1"])),
        ("--dice 5 --clock 30", json!(["--house-bots=0", "--dice=5", "--clock=30"])),
    ] {
        players[0].send(&format!("switch liars-dice {change}")).await;
        players[0].state_where(|it| it["options"] == options).await;
    }
    server.assert_checks_out();

    let ada = server.client("ada");
    for (options, why) in [
        ("--dice 0", "1..=5"),
        ("--dice 6", "1..=5"),
        ("--friend --clock 0", "1..=3600"),
        ("--anyone --dice 2", "cannot be used with"),
    ] {
        ada.run(&format!("play liars-dice {options}")).await.assert_failed(2, why);
    }
    let mut alone = ada.stream("play liars-dice --dice 2 --clock 1").await;
    alone.state_where(|it| it["view"]["bids"][0]["by"] == "ada").await;
}
