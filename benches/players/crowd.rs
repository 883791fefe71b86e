//! Whether Snake keeps time in a crowd, and whether a bare server would under the same packets.

use std::time::Duration;

use tokio::{
    sync::oneshot,
    task::JoinSet,
    time::{Instant, interval, sleep, timeout},
};

use crate::{
    floor,
    player::{Habit, Player, Seen, Tally, gather, gather_into},
    process::{memory_kib, stolen_seconds},
    report::{Figures, median},
    scenarios::{SETTLING, SNAKE, assert_snakes_alive, settle, watch},
    support::{ENTER, METRICS, Server},
};

/// Of its 500 seats, so that those who arrive land in it too.
const IN_A_HALL: usize = 490;
const CALM: Duration = Duration::from_secs(18);
const RUSH: Duration = Duration::from_secs(10);
const STEP_MICROSECONDS: f64 = 120_000.0;

/// A number of players, and the command that they give.
type Group = (usize, String);

/// The timed players. They have a thread of their own, so that they never wait behind the crowd's.
struct Snakes {
    tally: Tally,
    _until_dropped: oneshot::Sender<()>,
}

impl Snakes {
    async fn gather(port: u16, solo: Group, battles: Group) -> Self {
        let (tally, (ready, gathered), (stop, stopped)) =
            (Tally::default(), oneshot::channel(), oneshot::channel());
        let shared = tally.clone();
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(
                async {
                    gather_into(&shared, port, solo.0, &solo.1, Habit::Steer).await;
                    gather_into(&shared, port, battles.0, &battles.1, Habit::Fight).await;
                    ready.send(()).unwrap();
                    let _ = stopped.await;
                },
            );
        });
        gathered.await.unwrap();
        Self { tally, _until_dropped: stop }
    }
}

/// Each stays three seconds. Half come to the lobby and half to the halls in turn. Every second,
/// one of each says something. Returns how many seconds each waited for their first screen.
async fn come_and_go(port: u16, a_second: u32, time: Duration, halls: Vec<Group>) -> Vec<f64> {
    let mut visits = JoinSet::new();
    let mut arrivals = interval(Duration::from_secs(1) / a_second);
    for number in 0..(time.as_secs() * u64::from(a_second)) as usize {
        arrivals.tick().await;
        let (to_lobby, talks) = (number % 2 == 0, number % (a_second as usize) < 2);
        let command =
            if to_lobby { String::new() } else { halls[number / 2 % halls.len()].1.clone() };
        visits.spawn(async move {
            let start = Instant::now();
            let player = Player::arrive(port, &command).await;
            let waited = start.elapsed();
            if to_lobby {
                player.press(ENTER).await;
            }
            if talks {
                player.press(&format!("thello {number}\r")).await;
            }
            let _ =
                timeout(Duration::from_secs(3), player.live(Habit::Sit, Tally::default())).await;
            waited.as_secs_f64()
        });
    }
    visits.join_all().await
}

pub fn percent_on_time(seen: &Seen) -> f64 {
    let on_time = seen.timings.iter().filter(|&&gap| (gap / STEP_MICROSECONDS - 1.0).abs() <= 0.1);
    on_time.count() as f64 * 100.0 / seen.timings.len() as f64
}

/// What makes the floor send each of that many players as many packets, of the same size.
fn same_packets(seen: &Seen, players: usize) -> String {
    let frames = seen.frames.max(1);
    format!(
        "push {} {}",
        CALM.as_millis() as usize * players / frames,
        (seen.bytes / frames).max(1)
    )
}

struct Crowd {
    lobby: Group,
    halls: Vec<Group>,
    solo: Group,
    battles: Group,
}

