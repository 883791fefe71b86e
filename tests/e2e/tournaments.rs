use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

/// A room of one-board Notakto. The first two find a match already begun, as friends would.
async fn room_of(server: &Server, people: usize, options: &str) -> Vec<Lines> {
    let opening = format!("play notakto --friend --boards 1 {options}");
    let mut streams = vec![server.account("player0").await.stream(&opening).await];
    let join = format!("join {}", streams[0].room());
    for number in 1..people {
        streams.push(server.account(&format!("player{number}")).await.stream(&join).await);
    }
    streams
}

fn pairings(state: &Value) -> &[Value] {
    state["tournament"]["pairings"].as_array().map_or(&[], Vec::as_slice)
}

async fn play_to_the_end(streams: &mut [Lines]) -> Value {
    let is_over = |state: &Value| state["tournament"]["finished"] == true;
    join_all(streams.iter_mut().map(|stream| stream.play_until(is_over))).await;
    streams[0].state.clone()
}

#[tokio::test]
async fn a_tournament_that_cannot_be_held_changes_nothing() {
    let server = Server::start();
    let mut streams = room_of(&server, 2, "").await;
    let before = streams[0].state_where(|state| state["match"] == 1).await;
    assert!(streams[0].refused("tournament knockout").await.contains("3 to 32 players"));
    assert!(streams[0].refused("tournament swiss").await.contains("round-robin, knockout"));
    assert!(streams[0].refused("tournament stop").await.contains("No tournament"));
    streams[0].send("look").await;
    assert_eq!(streams[0].next_of("state").await, before);
    let _third = server.account("cyd").await.stream(&format!("join {}", streams[0].room())).await;
    streams[0].send("A4").await;
    assert!(streams[0].refused("tournament knockout").await.contains("A match is under way"));
}

#[tokio::test]
async fn a_knockout_runs_its_tables_at_once_and_the_free_watch_any() {
    let server = Server::start();
    let mut streams = room_of(&server, 6, "").await;
    streams[0].send("tournament knockout").await;
    let has_begun = |state: &Value| {
        pairings(state).iter().any(|pairing| pairing["match"] == state["match"])
            && !state["match"].is_null()
    };
    let states = join_all(streams.iter_mut().map(|stream| stream.state_where(has_begun))).await;
    let mut late =
        server.account("late").await.stream(&format!("join {}", streams[0].room())).await;
    assert_eq!((pairings(&late.state).len(), &late.state["seat"]), (2, &Value::Null));
    for pairing in pairings(&late.state).to_vec() {
        let first = states.iter().find(|state| state["you"] == pairing["players"][0]).unwrap();
        assert_eq!(
            (&first["match"], &first["view"]["your_turn"]),
            (&pairing["match"], &json!(true))
        );
        assert_eq!(first["view"]["move_seconds"], 30);
        late.send(&format!("watch {}", pairing["players"][1].as_str().unwrap())).await;
        late.state_where(|state| state["match"] == pairing["match"]).await;
    }
    assert!(streams[0].refused("switch bingo").await.contains("A tournament is under way"));
    let end = play_to_the_end(&mut streams).await;
    assert_eq!((pairings(&end).len(), &end["tournament"]["round"]), (5, &json!(3)));
    assert_eq!(end["tournament"]["winners"], json!([pairings(&end)[4]["winner"]]));
    assert_eq!(streams[0].state["match"], pairings(&end)[4]["match"]);
    server.assert_checks_out();
}

#[tokio::test]
async fn no_shows_forfeit_by_the_clock_and_rank_nowhere() {
    let server = Server::start();
    let mut streams = room_of(&server, 5, "").await;
    streams[0].send("tournament round-robin --clock 2").await;
    join_all(
        streams.iter_mut().map(|stream| stream.state_where(|state| !pairings(state).is_empty())),
    )
    .await;
    let code = streams[0].room();
    drop(streams.pop());
    server.client("player3").text(&format!("leave {code}")).await;
    streams.pop().unwrap().end().await.assert_failed(1, "left this room");
    let end = play_to_the_end(&mut streams).await;
    assert_eq!(pairings(&end).len(), 10);
    let is_gone = |name: &Value| name == "player3" || name == "player4";
    for pairing in pairings(&end)
        .iter()
        .filter(|pairing| !pairing["players"].as_array().unwrap().iter().all(is_gone))
    {
        assert!(!is_gone(&pairing["winner"]), "{pairing}");
    }
    let on_time = server.count("snapshots WHERE state LIKE '%out_of_time%'");
    assert_eq!(on_time, 1, "the others waited for one clock only");
    assert!(server.count("results WHERE board = 'wins'") <= 3);
    server.assert_checks_out();
}

