//! The thread on which bots think and puzzles are dealt, so that a search delays nobody's snake.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use serde_json::Value;
use tokio::sync::{mpsc::UnboundedSender, oneshot};

use super::{handle::RoomMessage, live::BotTurn};
use crate::engine::{Budget, Luck, Rules};

/// From when a turn is asked. It leaves most of a second for the disk and the network.
const THINKING_TIME: Duration = Duration::from_millis(400);

type Job = Box<dyn FnOnce() + Send>;

/// A room has at most one deal under way, and a match one turn that is still wanted, which is what
/// bounds the queue.
pub(super) struct Thinker {
    jobs: mpsc::Sender<Job>,
    waiting: Arc<AtomicUsize>,
}

impl Thinker {
    pub fn start() -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thinker = Self { jobs, waiting: Arc::default() };
        let waiting = thinker.waiting.clone();
        std::thread::Builder::new().name("thinker".into()).spawn(move || {
            give_way_to_other_threads();
            for job in queue {
                waiting.fetch_sub(1, Ordering::Relaxed);
                // Whoever asked learns of a panic by getting no answer.
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        })?;
        Ok(thinker)
    }

    fn add(&self, job: impl FnOnce() + Send + 'static) {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _ = self.jobs.send(Box::new(job));
    }

    pub fn ask(&self, turn: Box<BotTurn>, room: UnboundedSender<RoomMessage>) {
        let (asked, waiting) = (Instant::now(), self.waiting.clone());
        self.add(move || {
            // A search goes deeper only while nothing else is waiting.
            let must_stop =
                |_| asked.elapsed() > THINKING_TIME || waiting.load(Ordering::Relaxed) > 0;
            let thought = turn.answer(&mut Budget::until(&must_stop));
            let _ = room.send(RoomMessage::Thought(thought.into()));
        });
    }

    pub async fn deal(&self, rules: Rules, options: Value, luck: Luck) -> Option<Value> {
        let (answer, answered) = oneshot::channel();
        self.add(move || _ = answer.send((rules.deal)(&options, luck)));
        answered.await.ok().flatten()
    }
}

/// Only Linux gives each thread a priority of its own.
fn give_way_to_other_threads() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
