//! Choosing an opponent: on the command line, on the set-up screen, and at a game night.

use std::time::Duration;

use clap::{ArgGroup, Args, value_parser};

use super::{Board, Duel, First, Level, Opponent, Options};
use crate::{
    engine::{Access, RoomConfig},
    games::{Choice, Mode, Setup},
};

const RATED_MOVE_SECONDS: u32 = 30;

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

impl Arguments {
    /// A rated match always has the `usual` settings.
    pub fn options<S>(&self, settings: S, usual: S) -> Options<S> {
        if self.anyone {
            let move_seconds = Some(RATED_MOVE_SECONDS);
            return Options {
                settings: usual,
                first: First::Random,
                opponent: Opponent::Stranger,
                move_seconds,
            };
        }
        let opponent = match self {
            Self { friend: true, .. } => Opponent::Friend,
            Self { local: true, .. } => Opponent::SameKeyboard,
            Self { bot, .. } => Opponent::Bot(bot.unwrap_or_default()),
        };
        Options {
            settings,
            first: self.first,
            opponent,
            move_seconds: self.clock.filter(|&seconds| seconds > 0),
        }
    }
}

/// `board` is a word or two on the settings, which start its title.
pub fn config<B: Board>(options: Options<B::Settings>, board: &str) -> RoomConfig {
    let (title, access, people) = match options.opponent {
        Opponent::Bot(level) => (format!("{board}, {level} bot"), Access::Solo, 1),
        Opponent::SameKeyboard => (format!("{board}, one keyboard"), Access::Solo, 1),
        Opponent::Friend => (format!("{board}, with a friend"), Access::Friends, 2),
        Opponent::Stranger => ("Rated match".into(), Access::Queue(B::ID.into()), 2),
    };
    let solo = RoomConfig::solo::<Duel<B>>(B::ID, title, &options);
    RoomConfig { access, fewest_people: people, most_people: people, bots_up_to: 2, ..solo }
}

/// Against the bot, moving first, with no clock.
pub fn pastime<S>(settings: S, level: Level) -> Options<S> {
    Options { settings, first: First::Me, opponent: Opponent::Bot(level), move_seconds: None }
}

/// `flags` are those of the game's own settings.
pub fn setup<S>(
    options: Options<S>,
    mut flags: Vec<String>,
    summary: String,
    length: Duration,
) -> Setup {
    flags.push(format!("--first={}", options.first));
    flags.push(format!("--clock={}", options.move_seconds.unwrap_or(0)));
    Setup { options: flags, summary, length }
}

/// What the set-up screen says and offers that is the game's own.
pub struct Choices {
    pub about_the_bot: &'static str,
    pub about_rated_play: &'static str,
    pub settings: Vec<Choice>,
}

impl Choices {
    pub fn modes(self) -> Vec<Mode> {
        let mut shared = self.settings;
        shared.push(Choice::new("First move", "--first", First::ALL, First::Me));
        let level = Choice::new("Level", "--bot", Level::ALL, Level::Medium);
        let clock = Choice::new("Clock (s)", "--clock", [0, 15, 30, 60], 0);
        let about_friends =
            "A private room, and a line to paste. A clock of 0 is none, so a game can take days.";
        vec![
            Mode::new("Against the bot", self.about_the_bot, &[], [&[level], &shared[..]].concat()),
            Mode::for_friends(
                "With a friend",
                about_friends,
                "--friend",
                [&shared[..], &[clock]].concat(),
            ),
            Mode::new("Rated, with anyone", self.about_rated_play, &["--anyone"], vec![]),
            Mode::new("Two at one keyboard", "Take turns here.", &["--local"], shared),
        ]
    }
}
