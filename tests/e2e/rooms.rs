//! Members, queues and streams: what a room owes people whatever they do.

use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_member_who_leaves_while_watching_keeps_their_tally_and_their_way_back() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play bingo --friend --pace 0.05").await;
    let join = format!("join {}", ada.room());
    let mut bob = server.account("bob").await.stream(&join).await;
    let mut guest = server.keyless("guest").stream(&join).await;
    let mut tally = json!(0);
    while tally == 0 {
        let last = guest.state["match"].clone();
        ada.send("start").await;
        for stream in [&mut ada, &mut bob, &mut guest] {
            stream.state_where(|state| state["match"] != last && !state["result"].is_null()).await;
        }
        tally = guest.state["party"][2]["prizes"].clone();
    }
    ada.send("switch notakto\nlock").await;
    guest
        .state_where(|state| {
            state["game"] == "notakto" && state["locked"] == true && state["match"].is_u64()
        })
        .await;
    let rejoin = guest.state["rejoin"].as_str().unwrap().rsplit(' ').next().unwrap().to_owned();
    guest.leave().await;
    let back = server.keyless("guest").stream(&format!("rejoin {rejoin}")).await;
    assert_eq!((&back.state["party"][2]["prizes"], &back.state["seat"]), (&tally, &json!(null)));
    ada.send("unlock").await;
    ada.state_where(|state| state["locked"] == false).await;
    let cyd = server.client("cyd");
    cyd.text(&join).await;
    assert_eq!(cyd.json("saves").await["saves"][0]["room"], ada.room());
}

/// A and B have finished a rated match, and A has asked for another.
async fn a_asks_again(server: &Server) -> (Lines, Lines) {
    let mut a = server.account("ada").await.stream("play notakto --anyone").await;
    let mut b = server.account("bob").await.stream("play notakto --anyone").await;
    tokio::join!(a.play_out(), b.play_out());
    a.send("again\nwho").await;
    a.next_of("notice").await;
    (a, b)
}

#[tokio::test]
async fn two_who_wait_are_paired_whether_the_last_opponent_leaves_or_lingers() {
    let paired = async |leaves: bool| {
        let server = Server::start();
        let (mut a, b) = a_asks_again(&server).await;
        let mut c = server.account("cyd").await.stream("play notakto --anyone").await;
        if leaves {
            b.send("!").await;
        }
        a.state_where(|state| state["match"] == 2).await;
        c.state_where(|state| state["match"] == 2).await;
        tokio::join!(a.play_out(), c.play_out());
        server.assert_checks_out();
    };
    tokio::join!(paired(true), paired(false));
}

#[tokio::test]
async fn a_player_learns_that_their_clock_is_running_under_a_replay_or_in_the_lobby() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play notakto --friend --clock 600").await;
    let code = ada.word_after(" join ").await;
    let mut bob = server.account("bob").await.stream(&format!("join {code}")).await;
    ada.sees("How to play").await;
    ada.press(ENTER).await;
    bob.phase("playing").await;
    bob.send("resign").await;
    ada.sees("You win").await;
    ada.step("v", "Replay").await;
    bob.send("again").await;
    ada.sees("Your match is on. Ctrl-G back to it").await;
    bob.state_where(|state| state["phase"] == "playing" && state["evening"]["matches"] == 1).await;
    ada.step("q", "bob's turn").await;
    ada.step("!y", "Lobby").await;
    bob.send("A4").await;
    ada.sees(&format!("Your clock is running in Notakto, room {code}")).await;
}

