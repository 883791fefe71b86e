//! The few connections that read.

use std::{path::Path, sync::Arc};

use parking_lot::{Condvar, Mutex};
use rusqlite::{Connection, InterruptHandle, OpenFlags};
use tokio::sync::Semaphore;

use super::{Db, Result, StoreError, connection, error::catching_panics};
use crate::base::Timestamp;

const READERS: usize = 3;

pub(super) struct Readers {
    idle: Mutex<Vec<Connection>>,
    returned: Condvar,
    turns: Arc<Semaphore>,
    interrupts: Vec<InterruptHandle>,
}

impl Readers {
    pub fn open(path: &Path) -> Result<Arc<Self>> {
        let open = |_| {
            connection::connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
                .and_then(connection::limit_cache)
        };
        let connections: Vec<_> = (0..READERS).map(open).collect::<Result<_>>()?;
        Ok(Arc::new(Self {
            interrupts: connections.iter().map(Connection::get_interrupt_handle).collect(),
            idle: Mutex::new(connections),
            returned: Condvar::new(),
            turns: Arc::new(Semaphore::new(READERS)),
        }))
    }

    pub async fn read<T: Send + 'static>(
        self: Arc<Self>,
        now: Timestamp,
        query: impl FnOnce(Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.turns.clone().acquire_owned().await.map_err(|_| StoreError::Interrupted)?;
        let read = tokio::task::spawn_blocking(move || {
            let mut connection = self.idle.lock().pop().ok_or(StoreError::Interrupted)?;
            let result = catching_panics(|| query(Db::new(&*connection.transaction()?, now)));
            self.idle.lock().push(connection);
            self.returned.notify_one();
            drop(turn);
            result
        });
        read.await.unwrap_or(Err(StoreError::Interrupted))
    }

    /// Cuts short the reads that are under way, and waits for them.
    pub fn close(&self) {
        if self.turns.is_closed() {
            return;
        }
        self.turns.close();
        self.interrupts.iter().for_each(InterruptHandle::interrupt);
        let mut idle = self.idle.lock();
        self.returned.wait_while(&mut idle, |idle| idle.len() < READERS);
        idle.clear();
    }
}
