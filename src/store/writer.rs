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

use super::{Db, Result, StoreError, connection, error::catching_panics, health::Health};
use crate::base::{Clock, Metrics};

const PROBE_EVERY: Duration = Duration::from_secs(1);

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
        Pin::new(&mut self.0)
            .poll(context)
            .map(|answer| answer.unwrap_or(Err(StoreError::Interrupted)))
    }
}

trait PendingWrite: Send {
    /// After an error, what it did must be undone.
    fn run(&mut self, db: Db) -> Result<()>;
    fn answer(self: Box<Self>, commit: &Result<()>);
}

type Job = Box<dyn PendingWrite>;

struct Write<F, T> {
    change: Option<F>,
    result: Option<Result<T>>,
    reply: oneshot::Sender<Result<T>>,
}

impl<T: Send, F: FnOnce(Db) -> Result<T> + Send> PendingWrite for Write<F, T> {
    fn run(&mut self, db: Db) -> Result<()> {
        self.result = self.change.take().map(|change| catching_panics(|| change(db)));
        match &self.result {
            Some(Err(error)) => Err(error.clone()),
            _ => Ok(()),
        }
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
    jobs: Vec<Job>,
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
            let health = Health(metrics);
            while let Some(jobs) = next_batch(&shared.0, &shared.1, health.is_failing()) {
                write_batch(&connection, Db::new(&connection, clock.now()), jobs, &health);
            }
            connection::close(connection)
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
        queue.jobs.push(Box::new(Write { change: Some(change), result: None, reply }));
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

/// `None` once the store is closed. While writes fail, an empty batch comes every so often.
fn next_batch(queue: &Mutex<Queue>, changed: &Condvar, failing: bool) -> Option<Vec<Job>> {
    let mut queue = queue.lock();
    if failing && !queue.closed {
        queue.due.get_or_insert(Instant::now() + PROBE_EVERY);
    }
    loop {
        match queue.due {
            _ if queue.closed && queue.jobs.is_empty() => return None,
            Some(due) if due <= Instant::now() => break,
            Some(due) => _ = changed.wait_until(&mut queue, due),
            None => changed.wait(&mut queue),
        }
    }
    queue.due = None;
    Some(std::mem::take(&mut queue.jobs))
}

fn write_batch(connection: &Connection, db: Db, mut jobs: Vec<Job>, health: &Health) {
    let outcome = commit(connection, db, &mut jobs);
    if !connection.is_autocommit() {
        let _ = connection.execute_batch("ROLLBACK");
    }
    match &outcome {
        Ok(None) => health.probe(connection),
        Ok(Some(error)) | Err(error) => health.note_failure(error),
    }
    health.0.commits.inc_by(outcome.is_ok().into());
    let outcome = outcome.map(drop);
    jobs.into_iter().for_each(|job| job.answer(&outcome));
}

/// Returns the disk's error, if one job met it and the others were committed.
fn commit(connection: &Connection, db: Db, jobs: &mut [Job]) -> Result<Option<StoreError>> {
    let mut disk_error = None;
    db.run("BEGIN IMMEDIATE", [])?;
    for job in jobs {
        db.run("SAVEPOINT job", [])?;
        if let Err(error) = job.run(db) {
            // Some errors, such as a full disk, undo the whole transaction.
            if connection.is_autocommit() {
                return Err(error);
            }
            db.run("ROLLBACK TO job", [])?;
            if error.is_from_disk() {
                disk_error = Some(error);
            } else if !matches!(error, StoreError::Refused(_)) {
                tracing::error!(%error, "a change was not stored");
            }
        }
        db.run("RELEASE job", [])?;
    }
    db.run("COMMIT", [])?;
    Ok(disk_error)
}
