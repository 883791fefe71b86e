//! Brings a database up to today's format. Nothing outside this folder knows the older ones.

pub mod format_1;
mod parties;
#[cfg(test)]
mod tests;

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookError, M, Migrations};

use super::{Db, Result, StoreError};
use crate::base::Clock;

pub(super) struct Migration {
    sql: &'static str,
    /// Runs after the SQL, in the same transaction.
    then: fn(Db) -> Result<()>,
}

impl Migration {
    pub const fn sql(sql: &'static str) -> Self {
        Self { sql, then: |_| Ok(()) }
    }
}

/// A released migration never changes. The format's version is how many there are.
pub(super) const MIGRATIONS: &[Migration] = &[
    Migration::sql(include_str!("001.sql")),
    Migration::sql(include_str!("002.sql")),
    Migration::sql(include_str!("003.sql")),
    Migration { sql: include_str!("004.sql"), then: finish_format_4 },
];

fn finish_format_4(db: Db) -> Result<()> {
    parties::upgrade_all(db)?;
    db.run_script(include_str!("004-groups.sql"))
}

pub(super) fn migrate(connection: &mut Connection, migrations: &[Migration]) -> Result<()> {
    // A migration may rebuild a table, which must not cascade.
    connection.execute_batch("PRAGMA foreign_keys = OFF")?;
    let step = |&Migration { sql, then }: &Migration| {
        let hook = move |transaction: &Transaction| {
            then(Db::new(transaction, Clock::default().now()))
                .map_err(|error| HookError::Hook(error.to_string()))
        };
        M::up_with_hook(sql, hook).foreign_key_check()
    };
    Migrations::new(migrations.iter().map(step).collect()).to_latest(connection).map_err(|error| {
        let cause = match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.to_string(),
            other => other.to_string(),
        };
        StoreError::Damaged(format!("migrating it failed: {cause}"))
    })
}
