//! What every request shares.

use std::sync::Arc;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter};

use super::{moves, tabs};
use crate::{base::Origin, hub::Hub, probe::Probes};

pub struct Site {
    pub hub: Arc<Hub>,
    pub page_rate: DefaultKeyedRateLimiter<Origin>,
    pub tabs: tabs::BrowserTabs,
    pub tickets: moves::Tickets,
    pub probes: Arc<Probes>,
    pub advice_rate: DefaultDirectRateLimiter,
}

impl Site {
    /// For a sign that a proxy is set up wrongly. Anyone can give such a sign, so few are logged.
    pub fn advise_host(&self, advice: &str) {
        if self.advice_rate.check().is_ok() {
            tracing::warn!("{advice}");
        }
    }
}
