//! The measurements that need crowds of players.

use std::time::{Duration, Instant};

use futures::{StreamExt, stream};
use tokio::time::sleep;

use crate::{
    floor,
    player::{Habit, Player, Seen, Tally, gather},
    process::{cpu_seconds, memory_kib},
    report::{Figures, median},
    support::{ENTER, Server},
};

pub const PLAYERS: usize = 1000;
pub const SNAKE: &str = "play snake --arena unbounded";
const UNSTEERED: (usize, &str) = (500, "play snake --level easy --arena unbounded");
/// An idle connection's only work, so a shorter window could miss it.
const KEEPALIVE_PERIOD: Duration = Duration::from_secs(180);
pub const WINDOW: Duration = Duration::from_secs(6);

/// What the players saw in a window of time, and the share of a core that the server used.
pub async fn watch(pid: u32, tally: &Tally, window: Duration) -> (Seen, f64) {
    let (before, start) = (cpu_seconds(pid), Instant::now());
    assert_eq!(
        std::mem::take(&mut *tally.lock()).dropped,
        0,
        "players were dropped while arriving"
    );
    sleep(window).await;
    let (seen, elapsed) = (std::mem::take(&mut *tally.lock()), start.elapsed());
    (seen, (cpu_seconds(pid) - before) / elapsed.as_secs_f64())
}

/// Long enough for every player to have started, and for their first notices to have gone.
pub const SETTLING: Duration = Duration::from_secs(8);

pub async fn settle() {
    sleep(SETTLING).await;
}

async fn browse(name: &str, port: u16, pid: u32, figures: &mut Figures) {
    let (empty, start, tally) = (memory_kib(pid), Instant::now(), Tally::default());
    let arrivals = stream::iter(0..PLAYERS).map(|_| Player::arrive(port, "")).buffer_unordered(16);
    let players: Vec<_> = arrivals.collect().await;
    figures.record(
        format!("{name} connections a second"),
        PLAYERS as f64 / start.elapsed().as_secs_f64(),
    );
    for player in players {
        player.press(ENTER).await;
        tokio::spawn(player.live(Habit::Browse, tally.clone()));
    }
    sleep(Duration::from_secs(2)).await;
    figures.record(
        format!("{name} µs key to frame"),
        median(watch(pid, &tally, WINDOW).await.0.timings),
    );
    figures.record(format!("{name} KiB a player"), (memory_kib(pid) - empty) / PLAYERS as f64);
}

pub fn microseconds_a_frame(seen: &Seen, load: f64) -> f64 {
    load * WINDOW.as_secs_f64() * 1e6 / seen.frames as f64
}

pub async fn floor(figures: &mut Figures) {
    let (echoing, port) = floor::start();
    browse("floor", port, echoing.0.id(), figures).await;
    drop(echoing);
    push("floor", PLAYERS, Habit::Steer, figures).await;
}

async fn push(name: &str, players: usize, habit: Habit, figures: &mut Figures) {
    let (pushing, port) = floor::start();
    let (pid, empty) = (pushing.0.id(), memory_kib(pushing.0.id()));
    let tally = gather(port, players, "push 120 30", habit).await;
    settle().await;
    let (seen, load) = watch(pid, &tally, WINDOW).await;
    figures.record(format!("{name} µs a push"), microseconds_a_frame(&seen, load));
    figures
        .record(format!("{name} KiB a pushed player"), (memory_kib(pid) - empty) / players as f64);
}

pub async fn lobby(figures: &mut Figures) {
    let server = Server::with("");
    browse("lobby", server.port, server.pid(), figures).await;
}

async fn play(
    name: &str,
    (players, command): (usize, &str),
    habit: Habit,
    figures: &mut Figures,
) -> (Server, Seen, f64) {
    let server = Server::with("");
    let empty = memory_kib(server.pid());
    let tally = gather(server.port, players, command, habit).await;
    settle().await;
    let (seen, load) = watch(server.pid(), &tally, WINDOW).await;
    figures.record(
        format!("{name} KiB a player"),
        (memory_kib(server.pid()) - empty) / players as f64,
    );
    figures.record(format!("{name} % of a core a player"), load * 100.0 / players as f64);
    (server, seen, load)
}

pub fn assert_snakes_alive(server: &Server, count: usize) {
    // Most saves write no state, but each has the clock and the number of turns.
    let alive = "snapshots JOIN matches ON id = match WHERE plan ->> 'rules' = 'snake' AND finished IS NULL AND logged > 8 AND clock > 6000";
    assert_eq!(server.count(alive), count as i64, "the snakes must really play");
}

pub async fn snake(figures: &mut Figures) {
    let (server, seen, load) = play("Snake", (PLAYERS, SNAKE), Habit::Steer, figures).await;
    assert_snakes_alive(&server, PLAYERS);
    assert!(seen.frames > PLAYERS * 45, "the snakes must really play");
    figures.record("Snake µs a step", microseconds_a_frame(&seen, load));
    figures.record("Snake bytes a step", seen.bytes as f64 / seen.frames as f64);
}

pub async fn unsteered_snake(figures: &mut Figures) {
    push("small floor", UNSTEERED.0, Habit::Sit, figures).await;
    let (_server, seen, load) = play("unsteered", UNSTEERED, Habit::Drift, figures).await;
    assert!(seen.frames > UNSTEERED.0 * 45, "the snakes must really play");
    figures.record("unsteered µs a step", microseconds_a_frame(&seen, load));
    figures.record("unsteered bytes a step", seen.bytes as f64 / seen.frames as f64);
}

pub async fn bingo(figures: &mut Figures) {
    let (server, ..) =
        play("Bingo", (PLAYERS, "play bingo --hall speed"), Habit::Sit, figures).await;
    crate::support::eventually("a round is won", async || server.count("results") > 0).await;
}

pub async fn notakto(figures: &mut Figures) {
    let (server, ..) = play("Notakto", (PLAYERS, "play notakto"), Habit::Mark, figures).await;
    assert!(
        server.count("snapshots WHERE logged > 4") > PLAYERS as i64 / 2,
        "the players must really move"
    );
}

pub async fn idle(figures: &mut Figures) {
    let server = Server::with("");
    let tally = gather(server.port, 5000, "", Habit::Sit).await;
    // The last arrivals reach every lobby within two of the gaps between its pictures.
    sleep(Duration::from_secs(42)).await;
    let (seen, load) = watch(server.pid(), &tally, KEEPALIVE_PERIOD).await;
    figures.record("idle frames", seen.frames as f64);
    figures.record("idle % of a core", load * 100.0);
}
