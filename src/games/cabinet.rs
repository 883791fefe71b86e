//! What a game tells the rest of the arcade about itself.

use std::time::Duration;

use clap::ArgMatches;
use serde_json::Value;

use super::Narrator;
use crate::{
    base::Refusal,
    engine::{Game, Leaderboard, RoomConfig, Rules},
    ui::{Canvas, GameScreen, Hue},
};

/// Five cabinets with pictures of this size fill 80 columns.
pub const PICTURE_SIZE: (i32, i32) = (14, 4);

/// One set of rules, with the screen and the words for it.
#[derive(Clone, Copy)]
pub struct Variant {
    pub rules: Rules,
    pub screen: fn() -> Box<dyn GameScreen>,
    pub narrator: &'static dyn Narrator,
}

impl Variant {
    pub fn of<G: Game, S: GameScreen + Default + 'static>(narrator: &'static dyn Narrator) -> Self {
        Self { rules: Rules::of::<G>(), screen: || Box::new(S::default()), narrator }
    }
}

/// What a player asked to play.
#[derive(Clone, Debug)]
pub struct PlayRequest {
    pub config: RoomConfig,
    pub preference: Value,
    /// Race this run instead of following `config`.
    pub rival: Option<Rival>,
}

impl From<RoomConfig> for PlayRequest {
    fn from(config: RoomConfig) -> Self {
        Self { config, preference: Value::Null, rival: None }
    }
}

#[derive(Clone, Debug)]
pub struct Rival {
    pub board: &'static Leaderboard,
    /// `me`, `leader`, `friend` or a name.
    pub who: String,
}

/// A line of the set-up screen. It only writes command-line options, so the screen and the command
/// cannot disagree.
#[derive(Clone, Debug)]
pub struct Mode {
    pub label: String,
    pub blurb: String,
    pub options: Vec<String>,
    pub choices: Vec<Choice>,
    /// The cursor starts here for someone who has never played the game.
    pub for_newcomers: bool,
    /// It opens a private room, and so is what challenges and game nights use.
    pub for_friends: bool,
}

impl Mode {
    pub fn new(label: &str, blurb: &str, options: &[&str], choices: Vec<Choice>) -> Self {
        let options = options.iter().map(|&option| option.into()).collect();
        Self {
            label: label.into(),
            blurb: blurb.into(),
            options,
            choices,
            for_newcomers: false,
            for_friends: false,
        }
    }

    /// `flag` is the option that asks the game for a private room.
    pub fn for_friends(label: &str, blurb: &str, flag: &str, choices: Vec<Choice>) -> Self {
        Self { for_friends: true, ..Self::new(label, blurb, &[flag], choices) }
    }

    pub fn command_line(&self) -> Vec<String> {
        let chosen =
            self.choices.iter().map(|choice| format!("{}={}", choice.flag, choice.value()));
        self.options.iter().cloned().chain(chosen).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub label: &'static str,
    flag: &'static str,
    values: Vec<String>,
    chosen: usize,
}

impl Choice {
    pub fn new(
        label: &'static str,
        flag: &'static str,
        values: impl IntoIterator<Item = impl ToString>,
        default: impl ToString,
    ) -> Self {
        let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
        let chosen = values.iter().position(|value| *value == default.to_string()).unwrap_or(0);
        Self { label, flag, values, chosen }
    }

    pub fn value(&self) -> &str {
        &self.values[self.chosen]
    }

    /// Takes its value from a command line, even one that the screen does not offer.
    pub fn follow(&mut self, options: &[String]) {
        let prefix = format!("{}=", self.flag);
        let Some(value) = options.iter().find_map(|option| option.strip_prefix(&prefix)) else {
            return;
        };
        if !self.values.iter().any(|offered| offered == value) {
            self.values.push(value.into());
        }
        self.chosen = self.values.iter().position(|offered| offered == value).unwrap_or(0);
    }

    pub fn turn(&mut self, by: isize) {
        self.chosen = (self.chosen as isize + by).rem_euclid(self.values.len() as isize) as usize;
    }
}

/// How a private room is set up, in the forms that a game night needs.
pub struct Setup {
    /// The options that would open it again, each as `--flag=value`, without the one that makes it private.
    pub options: Vec<String>,
    /// A word or two that tell it from the game's other setups.
    pub summary: String,
    /// Roughly, for one match.
    pub length: Duration,
}

/// A game that is the same for everyone on a day.
pub struct Daily {
    pub title: &'static str,
    pub config: RoomConfig,
    /// Otherwise it is played for a score.
    pub is_won_or_lost: bool,
}

pub trait Cabinet: Send + Sync {
    /// Lower case. It is stored with results, so it never changes.
    fn id(&self) -> &'static str;

    /// As people write it. The lobby has room for 13 characters.
    fn name(&self) -> &'static str;

    fn tagline(&self) -> &'static str;

    fn hue(&self) -> Hue {
        Hue::Cyan
    }

    /// For the lobby, on a canvas of [`PICTURE_SIZE`].
    fn picture(&self, canvas: &mut Canvas);

    fn variants(&self) -> Vec<Variant>;

    /// The default comes first.
    fn boards(&self) -> &'static [Leaderboard] {
        &[]
    }

    /// Adds the options of `play GAME`.
    fn options(&self, command: clap::Command) -> clap::Command {
        command
    }

    fn request(&self, options: &ArgMatches) -> Result<PlayRequest, Refusal>;

    /// The lines of its set-up screen.
    fn modes(&self) -> Vec<Mode> {
        vec![Mode::new("Play", self.tagline(), &[], Vec::new())]
    }

    /// For a config that its [`Mode::for_friends`] opened. A game for two must also take `--first` and `--clock`,
    /// which its tournaments set, as `duel::Arguments` does.
    fn setup(&self, _config: &RoomConfig, _people: usize) -> Option<Setup> {
        None
    }

    /// The options of the setups that a game night may suggest, in turn.
    fn party_games(&self) -> &'static [&'static [&'static str]] {
        &[]
    }

    /// Shows the game as it is chosen on the set-up screen, in 36 columns or more and 5 rows or more.
    fn preview(&self, canvas: &mut Canvas, _config: &RoomConfig) {
        self.picture(&mut canvas.middle(PICTURE_SIZE.0, PICTURE_SIZE.1));
    }

    /// The board whose scores are worth having in sight during such a match.
    fn board_to_beat(&self, _config: &RoomConfig) -> Option<&'static Leaderboard> {
        None
    }

    /// What the set-up screen should say about the config as chosen.
    fn advice(&self, _plan: &RoomConfig) -> Option<String> {
        None
    }

    /// What one of its prizes is called, if it gives any.
    fn prize_name(&self) -> Option<&'static str> {
        None
    }

    fn daily(&self) -> Option<Daily> {
        None
    }

    /// The public rooms that always exist.
    fn halls(&self) -> Vec<RoomConfig> {
        Vec::new()
    }

    /// Something to play while waiting for a stranger.
    fn pastime(&self) -> Option<RoomConfig> {
        None
    }

    /// What a screen offers after this, where playing it again would make no sense.
    fn sequel(&self, _finished: &RoomConfig) -> Option<RoomConfig> {
        None
    }
}

/// Reads a cabinet's own options back from what its command parsed.
pub(super) fn parsed<T: clap::FromArgMatches>(options: &ArgMatches) -> Result<T, Refusal> {
    T::from_arg_matches(options).map_err(|error| error.to_string().into())
}
