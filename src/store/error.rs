use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use crate::base::{Refusal, RefusalKind};

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Sqlite(Arc<rusqlite::Error>),
    #[error("{0}")]
    File(Arc<std::io::Error>),
    #[error("it has format {found}, from a newer arcade; this one reads up to {known}")]
    Newer { found: usize, known: usize },
    #[error("{0}")]
    Damaged(String),
    #[error("the request was interrupted")]
    Interrupted,
    /// The caller's own reason for changing nothing.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl StoreError {
    /// Whether the disk is to blame rather than the request, so that other writes will fail too.
    pub fn is_from_disk(&self) -> bool {
        use rusqlite::ErrorCode::*;
        let Self::Sqlite(error) = self else { return false };
        matches!(
            error.sqlite_error_code(),
            Some(DiskFull | SystemIoFailure | ReadOnly | CannotOpen | DatabaseBusy)
        )
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.into())
    }
}

impl From<rusqlite::types::FromSqlError> for StoreError {
    fn from(error: rusqlite::types::FromSqlError) -> Self {
        rusqlite::Error::from(error).into()
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::File(error.into())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Refused(refusal) => refusal,
            error => RefusalKind::Unavailable
                .because(format!("The arcade cannot use its database: {error}")),
        }
    }
}

/// Callers' closures run on the store's threads, and some run a game's code.
pub(super) fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(StoreError::Interrupted))
}
