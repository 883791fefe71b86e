//! Brings a database up to today's format. Nothing outside this folder knows the older ones.

pub mod backlog;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::{Result, StoreError};

/// A released migration never changes. The format's version is how many there are.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("001.sql"),
    include_str!("002.sql"),
    include_str!("003.sql"),
    include_str!("004.sql"),
    include_str!("005.sql"),
];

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
