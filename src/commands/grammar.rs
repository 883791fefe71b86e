//! The commands, and how a command line is read.

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind};

use super::{admin::AdminCommand, help, room_words::read_minutes};
use crate::{
    base::{Day, Refusal, text},
    kit::{Catalog, GameInfo},
    store::Period,
};

/// Why a command was not carried out.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// Exit status 1.
    Refused(Refusal),
    /// Exit status 2.
    Usage(String),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Failure {
    pub fn usage(why: impl ToString) -> Self {
        Self::Usage(why.to_string())
    }
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct OutputStyle {
    /// Write JSON, for programs
    #[arg(long, global = true, conflicts_with = "plain", display_order = 900)]
    pub json: bool,
    /// Play in plain lines even with a terminal, for screen readers
    #[arg(long, global = true, display_order = 900)]
    pub plain: bool,
}

#[derive(Parser)]
#[command(
    name = "ssh HOST",
    bin_name = "ssh HOST",
    no_binary_name = true,
    args_override_self = true
)]
#[command(color = clap::ColorChoice::Never)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<ShellCommand>,
    #[command(flatten)]
    style: OutputStyle,
}

#[derive(Subcommand)]
pub enum ShellCommand {
    /// Play a game
    #[command(
        disable_help_subcommand = true,
        subcommand_value_name = "GAME",
        subcommand_help_heading = "Games"
    )]
    Play {
        /// With --friend: invite this player. A friend who is offline finds it when they next come
        #[arg(long, value_name = "NAME", global = true, display_order = 800)]
        invite: Option<String>,
    },
    /// Open a private room with an evening of games lined up
    GameNight {
        /// About how long it should last, 10 to 180 [default: 30]
        #[arg(long, value_name = "N", value_parser = read_minutes)]
        minutes: Option<u32>,
        /// What a guest is called, with a ~ in front. An account keeps its name
        #[arg(long, value_name = "NICK")]
        name: Option<String>,
    },
    /// Take a seat in a room, or watch if there is none
    Join {
        #[arg(required = true)]
        code: Vec<String>,
        /// What a guest is called, with a ~ in front. An account keeps its name
        #[arg(long, value_name = "NICK")]
        name: Option<String>,
    },
    /// Watch a room
    Watch {
        #[arg(required = true)]
        code: Vec<String>,
        /// Show it on a television or a shared screen: with the way to join, and for as long as you like
        #[arg(long)]
        display: bool,
        /// With --display: do not show the way to join
        #[arg(long, requires = "display")]
        hide_code: bool,
    },
    /// Go back to your latest unfinished game
    Resume { game: Option<String> },
    /// Get a keyless guest's seat back, with the secret code they were shown
    Rejoin {
        #[arg(required = true)]
        code: Vec<String>,
    },
    /// Replay a finished match
    Replay {
        #[arg(value_name = "MATCH")]
        id: i64,
    },
    /// Show a game's leaderboard, or the top of every one
    Leaderboard(LeaderboardOptions),
    /// Who is best in a club or a private room of yours
    Table {
        /// The room [default: the one that you last played in]
        code: Vec<String>,
        /// In UTC days, ISO weeks and months
        #[arg(long, default_value_t, ignore_case = true)]
        period: Period,
    },
    /// Your record against everyone, or against one person game by game
    Rivals { name: Vec<String> },
    /// A room's last finished evening as one HTML file: add > recap.html
    Recap {
        /// The room [default: the last of yours to finish one]
        code: Vec<String>,
        /// An earlier evening's, such as 2027-01-08
        #[arg(long)]
        date: Option<Day>,
        /// For a guest with no key: the secret code that they were shown
        #[arg(long, value_name = "CODE")]
        rejoin: Option<String>,
    },
    /// The dailies, your streak, and what you have missed: a few lines for a shell's greeting
    Today,
    /// Every achievement, and how far a player is with it
    Achievements { name: Option<String> },
    /// Put on something that you have unlocked, or list those. "nothing" takes all off
    Wear { item: Vec<String> },
    /// The top three of every finished month
    Seasons,
    /// Who is online, and what they are doing
    Who,
    /// The packs of words and prompts that games draw on
    Packs,
    /// The public rooms
    Rooms,
    /// Your unfinished games
    Saves,
    /// Give up the unfinished game in a room
    Abandon {
        #[arg(required = true)]
        code: Vec<String>,
    },
    /// Your clubs, with their past evenings and all-time tables
    Clubs,
    /// Give up your place in a club or a room
    Leave {
        #[arg(required = true)]
        code: Vec<String>,
    },
    /// Your finished matches
    History {
        /// How many, newest first
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
        limit: u32,
    },
    /// A player's records and recent matches
    Profile { name: Option<String> },
    /// Your friends
    Friends,
    /// Add a friend
    Friend { name: String },
    /// Remove a friend
    Unfriend { name: String },
    /// Challenge a friend to beat a run of yours, when they next come
    Challenge {
        name: String,
        /// The run [default: your best]
        #[arg(value_name = "MATCH")]
        run: Option<i64>,
    },
    /// Take up a player's challenge
    Accept { name: String },
    /// Turn down a player's challenge
    Decline { name: String },
    /// Hide a player's chat and invitations
    Ignore { name: String },
    /// Stop ignoring a player
    Unignore { name: String },
    /// Go through your settings, in plain lines
    Settings,
    /// Choose the language of your words in party games, or see what it is
    Language {
        /// Such as en, es, fr, de or pt. automatic goes by your locale
        code: Option<String>,
    },
    /// Go through your password, keys and data, in plain lines
    Account,
    /// Go through your friends and whoever is online, in plain lines
    People,
    /// Your name here
    Whoami,
    #[command(flatten)]
    Access(AccountCommand),
    /// Your account's keys
    Keys,
    /// Everything stored about you, as JSON
    Export {
        /// For a guest with no key: the secret code that they were shown
        #[arg(long, value_name = "CODE")]
        rejoin: Option<String>,
    },
    /// Run the arcade, with a key that the config names
    #[command(subcommand)]
    Admin(AdminCommand),
}

