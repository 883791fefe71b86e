//! Notakto: tic-tac-toe on several boards, where both play X and the last line loses.

mod achievements;
mod boards;
mod bot;
mod course;
mod narrator;
mod position;
mod puzzle;
mod puzzle_screen;
mod reasons;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod theory;
mod words;

use std::time::Duration;

use clap::{ArgGroup, ArgMatches, Args, value_parser};

use self::{
    boards::{Boards, Marks},
    bot::Level,
    course::Strategy,
    position::Position,
    puzzle::{Course, Puzzles},
    rules::{FEWEST_RANKED_BOARDS, First, Notakto, Opponent, Options},
};
use super::{Cabinet, Choice, Daily, Mode, Request, Setup, Variant, cabinet::parsed};
use crate::{
    base::{Refusal, text::counted},
    engine::{Access, Leaderboard, RATING_BOARD, Ranking, RoomConfig, erased},
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "notakto";
const WINS_BOARD: Leaderboard =
    Leaderboard::new("wins", "Wins against people", "Wins", Ranking::Total);
const BOT_BOARD: Leaderboard = Leaderboard {
    details: &["level", "boards"],
    in_words: Some(|details| {
        let detail = |name| details.get(name).map_or("?", String::as_str);
        format!("{}, {} boards", detail("level"), detail("boards"))
    }),
    ..Leaderboard::new("bot", "Hardest bot beaten", "Score", Ranking::Best)
};
const PUZZLES_BOARD: Leaderboard =
    Leaderboard::new("puzzles", "Longest puzzle streak", "Solved", Ranking::Best);
const RATED: Options = Options {
    boards: 3,
    first: First::Random,
    opponent: Opponent::Stranger,
    move_seconds: Some(30),
};

#[derive(Args)]
#[command(group(ArgGroup::new("opponent")))]
struct Arguments {
    /// How many boards, 1 to 6
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=6))]
    boards: u8,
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
    /// A rated match with whoever waits: always 3 boards, 30 seconds a move, first move by lot
    #[arg(long, group = "opponent")]
    anyone: bool,
    /// Two people at this keyboard
    #[arg(long, group = "opponent")]
    local: bool,
    /// Learn the game in a minute
    #[arg(long, group = "opponent")]
    lesson: bool,
    /// Learn to win, in four games against the best defence
    #[arg(long, group = "opponent")]
    course: bool,
    /// Find winning moves until you miss one
    #[arg(long, group = "opponent")]
    puzzles: bool,
    /// Today's puzzle, the same for everyone
    #[arg(long, group = "opponent")]
    daily: bool,
    /// With --friend: seconds for each move, or 0 for no clock
    #[arg(long, value_name = "SECONDS", requires = "friend", value_parser = value_parser!(u32).range(0..=3600))]
    clock: Option<u32>,
}

fn config(options: Options) -> RoomConfig {
    let boards = counted(options.boards, "board");
    let (title, access, people) = match options.opponent {
        Opponent::Bot(level) => (format!("{boards}, {level} bot"), Access::Solo, 1),
        Opponent::SameKeyboard => (format!("{boards}, one keyboard"), Access::Solo, 1),
        Opponent::Friend => (format!("{boards}, with a friend"), Access::Friends, 2),
        Opponent::Stranger => ("Rated match".into(), Access::Queue(ID.into()), 2),
    };
    let solo = RoomConfig::solo::<Notakto>(ID, title, &options);
    RoomConfig { access, fewest_people: people, most_people: people, bots_up_to: 2, ..solo }
}

fn casual(level: Level) -> RoomConfig {
    config(Options {
        first: First::Me,
        opponent: Opponent::Bot(level),
        move_seconds: None,
        ..RATED
    })
}

fn strategy_course() -> RoomConfig {
    RoomConfig::solo::<Strategy>(ID, "Course", &())
}

fn daily_puzzle() -> RoomConfig {
    RoomConfig { daily: true, ..RoomConfig::solo::<Puzzles>(ID, "Daily puzzle", &Course::Daily) }
}

pub struct NotaktoCabinet;

