//! All SQL. One thread writes, committing many callers' changes together; a few connections read.
//!
//! Each subject is a module of plain functions. They take a `Db`, which is one open transaction.

pub mod achievements;
mod boards;
mod calendar;
mod chores;
pub mod clubs;
pub mod codes;
mod comparisons;
mod connection;
pub mod dailies;
mod database;
mod db;
pub mod deletion;
mod error;
pub mod evenings;
mod file;
mod finishing;
pub mod group_proof;
pub mod groups;
pub mod handovers;
mod health;
pub mod history;
pub mod inbox;
pub mod keys;
pub mod leaderboards;
pub mod matches;
pub mod migrations;
pub mod places;
pub mod players;
mod progress;
pub mod proof;
mod readers;
mod record;
pub mod records;
pub mod recount;
pub mod relations;
pub mod replays;
pub mod results;
pub mod rivals;
pub mod rooms;
pub mod saved_games;
pub mod seasons;
mod standings;
#[cfg(test)]
mod tests;
mod totals;
pub mod upkeep;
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
    achievements::AchievementProgress,
    boards::{BoardKey, Period},
    clubs::Club,
    codes::CodePurpose,
    dailies::DailyRow,
    database::Database,
    db::Db,
    error::{Result, StoreError},
    evenings::{EveningPlace, EveningRow, Leg, LegTally, PastStanding},
    file::copy_before_upgrade,
    finishing::Finish,
    groups::{Group, GroupTable, TableRow},
    history::{MatchVisibility, PastMatch, WinOrLoss},
    inbox::{InboxEvent, InboxItem},
    keys::KeyRow,
    leaderboards::Standing,
    matches::{Driver, MatchSummary, ScoringBasis, SeatHolder, SeatRow, StoredMatch, nobody_plays},
    places::KeptRoom,
    players::{Flag, PlayerRow},
    progress::{MatchProgress, MatchStart},
    record::{Record, Records},
    relations::Relation,
    results::{MatchNews, NewRecord, ResultRow},
    rivals::Rival,
    rooms::{PlaceRow, RoomRow, RoomSave, Saved},
    saved_games::SavedGame,
    seasons::{Champion, TIME_TO_STORE_A_START},
    writer::{Pending, Urgency},
};
use crate::{
    base::{Clock, Day, Metrics, PlayerId},
    engine::{MatchId, Seed},
};

#[derive(Clone)]
pub struct Store(Arc<StoreParts>);

struct StoreParts {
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
        let (secret, last_match) = (file::secret(db)?, matches::last_id(db)?);
        // Before anyone can ask for a chart. If the disk is full, the hourly upkeep tries again.
        let read_clock = || -> Result<()> {
            let transaction = connection.unchecked_transaction()?;
            upkeep::read_clock(db)?;
            Ok(transaction.commit()?)
        };
        if let Err(error) = read_clock() {
            tracing::warn!(%error, "the date could not be stored");
        }
        Ok(Self(Arc::new(StoreParts {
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

    /// As secret as [`Self::daily_seed`], and the same on every day.
    pub fn series_seed(&self, rules: &str) -> Seed {
        self.0.secret.derive("series", 0).derive(rules, 0)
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

    /// Resolves when this player's chores are done, or with `None` everyone's. They go on even if
    /// the caller stops waiting. Those that the disk refuses stay stored, for a later call.
    pub async fn finish_chores(&self, player: Option<PlayerId>) {
        let store = self.clone();
        let work = tokio::spawn(async move {
            while store.read(move |db| chores::any_left(db, player)).await? {
                let _turn = store.0.chore_turn.lock().await;
                store.write(move |db| upkeep::work_on_chores(db, player)).await?;
            }
            store.announce_standings();
            Ok::<(), StoreError>(())
        });
        let _ = work.await;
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
