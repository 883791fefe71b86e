//! A look at a database that changes no file, whether or not a server is using it.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};
use tempfile::TempDir;

use super::{
    Db, Result, StoreError,
    connection::connect,
    migrations::{MIGRATIONS, migrate},
};
use crate::base::{
    Clock,
    files::{self, with_suffix},
};

const HEADER_BYTES: usize = 100;
const LOG_HEADER_BYTES: u64 = 32;

pub struct Database {
    connection: Connection,
    format: usize,
    /// A database with no log is read without locks. This is its path, and when it last changed.
    unlocked: Option<(PathBuf, SystemTime)>,
    _scratch: Option<TempDir>,
}

fn damaged<T>(why: impl Into<String>) -> Result<T> {
    Err(StoreError::Damaged(why.into()))
}

/// Whether the file is shorter than its own header says.
fn looks_cut_short(path: &Path) -> Result<bool> {
    let (mut file, mut header) = (File::open(path)?, [0; HEADER_BYTES]);
    let length = file.metadata()?.len();
    // SQLite would take this for a new database, and delete its log.
    if length < HEADER_BYTES as u64 {
        return damaged(format!("it has been cut to {length} bytes"));
    }
    file.read_exact(&mut header)?;
    let page_bytes = u16::from_be_bytes([header[16], header[17]]);
    let pages = u32::from_be_bytes([header[28], header[29], header[30], header[31]]);
    Ok(length < u64::from(page_bytes) * u64::from(pages))
}

/// A crash in the first write leaves a log that is only its header. That holds nothing, and SQLite
/// cannot read it with `readonly_shm`: it tries for ten seconds, and reports "locking protocol".
fn has_log(path: &Path) -> bool {
    fs::metadata(with_suffix(path, "-wal")).is_ok_and(|log| log.len() != LOG_HEADER_BYTES)
}

/// An ordinary read-only connection makes, rewrites and deletes the `-wal` and `-shm` files.
fn connect_without_trace(path: &Path, has_log: bool) -> Result<Connection> {
    let has_index = with_suffix(path, "-shm").exists();
    let options = match (has_log, has_index) {
        (false, _) => "immutable=1",
        (true, true) => "readonly_shm=1",
        // Nobody is using it, so the log's index can be kept in memory.
        (true, false) if cfg!(unix) => "vfs=unix-none",
        (true, false) => "",
    };
    let name = path.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = connect(format!("file:{name}?{options}"), flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if has_log && !has_index {
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    }
    Ok(connection)
}

impl Database {
    /// `None` if there is no database yet. One that cannot be used is an error.
    pub fn find(path: &Path) -> Result<Option<Self>> {
        if files::may_exist(path) {
            return Self::open(path).map(Some);
        } else if path.parent().is_some_and(|folder| files::may_exist(folder) && !folder.is_dir()) {
            return damaged("its folder cannot be reached");
        }
        if fs::metadata(with_suffix(path, "-wal")).is_ok_and(|log| log.len() > 0) {
            return damaged("it is missing, though its -wal file is there");
        }
        Ok(None)
    }

    pub fn open(path: &Path) -> Result<Self> {
        // SQLite keeps the log beside the file itself, not beside a link to it.
        let path = &path.canonicalize()?;
        let cut_short = looks_cut_short(path)?;
        let has_log = has_log(path);
        let changed = fs::metadata(path)?.modified()?;
        let connection = connect_without_trace(path, has_log)?;
        let format = connection.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))?;
        let (format, known) = (format as usize, MIGRATIONS.len());
        if format > known {
            return Err(StoreError::Newer { found: format, known });
        } else if format == 0 {
            return damaged("it is empty, or some other program's database");
        }
        let unlocked = if has_log { None } else { Some((path.into(), changed)) };
        let database = Self { connection, format, unlocked, _scratch: None };
        // A crash in the middle of a checkpoint looks the same, but the log has the missing pages.
        if cut_short {
            database.check_integrity()?;
        }
        Ok(database)
    }

    pub fn format(&self) -> usize {
        self.format
    }

    /// This database if it has today's format, else a temporary copy that has been migrated.
    pub fn in_current_format(self) -> Result<Self> {
        if self.format == MIGRATIONS.len() {
            return Ok(self);
        }
        let scratch = TempDir::with_prefix("arcade-")?;
        let copy = scratch.path().join("migrated.db");
        self.copy_to(&copy)?;
        let mut connection = connect(copy, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        migrate(&mut connection, MIGRATIONS)?;
        Ok(Self { connection, format: MIGRATIONS.len(), unlocked: None, _scratch: Some(scratch) })
    }

    /// Runs `query` on one consistent view.
    pub fn read<T>(&self, query: impl FnOnce(Db) -> Result<T>) -> Result<T> {
        let snapshot = self.connection.unchecked_transaction()?;
        let result = query(Db::new(&snapshot, Clock::default().now()));
        self.ensure_undisturbed().and(result)
    }

    /// Writes a consistent copy to a new file.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        files::create_whole(path, |draft| {
            self.connection.execute("VACUUM INTO ?1", [draft.to_string_lossy()])?;
            self.ensure_undisturbed()
        })
    }

    fn ensure_undisturbed(&self) -> Result<()> {
        match &self.unlocked {
            Some((path, changed)) if fs::metadata(path)?.modified()? != *changed => {
                damaged("an arcade started on it meanwhile: try again")
            }
            _ => Ok(()),
        }
    }

    /// Whether it has every table, index and trigger of its format.
    fn check_schema(&self) -> Result<()> {
        let names = |connection: &Connection| -> Result<BTreeSet<String>> {
            let mut query = connection.prepare("SELECT name FROM sqlite_schema")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
        };
        let mut model = Connection::open_in_memory()?;
        migrate(&mut model, &MIGRATIONS[..self.format])?;
        match names(&model)?.difference(&names(&self.connection)?).next() {
            Some(name) => damaged(format!("{name} is missing from its schema")),
            None => Ok(()),
        }
    }

    pub fn check_integrity(&self) -> Result<()> {
        self.check_schema()?;
        self.read(|db| {
            match db.value::<String>("PRAGMA integrity_check(1)", [])?.as_deref() {
                Some("ok") => {}
                fault => return damaged(fault.unwrap_or_default()),
            }
            match db.value::<String>("PRAGMA foreign_key_check", [])? {
                Some(table) => damaged(format!("a row in {table} refers to one that is missing")),
                None => Ok(()),
            }
        })
    }
}
