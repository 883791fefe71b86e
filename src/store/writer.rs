//! The thread that does all writing. A commit costs a disk sync, so each takes all that is waiting.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{Db, Result, StoreError, error::catching_panics, file};
use crate::base::{Clock, Metrics};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// Someone is waiting.
    Now,
    /// May wait a tenth of a second for company.
    Soon,
}

/// A write on its way. It happens whether or not this is awaited.
pub struct Pending<T>(oneshot::Receiver<Result<T>>);

impl<T> Pending<T> {
    /// The result if it has come, without asking to be woken when it does.
    pub fn check(&mut self) -> Option<Result<T>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(oneshot::error::TryRecvError::Empty) => None,
            Err(oneshot::error::TryRecvError::Closed) => Some(Err(StoreError::Interrupted)),
        }
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        Pin::new(&mut self.0).poll(context).map(|it| it.unwrap_or(Err(StoreError::Interrupted)))
    }
}

trait Job: Send {
    /// Returns whether to keep what it did.
    fn run(&mut self, db: Db) -> bool;
    fn answer(self: Box<Self>, commit: &Result<()>);
}

struct Change<F, T> {
    change: Option<F>,
    result: Option<Result<T>>,
    reply: oneshot::Sender<Result<T>>,
}

impl<T: Send, F: FnOnce(Db) -> Result<T> + Send> Job for Change<F, T> {
    fn run(&mut self, db: Db) -> bool {
        self.result = self.change.take().map(|change| catching_panics(|| change(db)));
        matches!(self.result, Some(Ok(_)))
    }

    fn answer(self: Box<Self>, commit: &Result<()>) {
        let _ = self.reply.send(match (self.result, commit) {
            (Some(Err(own)), _) => Err(own),
            (_, Err(shared)) => Err(shared.clone()),
            (result, Ok(())) => result.unwrap_or(Err(StoreError::Interrupted)),
        });
    }
}

/// Bounded by its callers: each room and each session has at most one write on its way.
#[derive(Default)]
struct Queue {
    jobs: Vec<Box<dyn Job>>,
    due: Option<Instant>,
    closed: bool,
}

type SharedQueue = Arc<(Mutex<Queue>, Condvar)>;

pub(super) struct Writer {
    queue: SharedQueue,
    thread: Mutex<Option<JoinHandle<Result<()>>>>,
}

impl Writer {
    pub fn start(connection: Connection, clock: Clock, metrics: Metrics) -> Result<Self> {
        let queue = SharedQueue::default();
        let shared = queue.clone();
        let thread = std::thread::Builder::new().name("store-writer".into()).spawn(move || {
            while let Some(mut jobs) = next_batch(&shared.0, &shared.1) {
                let outcome = commit(&connection, Db::new(&connection, clock.now()), &mut jobs);
                if !connection.is_autocommit() {
                    let _ = connection.execute_batch("ROLLBACK");
                }
                report(&outcome, &metrics);
                jobs.into_iter().for_each(|job| job.answer(&outcome));
            }
            file::close(connection)
        })?;
        Ok(Self { queue, thread: Mutex::new(Some(thread)) })
    }

    fn stop_taking_jobs(&self) {
        self.queue.0.lock().closed = true;
        self.queue.1.notify_one();
    }

    pub fn close(&self) -> Result<()> {
        self.stop_taking_jobs();
        match self.thread.lock().take() {
            Some(thread) => thread.join().unwrap_or(Err(StoreError::Interrupted)),
            None => Ok(()),
        }
    }

    pub fn submit<T: Send + 'static>(
        &self,
        urgency: Urgency,
        change: impl FnOnce(Db) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let (reply, result) = oneshot::channel();
        let due = match urgency {
            Urgency::Now => Instant::now(),
            Urgency::Soon => Instant::now() + Duration::from_millis(100),
        };
        let mut queue = self.queue.0.lock();
        if queue.closed {
            return Pending(result);
        }
        queue.jobs.push(Box::new(Change { change: Some(change), result: None, reply }));
        if queue.due.is_none_or(|planned| due < planned) {
            queue.due = Some(due);
            self.queue.1.notify_one();
        }
        Pending(result)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.stop_taking_jobs();
    }
}

fn next_batch(queue: &Mutex<Queue>, changed: &Condvar) -> Option<Vec<Box<dyn Job>>> {
    let mut queue = queue.lock();
    loop {
        match queue.due {
            Some(due) if due <= Instant::now() => break,
            Some(due) => _ = changed.wait_until(&mut queue, due),
            None if queue.closed => return None,
            None => changed.wait(&mut queue),
        }
    }
    queue.due = None;
    Some(std::mem::take(&mut queue.jobs))
}

fn commit(connection: &Connection, db: Db, jobs: &mut [Box<dyn Job>]) -> Result<()> {
    db.run("BEGIN IMMEDIATE", [])?;
    for job in jobs {
        db.run("SAVEPOINT job", [])?;
        if !job.run(db) {
            // Some errors, such as a full disk, undo the whole transaction.
            if connection.is_autocommit() {
                return Err(StoreError::Damaged(
                    "the disk refused a write, and may be full".into(),
                ));
            }
            db.run("ROLLBACK TO job", [])?;
        }
        db.run("RELEASE job", [])?;
    }
    db.run("COMMIT", []).map(drop)
}

fn report(outcome: &Result<()>, metrics: &Metrics) {
    let was_failing = metrics.failing_writes.set(outcome.is_err().into()) == 1;
    match outcome {
        Err(error) if !was_failing => tracing::error!(%error, "the database is refusing writes"),
        Ok(()) if was_failing => tracing::info!("the database is taking writes again"),
        _ => {}
    }
    metrics.commits.inc_by(outcome.is_ok().into());
}
