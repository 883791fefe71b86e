use super::Lateness;

use prometheus_client::{
    metrics::{counter::Counter, gauge::Gauge},
    registry::Registry,
};

/// Counts of what the arcade is doing. Clones share them.
#[derive(Clone, Default)]
pub struct Metrics {
    pub connections: Gauge,
    pub sessions: Gauge,
    pub rooms: Gauge,
    pub failing_writes: Gauge,
    pub refused_connections: Counter,
    pub matches_finished: Counter,
    pub commits: Counter,
    pub panics: Counter,
    pub lateness: Lateness,
}

impl Metrics {
    pub fn registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("arcade");
        for (name, help, gauge) in [
            ("connections", "Open SSH connections", &self.connections),
            ("sessions", "Screens and commands being served", &self.sessions),
            ("rooms", "Rooms with someone in them", &self.rooms),
            ("failing_writes", "1 while the database refuses writes", &self.failing_writes),
        ] {
            registry.register(name, help, gauge.clone());
        }
        for (name, help, counter) in [
            ("refused_connections", "Connections over a limit", &self.refused_connections),
            ("matches_finished", "Matches played to their end", &self.matches_finished),
            ("commits", "Database transactions", &self.commits),
            ("panics", "Faults caught in a match or a screen", &self.panics),
        ] {
            registry.register(name, help, counter.clone());
        }
        let help = "How late each real-time frame was handed to its connection";
        registry.register("frame_lateness_seconds", help, self.lateness.histogram.clone());
        registry
    }
}
