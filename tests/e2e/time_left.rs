//! The time that is left, in line mode.

use std::time::Duration;

use crate::support::*;

/// Asks until the time has run down a little, which takes no move.
async fn counts_down(lines: &mut Lines) {
    let began = lines.phase("playing").await["view"].clone();
    let first = began["seconds"].as_u64().expect("no seconds");
    loop {
        lines.send("look").await;
        let view = lines.next_of("state").await["view"].clone();
        let seconds = view["seconds"].as_u64().unwrap();
        assert_eq!(view["phase"], began["phase"], "it stood at {first}");
        if seconds + 2 <= first {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

#[tokio::test]
async fn look_gives_the_seconds_that_are_left_now_in_tall_tales() {
    let server = Server::start();
    let [mut ada, _bob, _cyd] =
        server.room("play tall-tales --friend", ["ada", "bob", "cyd"]).await;
    ada.send("start").await;
    counts_down(&mut ada).await;
}

#[tokio::test]
async fn look_gives_the_seconds_that_are_left_now_in_doodle() {
    let server = Server::start();
    let [mut ada, _bob] = server.room("play doodle --friend", ["ada", "bob"]).await;
    ada.send("start").await;
    counts_down(&mut ada).await;
    let watch = format!("watch {}", ada.room());
    server.client("cyd").lines(&watch).await.until(" left.").await;
}

#[tokio::test]
async fn games_of_turns_give_the_seconds_of_their_clocks() {
    let server = Server::start();
    for (game, names) in [
        ("notakto", ["ada", "bob"]),
        ("four-in-a-row", ["cyd", "dee"]),
        ("liars-dice", ["eve", "fay"]),
    ] {
        let [mut host, _other] =
            server.room(&format!("play {game} --friend --clock 60"), names).await;
        host.send("start").await;
        counts_down(&mut host).await;
    }
}
