//! A game's modes, such as alone or with friends. Each is a line of its set-up screen, and may have
//! a flag.

use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches};

use super::{
    GameInfo, Library, OptionTable, PlayRequest,
    choices::{AnyChosen, Chosen},
};
use crate::{
    base::{Refusal, refuse, text},
    engine::RoomConfig,
};

/// The flag of the mode that opens a private room.
pub const FRIEND: &str = "friend";
/// The group of flags that choose a mode, of which a line may have one.
pub(super) const MODE_FLAGS: &str = "way";
const HALL: &str = "hall";

#[derive(Clone)]
pub struct GameMode {
    pub label: String,
    pub blurb: String,
    /// The cursor starts here for someone who has never played the game.
    pub is_for_newcomers: bool,
    /// The flag, and its help.
    flag: Option<(&'static str, &'static str)>,
    sequel: Option<RoomConfig>,
    usual_config: RoomConfig,
    pub(super) chosen: Arc<dyn AnyChosen>,
}

impl GameMode {
    /// A mode that starts from the `usual` choices, which the table's options change.
    pub fn new<C>(label: &str, table: &Arc<OptionTable<C>>, usual: C) -> Self
    where
        C: Clone + Send + Sync + 'static,
    {
        Self {
            label: label.into(),
            blurb: String::new(),
            is_for_newcomers: false,
            flag: None,
            sequel: None,
            usual_config: (table.request)(&usual).config,
            chosen: Arc::new(Chosen { table: table.clone(), choices: usual.clone(), usual }),
        }
    }

    /// A mode in which nothing is left to choose.
    pub fn fixed(label: &str, config: RoomConfig) -> Self {
        let table = OptionTable::new(Vec::new(), |config: &RoomConfig| config.clone().into());
        Self::new(label, &table.into(), config)
    }

    pub fn blurb(self, blurb: impl Into<String>) -> Self {
        Self { blurb: blurb.into(), ..self }
    }

    /// A hall needs no flag, since `--hall` takes its label.
    pub fn flag(self, flag: &'static str, help: &'static str) -> Self {
        Self { flag: Some((flag, help)), ..self }
    }

    pub fn for_newcomers(self) -> Self {
        Self { is_for_newcomers: true, ..self }
    }

    /// Sets what is offered next, for a mode that makes no sense to play again.
    pub fn followed_by(self, sequel: RoomConfig) -> Self {
        Self { sequel: Some(sequel), ..self }
    }
}

/// What follows from a game's modes, so that no game need say it again.
impl GameInfo {
    /// `play GAME`, with its flags.
    pub fn command(&self) -> clap::Command {
        let mut command = clap::Command::new(self.id).about(self.tagline);
        for (flag, help) in self.modes.iter().filter_map(|mode| mode.flag) {
            let argument = Arg::new(flag).long(flag).action(ArgAction::SetTrue);
            command = command.arg(argument.group(MODE_FLAGS).help(help));
        }
        if self.halls().next().is_some() {
            let argument = Arg::new(HALL).long(HALL).value_name("NAME").group(MODE_FLAGS);
            command = command.arg(argument.help("The public hall to sit in; `rooms` lists them"));
        }
        // Modes share tables, so an option may come more than once.
        for argument in self.modes.iter().flat_map(|mode| mode.chosen.arguments()) {
            if command.get_arguments().all(|added| added.get_id() != argument.get_id()) {
                command = command.arg(argument);
            }
        }
        command
    }

    /// What a line of that command asks for.
    pub fn request(&self, line: &ArgMatches, library: &Library) -> Result<PlayRequest, Refusal> {
        let is_named = |mode: &&GameMode| mode.flag.is_some_and(|(flag, _)| line.get_flag(flag));
        let mode = match line.try_get_one::<String>(HALL) {
            Ok(Some(name)) => self.hall(name)?,
            _ => self.modes.iter().find(is_named).unwrap_or(&self.modes[0]),
        };
        mode.chosen.typed(line, library)
    }

    fn hall(&self, name: &str) -> Result<&GameMode, Refusal> {
        let halls = || self.modes.iter().filter(|mode| mode.usual_config.access.is_hall());
        match halls().find(|hall| hall.label.to_lowercase() == name.to_lowercase()) {
            Some(hall) => Ok(hall),
            None => refuse!(
                NotFound: "There is no hall called {name}. The halls are {halls}",
                name = text::quoted(name),
                halls = text::listed(halls().map(|hall| &hall.label))
            ),
        }
    }

    pub(super) fn mode_for_friends(&self) -> Option<&GameMode> {
        self.modes.iter().find(|mode| mode.usual_config.access.is_private())
    }

    /// A private room for it, as it usually is.
    pub fn usual_for_friends(&self) -> Option<RoomConfig> {
        Some(self.mode_for_friends()?.usual_config.clone())
    }

    /// The public rooms that always exist.
    pub fn halls(&self) -> impl Iterator<Item = RoomConfig> {
        let configs = self.modes.iter().map(|mode| &mode.usual_config);
        configs.filter(|config| config.access.is_hall()).cloned()
    }

    /// Something to play while waiting for a stranger.
    pub fn pastime(&self) -> Option<RoomConfig> {
        let mut configs = self.modes.iter().map(|mode| &mode.usual_config);
        configs.find(|config| config.access.is_solo()).cloned()
    }

    /// What is offered after a match with this config, in place of playing it again.
    pub fn sequel(&self, finished: &RoomConfig) -> Option<RoomConfig> {
        self.modes.iter().find(|mode| mode.usual_config == *finished)?.sequel.clone()
    }
}
