use super::Hub;
use crate::base::{Limits, text::counted};

/// Why a screen or a stream ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Farewell {
    /// By the player's own choice.
    Left,
    /// By the arcade's, for this reason.
    Dismissed(String),
    /// There is nobody left to tell.
    Gone,
}

impl Farewell {
    pub fn idle(limits: &Limits) -> Self {
        let idle = match limits.idle().as_secs() {
            seconds @ ..120 => counted(seconds, "second"),
            seconds => counted(seconds / 60, "minute"),
        };
        Self::Dismissed(format!("You were idle for {idle}. Your games are saved."))
    }

    pub fn flooded(limits: &Limits) -> Self {
        let rate = limits.inputs_per_second;
        Self::Dismissed(format!(
            "Input came too fast: the limit is {rate} a second. Your games are saved."
        ))
    }
}

impl Hub {
    /// Notes a panic in one session.
    pub fn fault(&self) -> Farewell {
        self.metrics.panics.inc();
        Farewell::Dismissed("Something went wrong in this session. Your games are saved.".into())
    }
}
