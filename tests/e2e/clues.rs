use serde_json::{Value, json};

use crate::{eight::*, support::*};

/// The seats of a team's clue giver and of its guessers.
fn team(players: &[Lines], team: &str) -> (usize, Vec<usize>) {
    let members = (0..players.len()).filter(|&at| players[at].state["view"]["team"] == team);
    let (givers, guessers): (Vec<_>, _) =
        members.partition(|&at| players[at].state["view"]["gives_clues"] == true);
    assert_eq!(givers.len(), 1);
    (givers[0], guessers)
}

fn count_shown(player: &Lines) -> usize {
    player.state["view"]["key"].as_array().unwrap().iter().filter(|it| !it.is_null()).count()
}

#[tokio::test]
async fn eight_play_clues_through_a_kill_and_the_role_passes_on() {
    let mut server = Server::start();
    let mut players = server.room("play clues --friend", EIGHT).await;
    players[0].send("start").await;
    all_see(&mut players, |view| view["phase"] == "clue").await;
    let teams = ["a", "b"].map(|name| team(&players, name));
    let key: Vec<Value> =
        serde_json::from_value(players[teams[0].0].state["view"]["key"].clone()).unwrap();
    let mut left: Vec<_> = (0..25).collect();

    // Each turn's number, and whose words are pointed at. Team B's fourth is one more than its number.
    let turns = [
        (3, vec!["a", "a", "none"]),
        (3, vec!["b"; 4]),
        (2, vec!["a", "b"]),
        (1, vec![]),
        (9, vec!["a"; 6]),
    ];
    for (turn, (number, owners)) in turns.into_iter().enumerate() {
        let (giver, guessers) = &teams[turn % 2];
        all_see(&mut players, |view| {
            view["turn"] == ["a", "b"][turn % 2] && view["clue"].is_null()
        })
        .await;
        assert!(players[*giver].refused("say it is the first").await.contains("cannot chat"));
        players[*giver].send(&format!("clue zebras {number}")).await;
        all_see(&mut players, |view| view["clue"]["number"] == number).await;
        if turn == 2 {
            kill_and_come_back(&mut server, &mut players).await;
            let watch = format!("watch {}", players[0].room());
            server.client("joy").lines(&watch).await.until("Earlier: zebras 3").await;
        }
        let watcher = server.client("ivy").stream(&format!("watch {}", players[0].room())).await;
        assert_eq!([&watcher, &players[guessers[0]]].map(count_shown), [25 - left.len(); 2]);
        for &guesser in guessers[..2].iter().filter(|_| owners.is_empty()) {
            players[guesser].send("pass").await;
        }
        for owner in owners {
            let word = left.remove(left.iter().position(|&at| key[at] == owner).unwrap());
            players[guessers[0]].send(&format!("point {}", word + 1)).await;
            all_see(&mut players, |view| view["pointing"][0]["at"] == word + 1).await;
            players[guessers[2]].send(&format!("point {}", word + 1)).await;
            all_see(&mut players, |view| {
                view["turned"][word] == true && view["key"][word] == owner
            })
            .await;
        }
    }
    let scores: Vec<_> =
        players.iter().map(|it| u64::from(it.state["view"]["team"] == "a")).collect();
    let end = players[0].result().await;
    assert_eq!((&end["view"]["winner"], &end["view"]["key"]), (&json!("a"), &json!(key)));
    // One of the winners never made a move, and has the team's points.
    assert_evening_follows(&end, &scores);
    server.assert_checks_out();

    players[0].send("again").await;
    all_see(&mut players, |view| view["phase"] == "clue").await;
    for (giver, _) in teams {
        assert_eq!(players[giver].state["view"]["gives_clues"], false);
    }
}

#[tokio::test]
async fn teams_can_be_chosen_and_nobody_sees_the_key_until_they_are() {
    let server = Server::start();
    let mut players =
        server.room("play clues --friend --teams chosen", ["ada", "bob", "cyd", "dee"]).await;
    players[0].send("start").await;
    all_see(&mut players, |view| view["phase"] == "teams").await;
    assert!(players.iter().all(|player| count_shown(player) == 0));
    for (player, team) in players.iter().zip(["b", "a", "a", "b"]) {
        player.send(&format!("team {team}")).await;
    }
    all_see(&mut players, |view| view["phase"] == "clue").await;
    assert_eq!(players[0].state["view"]["teams"], json!(["b", "a", "a", "b"]));
}

#[tokio::test]
async fn the_smallest_screen_tells_a_guesser_how_to_pass() {
    let server = Server::start();
    let mut players = server.room("play clues --friend", ["ada", "bob", "cyd", "dee"]).await;
    players[0].send("start").await;
    all_see(&mut players, |view| view["phase"] == "clue").await;
    let ((giver, guessers), join) = (team(&players, "a"), format!("join {}", players[0].room()));
    let guesser = server.client(EIGHT[guessers[0]]);
    let mut screen = guesser.screen_on(&join, ("xterm-256color", 50, 20), &[]).await;
    players[giver].send("clue zebras 1").await;
    screen.sees("s pass").await;
}

#[tokio::test]
async fn a_clue_that_is_half_written_when_its_turn_comes_is_kept_and_the_chat_is_in_sight() {
    let server = Server::start();
    let mut players = server.room("play clues --friend", ["ada", "bob", "cyd", "dee"]).await;
    players[0].send("start").await;
    all_see(&mut players, |view| view["phase"] == "clue").await;
    let [(first, guessers), (second, _)] = ["a", "b"].map(|name| team(&players, name));
    let (join, guesser) = (format!("join {}", players[0].room()), guessers[0]);
    let mut screen = server.client(EIGHT[second]).screen(&join).await;
    screen.sees("Your next clue").await;
    screen.step("zeppe", "zeppe").await;
    players[first].send("clue zebras 1").await;
    players[guesser].state_where(|it| it["view"]["phase"] == "guessing").await;
    players[guesser].send("say first of two\nsay second of two").await;
    screen
        .wait_until("both", |it| it.contains("first of two") && it.contains("second of two"))
        .await;
    players[guesser].send("pass").await;
    screen.sees("Give a clue").await;
    screen.press("lins 2\r").await;
    players[first].state_where(|it| it["view"]["clue"]["word"] == "zeppelins").await;

    players[first].send("prepare kites 3").await;
    screen.sees("Clue: zeppelins 2").await;
    players[first].state_where(|it| it["view"]["prepared"]["word"] == "kites").await;
    assert!(!screen.text().contains("kites"));
}
