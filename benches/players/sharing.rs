//! What one person's arrival or chat line costs, when thousands must see it.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::{
    player::{Habit, NEEDLE, Player, Tally, gather},
    process::ThreadTimes,
    report::Figures,
    scenarios::settle,
    support::{DOWN, ENTER, Server, eventually},
};

const IN_THE_LOBBY: usize = 5000;
const IN_THE_HALL: usize = 490;
/// Longer than a full hall gathers changes for, so that each event is shown by itself.
const BETWEEN_EVENTS: Duration = Duration::from_millis(3200);
const EVENTS: u32 = 3;

/// The line that is timed comes just after another, which is the longest wait.
pub async fn lobby_chat(figures: &mut Figures) {
    let server = Server::with("");
    let tally = gather(server.port, IN_THE_LOBBY, "", Habit::Sit).await;
    let speaker = Player::arrive(server.port, "").await;
    settle().await;
    speaker.press("\rtfirst\r").await;
    sleep(Duration::from_millis(50)).await;
    let said = Instant::now();
    speaker.press(&format!("t{NEEDLE}\r")).await;
    eventually("everyone has it", async || tally.lock().found.len() >= IN_THE_LOBBY).await;
    figures.record(
        "chat s to reach 5000",
        (tally.lock().found[IN_THE_LOBBY - 1] - said).as_secs_f64(),
    );
}

/// Its players turn motion off, so that no countdown is measured with the events.
async fn full_hall(pace: f64) -> (Server, Tally) {
    let server = Server::with(&format!(
        "[[games.bingo.halls]]\nname = 'Full'\npace = {pace}\npatterns = ['blackout']"
    ));
    let (tally, mut players) = (Tally::default(), Vec::new());
    for _ in 0..IN_THE_HALL {
        let player = Player::arrive(server.port, "").await;
        player.press(&format!("\rs{}\rq1", DOWN.repeat(3))).await;
        players.push(player);
    }
    sleep(Duration::from_secs(2)).await;
    for player in players {
        player.press(ENTER).await;
        tokio::spawn(player.live(Habit::Sit, tally.clone()));
    }
    settle().await;
    (server, tally)
}

async fn cost(
    name: &str,
    (server, tally): &(Server, Tally),
    figures: &mut Figures,
    mut cause: impl AsyncFnMut(u32),
) {
    let before = ThreadTimes::of(server.pid());
    *tally.lock() = Default::default();
    for event in 0..EVENTS {
        let started = Instant::now();
        cause(event).await;
        tokio::time::sleep_until(started + BETWEEN_EVENTS).await;
    }
    let (spent, seen) = (ThreadTimes::of(server.pid()).seconds_since(&before), tally.lock());
    let expected = IN_THE_HALL * EVENTS as usize;
    assert!(
        seen.frames.abs_diff(expected) < expected / 5,
        "each must see each {name} once, in {} frames",
        seen.frames
    );
    figures.record(format!("hall ms for {name}"), spent * 1e3 / f64::from(EVENTS));
    figures
        .record(format!("hall bytes a player for {name}"), seen.bytes as f64 / seen.frames as f64);
}

pub async fn hall(figures: &mut Figures) {
    cost("a call", &full_hall(BETWEEN_EVENTS.as_secs_f64()).await, figures, async |_| {}).await;
    let (quiet, mut arrivals) = (full_hall(30.0).await, Vec::new());
    let port = quiet.0.port;
    cost("an arrival", &quiet, figures, async |_| {
        arrivals.push(Player::arrive(port, "play bingo").await)
    })
    .await;
    cost("a chat line", &quiet, figures, async |event| {
        arrivals[0].press(&format!("tline {event}\r")).await
    })
    .await;
}
