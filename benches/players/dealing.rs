//! How long a player waits for a new puzzle. That is more than the deal: it includes the first save.

use std::time::Instant;

use crate::{
    report::{Figures, median},
    support::Server,
};

const DEALS: usize = 1000;
const PUZZLES: [&str; 9] = [
    "five-letters",
    "2048",
    "mines --level easy",
    "mines --level medium",
    "mines --level hard",
    "mines --level expert",
    "sudoku --level easy",
    "sudoku --level medium",
    "sudoku --level hard",
];

pub async fn measure(figures: &mut Figures) {
    for puzzle in PUZZLES {
        let server = Server::with("");
        let mut run = server.account("ada").await.stream(&format!("play {puzzle}")).await;
        let mut times = Vec::new();
        for _ in 0..DEALS {
            run.send("resign").await;
            run.result().await;
            let start = Instant::now();
            run.send("again").await;
            run.state_where(|state| state["phase"] == "playing" && state["result"].is_null()).await;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let worst = times.iter().copied().fold(0.0, f64::max);
        figures.record(format!("ms to deal {puzzle}, worst of {DEALS}"), worst);
        figures.record(format!("ms to deal {puzzle}, median"), median(times));
    }
}
