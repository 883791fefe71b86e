//! The third release's Tall Tales and Doodle, which its fixture lacks. Each game has a finished
//! match, one in which the host took something away, and one that is unfinished.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{recordings::difference, released_binary};
use crate::support::*;

const DATABASE: &str = "tests/releases/format-3/parties.db";
/// Every frame of each finished match, as that release replayed it to ada.
const REPLAYS: &str = "tests/releases/format-3/replays.jsonl";
const NAMES: [&str; 3] = ["ada", "bob", "cyd"];

const TALES: u32 = 1;
const STRUCK_TALES: u32 = 2;
const UNFINISHED_TALES: u32 = 3;
const DOODLE: u32 = 4;
const WIPED_DOODLE: u32 = 5;
const UNFINISHED_DOODLE: u32 = 6;

fn upgraded() -> Server {
    Server::at(home_with([("data/arcade.db", fs::read(DATABASE).unwrap())]))
}

async fn frames(server: &Server, id: u32) -> Vec<Value> {
    let replay = server.client("ada").text(&format!("replay {id} --json")).await;
    let frame = |line| {
        let state: Value = serde_json::from_str(line).unwrap();
        json!({"match": id, "view": state["view"], "result": state["result"]})
    };
    replay.lines().map(frame).collect()
}

fn released_frames(id: u32) -> Vec<Value> {
    let file = fs::read_to_string(REPLAYS).unwrap();
    let all = file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|frame| frame["match"] == id).collect()
}

async fn come_back_to(server: &Server, id: u32) -> Vec<Lines> {
    let sql = "SELECT room FROM matches WHERE id = ?1";
    let room: String = server.database().query_row(sql, [id], |row| row.get(0)).unwrap();
    let mut players = Vec::new();
    for name in NAMES {
        players.push(server.client(name).stream(&format!("join {room}")).await);
    }
    players
}

fn vote_for(text: &str, state: &Value) -> String {
    let answers = state["view"]["answers"].as_array().unwrap();
    format!("vote {}", answers.iter().position(|answer| answer == text).unwrap() + 1)
}

/// Waits for that seat's turn, and draws a line for the first word. Returns the word.
async fn draw(players: &mut [Lines], drawer: usize) -> String {
    let state = players[drawer].state_where(|state| state["view"]["choices"].is_array()).await;
    players[drawer].send(&format!("choose 1\nline {drawer},1 201,77")).await;
    for player in players {
        player.state_where(|state| state["view"]["strokes"][0]["points"][0][0] == drawer).await;
    }
    state["view"]["choices"][0].as_str().unwrap().into()
}

async fn guess(players: &[Lines], guessers: &[usize], word: &str) {
    for &guesser in guessers {
        players[guesser].send(&format!("guess {word}")).await;
    }
}

#[tokio::test]
async fn its_party_games_replay_frame_for_frame() {
    let server = upgraded();
    for id in [TALES, DOODLE] {
        let (released, now) = (released_frames(id), frames(&server, id).await);
        assert!(released.len() > 10);
        assert_eq!(difference(&released.into(), &now.into()), None);
    }
    server.assert_checks_out();
}

#[tokio::test]
async fn what_its_hosts_took_away_is_gone_from_the_replays_and_the_results_stay() {
    let server = upgraded();
    for (id, taken_away) in [(STRUCK_TALES, "rude words"), (WIPED_DOODLE, "[[2,1],[201,77]]")] {
        let (released, now) = (released_frames(id), frames(&server, id).await);
        let has_it = |frames: &[Value]| json!(frames).to_string().contains(taken_away);
        assert_eq!((has_it(&released), has_it(&now), now.len()), (true, false, released.len()));
        assert_eq!(difference(released.last().unwrap(), now.last().unwrap()), None);
    }
    assert_eq!(server.count("inputs WHERE entries LIKE '%moderate%'"), 2);
    server.assert_checks_out();
}

#[tokio::test]
async fn its_unfinished_tall_tales_is_played_to_the_end() {
    let server = upgraded();
    let mut players = come_back_to(&server, UNFINISHED_TALES).await;
    assert_eq!(players[0].state["room_packs"]["tales"], 1);
    assert_eq!(players[0].state["view"]["yours"], "-40");
    for (voter, text) in [(1, "very"), (2, "-40")] {
        players[voter].send(&vote_for(text, &players[voter].state)).await;
    }
    assert_eq!(players[0].result().await["view"]["scores"], json!([3, 3, 0]));
    server.assert_checks_out();
}

