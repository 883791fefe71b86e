//! The most snakes that keep time among 10,000 players, with the server on one core and the clients
//! on the other.

use std::{process::Command, time::Duration};

use tokio::time::sleep;

use crate::{
    crowd::percent_on_time,
    floor,
    player::{Habit, Tally, gather, gather_into},
    report::Figures,
    scenarios::{SNAKE, watch},
    support::Server,
};

const PLAYERS: usize = 10_000;
const SNAKES_ADDED: usize = 250;
const WINDOW: Duration = Duration::from_secs(3);
/// One bad window may be the machine's doing, so a number of snakes fails only after so many.
const TRIES: usize = 3;

fn pin(pid: u32, cores: &str) {
    let done = Command::new("taskset").args(["-apc", cores, &pid.to_string()]).output().unwrap();
    assert!(done.status.success(), "{done:?}");
}

/// The lobby gives up a player for each snake that is added.
async fn most_snakes(port: u16, pid: u32, snake: &str) -> usize {
    let mut lobby = Vec::new();
    for _ in 0..PLAYERS / SNAKES_ADDED {
        lobby.push(gather(port, SNAKES_ADDED, "", Habit::Sit).await);
    }
    pin(pid, "0");
    pin(std::process::id(), "1");
    let (tally, mut most) = (Tally::default(), 0);
    'adding: while let Some(leaving) = lobby.pop() {
        leaving.lock().tasks.drain(..).for_each(|task| task.abort());
        gather_into(&tally, port, SNAKES_ADDED, snake, Habit::Steer).await;
        sleep(Duration::from_secs(2)).await;
        for _ in 0..TRIES {
            if percent_on_time(&watch(pid, &tally, WINDOW).await.0) >= 99.0 {
                most += SNAKES_ADDED;
                continue 'adding;
            }
        }
        break;
    }
    pin(std::process::id(), "0,1");
    most
}

pub async fn arcade(figures: &mut Figures) {
    let server = Server::with("");
    figures
        .record("capacity in snakes", most_snakes(server.port, server.pid(), SNAKE).await as f64);
}

pub async fn floor(figures: &mut Figures) {
    let (bare, port) = floor::start();
    figures.record(
        "floor capacity in snakes",
        most_snakes(port, bare.0.id(), "push 120 57").await as f64,
    );
}
