//! Counts connections, by whichever way they come.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::base::{Limits, Metrics, Origin};

pub(super) struct Connections {
    by_address: Mutex<HashMap<Origin, u32>>,
    metrics: Metrics,
}

/// A connection's place in the counts.
pub struct ConnectionSlot {
    connections: Arc<Connections>,
    origin: Origin,
}

impl Connections {
    pub fn new(metrics: Metrics) -> Arc<Self> {
        Arc::new(Self { by_address: Mutex::default(), metrics })
    }

    pub fn admit(
        self: &Arc<Self>,
        origin: Origin,
        limits: &Limits,
    ) -> Result<ConnectionSlot, &'static str> {
        let open = &self.metrics.connections;
        let mut by_address = self.by_address.lock();
        let from_there = by_address.get(&origin).copied().unwrap_or(0);
        if open.get() >= limits.connections.get().into() {
            return Err("The arcade is full: too many connections. Try again soon.");
        } else if from_there >= limits.connections_per_address.get() && !limits.exempts(origin) {
            return Err("Too many connections from your address.");
        }
        by_address.insert(origin, from_there + 1);
        open.inc();
        Ok(ConnectionSlot { connections: self.clone(), origin })
    }
}

impl Drop for ConnectionSlot {
    fn drop(&mut self) {
        let mut by_address = self.connections.by_address.lock();
        match by_address.get_mut(&self.origin) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = by_address.remove(&self.origin),
        }
        self.connections.metrics.connections.dec();
    }
}
