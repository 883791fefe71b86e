//! How long a stroke in Doodle takes to reach the screens of 15 others.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::{
    player::{Habit, Player, Tally},
    report::{Figures, median},
    support::{ENTER, Server},
};

const OTHERS: usize = 15;
const STROKES: usize = 40;
/// The shortest wait in which a stroke's frames cannot be taken for the next one's.
const BETWEEN_STROKES: Duration = Duration::from_millis(200);

pub async fn measure(figures: &mut Figures) {
    let server = Server::with("");
    let mut drawer = server.account("ada").await.stream("play doodle --friend").await;
    let watch = format!("watch {}", drawer.room());
    // Someone in plain lines never draws, so the turn is sure to be the program's.
    let _guesser = server.account("bob").await.lines(&format!("join {}", drawer.room())).await;
    let mut others = Vec::new();
    for _ in 0..OTHERS {
        let (player, tally) = (Player::arrive(server.port, &watch).await, Tally::default());
        player.press(ENTER).await;
        tokio::spawn(player.live(Habit::Sit, tally.clone()));
        others.push(tally);
    }
    drawer.send("start").await;
    drawer.state_where(|state| state["view"]["phase"] == "choosing").await;
    drawer.send("choose 1").await;
    drawer.state_where(|state| state["view"]["phase"] == "drawing").await;

    let mut waits = Vec::new();
    for stroke in 0..STROKES {
        let (x, y) = (stroke % 4 * 64, stroke / 4 * 19);
        others.iter().for_each(|tally| tally.lock().pictures.clear());
        let sent = Instant::now();
        drawer.send(&format!("line {x},{y} {},{} {},{y}", x + 25, y + 10, x + 50)).await;
        sleep(BETWEEN_STROKES).await;
        let seen = others.iter().map(|tally| *tally.lock().pictures.first().expect("no stroke"));
        waits.push((seen.max().unwrap() - sent).as_secs_f64() * 1e3);
    }
    figures.record("stroke ms to the last of 15, worst", waits.iter().copied().fold(0.0, f64::max));
    figures.record("stroke ms to the last of 15", median(waits));
}
