//! Simulated players: real SSH clients with 80x24 terminals.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures::StreamExt;
use parking_lot::Mutex;
use russh::{
    Channel, ChannelMsg,
    client::{Handle, Msg},
};
use tokio::time::{Instant, timeout_at};

use crate::support::{DOWN, ENTER, LEFT, PATIENCE, RIGHT, Trusting, UP, connect, dial};

const CONNECTING_AT_ONCE: usize = 16;

/// What a group of players has seen since it was last reset.
#[derive(Default)]
pub struct Seen {
    pub frames: usize,
    pub bytes: usize,
    pub dropped: usize,
    /// When each player saw [`NEEDLE`].
    pub found: Vec<Instant>,
    /// When a frame with half blocks in it came, as a stroke's has.
    pub pictures: Vec<Instant>,
    /// The players who have been gathered, for ending them.
    pub tasks: Vec<tokio::task::AbortHandle>,
    /// Microseconds: between Snake's steps, or from a key to its frame.
    pub timings: Vec<f64>,
}

/// Text that no screen has.
pub const NEEDLE: &str = "QZXQ";
/// A longer gap in a battle is a countdown, or the table between rounds.
const BREAK_IN_A_BATTLE: Duration = Duration::from_millis(700);

pub type Tally = Arc<Mutex<Seen>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    /// Reads whatever comes.
    Sit,
    /// Presses an arrow five times a second.
    Browse,
    /// Runs down a staircase, which in a box that wraps eats now and then and never meets itself.
    Steer,
    /// Starts its snake upwards, and then only reads.
    Drift,
    /// Goes round a small square, and asks for another battle.
    Fight,
    /// Marks a square a second, and asks for a rematch.
    Mark,
}

pub struct Player {
    channel: Channel<Msg>,
    /// Dropping it would end the connection.
    _ssh: Handle<Trusting>,
}

impl Player {
    /// Returns at the first frame.
    pub async fn arrive(port: u16, command: &str) -> Self {
        let mut ssh = connect(dial(port).await).await.unwrap();
        assert!(ssh.authenticate_none("guest").await.unwrap().success());
        Self::open(ssh, command).await
    }

    pub async fn open(ssh: Handle<Trusting>, command: &str) -> Self {
        let channel = ssh.channel_open_session().await.unwrap();
        channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
        if command.is_empty() {
            channel.request_shell(false).await
        } else {
            channel.exec(false, command).await
        }
        .unwrap();
        let mut player = Self { channel, _ssh: ssh };
        tokio::time::timeout(PATIENCE, player.frame()).await.unwrap().expect("no first screen");
        player
    }

    /// Nothing if the session is over.
    async fn frame(&mut self) -> Option<Bytes> {
        loop {
            if let ChannelMsg::Data { data } = self.channel.wait().await? {
                return Some(data);
            }
        }
    }

    pub async fn press(&self, keys: &str) {
        let _ = self.channel.data_bytes(keys.to_owned()).await;
    }

    pub async fn live(mut self, habit: Habit, tally: Tally) {
        if habit == Habit::Drift {
            self.press(UP).await;
        }
        let every = Duration::from_millis(if habit == Habit::Browse { 200 } else { 1000 });
        let mut due = Instant::now() + every.mul_f32(rand::random());
        let (mut frames, mut keys, mut last_frame, mut last_key) = (0, 0usize, None, None);
        loop {
            let timed = matches!(habit, Habit::Browse | Habit::Mark | Habit::Fight)
                || (habit == Habit::Steer && keys == 0);
            let frame =
                if timed { timeout_at(due, self.frame()).await } else { Ok(self.frame().await) };
            let now = Instant::now();
            let Ok(frame) = frame else {
                let square = format!("{}{}", ["a", "b", "c"][keys / 9 % 3], keys % 9);
                let mark = if keys % 27 == 26 { ENTER } else { &square };
                let is_resting = last_frame.is_none_or(|last| now - last > BREAK_IN_A_BATTLE * 3);
                match habit {
                    Habit::Mark => self.press(mark).await,
                    Habit::Fight if is_resting => self.press(ENTER).await,
                    Habit::Fight => {}
                    _ => self.press(RIGHT).await,
                }
                (keys, due, last_key) = (keys + 1, due + every, Some(now));
                continue;
            };
            let Some(bytes) = frame else { return tally.lock().dropped += 1 };
            let since = match habit {
                Habit::Steer => last_frame.replace(now),
                Habit::Fight => {
                    last_frame.replace(now).filter(|&last| now - last < BREAK_IN_A_BATTLE)
                }
                _ => last_key.take(),
            };
            {
                let mut seen = tally.lock();
                (seen.frames, seen.bytes) = (seen.frames + 1, seen.bytes + bytes.len());
                if habit == Habit::Sit {
                    let text = String::from_utf8_lossy(&bytes);
                    seen.found.extend(text.contains(NEEDLE).then_some(now));
                    seen.pictures.extend(text.contains(['▀', '▄']).then_some(now));
                }
                seen.timings.extend(since.map(|since| (now - since).as_secs_f64() * 1e6));
            }
            frames += 1;
            if habit == Habit::Fight && frames % 3 == 0 {
                self.press([UP, RIGHT, DOWN, LEFT][frames / 3 % 4]).await;
            }
            if habit == Habit::Steer && [0, 7].contains(&(frames % 10)) {
                self.press(if frames % 10 == 0 { RIGHT } else { DOWN }).await;
            }
        }
    }
}

/// Brings in a crowd, which stays until the runtime ends. With no command, each passes the welcome.
pub async fn gather(port: u16, count: usize, command: &str, habit: Habit) -> Tally {
    let tally = Tally::default();
    gather_into(&tally, port, count, command, habit).await;
    tally
}

pub async fn gather_into(tally: &Tally, port: u16, count: usize, command: &str, habit: Habit) {
    let one = async |_| {
        let player = Player::arrive(port, command).await;
        if command.is_empty() {
            player.press(ENTER).await;
        }
        let task = tokio::spawn(player.live(habit, tally.clone()));
        tally.lock().tasks.push(task.abort_handle());
    };
    futures::stream::iter(0..count).for_each_concurrent(CONNECTING_AT_ONCE, one).await;
}
