//! The lines that a game takes. Every key, click and tap becomes one of them, so that a move is read
//! in one place and does the same in every medium.

use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

use crate::{
    base::Refusal,
    engine::{Scene, Steer, erased},
    ui::KeyAction,
};

/// What a line turned out to mean.
pub enum Reading {
    Act(Value),
    Steer(Steer),
    /// What this player would like from the next match on, and that in words.
    Prefer(Value, String),
    /// A reaction, for the chat.
    Say(&'static str),
    /// A question, and the lines that answer it.
    Answer(Vec<String>),
}

impl Reading {
    pub fn act(action: impl Serialize) -> Self {
        Self::Act(erased(&action))
    }

    #[cfg(test)]
    pub fn action(self) -> Option<Value> {
        match self {
            Self::Act(action) => Some(action),
            Self::Steer(steer) => Some(steer.action()),
            _ => None,
        }
    }
}

/// Reads what follows a command's name.
pub type Reader = fn(&str, &Scene) -> Result<Reading, Refusal>;

/// The keys with which a part sends a command.
#[derive(Clone, Copy)]
pub struct Keys {
    pub actions: &'static [KeyAction],
    /// The characters of moves that are typed, such as A4.
    pub typed: &'static str,
    /// For the help, where the list of keys would not say enough.
    pub advice: &'static str,
    /// Whether they work for someone who is not playing too.
    pub is_for_watchers: bool,
}

impl Keys {
    pub const NONE: Self = Self { actions: &[], typed: "", advice: "", is_for_watchers: false };
}

#[derive(Clone, Copy, PartialEq)]
enum CommandForm {
    Named,
    /// The name may be left out before a number or a square.
    NamedOrBare,
    Bare,
}

#[derive(Clone, Copy)]
pub struct GameCommand {
    /// The name and what follows it, such as `vote N`.
    pub usage: &'static str,
    /// If this is empty, the help leaves the command out.
    pub help: &'static str,
    pub keys: Keys,
    /// The key that sends it, if nothing follows it.
    pub key: Option<KeyAction>,
    reader: Reader,
    spelling: CommandForm,
    aliases: &'static [&'static str],
    keeps_case: bool,
}

/// At most one letter, and then a number.
fn is_meant_as_move(line: &str) -> bool {
    let rest = line.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(line);
    rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

impl GameCommand {
    pub const fn new(usage: &'static str, help: &'static str, reader: Reader) -> Self {
        Self {
            usage,
            help,
            keys: Keys::NONE,
            key: None,
            reader,
            spelling: CommandForm::Named,
            aliases: &[],
            keeps_case: false,
        }
    }

    /// A move that is only a number or a square, such as the `example`.
    pub const fn bare(example: &'static str, help: &'static str, reader: Reader) -> Self {
        Self { spelling: CommandForm::Bare, ..Self::new(example, help, reader) }
    }

    pub const fn or_bare(self) -> Self {
        Self { spelling: CommandForm::NamedOrBare, ..self }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// For what people write. Otherwise the reader gets lower case, with single spaces.
    pub const fn keeping_case(self) -> Self {
        Self { keeps_case: true, ..self }
    }

    pub const fn by(self, keys: Keys) -> Self {
        Self { keys, ..self }
    }

    pub const fn on_key(self, key: KeyAction) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// The line for this command with that argument.
    pub fn with(&self, argument: impl Display) -> String {
        match self.spelling {
            CommandForm::Bare => argument.to_string(),
            _ => format!("{} {argument}", self.name()),
        }
    }

    /// What follows the name, if the line is this command's.
    fn argument<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_named = self.spelling != CommandForm::Bare
            && [self.name()].iter().chain(self.aliases).any(|it| it.eq_ignore_ascii_case(first));
        if is_named && (self.usage.contains(' ') || rest.trim().is_empty()) {
            return Some(rest);
        }
        (self.spelling != CommandForm::Named && is_meant_as_move(line)).then_some(line)
    }

    /// `None` if the line is not this command's.
    pub fn read(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        let argument = self.argument(line)?;
        if self.keeps_case {
            return Some((self.reader)(argument, scene));
        }
        let folded = argument.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Some((self.reader)(&folded, scene))
    }
}