#[tokio::test]
async fn winner_stays_takes_a_latecomer_and_ends_with_the_evening() {
    let server = Server::start();
    let mut streams = room_of(&server, 3, "").await;
    streams[0].send("tournament winner-stays").await;
    streams[0].state_where(|state| !pairings(state).is_empty()).await;
    streams.push(server.account("late").await.stream(&format!("join {}", streams[0].room())).await);
    join_all(streams.iter_mut().map(|stream| stream.play_until(|state| pairings(state).len() > 6)))
        .await;
    streams[0].send("finish").await;
    let end = streams[0].state_where(|state| state["evening"]["finished"] == true).await;
    assert!(end["tournament"]["finished"] == true && end["tournament"]["winners"][0].is_string());
    assert_eq!(pairings(&end)[2]["players"][0], "late");
    assert!(pairings(&end).windows(2).all(|two| two[1]["players"][1] == two[0]["winner"]), "{end}");
    assert_eq!(server.client("late").json("saves").await["saves"], json!([]));
    server.assert_checks_out();
}

#[tokio::test]
async fn screens_go_to_their_table_and_back_and_plain_lines_tell_the_rounds() {
    let server = Server::start();
    let mut streams = room_of(&server, 2, "").await;
    let join = format!("join {}", streams[0].room());
    let mut screen = server.account("cyd").await.screen(&join).await;
    let mut plain = server.account("dee").await.lines(&join).await;
    streams[0].state_where(|state| state["party"][3].is_object()).await;
    streams[0].send("tournament round-robin").await;
    screen.sees("You play player1 in").await;
    plain.until("Round robin, round 1 of 3: player0 v dee, cyd v player1.").await;
    streams[0].send("start").await;
    screen.sees("Your turn").await;
    screen.step("a0", "You played A0").await;
    streams[1].send("resign").await;
    plain.until("cyd beat player1.").await;
    // Whoever is free is taken to a table that is still playing.
    screen.sees("player0's turn").await;
    screen.step("a", "cyd: * applauds *").await;
    let page = screen.step("r", "Won").await;
    assert!(page.contains("Waiting for the other tables"), "{page}");
    assert!(
        page.lines().any(|row| row.contains("cyd") && row.contains(" W ")) && page.contains("+1"),
        "{page}"
    );
    screen.step("w", "player0's turn").await;
}

#[tokio::test]
async fn plain_lines_go_on_to_the_table_that_is_still_playing() {
    let server = Server::start();
    let mut streams = room_of(&server, 3, "").await;
    let mut plain = server.account("dee").await.lines(&format!("join {}", streams[0].room())).await;
    streams[0].state_where(|state| state["party"][3].is_object()).await;
    streams[0].send("pair player2 dee").await;
    plain.until("player2 and dee").await;
    plain.send("resign").await;
    plain.until("player0 and player1").await;
    streams[0].send("a4").await;
    plain.until("player0 played A4.").await;
}

#[tokio::test]
async fn after_several_tables_the_standings_name_each_winner() {
    let server = Server::start();
    let mut streams = room_of(&server, 3, "").await;
    let mut screen =
        server.account("dee").await.screen(&format!("join {}", streams[0].room())).await;
    streams[0].state_where(|state| state["party"][3].is_object()).await;
    streams[0].send("pair player2 dee").await;
    streams[2].state_where(|state| state["seat"] == 0).await;
    for loser in [0, 2] {
        streams[loser].send("resign").await;
    }
    screen.sees("player1 and dee win at their tables.").await;
}
