use futures::StreamExt;

use crate::support::*;

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_alone_with_its_game_kept() {
    let server = Server::with("[limits]\nstall_seconds = 2");
    let mut frozen =
        server.account("ada").await.stream("play bingo --friend --pace 0.05 --daub manual").await;
    let mut bob = server.account("bob").await.stream(&format!("join {}", frozen.room())).await;
    frozen.send("start\npause").await;
    frozen.state_where(|it| !it["halted"].is_null()).await;
    let memory = server.memory();
    // From here nothing reads her channel, which soon stops her client from reading at all.
    frozen.send(&"look\n".repeat(900)).await;
    bob.state_where(|it| it["players"][0]["away"] == true).await;
    assert!(server.memory().zip(memory).is_none_or(|(now, before)| now < before + 4096));
    bob.send("pause").await;
    bob.state_where(|it| it["view"]["called"].as_array().is_some_and(|calls| calls.len() > 2))
        .await;
    assert_eq!(server.client("ada").json("saves").await["saves"][0]["game"], "bingo");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_thousand_vanishing_clients_leave_nothing_behind() {
    let server = Server::start();
    let vanish = async |number: usize| {
        let client = server.client(&format!("player{}", number % 40));
        client
            .screen(["", "", "play bingo --hall pair", "resume"][number % 4])
            .await
            .receive()
            .await;
    };
    let settle = async |tasks: Option<u64>| {
        let quiet = |it: &serde_json::Value| {
            it["connections"] == 1 && it["sessions"] == 1 && it["rooms"] == 0 && it["online"] == 0
        };
        let same_tasks = |it: &serde_json::Value| tasks.is_none_or(|tasks| it["tasks"] == tasks);
        eventually("nothing is left", async || {
            Some(server.status().await).is_some_and(|it| quiet(&it) && same_tasks(&it))
        })
        .await;
    };
    let tasks = server.status().await["tasks"].as_u64();
    futures::stream::iter(0..200).for_each_concurrent(8, vanish).await;
    settle(tasks).await;
    let memory = server.memory();
    futures::stream::iter(200..1000).for_each_concurrent(8, vanish).await;
    settle(tasks).await;
    assert!(
        server.memory().zip(memory).is_none_or(|(now, before)| now < before + 6144),
        "{memory:?} to {:?}",
        server.memory()
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn a_locked_database_pauses_play_and_says_so() {
    let server = Server::start();
    let mut run = server.client("ada").stream("play snake --arena unbounded").await;
    let mut board = server.client("bob").screen("play notakto --local").await;
    board.sees("turn").await;
    run.send("up").await;
    let blocker = server.database();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    let halted =
        run.state_where(|it| it["halted"].as_str().is_some_and(|why| why.contains("locked"))).await;
    assert!(!board.step("a4", "Paused until the game can be saved").await.contains("played A4"));
    drop(blocker);
    board.sees("played A4").await;
    run.state_where(|it| it["halted"].is_null() && it["view"]["step"] != halted["view"]["step"])
        .await;
    server.assert_checks_out();
}

#[tokio::test]
async fn a_damaged_save_is_named_and_spoils_nothing_else() {
    let server = Server::start();
    let ada = server.client("ada");
    ada.text("play notakto").await;
    eventually("the room sleeps", async || server.status().await["rooms"] == 0).await;
    server.database().execute("UPDATE snapshots SET state = '{'", []).unwrap();
    ada.run("resume").await.assert_failed(1, "The saved game is damaged");
    ada.text("play notakto").await;
    assert_eq!(server.count("matches"), 2);
}

#[tokio::test]
async fn a_save_that_can_never_succeed_is_logged_and_its_room_goes_back_to_what_is_stored() {
    let server = Server::start();
    let ada = server.client("ada");
    let mut board = ada.stream("play notakto --local").await;
    board.send("A4").await;
    board.state_where(|it| it["view"]["moves"][0] == "A4").await;
    let constraint = "CREATE TRIGGER broken BEFORE INSERT ON inputs WHEN new.entries LIKE '%B4%'
                      BEGIN SELECT RAISE(ABORT, 'a broken constraint'); END";
    server.database().execute_batch(constraint).unwrap();
    assert!(board.refused("B4").await.contains("went back to its last save"));
    board.end().await;
    let log = server.log();
    assert!(
        log.lines().any(|it| it.contains("ERROR") && it.contains("a broken constraint")),
        "{log}"
    );

    eventually("the room is dropped", async || server.status().await["rooms"] == 0).await;
    let mut board = ada.stream("resume").await;
    board.send("C4").await;
    board.state_where(|it| it["view"]["moves"] == serde_json::json!(["A4", "C4"])).await;
    assert_eq!(server.status().await["saving"], true);
    server.assert_checks_out();
}