/// The commands that may ask for a password, or that sign in with a code.
#[derive(Subcommand)]
pub enum AccountCommand {
    /// Take a name, and with it an account
    Register {
        name: String,
        /// The code from the host, at an invitation-only arcade
        #[arg(long, value_name = "CODE", alias = "invite")]
        invitation: Option<String>,
    },
    /// Set or change your password, which it asks for
    Password,
    /// Sign in here with a name, and the password that it asks for
    SignIn { name: String },
    /// Make a one-time code for another machine, or use one to sign in here
    Link { code: Vec<String> },
    /// Make a recovery code, replacing any earlier one
    RecoveryCode,
    /// Sign in here with a recovery code
    Recover {
        #[arg(required = true)]
        code: Vec<String>,
    },
    /// Remove one of your keys, and end its connections
    RemoveKey { fingerprint: String },
    /// Delete your account and its data, for good
    DeleteAccount {
        /// Your own name, to confirm
        name: String,
    },
}

#[derive(clap::Args)]
pub struct LeaderboardOptions {
    pub game: Option<String>,
    /// Which of the game's boards; the first is the default
    #[arg(long, value_name = "NAME")]
    pub board: Option<String>,
    /// In UTC days, ISO weeks and months; ratings have none
    #[arg(long, default_value_t, ignore_case = true)]
    pub period: Period,
    /// Only you and your friends
    #[arg(long)]
    pub friends: bool,
    /// Only the members of one of your clubs
    #[arg(long, value_name = "CODE", conflicts_with = "friends")]
    pub club: Option<String>,
    /// The programs' board, for matches played through --json
    #[arg(long)]
    pub bots: bool,
    /// How many rows [default: 10, or 5 of each board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub limit: Option<u32>,
}