#[tokio::test]
async fn its_unfinished_doodle_is_played_to_the_end() {
    let server = upgraded();
    let mut players = come_back_to(&server, UNFINISHED_DOODLE).await;
    assert_eq!(players[0].state["view"]["strokes"][0]["points"], json!([[2, 1], [201, 77]]));
    let word = players[2].state["view"]["word"].as_str().unwrap().to_owned();
    guess(&players, &[0], &word).await;
    for (drawer, guessers) in [(0, [1, 2]), (1, [0, 2])] {
        let word = draw(&mut players, drawer).await;
        guess(&players, &guessers[..1], &word).await;
        players[guessers[0]].state_where(|state| state["view"]["word"] == word).await;
        guess(&players, &guessers[1..], &word).await;
    }
    assert_eq!(players[0].result().await["view"]["scores"], json!([7, 8, 6]));
    server.assert_checks_out();
}

/// That release took -40 and 40 for one answer. Ada's vote is in when this returns.
async fn begin_tales(players: &mut [Lines], id: u32) {
    players[0].send("start").await;
    for (player, answer) in players.iter_mut().zip(["-40", "40", "rude words"]) {
        player.state_where(|state| state["match"] == id).await;
        player.send(&format!("write {answer}")).await;
    }
    for player in players.iter_mut() {
        player.state_where(|state| state["view"]["phase"] == "voting").await;
    }
    players[0].send(&vote_for("very", &players[0].state)).await;
    players[0].state_where(|state| state["view"]["your_vote"].is_u64()).await;
}

async fn write_the_tales(server: &Server) {
    let mut players = Vec::from(server.room("play tall-tales --pack room --rounds 1", NAMES).await);
    players[0].send("tales add How cold is it? | very").await;
    begin_tales(&mut players, TALES).await;
    players[1].send(&vote_for("rude words", &players[1].state)).await;
    // Cyd is cut off, and the vote closes without them.
    players.pop();
    players[0].result().await;
    players.push(server.client("cyd").stream(&format!("join {}", players[0].room())).await);

    begin_tales(&mut players, STRUCK_TALES).await;
    players[0].send(&vote_for("rude words", &players[0].state).replace("vote", "strike")).await;
    for voter in [1, 2] {
        players[voter].send(&vote_for("very", &players[voter].state)).await;
    }
    players[0].result().await;
    begin_tales(&mut players, UNFINISHED_TALES).await;
}

async fn write_the_doodles(server: &Server) -> Vec<Lines> {
    let mut players = vec![server.client("ada").stream("play doodle --pack room --rounds 1").await];
    let join = format!("join {}", players[0].room());
    for name in &NAMES[1..] {
        players.push(server.client(name).stream(&join).await);
    }
    players[0].send("words add Gießkanne, Fußball, Straße, Floß, Soße, Strauß\nstart").await;
    // That release showed both of these to all as wrong, and passed over a drawer who was away.
    let word = draw(&mut players, 0).await;
    guess(&players, &[1], &word.to_uppercase()).await;
    guess(&players, &[2], &format!("{word}nen?")).await;
    players[0].state_where(|state| state["view"]["guesses"][1].is_object()).await;
    guess(&players, &[1, 2], &word).await;
    let word = draw(&mut players, 1).await;
    players.pop();
    guess(&players, &[0], &word).await;
    players[0].result().await;
    players.push(server.client("cyd").stream(&join).await);

    // Whoever has drawn least that evening goes first.
    players[0].send("start").await;
    players[0].state_where(|state| state["match"] == WIPED_DOODLE).await;
    draw(&mut players, 2).await;
    players[0].send("wipe").await;
    for (drawer, guessers) in [(0, [1, 2]), (1, [0, 2])] {
        let word = draw(&mut players, drawer).await;
        guess(&players, &guessers, &word).await;
    }
    players[0].result().await;

    players[0].send("start").await;
    let word = draw(&mut players, 2).await;
    guess(&players, &[1], &word).await;
    players[1].state_where(|state| state["view"]["word"] == word).await;
    players
}

#[tokio::test]
#[ignore = "made those files, with BINARY set to the third release's; needs libfaketime"]
async fn write_the_parties() {
    let home = TempDir::new().unwrap();
    let mut server = Server::through(released_binary(0)(home.path()), home);
    write_the_tales(&server).await;
    let _still_playing = write_the_doodles(&server).await;
    let mut file = String::new();
    for id in [TALES, STRUCK_TALES, DOODLE, WIPED_DOODLE] {
        for frame in frames(&server, id).await {
            file += &format!("{frame}\n");
        }
    }
    fs::write(REPLAYS, file).unwrap();
    server.signal("TERM").await;
    server.database().execute("VACUUM INTO ?1", [DATABASE]).unwrap();
}
