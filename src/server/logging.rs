//! The log, on standard error.

use tracing::Level;
use tracing_subscriber::{Registry, filter::Targets, prelude::*, reload};

use super::config::LogLevel;
use crate::base::text;

pub struct Logging(reload::Handle<Targets, Registry>);

/// Only the arcade's own events are logged, since libraries' may hold what clients sent.
fn filter(level: LogLevel) -> Targets {
    let level = match level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    Targets::new().with_target("ssh_arcade", level)
}

impl Logging {
    pub fn start(level: LogLevel) -> Self {
        let (filter, handle) = reload::Layer::new(filter(level));
        // Reporting a failed write would panic, and writes do fail once the terminal has closed.
        let lines = tracing_subscriber::fmt::layer()
            .with_writer(std::io::stderr)
            .with_target(false)
            .log_internal_errors(false);
        tracing_subscriber::registry().with(filter).with(lines).init();
        std::panic::set_hook(Box::new(|panic| {
            let what = text::clean(panic.payload_as_str().unwrap_or_default(), 300);
            tracing::error!(at = panic.location().map(ToString::to_string), what, "panicked");
        }));
        Self(handle)
    }

    pub fn set_level(&self, level: LogLevel) {
        let _ = self.0.reload(filter(level));
    }
}
