//! Telephone.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{eight::*, support::*};

/// Each drawing is a dot that says who drew it, and when.
fn dot(seat: usize, turn: usize) -> Value {
    json!([{"colour": "black", "width": "thin", "points": [[seat, turn]]}])
}

fn content(link: &Value) -> Value {
    json!([link["phrase"], link["strokes"]])
}

#[tokio::test]
async fn eight_play_telephone_through_two_kills() {
    let mut server = Server::start();
    let mut players = server.room("play telephone --friend", EIGHT).await;
    players[0].send("start").await;
    let watch = format!("watch {}", players[0].room());

    // What each link was made from, and by whom. In the last two turns only the first two take part.
    let mut origins = BTreeMap::new();
    for turn in 1..=5 {
        all_see(&mut players, |view| view["turn"] == turn).await;
        for seat in 0..8 {
            if (turn, seat) == (2, 5) {
                kill_and_come_back(&mut server, &mut players).await;
                assert_eq!(players[4].state["view"]["your_strokes"], dot(4, 2));
            }
            let (player, view) = (&players[seat], players[seat].state["view"].clone());
            let made = match view["phase"].as_str().unwrap() {
                _ if turn > 3 && seat > 1 => Value::Null,
                "drawing" => {
                    player.send(&format!("line {seat},{turn}")).await;
                    json!([null, dot(seat, turn)])
                }
                _ => {
                    let phrase = format!("phrase {turn} of {seat}");
                    player.send(&format!("write {phrase}")).await;
                    json!([phrase, null])
                }
            };
            if !made[0].is_string() {
                player.send("done").await;
            }
            origins.insert(made.to_string(), (content(&view), EIGHT[seat]));
            let is_in =
                |it: &Value| it["view"]["acted"][seat] == true || it["view"]["turn"] != turn;
            players[seat].state_where(is_in).await;
        }
        if turn == 3 {
            let seen = server.client("ivy").stream(&watch).await.state["view"].to_string();
            assert!(!seen.contains("phrase 1") && !seen.contains("points"), "{seen}");
        }
    }

    let mut scores = [0; 8];
    for chain in 0..8 {
        all_see(&mut players, |view| view["voting"] == true && view["chains"][chain].is_array())
            .await;
        let links = players[0].state["view"]["chains"][chain].as_array().unwrap().clone();
        let mut before = json!([null, null]);
        for link in &links {
            let (given, maker) = &origins[&content(link).to_string()];
            assert_eq!((given, &json!(maker)), (&before, &link["by"]));
            before = content(link);
        }
        for voter in 0..8 {
            if (chain, voter) == (1, 4) {
                kill_and_come_back(&mut server, &mut players).await;
            }
            let others: Vec<_> =
                (0..links.len()).filter(|&at| links[at]["by"] != EIGHT[voter]).collect();
            let at = others[(voter * chain) % others.len()];
            players[voter].send(&format!("vote {}", at + 1)).await;
            let is_in =
                |it: &Value| it["view"]["your_vote"] == at + 1 || it["view"]["voting"] == false;
            players[voter].state_where(is_in).await;
            scores[EIGHT.iter().position(|name| links[at]["by"] == *name).unwrap()] += 1;
        }
    }
    let end = players[0].result().await;
    assert_eq!(end["view"]["scores"], json!(scores));
    assert_evening_follows(&end, &scores);
    server.assert_checks_out();

    let replay = server.client("bob").text(&format!("replay {}", end["match"])).await;
    assert!(replay.contains("1. cyd wrote: phrase 1 of 2"), "{replay}");
    let mut screen = server.client("bob").screen(&format!("join {}", players[0].room())).await;
    screen.sees("review").await;
    screen.step("v", "Chain 1 of 8").await;
    players[0].send("finish").await;
    players[0].phase("podium").await;
    let recap = server.client("bob").text("recap").await;
    assert!(recap.contains("Drew &quot;phrase 1 of 2&quot;") && recap.contains("The best answers"));
    let chains = recap.split_once("The chains").unwrap().1;
    assert_eq!(chains.matches("<li>").count(), 8);
    for phrase in ["phrase 1 of 2", "phrase 3 of 2"] {
        let before = chains.split_once(phrase).unwrap().0;
        assert!(before.rsplit_once("<p").unwrap().1.contains("cyd"), "{before}");
    }
}

#[tokio::test]
async fn a_drawing_that_is_wiped_is_not_said_to_have_been_written() {
    let server = Server::start();
    let mut players = server.room("play telephone --friend", ["ada", "bob", "cyd", "dee"]).await;
    players[0].send("start").await;
    for (turn, lines) in (1..).zip(["write a hat", "line 1,1\ndone", "done", "done"]) {
        all_see(&mut players, |view| view["turn"] == turn).await;
        for player in &players {
            player.send(lines).await;
        }
    }
    all_see(&mut players, |view| view["voting"] == true).await;
    players[0].send("wipe").await;
    all_see(&mut players, |view| view["chains"][0][1]["strokes"].is_null()).await;
    let maker = players[0].state["view"]["chains"][0][1]["by"].as_str().unwrap();
    let mut reader = server.client("ivy").lines(&format!("watch {}", players[0].room())).await;
    reader.send("who").await;
    let told = reader.until("the host").await;
    assert!(told.contains(&format!("2. {maker} added: (taken away)")), "{told}");
}

#[tokio::test]
async fn a_number_alone_takes_that_offer() {
    let server = Server::start();
    let [mut ada, _bob, _cyd, _dee] =
        server.room("play telephone --friend", ["ada", "bob", "cyd", "dee"]).await;
    ada.send("start").await;
    let offer = ada.phase("playing").await["view"]["choices"][1].clone();
    ada.send("2").await;
    assert_eq!(ada.state_where(|it| it["view"]["yours"].is_string()).await["view"]["yours"], offer);
}

#[tokio::test]
async fn passing_is_answered_in_plain_lines() {
    let server = Server::start();
    let [ada, _bob, _cyd] = server.room("play telephone --friend", ["ada", "bob", "cyd"]).await;
    let mut dee = server.client("dee").lines(&format!("join {}", ada.room())).await;
    dee.until("ada").await;
    ada.send("start").await;
    dee.until("Write something").await;
    dee.send("done").await;
    dee.until("You have passed.").await;
}
