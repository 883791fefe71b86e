//! Choosing an opponent: on the command line, on the set-up screen, and at a game night.

use std::time::Duration;

use clap::{ArgGroup, ArgMatches, Args, value_parser};
use serde::{Serialize, de::DeserializeOwned};

use super::{Board, Duel, First, Level, Opponent, Options};
use crate::{
    base::{Refusal, text::counted},
    engine::{Access, RoomConfig},
    kit::{
        Choices, Mode, PlayRequest, Setup, TypedForm,
        choices::{parsed, was_typed},
    },
};

const RATED_MOVE_SECONDS: u32 = 30;
const TOURNAMENT_MOVE_SECONDS: u32 = 30;

#[derive(Args)]
#[group(skip)]
#[command(group(ArgGroup::new("opponent")))]
pub struct Arguments {
    /// Who moves first
    #[arg(long, value_name = "WHO", default_value_t, ignore_case = true)]
    first: First,
    /// Play the bot: the default, at medium
    #[arg(long, value_name = "LEVEL", group = "opponent", ignore_case = true)]
    #[arg(num_args = 0..=1, default_missing_value = "medium")]
    bot: Option<Level>,
    /// Open a private room, and show the line to paste to a friend
    #[arg(long, group = "opponent")]
    friend: bool,
    /// A rated match with whoever waits: the usual board, 30 seconds a move, first move by lot
    #[arg(long, group = "opponent")]
    anyone: bool,
    /// Two people at this keyboard
    #[arg(long, group = "opponent")]
    local: bool,
    /// With --friend: seconds for each move, or 0 for no clock
    #[arg(long, value_name = "SECONDS", requires = "friend", value_parser = value_parser!(u32).range(0..=3600))]
    clock: Option<u32>,
}

/// A board's [`Board::Settings`], as a player chooses them. The defaults suit a game with none.
pub trait BoardSettings: Copy + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Board: Board<Settings = Self>;

    /// A rated match always has these.
    const USUAL: Self;

    /// A word or two on the board, which start a match's title.
    fn summary(self) -> String;

    /// Roughly, for one match.
    fn length(self) -> Duration;

    /// Changes what the line names, and keeps the rest.
    fn apply(&mut self, _line: &ArgMatches) -> Result<(), Refusal> {
        Ok(())
    }

    fn flags(self) -> Vec<String> {
        Vec::new()
    }

    fn add_fields(self, form: TypedForm<DuelChoices<Self>>) -> TypedForm<DuelChoices<Self>> {
        form
    }
}

#[derive(Clone, Copy)]
pub struct DuelChoices<S> {
    pub options: Options<S>,
    /// A tournament decides who moves first, by whom it puts in seat 0.
    is_in_tournament: bool,
}

impl<S: BoardSettings> DuelChoices<S> {
    fn new(options: Options<S>) -> Self {
        Self { options, is_in_tournament: false }
    }

    /// On the usual board, moving first, with no clock.
    pub fn against(opponent: Opponent) -> Self {
        Self::new(Options { settings: S::USUAL, first: First::Me, opponent, move_seconds: None })
    }

    fn rated() -> Self {
        Self::new(Options {
            settings: S::USUAL,
            first: First::Random,
            opponent: Opponent::Stranger,
            move_seconds: Some(RATED_MOVE_SECONDS),
        })
    }

    /// For a game night, where nobody has a claim to the first move.
    pub fn party_game(settings: S) -> Self {
        let (first, opponent) = (First::Random, Opponent::Friend);
        Self::new(Options { settings, first, opponent, move_seconds: None })
    }

    /// What a line of `play GAME` asks for.
    pub fn typed(line: &ArgMatches) -> Result<Self, Refusal> {
        let mut choices = Self::against(match parsed(line)? {
            Arguments { anyone: true, .. } => return Ok(Self::rated()),
            Arguments { friend: true, .. } => Opponent::Friend,
            Arguments { local: true, .. } => Opponent::SameKeyboard,
            Arguments { bot, .. } => Opponent::Bot(bot.unwrap_or_default()),
        });
        choices.apply(line)?;
        Ok(choices)
    }

    /// The config's choices, with a friend as the opponent.
    pub fn setup(config: &RoomConfig) -> Option<Box<dyn Setup>> {
        let options = serde_json::from_value(config.options.clone()).ok()?;
        Some(Box::new(Self::new(Options { opponent: Opponent::Friend, ..options })))
    }

