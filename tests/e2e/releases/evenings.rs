//! The second release's database in the middle of two evenings, which its fixture lacks: a club at
//! its podium, a game night in a tournament, and a player's dailies.

use std::{fs, path::Path};

use futures::future::join_all;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::released_binary;
use crate::support::*;

const DATABASE: &str = "tests/releases/format-2/evenings.db";

fn upgraded() -> Server {
    Server::at(home_with([("data/arcade.db", fs::read(DATABASE).unwrap())]))
}

fn join_line(server: &Server, which: &str) -> String {
    let sql = format!("SELECT code FROM rooms WHERE {which}");
    format!(
        "join {}",
        server.database().query_row(&sql, [], |row| row.get::<_, String>(0)).unwrap()
    )
}

fn points(state: &Value) -> Value {
    let rows = state["standings"].as_array().unwrap();
    rows.iter().map(|row| json!([row["name"], row["points"]])).collect()
}

#[tokio::test]
async fn its_streaks_go_on() {
    let server = upgraded();
    let ada = server.client("ada");
    assert_eq!(ada.streaks().await, [3, 3], "the 11th was skipped, but within 48 hours");
    assert!(ada.try_puzzle("resign").await.contains("Only your first try"));
    server.assert_checks_out();
}

#[test]
fn a_slow_clock_at_the_upgrade_reopens_no_season() {
    let home = home_with([("data/arcade.db", fs::read(DATABASE).unwrap())]);
    let database = rusqlite::Connection::open(home.path().join("data/arcade.db")).unwrap();
    database.execute("INSERT INTO seasons VALUES (unixepoch('2026-12-01') / 86400)", []).unwrap();
    drop(database);
    let mut command = arcade(home.path());
    set_clock(&mut command, "2026-01-01T12:00:00Z");
    let server = Server::through(command, home);
    assert!(server.log().contains("clock has gone back"), "{}", server.log());
    assert_eq!(server.count("seasons"), 1);
}

#[tokio::test]
async fn its_club_comes_back_at_its_podium() {
    let server = upgraded();
    let club = server.client("ada").stream(&join_line(&server, "club = 'Fridays'")).await;
    assert_eq!(club.state["evening"]["finished"], true);
    assert_eq!(points(&club.state), json!([["ada", 1], ["~nina", 0]]));
    let clubs = server.client("ada").json("clubs").await;
    assert_eq!(clubs["clubs"][0]["all_time"][1]["name"], "~nina");
}

#[tokio::test]
async fn its_tournament_and_playlist_are_played_to_the_end() {
    let server = upgraded();
    let (join, mut streams) = (join_line(&server, "club IS NULL"), Vec::new());
    server.client("eve").run(&join).await.assert_failed(1, "removed");
    for name in ["bob", "cyd", "dee"] {
        streams.push(server.client(name).stream(&join).await);
    }
    let is_over = |state: &Value| state["tournament"]["finished"] == true;
    join_all(streams.iter_mut().map(|stream| stream.play_until(is_over))).await;
    assert_eq!(points(&streams[0].state), json!([["bob", 1], ["cyd", 1], ["dee", 1]]));
    streams[0].send("start").await;
    let bingo = streams[0].state_where(|state| state["view"]["seed"].is_string()).await;
    assert_eq!((&bingo["evening"]["matches"], &bingo["playlist"]), (&json!(4), &json!([])));
    server.assert_checks_out();
}

fn released_at(time: &str, data: Option<&Server>) -> Server {
    let home = match data {
        Some(earlier) => home_with(files_in(earlier.home.path())),
        None => TempDir::new().unwrap(),
    };
    let mut command = released_binary(0)(home.path());
    command.env("FAKETIME", format!("@{time}")).env("TZ", "UTC");
    Server::through(command, home)
}

#[tokio::test]
#[ignore = "made that database, with BINARY set to the second release's; needs libfaketime"]
async fn write_the_evenings() {
    let mut server = released_at("2027-01-10 12:00:00", None);
    for name in ["ada", "bob", "cyd", "dee", "eve"] {
        server.account(name).await;
    }
    for time in ["2027-01-10 23:00:00", "2027-01-12 01:00:00", "2027-01-13 11:00:00"] {
        server.signal("TERM").await;
        server = released_at(time, Some(&server));
        server.client("ada").try_puzzle(&server.puzzle_answer().await).await;
    }
    let mut ada = server.client("ada").stream("play notakto --friend").await;
    let nina = server.client("nina").stream(&format!("join {} --name nina", ada.room())).await;
    nina.send("resign").await;
    ada.result().await;
    ada.send("club Fridays\nfinish").await;
    ada.state_where(|state| state["evening"]["finished"] == true).await;

    let mut streams = vec![server.client("bob").stream("play bingo --friend").await];
    for name in ["cyd", "dee", "eve"] {
        streams.push(server.client(name).stream(&format!("join {}", streams[0].room())).await);
    }
    streams[0].send("remove eve\nplaylist add notakto --boards 1 --format round-robin").await;
    streams[0].send("playlist add bingo --pace 0.05\nstart").await;
    let in_round_two = |state: &Value| state["tournament"]["pairings"][1]["match"].is_u64();
    join_all(streams[..3].iter_mut().map(|stream| stream.play_until(in_round_two))).await;
    server.signal("TERM").await;
    server.database().execute("VACUUM INTO ?1", [Path::new(DATABASE).to_str()]).unwrap();
}
