//! The database as a file: making, opening and migrating it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use super::{Database, Db, Result, StoreError};
use crate::{
    base::{Clock, files},
    engine::Seed,
};

/// A released migration never changes. The format's version is how many there are.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001.sql"),
    include_str!("migrations/002.sql"),
    include_str!("migrations/003.sql"),
    include_str!("migrations/004.sql"),
    include_str!("migrations/005.sql"),
];
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

pub(super) fn connect(path: impl AsRef<Path>, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(LOCK_PATIENCE)?;
    // A plain sync on macOS leaves the data in the drive's cache, where a power cut loses it.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.set_prepared_statement_cache_capacity(128);
    // Otherwise a statement with a bound LIMIT is compiled again each time that it runs.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(connection)
}

/// To 512 KiB, for a connection that stays open. The system caches the file too, so more only costs memory.
pub(super) fn limit_cache(connection: Connection) -> Result<Connection> {
    connection.pragma_update(None, "cache_size", -512)?;
    Ok(connection)
}

pub(super) fn open_for_writing(path: &Path) -> Result<Connection> {
    limit_cache(open_migrated(path, MIGRATIONS)?)
}

pub(super) fn open_migrated(path: &Path, migrations: &[&'static str]) -> Result<Connection> {
    let mut kept_copy = None;
    match Database::find(path)? {
        // Made whole under another name, so that an empty database is always a damaged one.
        None => files::create_whole(path, |draft| {
            migrate(&mut connect(draft, OpenFlags::SQLITE_OPEN_READ_WRITE)?, migrations)
        })?,
        Some(old) if old.format() < migrations.len() => kept_copy = Some(keep_copy(&old, path)?),
        Some(_) => {}
    }
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    connection.execute_batch("PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY")?;
    let migrated = migrate(&mut connection, migrations);
    match (kept_copy, &migrated) {
        (Some(copy), Ok(())) => {
            tracing::info!(copy = %copy.display(), "kept a copy for `arcade rollback`")
        }
        // Nothing has changed, and a service that keeps restarting would fill the disk with these.
        (Some(copy), Err(_)) => fs::remove_file(copy)?,
        (None, _) => {}
    }
    migrated?;
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 67108864")?;
    Ok(connection)
}

pub(super) fn migrate(connection: &mut Connection, migrations: &[&'static str]) -> Result<()> {
    // A migration may rebuild a table, which must not cascade.
    connection.execute_batch("PRAGMA foreign_keys = OFF")?;
    Migrations::new(migrations.iter().map(|sql| M::up(sql).foreign_key_check()).collect())
        .to_latest(connection)
        .map_err(|error| {
            let cause = match error {
                rusqlite_migration::Error::RusqliteError { err, .. } => err.to_string(),
                other => other.to_string(),
            };
            StoreError::Damaged(format!("migrating it failed: {cause}"))
        })
}

/// A file beside the database that is named as a copy from before an upgrade, or as its draft.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct UpgradeCopy {
    /// Orders them, because formats only rise, whatever the clock said.
    format: usize,
    time: i64,
    is_whole: bool,
    path: PathBuf,
}

fn upgrade_copies(database: &Path) -> Result<Vec<UpgradeCopy>> {
    let mut copies = Vec::new();
    for entry in fs::read_dir(database.parent().unwrap_or(database))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let [_, format, time, ending] = name.splitn(4, '.').collect::<Vec<_>>()[..]
            && let Some(Ok(format)) = format.strip_prefix("format-").map(str::parse)
            && let Ok(time) = time.parse()
            && ["db", "db.new", "db.new-journal"].contains(&ending)
        {
            copies.push(UpgradeCopy { format, time, is_whole: ending == "db", path });
        }
    }
    Ok(copies)
}

/// Copies a database that is about to be migrated, and leaves that as the copy to go back to.
fn keep_copy(old: &Database, path: &Path) -> Result<PathBuf> {
    for earlier in upgrade_copies(path)? {
        if !earlier.is_whole || earlier.format == old.format() {
            // From an upgrade that was cut off, so the database itself is at least as new.
            fs::remove_file(earlier.path)?;
        } else if earlier.format > old.format() {
            // The host has put an older database here by hand, and this is a copy of another.
            fs::rename(&earlier.path, files::with_suffix(&earlier.path, ".old"))?;
        }
    }
    let name = format!("format-{}.{}.db", old.format(), Clock::default().now().0);
    let copy = path.with_extension(name);
    old.copy_to(&copy)?;
    Ok(copy)
}

/// The copy that was made before the database's latest migration.
pub fn copy_before_upgrade(database: &Path) -> Result<Option<PathBuf>> {
    let whole = upgrade_copies(database)?.into_iter().filter(|copy| copy.is_whole);
    Ok(whole.max().map(|copy| copy.path))
}

/// Folds the write-ahead log into the database. SQLite then deletes the log, if this is the last
/// connection.
pub(super) fn close(connection: Connection) -> Result<()> {
    let blocked = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    connection.close().map_err(|(_, error)| error)?;
    if blocked {
        return Err(StoreError::Damaged("another program is using it".into()));
    }
    Ok(())
}

impl Db<'_> {
    pub(super) fn secret(self) -> Result<Seed> {
        if let Some(seed) = self.value("SELECT seed FROM secret", [])? {
            return Ok(Seed(seed));
        }
        let seed: [u8; 32] = rand::random();
        self.run("INSERT INTO secret VALUES (?1)", [seed])?;
        Ok(Seed(seed))
    }
}
