//! Notakto: tic-tac-toe on several boards, where both play X and the last line loses.

mod achievements;
mod bot;
mod course;
mod position;
mod puzzle;
mod puzzle_stage;
mod reasons;
mod rules;
mod stage;
#[cfg(test)]
mod tests;
mod theory;

use std::time::Duration;

use clap::{ArgMatches, Args, value_parser};

use self::{
    course::Strategy,
    position::Position,
    puzzle::{Course, Puzzles},
    rules::{FEWEST_RANKED_BOARDS, Notakto, Settings},
};
use crate::{
    base::{Refusal, text::counted},
    engine::{Leaderboard, RATING_BOARD, Ranking, RoomConfig},
    kit::{
        Artwork, Briefing, Cabinet, Choices, Daily, Mode, PartyGame, PlayRequest, Role, Setup,
        TypedForm, Variant, WINS_BOARD,
        choices::{parsed, was_typed},
        duel::{self, BoardSettings, DuelChoices, First, Level, Opponent, Options},
    },
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "notakto";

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

#[derive(Args)]

struct Arguments {
    /// How many boards, 1 to 6. A rated match has 3
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=6))]
    boards: u8,
    #[command(flatten)]
    opponent: duel::Arguments,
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
}

impl BoardSettings for Settings {
    type Board = Position;

    const USUAL: Self = Self { boards: 3 };

    fn summary(self) -> String {
        counted(self.boards, "board")
    }

    fn length(self) -> Duration {
        Duration::from_secs(10 + 22 * self.boards as u64)
    }

    fn apply(&mut self, line: &ArgMatches) -> Result<(), Refusal> {
        if was_typed(line, "boards") {
            self.boards = parsed::<Arguments>(line)?.boards.into();
        }
        Ok(())
    }

    fn flags(self) -> Vec<String> {
        vec![format!("--boards={}", self.boards)]
    }

    fn add_fields(self, form: TypedForm<DuelChoices<Self>>) -> TypedForm<DuelChoices<Self>> {
        form.field("Boards", 1..=6, self.boards, |duel, boards| {
            duel.options.settings.boards = boards
        })
    }
}

fn options_of(config: &RoomConfig) -> Option<Options<Settings>> {
    serde_json::from_value(config.options.clone()).ok()
}

fn lesson() -> RoomConfig {
    RoomConfig::solo::<Puzzles>(ID, "Lesson", &Course::Lesson)
}

fn puzzle_streak() -> RoomConfig {
    RoomConfig::solo::<Puzzles>(ID, "Puzzles", &Course::Streak)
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

    fn name(&self) -> &'static str {
        "Notakto"
    }

    fn tagline(&self) -> &'static str {
        "The last line loses"
    }

    fn hue(&self) -> Hue {
        Hue::Violet
    }

    fn picture(&self, canvas: &mut Canvas) {
        let (cross, dead) = (Hue::Pink.ink().bold(), Hue::Red.fill());
        for (x, rows) in [(0, ["X··", "·XX", "X··"]), (8, ["#·X", "·#·", "··#"])] {
            for (y, row) in (0..).zip(rows) {
                for (column, cell) in (0..).zip(row.chars()) {
                    let (symbol, ink) = match cell {
                        'X' => ("X", cross),
                        '#' => ("X", dead),
                        _ => ("·", Ink::QUIET),
                    };
                    canvas.text(x + column * 2, y, symbol, ink);
                }
            }
        }
        canvas.text(0, 3, "─ A ─   ─ B ─", self.hue().ink());
    }

    fn preview(&self, canvas: &mut Canvas, config: &RoomConfig) {
        let boards = options_of(config).map_or(1, |options| options.settings.boards);
        // The boards can be clicked in a game, and must not be here.
        stage::boards(&Position::empty(boards), None, &[], false).draw_still(canvas);
        canvas.on_click(None);
    }

    fn variants(&self) -> Vec<Variant> {
        vec![
            Variant::staged::<Notakto>(),
            Variant::staged::<Puzzles>(),
            Variant::staged::<Strategy>(),
        ]
    }

    fn artwork(&self) -> Artwork {
        Artwork { emblem: include_str!("emblem.svg"), style: "" }
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[WINS_BOARD, RATING_BOARD, BOT_BOARD, PUZZLES_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        Arguments::augment_args(command)
    }

    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal> {
        Ok(match parsed(line)? {
            Arguments { lesson: true, .. } => lesson().into(),
            Arguments { course: true, .. } => strategy_course().into(),
            Arguments { puzzles: true, .. } => puzzle_streak().into(),
            Arguments { daily: true, .. } => daily_puzzle().into(),
            _ => DuelChoices::<Settings>::typed(line)?.request(),
        })
    }

    fn modes(&self) -> Vec<Mode> {
        let mut modes = duel::modes::<Settings>(
            "Five levels, from random to perfect.",
            "Three boards and 30 seconds a move. The first move is drawn by lot.",
        );
        let about_the_course = "The centre, the sacrifice, two boards and three.";
        let about_the_lesson = "New to Notakto? Three moves teach you the whole game.";
        modes.extend([
            Mode::fixed("Puzzles", "Find the winning move, until you miss.", puzzle_streak()),
            Mode::fixed("Daily puzzle", "One a day, the same for everyone.", daily_puzzle()),
            Mode {
                sequel: Some(DuelChoices::<Settings>::against(Opponent::Bot(Level::Easy)).config()),
                ..Mode::fixed("Strategy course", about_the_course, strategy_course())
            },
            Mode {
                for_newcomers: true,
                sequel: Some(strategy_course()),
                ..Mode::fixed("One-minute lesson", about_the_lesson, lesson())
            },
        ]);
        modes
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        DuelChoices::<Settings>::setup(config)
    }

    fn party_game(&self, _turn: usize) -> PartyGame {
        PartyGame::of(Role::Short, [DuelChoices::party_game(Settings { boards: 2 })])
    }

    fn briefing(&self) -> Briefing {
        Briefing {
            goal: "You both play X, on any board. Three in a row kills a board. Whoever makes the last \
                   line, and kills the last board, loses.",
            keys: "Move with the arrows and mark with Enter, or click a square.",
            action: None,
            touch: "Tap a square.",
        }
    }

    fn advice(&self, config: &RoomConfig) -> Option<String> {
        let Options { settings: Settings { boards }, first, opponent, .. } = options_of(config)?;
        let second_wins = theory::is_lost(&Position::empty(boards));
        let (favoured, losing_choice) =
            if second_wins { ("second", First::Me) } else { ("first", First::Them) };
        let mut advice = format!(
            "On {}, perfect play wins for whoever goes {favoured}.",
            counted(boards, "board")
        );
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

    fn daily(&self) -> Option<Daily> {
        Some(Daily {
            title: "Daily puzzle",
            config: daily_puzzle(),
            is_won_or_lost: true,
            advice_on_zero: None,
        })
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
