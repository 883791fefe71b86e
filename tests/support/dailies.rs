//! Playing the daily puzzle.

use super::{Client, Server};

impl Server {
    /// Only a program can be steered to an apple here. This restarts with the day's runs that have
    /// one counted as people's, and level.
    pub fn count_dailies_as_peoples(&mut self) {
        self.kill();
        let sql = "UPDATE results SET bots = 0, score = min(score, 1) WHERE board = 'daily';
                   DELETE FROM standings WHERE chart LIKE '%/daily/bots/%';
                   UPDATE calendar SET charts_from = 1000000";
        self.database().execute_batch(sql).unwrap();
        self.restart();
    }

    /// The lines that win today's Notakto. Each is learnt by a stranger who gets that far and gives up.
    pub async fn puzzle_answer(&self) -> String {
        let mut moves = String::new();
        loop {
            let mut puzzle = self.keyless("guest").stream("play notakto --daily").await;
            puzzle.send(&format!("{moves}resign")).await;
            match puzzle.result().await["view"]["winning"][0].as_str() {
                Some(square) => moves += &format!("{square}\n"),
                None => return moves.trim_end().into(),
            }
        }
    }
}

impl Client {
    /// Sends lines that end today's Notakto, and returns the news of it.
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
