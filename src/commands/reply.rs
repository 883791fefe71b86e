//! What a command leads to.

use serde::Serialize;
use serde_json::Value;

use super::{grammar::AccountCommand, json_answers::AnswerJson};
use crate::{
    accounts::is_browser,
    base::{Nickname, Player},
    engine::{MatchId, erased},
    hub::{Destination, Visitor},
    pages::Model,
};

pub enum Reply {
    Answer {
        text: String,
        json: Value,
    },
    Go(Destination),
    /// Goes there under a nickname.
    GoAs(Destination, Nickname),
    Replay(MatchId),
    Export,
    /// A page, to be gone through in lines.
    Page(Box<dyn Model>),
    Access(AccountCommand),
}

impl Reply {
    pub fn answer(text: impl Into<String>, json: impl Serialize) -> Self {
        Self::Answer { text: text.into(), json: erased(&json) }
    }
}

pub fn signed_in(visitor: &Visitor, mut advice: Vec<String>) -> Reply {
    let name = visitor.player().name;
    advice.push(match visitor.key() {
        Some(key) if is_browser(key) => format!("This browser is signed in. You are {name}"),
        Some(_) => format!("This key is added. You are {name}"),
        None => format!("This session is signed in. You are {name}"),
    });
    identity(visitor, advice.join("\n"))
}

pub fn whoami(visitor: &Visitor) -> Reply {
    let Player { name, guest, .. } = visitor.player();
    identity(visitor, if guest { format!("{name} (a guest)") } else { name.to_string() })
}

fn identity(visitor: &Visitor, text: String) -> Reply {
    let Player { name, guest, .. } = visitor.player();
    Reply::answer(text, AnswerJson::Identity { name: &name, guest, key: visitor.key() })
}
