//! Playing the daily puzzle.

use super::{Client, Server};

impl Server {
    /// A winning move of today's puzzle, learnt by a stranger who gives up.
    pub async fn puzzle_answer(&self) -> String {
        let mut puzzle = self.keyless("guest").stream("play notakto --daily").await;
        puzzle.send("resign").await;
        puzzle.result().await["view"]["winning"][0].as_str().unwrap().into()
    }
}

impl Client {
    /// Sends one line to today's puzzle, and returns the news of it.
    pub async fn try_puzzle(&self, line: &str) -> String {
        let mut puzzle = self.stream("play notakto --daily").await;
        puzzle.send(line).await;
        puzzle.result().await["result"]["news"].to_string()
    }

    /// The days played in a row, and the puzzles solved in a row.
    pub async fn streaks(&self) -> [u64; 2] {
        let today = self.json("today").await;
        [&today["streak"], &today["dailies"][1]["streak"]].map(|days| days.as_u64().unwrap_or(0))
    }
}
