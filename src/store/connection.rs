//! Opens and closes connections to SQLite.

use std::{path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::{Result, StoreError};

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

/// Keeps a lasting connection's cache to 512 KiB. The system caches the file too, so more would
/// only cost memory.
pub(super) fn limit_cache(connection: Connection) -> Result<Connection> {
    connection.pragma_update(None, "cache_size", -512)?;
    Ok(connection)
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
