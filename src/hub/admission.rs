//! Counts connections, by whichever way they come.

use std::sync::Arc;

use super::Hub;
use crate::base::Origin;

/// A connection's place in the counts.
pub struct Pass {
    hub: Arc<Hub>,
    origin: Origin,
}

impl Hub {
    pub fn admit(self: &Arc<Self>, origin: Origin) -> Result<Pass, &'static str> {
        let (limits, open) = (&self.house().limits, &self.metrics.connections);
        let mut by_address = self.connections.lock();
        let from_there = by_address.get(&origin).copied().unwrap_or(0);
        if open.get() >= limits.connections.get().into() {
            return Err("The arcade is full: too many connections. Try again soon.");
        } else if from_there >= limits.connections_per_address.get() && !limits.exempts(origin) {
            return Err("Too many connections from your address.");
        }
        by_address.insert(origin, from_there + 1);
        open.inc();
        Ok(Pass { hub: self.clone(), origin })
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut by_address = self.hub.connections.lock();
        match by_address.get_mut(&self.origin) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = by_address.remove(&self.origin),
        }
        self.hub.metrics.connections.dec();
    }
}
