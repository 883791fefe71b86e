//! The three ways to play a puzzle, its level, and its leaderboards.

use std::sync::Arc;

use super::{Level, Options, Puzzle, PuzzleGame, StagedPuzzle, ending::Share};
use crate::{
    engine::{Access, Leaderboard, Ranking, RoomConfig, Scale, Start},
    kit::{Briefing, Daily, FRIEND, GameInfo, GameMode, GameOption, OptionTable, Ruleset, Values},
};

const MOST_RACERS: usize = 32;
const DAILY: &str = "daily";

/// The board of best times at one level.
pub const fn timed_board(level: Level) -> Leaderboard {
    let title = match level {
        Level::Easy => "Best time, easy",
        Level::Medium => "Best time, medium",
        Level::Hard => "Best time, hard",
        Level::Expert => "Best time, expert",
    };
    let board = Leaderboard::new(level.word(), title, "Time", Ranking::Best);
    Leaderboard { scale: Scale::Time, details: &["time"], ..board }
}

/// The board for the daily, which ranks as that one does.
pub const fn daily_board(like: Leaderboard) -> Leaderboard {
    Leaderboard { id: Leaderboard::DAILY_ID, title: "Daily", daily: true, ..like }
}

fn config<P: Puzzle>(options: &Options) -> RoomConfig {
    let alone = RoomConfig::solo::<PuzzleGame<P>>(P::ID, options);
    if !options.is_race {
        return alone;
    }
    RoomConfig {
        access: Access::Friends,
        start: Start::ByHost,
        fewest_people: 2,
        most_people: MOST_RACERS,
        ..alone
    }
}

fn table<P: Puzzle>() -> Arc<OptionTable<Options>> {
    let level = GameOption::new("level", Values::among("LEVEL", P::LEVELS), |it: &mut Options| {
        &mut it.level
    })
    .label("Level")
    .help("How large and how hard")
    .conflicts_with(&[DAILY]);
    let options = if P::LEVELS.is_empty() { Vec::new() } else { vec![level] };
    Arc::new(OptionTable {
        read: |config| {
            let options = config.options_as().filter(|_| config.game == P::ID)?;
            Some(Options { is_race: true, ..options })
        },
        summary: |options| match P::LEVELS {
            [] => "a race".into(),
            _ => format!("{level} race", level = options.level),
        },
        length: Box::new(|_, _| P::RACE_TIME),
        ..OptionTable::new(options, |options| config::<P>(options).into())
    })
}

fn title<P: Puzzle>(config: &RoomConfig) -> Option<String> {
    let Options { level, is_race } = config.options_as()?;
    match (P::LEVELS, is_race) {
        _ if config.daily => Some("Daily".into()),
        ([], true) => Some("Race".into()),
        ([], false) => None,
        (_, true) => Some(format!("Race, {level}")),
        (_, false) => Some(crate::base::text::capitalised(level.word())),
    }
}

/// All but the game's tagline and its pictures. `touch` says how to play it with a finger.
pub fn info<P: StagedPuzzle>(daily_title: &'static str, touch: &'static str) -> GameInfo {
    let (table, medium) = (table::<P>(), Options { level: Level::Medium, is_race: false });
    let alone = Options { level: P::LEVELS.first().copied().unwrap_or(medium.level), ..medium };
    let race = Options { level: P::RACE_LEVEL, is_race: true };
    let daily = RoomConfig { daily: true, ..config::<P>(&medium) };
    let minutes = P::RACE_TIME.as_secs() / 60;
    let modes = vec![
        GameMode::new("Alone", &table, alone).blurb("A fresh puzzle."),
        GameMode::fixed("Daily", daily.clone())
            .blurb("One a day, the same for everyone. Your first try counts.")
            .flag(DAILY, "Today's puzzle, the same for everyone")
            .followed_by(config::<P>(&alone)),
        GameMode::new("Race friends", &table, race)
            .blurb(format!("For 2 to {MOST_RACERS} people: one puzzle, each on their own board, for up to {minutes} minutes."))
            .flag(FRIEND, "Open a private room for a race, and show the line to paste to friends"),
    ];
    GameInfo {
        name: P::NAME,
        hue: P::HUE,
        briefing: Briefing::of::<PuzzleGame<P>>(touch),
        title: title::<P>,
        boards: P::BOARDS,
        daily: Some(Daily {
            title: daily_title,
            config: daily,
            as_seeded: None,
            is_won_or_lost: P::CAN_BE_SOLVED,
            describe_share: Share::lines::<P>,
            describe_result: Share::result::<P>,
            is_given_away: |deal, text| {
                P::deserialize(deal).is_ok_and(|it| it.is_given_away_by(text))
            },
            advice_on_zero: None,
        }),
        suggestions: vec![vec![config::<P>(&race)]],
        ..GameInfo::new(P::ID, vec![Ruleset::of::<PuzzleGame<P>>()], modes)
    }
}