impl Crowd {
    /// Returns what the lobby, the halls and the snakes were sent in the calm.
    async fn measure(&self, name: &str, port: u16, pid: u32, figures: &mut Figures) -> [Seen; 3] {
        let (lobby, halls) =
            (gather(port, self.lobby.0, &self.lobby.1, Habit::Sit).await, Tally::default());
        for (count, command) in &self.halls {
            gather_into(&halls, port, *count, command, Habit::Sit).await;
        }
        let snakes = Snakes::gather(port, self.solo.clone(), self.battles.clone()).await;
        let traffic = tokio::spawn(come_and_go(port, 10, SETTLING + CALM, self.halls.clone()));
        settle().await;

        let take = |tally: &Tally| std::mem::take(&mut *tally.lock());
        let (mut dropped, stolen, start) =
            (take(&lobby).dropped + take(&halls).dropped, stolen_seconds(), Instant::now());
        let (calm, load) = watch(pid, &snakes.tally, CALM).await;
        let sent = [take(&lobby), take(&halls), calm];
        let mut record = |figure, value| figures.record(format!("{name}: {figure}"), value);
        record("% of steps on time", percent_on_time(&sent[2]));
        record("% of a core", load * 100.0);
        record(
            "% of a core stolen",
            (stolen_seconds() - stolen) / start.elapsed().as_secs_f64() * 100.0,
        );
        record("MiB", memory_kib(pid) / 1024.0);
        record(
            "packets a second",
            sent.iter().map(|seen| seen.frames).sum::<usize>() as f64 / CALM.as_secs_f64(),
        );

        let crush = tokio::spawn(come_and_go(port, 200, RUSH, self.halls.clone()));
        let (rush, _) = watch(pid, &snakes.tally, RUSH).await;
        record("s to a first screen", median(traffic.await.unwrap()));
        record("s to a first screen in a rush", median(crush.await.unwrap()));
        dropped += sent
            .iter()
            .chain([&rush, &take(&lobby), &take(&halls)])
            .map(|seen| seen.dropped)
            .sum::<usize>();
        record("% of steps on time in a rush", percent_on_time(&rush));
        record("dropped", dropped as f64);

        sent
    }
}

pub async fn measure(players: usize, snakes: usize, figures: &mut Figures) {
    let halls = (players * 2 / 5).div_ceil(500);
    let in_each = IN_A_HALL.min(players * 2 / 5);
    let crowd = Crowd {
        lobby: (players - snakes - halls * in_each, String::new()),
        halls: (0..halls).map(|hall| (in_each, format!("play bingo --hall h{hall}"))).collect(),
        solo: (snakes - snakes / 10, SNAKE.into()),
        battles: (snakes / 10, "play snake --anyone".into()),
    };
    let config: String =
        (0..halls).map(|hall| format!("[[games.bingo.halls]]\nname = 'h{hall}'\n")).collect();
    let server = Server::with(&format!("{METRICS}\n{config}"));
    let name = format!("{snakes} snakes in {players}");
    let [lobby, in_halls, steps] = crowd.measure(&name, server.port, server.pid(), figures).await;
    assert_snakes_alive(&server, crowd.solo.0);
    let frames = async |series: &str| {
        server.metric(&format!("arcade_frame_lateness_seconds_{series}")).await as f64
    };
    figures.record(
        format!("{name}: % of frames handed over within 12 ms"),
        100.0 * frames("bucket{le=\"0.012\"}").await / frames("count").await,
    );

    let step = format!("push 120 {}", steps.bytes / steps.frames);
    let same = Crowd {
        lobby: (crowd.lobby.0, same_packets(&lobby, crowd.lobby.0)),
        halls: vec![(halls * in_each, same_packets(&in_halls, halls * in_each))],
        solo: (crowd.solo.0, step.clone()),
        battles: (crowd.battles.0, step),
    };
    drop(server);
    // The arcade's players must have gone before the floor's come, or there are too many open files.
    sleep(Duration::from_secs(2)).await;
    let (bare, port) = floor::start();
    same.measure(&format!("{name}, floor"), port, bare.0.id(), figures).await;
}
