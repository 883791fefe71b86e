//! Nobody can hold a room up, and the room says truly how things stand.

use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_playing_host_can_pause_remove_and_stop_and_is_never_at_a_dead_end() {
    let server = Server::start();
    let [mut ada, bob, cyd] =
        server.room("play liars-dice --friend --house-bots 1", ["ada", "bob", "cyd"]).await;
    ada.send("start").await;
    ada.phase("playing").await;
    drop((bob, cyd));
    ada.send("pause").await;
    ada.state_where(|state| state["status"] == "Paused by the host.").await;
    ada.send("pause\nremove bob\nresign").await;
    ada.state_where(|state| state["status"] == "The clock waits for the others to return.").await;
    assert!(
        ada.offers("remove") && ada.offers("stop") && !ada.offers("resign") && !ada.offers("start")
    );
    ada.send("stop").await;
    let stopped = ada.state_where(|state| state["match"].is_null()).await;
    assert_eq!((&stopped["evening"]["matches"], server.count("results")), (&json!(0), 0));
    assert_eq!(server.client("cyd").json("history").await["matches"], json!([]));
    ada.send("start").await;
    ada.phase("playing").await;
    server.assert_checks_out();
}

#[tokio::test]
async fn a_rated_match_cannot_be_stopped() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play notakto --anyone").await;
    let _bob = server.account("bob").await.stream("play notakto --anyone").await;
    ada.phase("playing").await;
    assert!(!ada.offers("stop") && ada.refused("stop").await.contains("Only a private room"));
}

#[tokio::test]
async fn the_others_go_on_without_a_host_who_has_wandered_off() {
    let server = Server::start();
    let [_ada, mut bob, mut cyd] = server.room("game-night", ["ada", "bob", "cyd"]).await;
    assert_eq!(bob.state["status"], "Waiting for ada to start.");
    // The room's minute is as long as a test's patience, so this may take two tries.
    while !bob.offers("start") {
        bob.message().await;
        bob.send("").await;
    }
    bob.send("start").await;
    cyd.state_where(|state| {
        state["status"] == "ada has wandered off, so you can go on without them."
    })
    .await;
    cyd.send("start").await;
    assert_eq!(cyd.phase("playing").await["host"], "ada");
}

#[tokio::test]
async fn every_line_that_is_not_offered_is_refused() {
    let server = Server::start();
    let [mut ada, mut bob] = server.room("play bingo --friend --pace 30", ["ada", "bob"]).await;
    for phase in ["gathering", "playing"] {
        for stream in [&mut ada, &mut bob] {
            stream.phase(phase).await;
            let lines = "start,again,resign,pause,stop,skip,finish,lock,unlock,allow,bot,decline,nick x,\
                         switch snake,remove ada,bench ada,unbench ada,readmit ada,host ada,club X,pair ada bob";
            for line in lines
                .split(',')
                .filter(|line| !stream.offers(line.split(' ').next().unwrap()))
                .collect::<Vec<_>>()
            {
                stream.refused(line).await;
            }
        }
        assert!(ada.offers("remove") && bob.offers("say") && !bob.offers("remove"));
        ada.send("start").await;
    }
}

#[tokio::test]
async fn statuses_say_what_is_really_waited_for() {
    let server = Server::start();
    let [mut alone] = server.room("play liars-dice --friend", ["eve"]).await;
    assert_eq!(alone.state["status"], "Waiting for a friend to join.");
    assert!(alone.refused("start").await.contains("takes 2 players"));

    let mut streams = server.room("game-night", ["ada", "bob", "cyd", "dee"]).await;
    streams[0].send("switch notakto --boards 1 --format knockout").await;
    let follow = async |stream: &mut Lines| {
        let (mut statuses, mut answered) = (Vec::new(), Value::Null);
        while stream.state["tournament"]["finished"] != true {
            let state = stream.next_of("state").await;
            if let Some(square) = notakto_move(&state).filter(|_| answered != state["view"]) {
                answered = state["view"].clone();
                stream.send(&square).await;
            }
            statuses.push(state["status"].as_str().unwrap().to_owned());
        }
        statuses
    };
    let statuses = futures::future::join_all(streams.iter_mut().map(follow)).await.concat();
    assert!(statuses.iter().any(|status| status == "You are out, and can watch."), "{statuses:?}");
    assert!(statuses.iter().all(|status| !status.contains("come back")), "{statuses:?}");
}

#[tokio::test]
async fn a_reminder_goes_when_its_match_is_over() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play notakto --friend --clock 60").await;
    let join = format!("join {}", ada.word_after(" join ").await);
    let mut bob = server.account("bob").await.stream(&join).await;
    ada.sees("How to play").await;
    ada.press(ENTER).await;
    bob.phase("playing").await;
    bob.send("resign").await;
    ada.sees("First steps").await;
    ada.step("m", "Back to the room").await;
    bob.send("again").await;
    bob.state_where(|state| state["view"]["your_turn"] == true).await;
    bob.send("a4").await;
    ada.sees("Your turn: 60 s left").await;
    bob.send("resign").await;
    ada.press("m").await;
    assert!(!ada.sees("bob resigned").await.contains("s left"));
}

#[tokio::test]
async fn a_watcher_of_a_live_game_is_not_idle() {
    let server = Server::with("[limits]\nidle_seconds = 2");
    let mut ada = server.client("ada").stream("play bingo --friend --pace 0.2 --daub manual").await;
    ada.send("start").await;
    let watch = format!("watch {}", ada.room());
    let mut in_lines = server.client("bob").stream(&watch).await;
    let mut on_screen = server.client("cyd").screen(&watch).await;
    let keep_playing = async {
        while ada.state["view"]["called"][25].is_null() {
            ada.send("").await;
            ada.next_of("state").await;
        }
        ada.send("say still here").await;
    };
    tokio::join!(keep_playing, in_lines.next_of("chat"), on_screen.sees("still here"));
}
