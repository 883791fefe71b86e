//! All SQL. One thread writes, committing many callers' changes together; a few connections read.

mod achievements;
mod calendar;
mod chores;
mod clubs;
mod codes;
mod dailies;
mod database;
mod db;
mod error;
mod file;
mod handovers;
mod health;
mod inbox;
mod matches;
mod places;
mod players;
mod proof;
mod readers;
mod results;
mod rooms;
mod seasons;
mod standings;
mod tally;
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

use tokio::sync::watch;

pub use self::{
    achievements::Attainment,
    clubs::{Club, ClubRow, EveningPlace, EveningRow, KeptRoom},
    codes::Purpose,
    dailies::DailyRow,
    database::Database,
    db::Db,
    error::{Result, StoreError},
    file::copy_before_upgrade,
    inbox::{Happening, InboxItem},
    matches::{
        Driver, Exposure, Fate, Occupant, PastMatch, SavedGame, SeatRow, StoredMatch, nobody_plays,
    },
    players::{Flag, KeyRow, PlayerRow, Relation},
    proof::{FiledMatch, Receipt},
    results::{Finish, NEW_BEST, NewRecord, News, ResultRow},
    rooms::{MatchStart, Progress, RoomRow, RoomSave, Saved},
    seasons::{Champion, TIME_TO_STORE_A_START},
    standings::{Chart, Period, Standing},
    writer::{Pending, Urgency},
};
use crate::{
    base::{Clock, Day, Metrics},
    engine::{MatchId, Seed},
};

#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    writer: writer::Writer,
    readers: Arc<readers::Readers>,
    /// Held for each slice of a chore, so that a commit carries only one.
    chore_turn: tokio::sync::Mutex<()>,
    metrics: Metrics,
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
        // Before anyone can ask for a chart. If the disk is full, the hourly upkeep tries again.
        let read_clock = || -> Result<()> {
            let transaction = connection.unchecked_transaction()?;
            db.read_clock()?;
            Ok(transaction.commit()?)
        };
        if let Err(error) = read_clock() {
            tracing::warn!(%error, "the date could not be stored");
        }
        Ok(Self(Arc::new(Shared {
            readers: readers::Readers::open(path)?,
            writer: writer::Writer::start(connection, clock.clone(), metrics.clone())?,
            chore_turn: tokio::sync::Mutex::default(),
            metrics: metrics.clone(),
            clock,
            secret,
            last_match: last_match.into(),
            standings: watch::Sender::new(()),
        })))
    }

    /// Finishes the writes that are waiting, and leaves the database as one file. Blocks.
    pub fn close(&self) -> Result<()> {
        // Only the last connection to close deletes the log, and only if it can write.
        self.0.readers.close();
        self.0.writer.close()
    }

    pub fn clock(&self) -> &Clock {
        &self.0.clock
    }

    /// Known only to this arcade, and the same across restarts.
    pub fn daily_seed(&self, rules: &str, day: Day) -> Seed {
        self.0.secret.derive(rules, day.0.unsigned_abs())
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
        self.0.readers.clone().read(self.0.clock.now(), query).await
    }

    /// Whether writes work. If the last one failed, this tries again.
    pub async fn is_writable(&self) -> bool {
        let failing = || self.0.metrics.failing_writes.get() != 0;
        if failing() {
            let _ = self.write(|_| Ok(())).await;
        }
        !failing()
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
