//! Notakto: tic-tac-toe on several boards, where both play X and the last line loses.

mod achievements;
mod bot;
mod course;
mod daily;
mod position;
mod puzzle;
mod puzzle_stage;
mod reasons;
mod rules;
mod stage;
#[cfg(test)]
mod tests;
mod theory;

use self::{
    course::Strategy,
    position::Position,
    puzzle::{Course, Puzzles},
    rules::{FEWEST_RANKED_BOARDS, Notakto, Settings},
};
use crate::{
    base::text::counted,
    engine::{Game, Leaderboard, RATING_BOARD, Ranking, RoomConfig, Rules, Scale},
    kit::{
        Briefing, Daily, GameInfo, GameMode, Ruleset, WINS_BOARD,
        duel::{self, First, Level, Opponent, Options},
    },
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "notakto";
const HUE: Hue = Hue::Violet;

const BOT_BOARD: Leaderboard = Leaderboard {
    details: &["level", "boards"],
    scale: Scale::Words(|details| {
        let detail = |name| details.get(name).map_or("?", String::as_str);
        format!("{level}, {boards} boards", level = detail("level"), boards = detail("boards"))
    }),
    ..Leaderboard::new("bot", "Hardest bot beaten", "Score", Ranking::Best)
};
const PUZZLES_BOARD: Leaderboard =
    Leaderboard::new("puzzles", "Longest puzzle streak", "Solved", Ranking::Best);

pub fn info() -> GameInfo {
    GameInfo {
        name: "Notakto",
        tagline: "The last line loses",
        hue: HUE,
        briefing: Briefing {
            // The help's advice takes a row more, which the boards need in the smallest window.
            keys: "Move with the arrows and mark with Enter, or click a square.",
            ..Briefing::of::<Notakto>("Tap a square.")
        },
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        sample: |config| {
            let boards =
                config.options_as::<Options<Settings>>().map_or(1, |it| it.settings.boards);
            Some(Box::new(stage::boards(&Position::empty(boards), None, &[], false)))
        },
        advice,
        title,
        rulesets: rulesets(),
        modes: modes(),
        boards: &[WINS_BOARD, RATING_BOARD, BOT_BOARD, PUZZLES_BOARD],
        daily: Some(Daily {
            title: "Daily Notakto",
            config: daily_puzzle(),
            as_seeded: None,
            is_won_or_lost: true,
            describe_share: puzzle::describe_share,
            describe_result: |figures| {
                Some(if figures["solved"] == true { "solved" } else { "missed" }.into())
            },
            is_given_away: |_, _| false,
            advice_on_zero: None,
        }),
        suggestions: duel::suggestions::<Position>(Settings { boards: 2 }),
        ..duel::info::<Position>()
    }
}

fn rulesets() -> Vec<Ruleset> {
    // The course has the same view as a puzzle.
    let mut course = Ruleset::of::<Puzzles>();
    course.rules = Rules::of::<Strategy>();
    vec![Ruleset::of::<Notakto>(), Ruleset::of::<Puzzles>(), Ruleset::older::<Puzzles, 1>(), course]
}

fn daily_puzzle() -> RoomConfig {
    RoomConfig { daily: true, ..RoomConfig::solo::<Puzzles>(ID, &Course::Daily) }
}

fn modes() -> Vec<GameMode> {
    let course = RoomConfig::solo::<Strategy>(ID, &());
    let mut modes = duel::modes::<Position>("Five levels, from random to perfect.");
    modes.extend([
        GameMode::fixed("Puzzles", RoomConfig::solo::<Puzzles>(ID, &Course::Streak))
            .blurb("Find the winning move, until you miss.")
            .flag("puzzles", "Find winning moves until you miss one"),
        GameMode::fixed("Daily", daily_puzzle())
            .blurb("A won position to play out, the same for everyone.")
            .flag("daily", "Today's position, the same for everyone"),
        GameMode::fixed("Strategy course", course.clone())
            .blurb("The centre, the sacrifice, two boards and three.")
            .flag("course", "Learn to win, in four games against the best defence")
            .followed_by(duel::config::<Position>(&Options::against(Opponent::Bot(Level::Easy)))),
        GameMode::fixed("One-minute lesson", RoomConfig::solo::<Puzzles>(ID, &Course::Lesson))
            .blurb("New to Notakto? Three moves teach you the whole game.")
            .flag("lesson", "Learn the game in a minute")
            .for_newcomers()
            .followed_by(course),
    ]);
    modes
}

fn title(config: &RoomConfig) -> Option<String> {
    let title = match config.options_as() {
        _ if config.rules == Strategy::ID => "Course",
        Some(Course::Lesson) => "Lesson",
        Some(Course::Streak) => "Puzzles",
        Some(Course::Daily) => "Daily",
        Some(Course::Strategy) | None => return duel::title::<Position>(config),
    };
    Some(title.into())
}

fn picture(canvas: &mut Canvas) {
    let (cross, dead) = (Hue::Pink.ink().bold(), Hue::Red.fill());
    for (y, row) in (0..).zip(["X·· #·X", "·XX ·#·", "X·· ··#"]) {
        for (column, cell) in (0..).zip(row.chars()) {
            let (symbol, ink) = match cell {
                'X' => ("X", cross),
                '#' => ("X", dead),
                '·' => ("·", Ink::QUIET),
                _ => continue,
            };
            canvas.text(column * 2, y, symbol, ink);
        }
    }
    canvas.text(0, 3, "─ A ─   ─ B ─", HUE.ink());
}

fn advice(config: &RoomConfig) -> Option<String> {
    let Options { settings: Settings { boards }, first, opponent, .. } = config.options_as()?;
    let second_wins = theory::is_lost(&Position::empty(boards));
    let boards_in_words = counted(boards, "board");
    let (mut advice, losing_choice) = match second_wins {
        true => {
            (format!("On {boards_in_words}, perfect play wins for whoever goes second."), First::Me)
        }
        false => (
            format!("On {boards_in_words}, perfect play wins for whoever goes first."),
            First::Them,
        ),
    };
    match opponent {
        Opponent::Bot(Level::ExtremelyHard) if first == losing_choice => {
            advice += " Like this, the bot cannot be beaten.";
        }
        Opponent::Bot(_) if boards < FEWEST_RANKED_BOARDS => {
            advice += " Wins rank from 3 boards up."
        }
        _ => {}
    }
    Some(advice)
}

/// A winning move, from the `boards` of a view in JSON.
#[cfg(test)]
pub fn winning_square(boards: &serde_json::Value) -> String {
    let grids = boards
        .as_array()
        .unwrap()
        .iter()
        .map(|board| position::Grid::drawn(board.as_str().unwrap()));
    theory::winning_moves(&Position(grids.collect()))[0].to_string()
}
