//! The database as a file: opening, migrating, checking and copying it.

use std::{
    fs::{File, OpenOptions},
    io,
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::{Db, Result, StoreError};
use crate::{base::Clock, engine::Seed};

/// A released migration never changes. The format's version is how many there are.
const MIGRATIONS: &[&str] = &[include_str!("migrations/001.sql")];
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

/// Makes a new file that only its owner can read. Fails if it exists.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(LOCK_PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(128);
    Ok(connection)
}

pub(super) fn open_for_reading(path: &Path) -> Result<Connection> {
    connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

pub(super) fn open_for_writing(path: &Path) -> Result<Connection> {
    open_migrated(path, MIGRATIONS)
}

pub(super) fn open_migrated(path: &Path, migrations: &[&'static str]) -> Result<Connection> {
    if !path.exists() {
        create_private(path)?;
    }
    // Judged through a read-only connection, so that a file which is refused stays untouched.
    let version = format_version(&open_for_reading(path)?, migrations.len())?;
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    if version > 0 && version < migrations.len() {
        let copy = path.with_extension(format!("format-{version}.{}.db", Clock::default().now().0));
        copy_to(&connection, &copy)?;
        tracing::info!(copy = %copy.display(), "kept a copy of the database before migrating it");
    }
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    // A migration may rebuild a table, which must not cascade.
    connection.execute_batch("PRAGMA foreign_keys = OFF")?;
    Migrations::new(migrations.iter().map(|sql| M::up(sql).foreign_key_check()).collect())
        .to_latest(&mut connection)
        .map_err(|error| StoreError::Damaged(format!("migrating it failed: {error}")))?;
    connection.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = FAST;
         PRAGMA journal_size_limit = 67108864",
    )?;
    Ok(connection)
}

fn format_version(connection: &Connection, known: usize) -> Result<usize> {
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, u32>(0));
    let found = number("PRAGMA user_version")? as usize;
    if found > known {
        Err(StoreError::Newer { found, known })
    } else if found == 0 && number("SELECT count(*) FROM sqlite_schema")? > 0 {
        Err(StoreError::Damaged("it is some other program's database".into()))
    } else {
        Ok(found)
    }
}

fn copy_to(connection: &Connection, path: &Path) -> Result<()> {
    let copy = create_private(path)?;
    connection.execute("VACUUM INTO ?1", [path.to_string_lossy()])?;
    Ok(copy.sync_all()?)
}

/// A read-only look at a database, which a server may be using.
pub struct Database {
    connection: Connection,
    version: usize,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = open_for_reading(path)?;
        let version = format_version(&connection, MIGRATIONS.len())?;
        Ok(Self { connection, version })
    }

    /// Whether queries will work, which they may not until a server has migrated it.
    pub fn is_current(&self) -> bool {
        self.version == MIGRATIONS.len()
    }

    pub fn read<T>(&self, query: impl FnOnce(Db) -> Result<T>) -> Result<T> {
        let snapshot = self.connection.unchecked_transaction()?;
        query(Db::new(&snapshot, Clock::default().now()))
    }

    /// Writes a consistent copy to a new file.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        copy_to(&self.connection, path)
    }

    pub fn check_integrity(&self) -> Result<()> {
        self.read(|db| {
            match db.value::<String>("PRAGMA integrity_check(1)", [])?.as_deref() {
                Some("ok") => {}
                fault => return Err(StoreError::Damaged(fault.unwrap_or_default().into())),
            }
            db.value::<String>("PRAGMA foreign_key_check", [])?.map_or(Ok(()), |table| {
                Err(StoreError::Damaged(format!("a row in {table} refers to one that is missing")))
            })
        })
    }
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
