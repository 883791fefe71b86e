//! A whole evening, its standings, its host's powers and its playlist.

use std::collections::BTreeMap;

use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

/// Points and wins by name, worked out from each match's places as the rules say.
fn expected_standings(results: &BTreeMap<u64, Value>) -> BTreeMap<String, (u64, u64)> {
    let mut totals = BTreeMap::<String, (u64, u64)>::new();
    for result in results.values() {
        let people = |place: &Value| -> Vec<String> {
            let names =
                place.as_array().unwrap().iter().map(|name| name.as_str().unwrap().to_owned());
            names.filter(|name| !name.starts_with("bot-")).collect()
        };
        let places: Vec<_> = result["places"].as_array().unwrap().iter().map(people).collect();
        for (at, place) in places.iter().enumerate() {
            for name in place {
                let total = totals.entry(name.clone()).or_default();
                total.0 += places[at + 1..].iter().map(Vec::len).sum::<usize>() as u64;
                total.1 += u64::from(result["winners"].as_array().unwrap().contains(&json!(name)));
            }
        }
    }
    totals
}

fn shown_standings(state: &Value) -> BTreeMap<String, (u64, u64)> {
    let rows = state["standings"].as_array().unwrap();
    let figures = |row: &Value| (row["points"].as_u64().unwrap(), row["wins"].as_u64().unwrap());
    assert!(rows.is_sorted_by(|a, b| figures(a) >= figures(b)), "{state}");
    rows.iter().map(|row| (row["name"].as_str().unwrap().into(), figures(row))).collect()
}

fn note(results: &mut BTreeMap<u64, Value>, endings: impl IntoIterator<Item = Value>) {
    for ending in endings {
        let known =
            results.entry(ending["match"].as_u64().unwrap()).or_insert(ending["result"].clone());
        assert_eq!(known["places"], ending["result"]["places"]);
    }
}

#[tokio::test]
async fn eight_friends_agree_on_an_evening_through_a_dropped_link_and_a_killed_server() {
    const ACCOUNTS: [&str; 6] = ["ada", "bob", "cyd", "dee", "eve", "fay"];
    let (mut server, mut results) = (Server::start(), BTreeMap::new());
    let opening = "play bingo --friend --pace 0.05 --pattern staged --house-bots 2";
    let mut streams = vec![server.account("ada").await.stream(opening).await];
    let join = format!("join {}", streams[0].room());
    for name in &ACCOUNTS[1..] {
        streams.push(server.account(name).await.stream(&join).await);
    }
    for nickname in ["nina", "光"] {
        streams.push(server.keyless("guest").stream(&format!("{join} --name {nickname}")).await);
    }
    assert_eq!(streams[7].state["you"], "~光");

    streams[0].send("start").await;
    streams[6].state_where(|state| state["view"]["called"][2].is_u64()).await;
    let dropped = streams.remove(6);
    let rejoin = dropped.rejoin();
    drop(dropped);
    streams[0].state_where(|state| state["party"][6]["away"] == true).await;
    streams.insert(6, server.keyless("guest").stream(&rejoin).await);
    note(&mut results, join_all(streams.iter_mut().map(Lines::result)).await);

    // Nobody can steer from here, so they give up one by one, and the last one left wins.
    streams[0].send("switch snake\nstart").await;
    for stream in &mut streams {
        stream
            .state_where(|state| {
                state["game"] == "snake" && state["view"]["step"].as_u64() > Some(0)
            })
            .await;
    }
    for stream in &streams[1..] {
        // One of the two is a move, without which an earlier resignation would earn them no point.
        stream.send("up\nleft\nresign").await;
    }
    note(&mut results, join_all(streams.iter_mut().map(Lines::result)).await);
    assert_eq!(shown_standings(&streams[3].state), expected_standings(&results));

    streams[0].send("switch notakto --boards 1\ntournament round-robin").await;
    let in_round_four = |state: &Value| state["tournament"]["round"].as_u64() >= Some(4);
    let endings = join_all(streams.iter_mut().map(|stream| stream.play_until(in_round_four))).await;
    note(&mut results, endings.concat());
    let rejoins = [6, 7].map(|guest| streams[guest].rejoin());
    server.restart();
    streams.clear();
    for name in ACCOUNTS {
        streams.push(server.client(name).stream(&join).await);
    }
    for rejoin in &rejoins {
        streams.push(server.keyless("guest").stream(rejoin).await);
    }
    let is_over = |state: &Value| state["tournament"]["finished"] == true;
    note(
        &mut results,
        join_all(streams.iter_mut().map(|stream| stream.play_until(is_over))).await.concat(),
    );

    let expected = expected_standings(&results);
    assert_eq!((results.len(), expected.len()), (2 + 28, 8));
    streams[0].send("finish").await;
    for stream in &mut streams {
        let state = stream.state_where(|state| state["evening"]["finished"] == true).await;
        assert_eq!(shown_standings(&state), expected);
        for pairing in state["tournament"]["pairings"].as_array().unwrap() {
            assert_eq!(
                pairing["winner"],
                results[&pairing["match"].as_u64().unwrap()]["winners"][0]
            );
        }
    }
    let state = streams[0].state.clone();
    let (summary, best) = (state["evening"]["summary"].as_str().unwrap(), &state["standings"][0]);
    assert!(summary.contains(&format!(
        "1. {}: {} points",
        best["name"].as_str().unwrap(),
        best["points"]
    )));
    assert!(!summary.contains(&streams[0].room()));

    streams[0].send("again").await;
    let next = streams[0].state_where(|state| state["evening"]["finished"] == false).await;
    assert!(
        shown_standings(&next).values().all(|&figures| figures == (0, 0))
            && next["tournament"].is_null()
    );
    server.assert_checks_out();
}

