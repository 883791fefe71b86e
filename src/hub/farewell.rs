use std::time::Duration;

use super::Visitor;
use crate::{
    base::{Limits, text::counted},
    rooms::{Request, SessionEnd},
};

const TIME_TO_SAVE: Duration = Duration::from_secs(2);

/// Why a screen or a stream ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Farewell {
    /// By the player's own choice.
    Left,
    /// By the arcade, for this reason.
    Dismissed(String),
    /// By the arcade, but the player may come back, and so is told whether their games are saved.
    Interrupted(String),
    /// There is nobody left to tell.
    Gone,
}

impl Farewell {
    pub fn idle(limits: &Limits) -> Self {
        let idle = match limits.idle().as_secs() {
            seconds @ ..120 => counted(seconds, "second"),
            seconds => counted(seconds / 60, "minute"),
        };
        Self::Interrupted(format!("You were idle for {idle}."))
    }

    pub fn flooded(limits: &Limits) -> Self {
        let rate = limits.inputs_per_second;
        Self::Interrupted(format!("Input came too fast: the limit is {rate} a second."))
    }
}

impl From<SessionEnd> for Farewell {
    fn from(ending: SessionEnd) -> Self {
        match ending {
            SessionEnd::Interrupted(why) => Self::Interrupted(why),
            SessionEnd::Revoked(why) => Self::Dismissed(why),
        }
    }
}

/// Waits for the rooms that the session has left to save, and says whether they did.
pub async fn word_on_saves(visitor: &Visitor) -> &'static str {
    let rooms = visitor.session.state().rooms.clone();
    let all_saved = async {
        for code in rooms {
            if visitor.hub.rooms.ask_if_awake(code, Request::Flush).await.is_err() {
                return false;
            }
        }
        visitor.hub.store.is_writable().await
    };
    match tokio::time::timeout(TIME_TO_SAVE, all_saved).await {
        Ok(true) => "Your games are saved.",
        _ => "The arcade cannot write to its disk, so your latest moves may be lost.",
    }
}

/// The farewell in full, if the arcade ended the session. Call it once out of every room.
pub async fn explain(visitor: &Visitor, farewell: &Farewell) -> Option<String> {
    match farewell {
        Farewell::Dismissed(why) => Some(why.clone()),
        Farewell::Interrupted(why) => {
            Some(format!("{why} {saves}", saves = word_on_saves(visitor).await))
        }
        Farewell::Left | Farewell::Gone => None,
    }
}

/// Notes a panic in one session.
pub fn fault(visitor: &Visitor) -> Farewell {
    visitor.hub.metrics.panics.inc();
    Farewell::Interrupted("Something went wrong in this session.".into())
}
