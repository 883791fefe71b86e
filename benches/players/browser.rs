//! Snake in a browser: a real WebSocket, steered as the SSH players are.

use futures::StreamExt;
use serde_json::json;

use crate::{
    player::Tally,
    process::memory_kib,
    report::Figures,
    scenarios::{PLAYERS, WINDOW, assert_snakes_alive, microseconds_a_frame, settle, watch},
    support::{Browser, Server},
};

async fn steer(mut browser: Browser, tally: Tally) {
    let mut frames = 0;
    while let Some(Ok(message)) = browser.socket.next().await {
        if message.is_text() {
            tally.lock().frames += 1;
            frames += 1;
            if [0, 7].contains(&(frames % 10)) {
                browser.press(if frames % 10 == 0 { "d" } else { "s" }).await;
            }
        }
    }
}

pub async fn snake(figures: &mut Figures) {
    let (server, tally) = (Server::with(""), Tally::default());
    let empty = memory_kib(server.pid());
    let begin = async |_| {
        let mut browser = Browser::in_lobby(server.web_port()).await;
        browser.press("3").await;
        for key in ["Tab", "→", "Enter"] {
            browser.send(json!({"key": {"key": key}})).await;
        }
        browser.sees("Score 0").await;
        browser.press("d").await;
        tokio::spawn(steer(browser, tally.clone()));
    };
    futures::stream::iter(0..PLAYERS).for_each_concurrent(16, begin).await;
    settle().await;
    let (seen, load) = watch(server.pid(), &tally, WINDOW).await;
    assert_snakes_alive(&server, PLAYERS);
    figures.record("browser µs a step", microseconds_a_frame(&seen, load));
    figures.record("browser KiB a player", (memory_kib(server.pid()) - empty) / PLAYERS as f64);
}