async fn quick_round(streams: &mut [Lines], host: usize) -> Value {
    let before = streams[host].state["match"].clone();
    streams[host].send("start").await;
    let is_done = |state: &Value| state["match"] != before && !state["result"].is_null();
    join_all(streams.iter_mut().map(|stream| stream.state_where(is_done))).await.remove(host)
}

#[tokio::test]
async fn the_host_chooses_who_plays_readmits_and_hands_over() {
    let server = Server::start();
    let mut streams =
        vec![server.account("ada").await.stream("play bingo --friend --pace 0.05").await];
    let join = format!("join {}", streams[0].room());
    for name in ["bob", "cyd"] {
        streams.push(server.account(name).await.stream(&join).await);
    }
    for line in
        ["host bob", "readmit cyd", "bench ada", "finish", "club X", "tournament knockout", "skip"]
    {
        assert_eq!(streams[1].refused(line).await, "Only the room's host can do that", "{line}");
    }
    assert!(streams[0].refused("finish").await.contains("No match has been played"));
    assert!(streams[0].refused("readmit bob").await.contains("has been removed"));
    assert!(streams[0].refused("host zed").await.contains("Nobody here"));
    let before = shown_standings(&quick_round(&mut streams, 0).await);

    streams[0].send("remove cyd\nlock").await;
    streams.remove(2).end().await.assert_failed(1, "removed you");
    streams[0].send("readmit cyd\nbench cyd\nhost bob").await;
    streams[0].state_where(|state| state["host"] == "bob").await;
    streams.push(server.client("cyd").stream(&join).await);
    assert_eq!(shown_standings(&streams[2].state), before);
    let ending = quick_round(&mut streams, 1).await;
    assert_eq!(
        ending["players"],
        json!([{"name": "ada", "away": false}, {"name": "bob", "away": false}])
    );
    assert_eq!(shown_standings(&ending)["cyd"], before["cyd"]);
}

#[tokio::test]
async fn switching_starts_from_the_rooms_last_settings() {
    let mut server = Server::start();
    let mut ada =
        server.account("ada").await.stream("play bingo --friend --pace 0.25 --pattern x").await;
    ada.send("switch notakto --boards 5\nswitch snake").await;
    ada.state_where(|state| state["game"] == "snake").await;
    server.restart();
    let join = format!("join {}", ada.room());
    let mut ada = server.client("ada").stream(&join).await;
    ada.send("switch notakto\nswitch bingo --daub manual").await;
    let options = ada.state_where(|state| state["game"] == "bingo").await["options"].to_string();
    assert!(options.contains(r#""--pattern=x","--pace=0.25","--daub=manual""#), "{options}");
    let mut screen = server.client("ada").screen(&join).await;
    assert!(screen.step("g", "Switch game").await.contains("◄ 0.25 ►"));
    screen.step(DOWN, "◄ 5 ►").await;
}

#[tokio::test]
async fn a_playlist_follows_the_number_present_and_ends_on_the_podium() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("game-night").await;
    let has_tales = |state: &Value| state["playlist"].to_string().contains("tall-tales");
    let join = format!("join {}", ada.room());
    let mut bob = server.account("bob").await.lines(&join).await;
    ada.state_where(|state| !has_tales(state)).await;
    let mut cyd = server.account("cyd").await.screen(&join).await;
    let suggested = ada.state_where(has_tales).await["playlist"].as_array().unwrap().len();
    cyd.sees("Tall Tales").await;
    assert!(ada.refused("playlist remove 99").await.contains("The playlist has"));
    assert!(ada.refused("playlist add snake --format knockout").await.contains("a game for two"));

    ada.send("playlist add bingo --pattern staged --pace 0.05 --daub auto").await;
    ada.send(&format!(
        "playlist move {} {suggested}\nplaylist remove {}",
        suggested + 1,
        suggested + 1
    ))
    .await;
    ada.send(&"skip\n".repeat(suggested - 1)).await;
    ada.state_where(|state| state["playlist"][1].is_null()).await;
    bob.until("1. Bingo, staged").await;
    ada.send("start").await;
    cyd.sees("How to play").await;
    cyd.press(ENTER).await;
    let told = bob.until("Standings: ").await;
    let page = cyd.sees("The podium is").await;
    for stage in ["Line: ", "Two lines: ", "Blackout: "] {
        assert!(told.contains(stage) && page.contains(stage), "{told}{page}");
    }
    ada.result().await;
    ada.send("start").await;
    let told = bob.until("the evening!").await;
    cyd.sees("Game 1 of").await;
    cyd.step(ENTER, "the evening!").await;
    cyd.step("c", "Copied").await;
    assert_eq!(
        cyd.clipboard(),
        ada.state_where(|state| state["evening"]["finished"] == true).await["evening"]["summary"]
    );
    // Plain lines have nothing to copy from, so they are told the summary's own heading.
    assert_eq!(told.lines().last(), cyd.clipboard().lines().next());
    ada.send("club Late").await;
    let mut told = bob.until("the club Late").await;
    ada.send("say good night").await;
    told += &bob.until("good night").await;
    assert!(!told.contains("the evening!"), "{told}");
}

#[tokio::test]
async fn one_key_copies_an_invitation_with_the_real_fingerprint() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("").await;
    ada.sees("Game night").await;
    ada.press("g").await;
    let code = ada.word_after(" join ").await;
    ada.step("i", "Copied").await;
    let fingerprint =
        server.greeting.lines().find_map(|line| line.strip_prefix("host key: ")).unwrap();
    for part in [fingerprint, &format!("127.0.0.1 join {code}\n"), "PowerShell", "Type yes"] {
        assert!(ada.clipboard().contains(part), "{part}");
    }
}
