//! Choosing an opponent: on the command line, on the set-up screen, and at a game night.

use std::sync::Arc;

use super::{BOT_BOARD, Board, Duel, First, Level, Opponent, Options, StagedBoard};
use crate::{
    base::text::counted,
    engine::{Access, RATING_BOARD, RoomConfig},
    kit::{
        Briefing, Company, FRIEND, GameInfo, GameMode, GameOption, OptionTable, Ruleset, Values,
        WINS_BOARD, modes::MODE_FLAGS,
    },
};

const RATED_MOVE_SECONDS: u32 = 30;
const TOURNAMENT_MOVE_SECONDS: u32 = 30;

/// A row of a duel's table of options.
pub type DuelOption<S> = GameOption<Options<S>>;

/// All that a game for two needs, but its name and its tagline.
pub fn info<B: StagedBoard>() -> GameInfo {
    let rulesets = vec![Ruleset::of::<Duel<B>>()];
    GameInfo {
        briefing: Briefing::of::<Duel<B>>("Tap your move."),
        title: title::<B>,
        company: Company::Two,
        boards: &[WINS_BOARD, RATING_BOARD, BOT_BOARD],
        suggestions: suggestions::<B>(B::Settings::default()),
        tournament_match: tournament_match::<B>,
        ..GameInfo::new(B::ID, rulesets, modes::<B>("Five levels, from careless to far-sighted."))
    }
}

pub fn modes<B: Board>(about_the_bot: &str) -> Vec<GameMode> {
    let table = Arc::new(OptionTable {
        read: |config| Some(Options { opponent: Opponent::Friend, ..config.options_as()? }),
        summary: |duel| B::summary(duel.settings),
        length: Box::new(|duel, _| B::length(duel.settings)),
        ..OptionTable::new(options::<B>(), |duel| config::<B>(duel).into())
    });
    let rated = Options {
        first: First::Random,
        move_seconds: Some(RATED_MOVE_SECONDS),
        ..Options::against(Opponent::Stranger)
    };
    vec![
        GameMode::new("Against the bot", &table, Options::against(Opponent::Bot(Level::default())))
            .blurb(about_the_bot),
        GameMode::new("With a friend", &table, Options::against(Opponent::Friend))
            .blurb("A private room. A clock of 0 is none, so a game can take days.")
            .flag(FRIEND, "Open a private room, and show the line to paste to a friend"),
        GameMode::fixed("Rated, with anyone", config::<B>(&rated))
            .blurb("The usual board and 30 seconds a move. The first move is drawn by lot.")
            .flag("anyone", "A rated match with whoever waits: the usual board, 30 seconds a move, first move by lot"),
        GameMode::new("Two at one screen", &table, Options::against(Opponent::SameKeyboard))
            .blurb("Take turns here.")
            .flag("local", "Two people at this keyboard"),
    ]
}

fn options<B: Board>() -> Vec<DuelOption<B::Settings>> {
    let bot = DuelOption::<B::Settings>::converted(
        "bot",
        Values::words("LEVEL"),
        |duel| duel.bot_level().unwrap_or_default(),
        |duel, level| duel.opponent = Opponent::Bot(level),
    )
    .label("Level")
    .help("Play the bot, which is what happens with no other opponent")
    .shown_if(|duel| duel.bot_level().is_some())
    .clap(|flag| flag.group(MODE_FLAGS).num_args(0..=1).default_missing_value("medium"));
    let first = DuelOption::new("first", Values::words("WHO"), |duel| &mut duel.first)
        .label("First move")
        .typed_as("first move")
        .help("Who moves first")
        .in_words(|duel| match duel.first {
            First::Random => "the first move by lot".into(),
            _ => "the other player moving first".into(),
        });
    let clock = DuelOption::converted(
        "clock",
        Values::numbers(0..=3600).named("SECONDS").offering([0, 15, 30, 60]),
        |duel| duel.move_seconds.unwrap_or(0),
        |duel, seconds| duel.move_seconds = (seconds > 0).then_some(seconds),
    )
    .labelled_as_clock()
    .help("seconds for each move, or 0 for no clock")
    .in_words(|duel| {
        format!("{time} a move", time = counted(duel.move_seconds.unwrap_or(0), "second"))
    })
    .for_friends();
    [bot].into_iter().chain(B::options()).chain([first, clock]).collect()
}

pub fn config<B: Board>(options: &Options<B::Settings>) -> RoomConfig {
    let (access, people) = match options.opponent {
        Opponent::Bot(_) | Opponent::SameKeyboard => (Access::Solo, 1),
        Opponent::Friend => (Access::Friends, 2),
        Opponent::Stranger => (Access::Queue(B::ID.into()), 2),
    };
    let solo = RoomConfig::solo::<Duel<B>>(B::ID, options);
    RoomConfig { access, fewest_people: people, most_people: people, bots_up_to: 2, ..solo }
}

pub fn title<B: Board>(config: &RoomConfig) -> Option<String> {
    let Options { settings, opponent, .. } = config.options_as()?;
    let board = B::summary(settings);
    Some(match opponent {
        Opponent::Bot(level) => format!("{board}, {level} bot"),
        Opponent::SameKeyboard => format!("{board}, one screen"),
        Opponent::Friend => format!("{board}, with a friend"),
        Opponent::Stranger => "Rated match".into(),
    })
}

/// For a game night, where nobody has a claim to the first move.
pub fn suggestions<B: Board>(settings: B::Settings) -> Vec<Vec<RoomConfig>> {
    let options = Options { settings, first: First::Random, ..Options::against(Opponent::Friend) };
    vec![vec![config::<B>(&options)]]
}

/// A tournament decides who moves first, by whom it puts in seat 0. Without a clock, one no-show
/// would stop everyone.
fn tournament_match<B: Board>(for_friends: &RoomConfig) -> Option<RoomConfig> {
    let Options { settings, move_seconds, .. } = for_friends.options_as()?;
    let move_seconds = move_seconds.or(Some(TOURNAMENT_MOVE_SECONDS));
    Some(config::<B>(&Options { settings, move_seconds, ..Options::against(Opponent::Friend) }))
}