    pub fn config(&self) -> RoomConfig {
        let (id, board) = (S::Board::ID, self.options.settings.summary());
        let (title, access, people) = match self.options.opponent {
            Opponent::Bot(level) => (format!("{board}, {level} bot"), Access::Solo, 1),
            Opponent::SameKeyboard => (format!("{board}, one keyboard"), Access::Solo, 1),
            Opponent::Friend => (format!("{board}, with a friend"), Access::Friends, 2),
            Opponent::Stranger => ("Rated match".into(), Access::Queue(id.into()), 2),
        };
        let solo = RoomConfig::solo::<Duel<S::Board>>(id, title, &self.options);
        RoomConfig { access, fewest_people: people, most_people: people, bots_up_to: 2, ..solo }
    }

    /// In seconds. To a player, a clock of 0 is none.
    fn clock(&self) -> u32 {
        self.options.move_seconds.unwrap_or(0)
    }

    fn set_clock(&mut self, seconds: u32) {
        self.options.move_seconds = (seconds > 0).then_some(seconds);
    }

    fn form(self) -> TypedForm<Self> {
        let Options { settings, first, opponent, .. } = self.options;
        let mut form = TypedForm::new(self);
        if let Opponent::Bot(level) = opponent {
            form = form.field("Level", Level::ALL.to_vec(), level, |duel, level| {
                duel.options.opponent = Opponent::Bot(level)
            });
        }
        form = settings.add_fields(form);
        if !self.is_in_tournament {
            form = form.field("First move", First::ALL.to_vec(), first, |duel, first| {
                duel.options.first = first
            });
        }
        if opponent == Opponent::Friend {
            form = form.field("Clock (s)", [0, 15, 30, 60], self.clock(), Self::set_clock);
        }
        form
    }
}

impl<S: BoardSettings> Choices for DuelChoices<S> {
    fn request(&self) -> PlayRequest {
        self.config().into()
    }
}

impl<S: BoardSettings> Setup for DuelChoices<S> {
    fn apply(&mut self, line: &ArgMatches) -> Result<(), Refusal> {
        let asked: Arguments = parsed(line)?;
        if was_typed(line, "first") {
            self.options.first = asked.first;
        }
        if let Some(seconds) = asked.clock {
            self.set_clock(seconds);
        }
        self.options.settings.apply(line)
    }

    fn mode(&self) -> Mode {
        let blurb = "A private room, and an invitation to send. A clock of 0 is none, so a game can take days.";
        Mode::new("With a friend", blurb, self.form())
    }

    fn flags(&self) -> Vec<String> {
        let mut flags = self.options.settings.flags();
        flags.push(format!("--first={}", self.options.first));
        flags.push(format!("--clock={}", self.clock()));
        flags
    }

    fn summary(&self) -> String {
        self.options.settings.summary()
    }

    fn differences(&self) -> Vec<String> {
        let first = match self.options.first {
            First::Me => None,
            First::Them => Some("the other player moving first".into()),
            First::Random => Some("the first move by lot".into()),
        };
        let clock = self
            .options
            .move_seconds
            .map(|seconds| format!("{} a move", counted(seconds, "second")));
        first.into_iter().chain(clock).collect()
    }

    fn length(&self, _: usize) -> Duration {
        self.options.settings.length()
    }

    fn for_tournament(&self) -> Option<Box<dyn Setup>> {
        // Without a clock, one no-show would stop everyone.
        let move_seconds = self.options.move_seconds.or(Some(TOURNAMENT_MOVE_SECONDS));
        let options = Options { first: First::Me, move_seconds, ..self.options };
        Some(Box::new(Self { options, is_in_tournament: true }))
    }
}

/// The lines of the set-up screen that every duel has.
pub fn modes<S: BoardSettings>(about_the_bot: &str, about_rated_play: &str) -> Vec<Mode> {
    let against = DuelChoices::<S>::against;
    vec![
        Mode::new("Against the bot", about_the_bot, against(Opponent::Bot(Level::Medium)).form()),
        against(Opponent::Friend).mode(),
        Mode::fixed("Rated, with anyone", about_rated_play, DuelChoices::<S>::rated()),
        Mode::new("Two at one screen", "Take turns here.", against(Opponent::SameKeyboard).form()),
    ]
}
