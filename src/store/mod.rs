//! All SQL. One thread writes, committing many callers' changes together; a few connections read.

mod codes;
mod db;
mod error;
mod file;
mod matches;
mod players;
mod results;
mod rooms;
mod standings;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
};

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::{Semaphore, watch};

pub use self::{
    codes::Purpose,
    db::Db,
    error::{Result, StoreError},
    file::{Database, create_private},
    matches::{Driver, Occupant, PastMatch, SavedGame, SeatRow, StoredMatch},
    players::{Flag, KeyRow, PlayerRow, Relation},
    results::{Finish, News},
    rooms::{MatchStart, Progress, RoomRow, RoomSave},
    standings::{Chart, Period, Standing},
    writer::{Pending, Urgency},
};
use crate::{
    base::{Clock, Metrics},
    engine::{MatchId, Seed},
};

const READERS: usize = 3;

#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    writer: writer::Writer,
    readers: Mutex<Vec<Connection>>,
    free_readers: Arc<Semaphore>,
    clock: Clock,
    secret: Seed,
    last_match: AtomicI64,
    standings: watch::Sender<()>,
}

impl Store {
    /// Makes the database if there is none, and migrates an older one.
    pub fn open(path: &Path, metrics: &Metrics) -> Result<Self> {
        let connection = file::open_for_writing(path)?;
        let clock = Clock::default();
        let db = Db::new(&connection, clock.now());
        let (secret, last_match) = (db.secret()?, db.last_match_id()?);
        let readers = (0..READERS).map(|_| file::open_for_reading(path)).collect::<Result<_>>()?;
        Ok(Self(Arc::new(Shared {
            writer: writer::Writer::start(connection, clock.clone(), metrics.clone())?,
            readers: Mutex::new(readers),
            free_readers: Arc::new(Semaphore::new(READERS)),
            clock,
            secret,
            last_match: last_match.into(),
            standings: watch::Sender::new(()),
        })))
    }

    pub fn clock(&self) -> &Clock {
        &self.0.clock
    }

    /// Known only to this arcade, and the same across restarts.
    pub fn secret(&self) -> Seed {
        self.0.secret
    }

    pub fn new_match_id(&self) -> MatchId {
        MatchId(self.0.last_match.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// Tells open leaderboards to look again.
    pub fn announce_standings(&self) {
        self.0.standings.send_replace(());
    }

    pub fn watch_standings(&self) -> watch::Receiver<()> {
        self.0.standings.subscribe()
    }

    /// Runs `query` off the async workers, on one consistent view of the database.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = self.0.free_readers.clone().acquire_owned().await;
        let shared = self.0.clone();
        let read = tokio::task::spawn_blocking(move || {
            let mut connection = shared.readers.lock().pop().ok_or(StoreError::Interrupted)?;
            let result = error::catching_panics(|| {
                let snapshot = connection.transaction()?;
                query(Db::new(&snapshot, shared.clock.now()))
            });
            shared.readers.lock().push(connection);
            drop(permit);
            result
        });
        read.await.unwrap_or(Err(StoreError::Interrupted))
    }

    /// Applies all of `change` or none of it. Resolves once that is on disk.
    pub fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(Db) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.write_with(Urgency::Now, change)
    }

    pub fn write_with<T: Send + 'static>(
        &self,
        urgency: Urgency,
        change: impl FnOnce(Db) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.0.writer.submit(urgency, change)
    }
}
