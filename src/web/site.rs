//! What every request shares.

use std::sync::Arc;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{moves, tabs};
use crate::{base::Origin, hub::Hub, probe::Probes};

pub struct Site {
    pub hub: Arc<Hub>,
    pub page_rate: DefaultKeyedRateLimiter<Origin>,
    pub tabs: tabs::BrowserTabs,
    pub tickets: moves::Tickets,
    pub probes: Arc<Probes>,
    advice_rate: DefaultDirectRateLimiter,
}

impl Site {
    pub fn new(hub: Arc<Hub>, probes: Arc<Probes>) -> Self {
        let page_rate = RateLimiter::keyed(Quota::per_minute(hub.config().limits.pages_per_minute));
        let advice_rate = RateLimiter::direct(Quota::per_hour(10.try_into().expect("it is not 0")));
        let (tabs, tickets) = Default::default();
        Self { hub, page_rate, tabs, tickets, probes, advice_rate }
    }

    /// Logs that a proxy seems to be set up wrongly. Any client can cause this, so few are logged.
    pub fn advise_host(&self, advice: &str) {
        if self.advice_rate.check().is_ok() {
            tracing::warn!("{advice}");
        }
    }
}
