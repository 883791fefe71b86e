//! The database as a file: making it, opening it, and copying it before an upgrade.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OpenFlags};

use super::{
    Database, Db, Result,
    connection::{connect, limit_cache},
    migrations::{MIGRATIONS, Migration, migrate},
};
use crate::{
    base::{Clock, files},
    engine::Seed,
};

pub(super) fn open_for_writing(path: &Path) -> Result<Connection> {
    limit_cache(open_migrated(path, MIGRATIONS)?)
}

pub(super) fn open_migrated(path: &Path, migrations: &[Migration]) -> Result<Connection> {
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

pub(super) fn secret(db: Db) -> Result<Seed> {
    if let Some(seed) = db.value("SELECT seed FROM secret", [])? {
        return Ok(Seed(seed));
    }
    let seed: [u8; 32] = rand::random();
    db.run("INSERT INTO secret VALUES (?1)", [seed])?;
    Ok(Seed(seed))
}