pub enum Invocation {
    Help(String),
    /// The command, and its matches for the options that the catalog added.
    Run(Box<ShellCommand>, ArgMatches),
}

fn grammar(catalog: &Catalog) -> clap::Command {
    let games = catalog.games().iter().map(GameInfo::command);
    // These are read, so that they can be refused with the reason.
    let switched_off = catalog.switched_off().iter().map(|info| info.command().hide(true));
    let facets = catalog.facets().map(|facet| {
        let help =
            format!("Only scores with this {facet}, on boards that have one", facet = facet.name);
        Arg::new(facet.name)
            .long(facet.name)
            .value_parser(facet.values.to_vec())
            .ignore_case(true)
            .help(help)
    });
    let grammar = CommandLine::command();
    let overview = help::overview(&grammar);
    grammar
        .override_help(overview)
        .mut_subcommand("play", |play| {
            play.subcommands(games).subcommands(switched_off).subcommand_required(true)
        })
        .mut_subcommand("leaderboard", |leaderboard| leaderboard.args(facets))
}

/// A command's own options, without their dashes.
pub fn options_of(command: &str, catalog: &Catalog) -> Vec<String> {
    let grammar = grammar(catalog);
    let arguments = grammar.find_subcommand(command).into_iter().flat_map(|it| it.get_arguments());
    arguments.filter_map(Arg::get_long).map(String::from).collect()
}

/// Splits a line as a shell would, and folds the case of commands and flags.
fn words(line: &str) -> Vec<String> {
    let line = text::clean(line, usize::MAX);
    // A lone apostrophe is more likely part of a message than an open quote.
    let words = if line.contains('#') { None } else { shlex::split(&line) };
    let words = words.unwrap_or_else(|| line.split_whitespace().map(String::from).collect());
    let mut expects_command = true;
    let fold = |word: &str| match word.split_once('=') {
        Some((flag, value)) if word.starts_with("--") => {
            format!("{}={}", flag.to_lowercase(), value.trim())
        }
        _ if word.starts_with("--") => word.to_lowercase(),
        _ if expects_command => {
            let word = word.to_lowercase();
            expects_command = ["play", "admin", "help"].contains(&word.as_str());
            word
        }
        _ => word.into(),
    };
    let mut kept: Vec<&str> = Vec::new();
    for word in words.iter().map(|word| word.trim()) {
        // An empty nickname must be refused as one, and not take the next word in its place.
        if !word.is_empty() || kept.last().is_some_and(|flag| flag.eq_ignore_ascii_case("--name")) {
            kept.push(word);
        }
    }
    kept.into_iter().map(fold).collect()
}

pub fn parse(line: &str, catalog: &Catalog) -> Result<(Invocation, OutputStyle), Failure> {
    parse_words(words(line), catalog).map_err(Failure::usage)
}

pub fn parse_words(
    mut words: Vec<String>,
    catalog: &Catalog,
) -> Result<(Invocation, OutputStyle), clap::Error> {
    let mut grammar = grammar(catalog);
    let json = words.iter().any(|word| word == "--json");
    if words.iter().find(|word| !word.starts_with("--")).is_some_and(|word| word == "help") {
        words.retain(|word| !word.starts_with("--"));
    }
    let matches = match grammar.try_get_matches_from_mut(words) {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            return Ok((Invocation::Help(error.to_string()), OutputStyle { json, plain: false }));
        }
        Err(error) => return Err(error),
    };
    let CommandLine { command, style } = CommandLine::from_arg_matches(&matches)?;
    let invocation = match command.zip(matches.subcommand()) {
        Some((command, (_, own))) => Invocation::Run(command.into(), own.clone()),
        None => Invocation::Help(grammar.render_help().to_string()),
    };
    Ok((invocation, style))
}
