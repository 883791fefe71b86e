//! What a player has chosen about a game is a value of the game's own type. A command line and a
//! form both change it through the game's table of options, and a room's config is made from it.

use std::{sync::Arc, time::Duration};

use clap::{Arg, ArgMatches};

use super::{GameOption, Library, OptionField};
use crate::{
    base::Refusal,
    engine::{Leaderboard, Medal, RoomConfig},
};

/// What a player asked to play.
#[derive(Clone, Debug)]
pub struct PlayRequest {
    pub config: RoomConfig,
    pub preference: serde_json::Value,
    /// Race this run instead of following `config`.
    pub rival: Option<Rival>,
}

impl From<RoomConfig> for PlayRequest {
    fn from(config: RoomConfig) -> Self {
        Self { config, preference: serde_json::Value::Null, rival: None }
    }
}

#[derive(Clone, Debug)]
pub struct Rival {
    pub board: &'static Leaderboard,
    pub who: Runner,
}

/// Whose run is raced.
#[derive(Clone, Debug)]
pub enum Runner {
    Me,
    Leader,
    /// The friend who ranks highest.
    Friend,
    House(Medal),
    Named(String),
}

impl Runner {
    /// Reads what a player has typed.
    pub fn typed(word: &str) -> Self {
        match word.to_ascii_lowercase().as_str() {
            "me" => Self::Me,
            "leader" => Self::Leader,
            "friend" => Self::Friend,
            name if let Some(Ok(medal)) = name.strip_prefix("bot-").map(str::parse) => {
                Self::House(medal)
            }
            name => Self::Named(name.into()),
        }
    }
}

type Length<C> = Box<dyn Fn(&C, usize) -> Duration + Send + Sync>;

/// The options that change a `C`, and what follows from one. Only a private room, whose choices
/// outlive a match, needs `read`, `summary` and `length`.
pub struct OptionTable<C> {
    /// In the order of a form's fields.
    pub options: Vec<GameOption<C>>,
    pub request: fn(&C) -> PlayRequest,
    /// Refuses what a command line has made of the choices, where no one option can tell.
    pub check: fn(&C, &ArgMatches, &Library) -> Result<(), Refusal>,
    /// A config's choices, as they would be in a private room.
    pub read: fn(&RoomConfig) -> Option<C>,
    /// A word or two that follow the game's name.
    pub summary: fn(&C) -> String,
    /// Roughly, for one match of so many people.
    pub length: Length<C>,
}

impl<C> OptionTable<C> {
    pub fn new(options: Vec<GameOption<C>>, request: fn(&C) -> PlayRequest) -> Self {
        Self {
            options,
            request,
            check: |_, _, _| Ok(()),
            read: |_| None,
            summary: |_| "with friends".into(),
            length: Box::new(|_, _| Duration::from_mins(2)),
        }
    }

    fn with_flags(&self) -> impl Iterator<Item = &GameOption<C>> {
        self.options.iter().filter(|option| option.has_flag)
    }
}

/// A [`Chosen`], for code that cannot name the game's types.
pub(super) trait AnyChosen: Send + Sync {
    fn arguments(&self) -> Vec<Arg>;

    /// Changes what the line names, and keeps the rest.
    fn typed(&self, line: &ArgMatches, library: &Library) -> Result<PlayRequest, Refusal>;

    fn fields(&self, library: &Library) -> Vec<OptionField>;

    /// What a form asks for, with the values that its fields have now.
    fn filled_in(&self, fields: &[OptionField]) -> PlayRequest;

    fn read(&self, config: &RoomConfig) -> Option<Arc<dyn AnyChosen>>;

    /// For programs to read: each choice as `--flag=value`.
    fn flags(&self) -> Vec<String>;

    /// Each choice that is neither the usual one nor in the summary, as words to follow "with".
    fn differences(&self) -> Vec<String>;

    fn summary(&self) -> String;

    fn length(&self, people: usize) -> Duration;
}

pub(super) struct Chosen<C> {
    pub table: Arc<OptionTable<C>>,
    pub choices: C,
    /// The choices that the game mode starts from.
    pub usual: C,
}

impl<C: Clone + Send + Sync + 'static> AnyChosen for Chosen<C> {
    fn arguments(&self) -> Vec<Arg> {
        self.table.with_flags().map(|option| option.argument(&self.usual)).collect()
    }

    fn typed(&self, line: &ArgMatches, library: &Library) -> Result<PlayRequest, Refusal> {
        let mut choices = self.choices.clone();
        for option in self.table.with_flags() {
            if let Some(value) = line.get_one::<String>(option.flag) {
                (option.set)(&mut choices, value);
            }
        }
        (self.table.check)(&choices, line, library)?;
        Ok((self.table.request)(&choices))
    }

    fn fields(&self, library: &Library) -> Vec<OptionField> {
        let is_private = (self.table.request)(&self.choices).config.access.is_private();
        let options = self.table.options.iter();
        options.filter_map(|option| option.field(&self.choices, is_private, library)).collect()
    }

    fn filled_in(&self, fields: &[OptionField]) -> PlayRequest {
        let mut choices = self.choices.clone();
        for option in &self.table.options {
            let Some(blank) = &option.blank else { continue };
            if let Some(field) = fields.iter().find(|field| field.word == blank.word) {
                (option.set)(&mut choices, field.value());
            }
        }
        (self.table.request)(&choices)
    }

    fn read(&self, config: &RoomConfig) -> Option<Arc<dyn AnyChosen>> {
        let choices = (self.table.read)(config)?;
        Some(Arc::new(Self { table: self.table.clone(), choices, usual: self.usual.clone() }))
    }

    fn flags(&self) -> Vec<String> {
        let options = self.table.options.iter();
        options.filter_map(|option| option.listed(&self.choices, &self.usual)).collect()
    }

    fn differences(&self) -> Vec<String> {
        let options = self.table.options.iter();
        options.filter_map(|option| option.difference(&self.choices, &self.usual)).collect()
    }

    fn summary(&self) -> String {
        (self.table.summary)(&self.choices)
    }

    fn length(&self, people: usize) -> Duration {
        (self.table.length)(&self.choices, people)
    }
}
