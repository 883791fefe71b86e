//! Whether the database takes writes.

use rusqlite::Connection;

use super::{Result, StoreError};
use crate::base::Metrics;

/// More than a busy commit writes, so that a disk which takes this can take a game.
const PROBE_BYTES: u32 = 256 * 1024;

pub(super) struct Health(pub Metrics);

impl Health {
    pub fn is_failing(&self) -> bool {
        self.0.failing_writes.get() != 0
    }

    pub fn note_failure(&self, error: &StoreError) {
        if self.0.failing_writes.set(1) == 0 {
            tracing::error!(%error, "the database is refusing writes");
        }
    }

    /// A commit that succeeds may have written nothing, so only a probe ends a failure.
    pub fn probe(&self, connection: &Connection) {
        if self.is_failing() && write_filler(connection).is_ok() {
            self.0.failing_writes.set(0);
            tracing::info!("the database is taking writes again");
        }
    }
}

fn write_filler(connection: &Connection) -> Result<()> {
    connection.execute("INSERT INTO probe VALUES (zeroblob(?1))", [PROBE_BYTES])?;
    connection.execute("DELETE FROM probe", [])?;
    Ok(())
}
