//! The thread on which bots think, so that a search delays nobody's snake.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use tokio::sync::mpsc::UnboundedSender;

use super::{handle::RoomMessage, live::BotTurn};
use crate::engine::Budget;

/// From when a turn is asked. It leaves most of a second for the disk and the network.
const THINKING_TIME: Duration = Duration::from_millis(400);

struct TurnToThink {
    turn: Box<BotTurn>,
    asked: Instant,
    room: UnboundedSender<RoomMessage>,
}

/// A match has at most one turn that is still wanted, which is what bounds the queue.
pub(super) struct Thinker {
    jobs: mpsc::Sender<TurnToThink>,
    waiting: Arc<AtomicUsize>,
}

impl Thinker {
    pub fn start() -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<TurnToThink>();
        let thinker = Self { jobs, waiting: Arc::default() };
        let waiting = thinker.waiting.clone();
        std::thread::Builder::new().name("thinker".into()).spawn(move || {
            give_way_to_other_threads();
            for TurnToThink { turn, asked, room } in queue {
                waiting.fetch_sub(1, Ordering::Relaxed);
                // A search goes deeper only while no other bot is waiting for its turn.
                let must_stop =
                    |_| asked.elapsed() > THINKING_TIME || waiting.load(Ordering::Relaxed) > 0;
                let _ = room
                    .send(RoomMessage::Thought(turn.answer(&mut Budget::until(&must_stop)).into()));
            }
        })?;
        Ok(thinker)
    }

    pub fn ask(&self, turn: Box<BotTurn>, room: UnboundedSender<RoomMessage>) {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _ = self.jobs.send(TurnToThink { turn, asked: Instant::now(), room });
    }
}

/// Only Linux gives each thread a priority of its own.
fn give_way_to_other_threads() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