#[tokio::test]
async fn a_guest_who_links_keeps_their_unfinished_games() {
    let mut server = Server::start();
    let (ada, laptop) = (server.account("ada").await, server.client("laptop"));
    laptop.pipe("play notakto --local", b"A4\n").await;
    let mut bob = server.account("bob").await.stream("play notakto --friend").await;
    let mut seated = laptop.stream(&format!("join {}", bob.room())).await;
    laptop.text(&format!("link {}", ada.json("link").await["code"])).await;
    bob.state_where(|state| state["players"][1] == json!({"name": "ada", "away": false})).await;
    bob.send("A0").await;
    seated.state_where(|state| state["you"] == "ada" && state["view"]["your_turn"] == true).await;
    server.restart();
    let ada = server.client("ada");
    assert_eq!(ada.json("saves").await["saves"].as_array().unwrap().len(), 2);
    let resumed = ada.stream(&format!("join {}", bob.room())).await;
    assert_eq!(
        (&resumed.state["seat"], &resumed.state["party"][1]["name"]),
        (&json!(1), &json!("ada"))
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn a_reader_who_is_a_hundred_matches_behind_misses_no_ending() {
    let server = Server::start();
    let mut player = server.client("ada").stream("play notakto --local").await;
    let mut watcher = server.client("bob").stream(&format!("watch {}", player.room())).await;
    // Answers that nobody reads soon fill every buffer on the way.
    watcher.send(&"help\n".repeat(4000)).await;
    for number in 1..=100 {
        player.send("resign\nagain").await;
        player.state_where(|state| state["match"] == number + 1).await;
    }
    for number in 1..=100 {
        watcher
            .state_where(|state| {
                state["match"].as_u64() >= Some(number) && !state["result"].is_null()
            })
            .await;
        assert_eq!(watcher.state["match"], number);
    }
}

#[tokio::test]
async fn history_names_a_full_table_and_calls_no_unwon_match_lost() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut round = ada.stream("play bingo --friend --pace 30 --house-bots 5").await;
    let bob = server.account("bob").await.stream(&format!("join {}", round.room())).await;
    round.send("start\nresign").await;
    round.state_where(|state| state["match"] == 1).await;
    bob.send("resign").await;
    round.result().await;
    let past = ada.json("history").await["matches"][0].clone();
    assert!(past["opponents"].as_array().unwrap().len() == 6 && past["result"] != "lost", "{past}");
    let table = ada.text("history").await;
    assert!(table.contains("bob, bot-pip") && !table.contains("lost"), "{table}");
}

#[tokio::test]
async fn a_read_error_that_passes_voids_nothing() {
    let server = Server::start();
    let ada = server.client("ada");
    ada.pipe("play notakto --local", b"A4\n").await;
    eventually("the room sleeps", async || server.status().await["rooms"] == 0).await;
    let rename = |sql| server.database().execute_batch(sql).unwrap();
    rename("ALTER TABLE snapshots RENAME state TO hidden");
    ada.run("resume").await.assert_failed(1, "cannot use its database");
    rename("ALTER TABLE snapshots RENAME hidden TO state");
    assert_eq!(ada.stream("resume").await.state["view"]["moves"], json!(["A4"]));
}

#[tokio::test]
async fn each_json_error_has_a_code_of_its_kind() {
    let server = Server::start();
    let ada = server.account("ada").await.stream("play notakto --friend").await;
    let mut bob = server.account("bob").await.stream(&format!("join {}", ada.room())).await;
    let too_long = "x".repeat(5000);
    for (line, code) in [
        ("A4", "illegal"),
        ("dance", "invalid"),
        ("invite nobody", "not-found"),
        ("lock", "forbidden"),
        (&too_long, "limit"),
    ] {
        bob.send(line).await;
        assert_eq!(bob.next_of("error").await["code"], code);
    }
    let blocker = server.database();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    ada.send("A4").await;
    bob.send("say still here").await;
    assert_eq!(bob.next_of("chat").await["text"], "still here");
    bob.state_where(|state| !state["halted"].is_null()).await;
    bob.send("B4").await;
    assert_eq!(bob.next_of("error").await["code"], "unavailable");
    drop(blocker);
    server.client("admin").text("admin kick bob").await;
    assert_eq!(bob.next_of("error").await["code"], "ended");
}

/// Ada, on a screen, has won a rated match, asked for another and opened the replay.
async fn waiting_under_a_replay(server: &Server) -> (Emulator, Lines) {
    let mut ada = server.account("ada").await.screen("play notakto --anyone").await;
    ada.sees("Waiting for an opponent").await;
    let bob = server.account("bob").await.lines("play notakto --anyone").await;
    bob.send("resign").await;
    ada.sees("You win").await;
    ada.step(ENTER, "Waiting for an opponent").await;
    ada.step("v", "Replay").await;
    (ada, bob)
}

#[tokio::test]
async fn someone_who_waits_under_a_replay_is_paired_and_told() {
    let server = Server::start();
    let (mut ada, bob) = waiting_under_a_replay(&server).await;
    let mut cyd = server.client("cyd").lines("play notakto --anyone").await;
    cyd.until("Waiting for an opponent").await;
    bob.leave().await;
    cyd.until("Match 2:").await;
    ada.sees("Ctrl-G back to it").await;
    ada.step("q", "turn.").await;
}

#[tokio::test]
async fn a_connection_that_was_put_out_does_not_keep_two_apart() {
    let server = Server::start();
    let (_covered, bob) = waiting_under_a_replay(&server).await;
    let code = server.client("cyd").json("rooms").await["rooms"]
        .as_array()
        .unwrap()
        .last()
        .unwrap()["room"]
        .clone();
    bob.leave().await;
    let mut ada = server.client("ada").lines(&format!("join {code}")).await;
    ada.until("Waiting for an opponent").await;
    server.client("cyd").lines("play notakto --anyone").await.until("Match 2:").await;
}

#[tokio::test]
async fn after_a_restart_a_clock_waits_for_someone_on_another_page() {
    let mut server = Server::start();
    let ada = server.client("ada").stream("play notakto --friend --clock 600").await;
    server.client("bob").stream(&format!("join {}", ada.room())).await;
    server.restart();
    let mut ada = server.client("ada").screen("resume").await;
    ada.sees("The clock waits").await;
    ada.step("m", "Back to the room").await;
    let mut bob = server.client("bob").stream("resume").await;
    assert_eq!(
        bob.state["status"],
        format!("The clock waits for {} to return.", bob.state["host"].as_str().unwrap())
    );
    ada.sees("Your turn: ").await;
    ada.press("\x07").await;
    bob.state_where(|state| state["halted"].is_null()).await;
}

#[tokio::test]
async fn a_name_taken_elsewhere_reaches_the_room() {
    let server = Server::start();
    let mut waiting = server.client("gus").stream("play notakto --anyone").await;
    server.account("gus").await;
    let mut cyd = server.account("cyd").await.stream("play notakto --anyone").await;
    waiting.state_where(|state| state["players"][0]["name"] == "gus").await;
    tokio::join!(waiting.play_out(), cyd.play_out());
    assert_eq!(server.client("gus").board("notakto --board rating --bots").await.len(), 2);
}