impl Cabinet for NotaktoCabinet {
    fn id(&self) -> &'static str {
        ID
    }

    fn tagline(&self) -> &'static str {
        "The last line loses"
    }

    fn hue(&self) -> Hue {
        Hue::Violet
    }

    fn picture(&self, canvas: &mut Canvas) {
        let (cross, dead) = (Hue::Pink.ink().bold(), Hue::Red.fill());
        for (x, rows) in [(0, ["X··", "·XX", "X··"]), (10, ["#·X", "·#·", "··#"])] {
            for (y, row) in (0..).zip(rows) {
                for (column, cell) in (0..).zip(row.chars()) {
                    let (symbol, ink) = match cell {
                        'X' => ("X", cross),
                        '#' => ("X", dead),
                        _ => ("·", Ink::QUIET),
                    };
                    canvas.text(x + 1 + column * 2, y, symbol, ink);
                }
            }
        }
        canvas.text(1, 3, "─ A ─     ─ B ─", self.hue().ink());
    }

    fn preview(&self, canvas: &mut Canvas, config: &RoomConfig) {
        let boards = serde_json::from_value(config.options.clone())
            .map_or(1, |options: Options| options.boards);
        // The boards can be clicked in a game, and must not be here.
        Boards::default().draw(canvas, &Position::empty(boards), Marks::default());
        canvas.on_click(None);
    }

    fn variants(&self) -> Vec<Variant> {
        vec![
            Variant::of::<Notakto, screen::MatchScreen>(&narrator::MatchNarrator),
            Variant::of::<Puzzles, puzzle_screen::PuzzleScreen>(&puzzle_screen::PuzzleNarrator),
            Variant::of::<Strategy, puzzle_screen::PuzzleScreen>(&puzzle_screen::PuzzleNarrator),
        ]
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[WINS_BOARD, RATING_BOARD, BOT_BOARD, PUZZLES_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        Arguments::augment_args(command)
    }

    fn request(&self, options: &ArgMatches) -> Result<Request, Refusal> {
        let asked: Arguments = parsed(options)?;
        let course = |title, course| RoomConfig::solo::<Puzzles>(ID, title, &course);
        let against = |opponent| {
            let move_seconds = asked.clock.filter(|&seconds| seconds > 0);
            config(Options {
                boards: asked.boards.into(),
                first: asked.first,
                opponent,
                move_seconds,
            })
        };
        Ok(Request::from(match asked {
            Arguments { lesson: true, .. } => course("Lesson", Course::Lesson),
            Arguments { course: true, .. } => strategy_course(),
            Arguments { puzzles: true, .. } => course("Puzzles", Course::Streak),
            Arguments { daily: true, .. } => daily_puzzle(),
            Arguments { anyone: true, .. } => config(RATED),
            Arguments { friend: true, .. } => against(Opponent::Friend),
            Arguments { local: true, .. } => against(Opponent::SameKeyboard),
            Arguments { bot, .. } => against(Opponent::Bot(bot.unwrap_or_default())),
        }))
    }

    fn modes(&self) -> Vec<Mode> {
        let boards = Choice::new("Boards", "--boards", 1..=6, 3);
        let first = Choice::new("First move", "--first", First::ALL, First::Me);
        let level = Choice::new("Level", "--bot", Level::ALL, Level::Medium);
        let clock = Choice::new("Clock (s)", "--clock", [0, 15, 30, 60], 0);
        let lesson = "New to Notakto? Three moves teach you the whole game.";
        vec![
            Mode::new(
                "Against the bot",
                "Five levels, from random to perfect.",
                &[],
                vec![level, boards.clone(), first.clone()],
            ),
            Mode::new(
                "With a friend",
                "A private room, and a line to paste. A clock of 0 is none, so a game can take days.",
                &["--friend"],
                vec![boards.clone(), first.clone(), clock],
            ),
            Mode::new(
                "Rated, with anyone",
                "Three boards and 30 seconds a move. The first move is drawn by lot.",
                &["--anyone"],
                vec![],
            ),
            Mode::new("Two at one keyboard", "Take turns here.", &["--local"], vec![boards, first]),
            Mode::new("Puzzles", "Find the winning move, until you miss.", &["--puzzles"], vec![]),
            Mode::new("Daily puzzle", "One a day, the same for everyone.", &["--daily"], vec![]),
            Mode::new(
                "Strategy course",
                "The centre, the sacrifice, two boards and three.",
                &["--course"],
                vec![],
            ),
            Mode {
                for_newcomers: true,
                ..Mode::new("One-minute lesson", lesson, &["--lesson"], vec![])
            },
        ]
    }

    fn setup(&self, config: &RoomConfig, _: usize) -> Option<Setup> {
        let Options { boards, first, move_seconds, .. } =
            serde_json::from_value(config.options.clone()).ok()?;
        let clock = format!("--clock={}", move_seconds.unwrap_or(0));
        Some(Setup {
            options: vec![format!("--boards={boards}"), format!("--first={first}"), clock],
            summary: counted(boards, "board"),
            length: Duration::from_secs(20 + 40 * boards as u64),
        })
    }

    fn party_games(&self) -> &'static [&'static [&'static str]] {
        &[&["--boards=2", "--first=random"], &["--boards=3", "--first=random"]]
    }

    fn advice(&self, config: &RoomConfig) -> Option<String> {
        let Options { boards, first, opponent, .. } =
            serde_json::from_value(config.options.clone()).ok()?;
        let second_wins = theory::is_lost(&Position::empty(boards));
        let (favoured, doomed) =
            if second_wins { ("second", First::Me) } else { ("first", First::Them) };
        let mut advice = format!(
            "On {}, perfect play wins for whoever goes {favoured}.",
            counted(boards, "board")
        );
        match opponent {
            Opponent::Bot(Level::ExtremelyHard) if first == doomed => {
                advice += " Like this, the bot cannot be beaten.";
            }
            Opponent::Bot(_) if boards < FEWEST_RANKED_BOARDS => {
                advice += " Wins rank from 3 boards up."
            }
            _ => {}
        }
        Some(advice)
    }

    fn daily(&self) -> Option<Daily> {
        Some(Daily { title: "Daily puzzle", config: daily_puzzle(), own_streak: puzzle::streak_on })
    }

    fn pastime(&self) -> Option<RoomConfig> {
        Some(casual(Level::default()))
    }

    fn sequel(&self, finished: &RoomConfig) -> Option<RoomConfig> {
        if finished.options == erased(&Course::Lesson) {
            return Some(strategy_course());
        }
        (*finished == strategy_course()).then(|| casual(Level::Easy))
    }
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
