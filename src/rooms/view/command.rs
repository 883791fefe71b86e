//! What a client sends to a room.

use serde_json::Value;

use super::verbs::Verb;
use crate::{
    base::{Appointment, Language, Nickname},
    engine::{PlannedGame, Steer},
    rooms::party::{PackEdit, PlaylistEdit},
};

#[derive(Clone, Debug)]
pub enum Command {
    Verb(Verb, Argument),
    /// A move.
    Act(Value),
    Steer(Steer),
    /// Unsent writing, to be handed in if time runs out. `None` takes it back.
    Draft(Option<Value>),
    /// The player's own choice for their next match, such as how many Bingo cards they want.
    Prefer(Value),
    /// The player now has their words in this.
    Language(Language),
    /// A sign of life.
    Activity,
    /// Whether another page now covers the room.
    OnAnotherPage(bool),
    /// Leaving on purpose, as opposed to being cut off.
    Part,
}

/// What followed a verb, once it has been read.
#[derive(Clone, Debug)]
pub enum Argument {
    Nothing,
    Choice(bool),
    Name(String),
    Names(Vec<String>),
    /// Counted from 0.
    Number(usize),
    Game(PlannedGame),
    Playlist(PlaylistEdit),
    Pack(PackEdit),
    /// `None` calls the club's next evening off.
    Appointment(Option<Appointment>),
    /// A club's name, and its next evening.
    Meeting(String, Appointment),
    Nickname(Nickname),
    /// Cleaned, so that others can be shown it.
    Text(String),
}

impl From<Verb> for Command {
    fn from(verb: Verb) -> Self {
        Self::Verb(verb, Argument::Nothing)
    }
}

impl From<PlaylistEdit> for Command {
    fn from(edit: PlaylistEdit) -> Self {
        Self::Verb(Verb::EditPlaylist, Argument::Playlist(edit))
    }
}

impl Command {
    /// Changes the game, and starts its tournament if it has one.
    pub fn switch_to(planned_game: PlannedGame) -> Self {
        let verb = if planned_game.tournament.is_some() { Verb::Tournament } else { Verb::Switch };
        Self::Verb(verb, Argument::Game(planned_game))
    }

    pub fn verb(&self) -> Option<Verb> {
        match self {
            Self::Verb(verb, _) => Some(*verb),
            _ => None,
        }
    }

    pub fn is_move(&self) -> bool {
        matches!(self, Self::Act(_) | Self::Steer(_))
    }

    /// Whether its answer waits until what it did is stored.
    pub fn is_stored_first(&self) -> bool {
        !matches!(self.verb(), None | Some(Verb::Say | Verb::Watch))
    }

    /// Whether it may give its sender one more unfinished game.
    pub fn may_begin_a_match(&self) -> bool {
        use Verb::{Again, Pair, Start, Switch, Tournament};
        matches!(self.verb(), Some(Start | Again | Switch | Tournament | Pair))
    }
}
