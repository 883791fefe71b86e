//! Snake: alone, against a ghost, or in a battle.

mod achievements;
mod battle;
mod battle_screen;
mod bot;
mod field;
mod grid;
mod held_key;
mod narrator;
mod pit;
mod runner;
mod solo;
mod solo_panel;
mod solo_screen;
mod sprites;
#[cfg(test)]
mod tests;

use clap::{ArgMatches, Args, value_parser};

use ratatui::symbols::border;

use self::{
    battle::{Battle, MOST_ROUNDS_TO_WIN, Settings, Speed},
    field::{Field, snake_tiles},
    grid::{Cell, Direction, Snake},
    pit::MOST_SNAKES,
    solo::{Arena, Level, Solo},
    sprites::{SKINS, Skin, Tile},
};
use super::{Cabinet, Choice, Daily, Mode, PlayRequest, Rival, Setup, Variant, cabinet::parsed};
use crate::{
    base::Refusal,
    engine::{Access, Facet, Game, Leaderboard, Medal, Ranking, RoomConfig, Rules, Start},
    ui::{Canvas, Hue},
};

const ID: &str = "snake";
const SOLO_BOARD: Leaderboard = Leaderboard {
    details: &["level", "arena"],
    facets: &[
        Facet { name: "level", values: &["easy", "medium", "hard"] },
        Facet { name: "arena", values: &["bounded", "unbounded"] },
    ],
    raceable: true,
    ..Leaderboard::new("solo", "Best run", "Score", Ranking::Best)
};
const DAILY_BOARD: Leaderboard =
    Leaderboard { id: "daily", title: "Daily game", daily: true, ..SOLO_BOARD };
const BATTLE_BOARD: Leaderboard = Leaderboard::new("battle", "Battles won", "Wins", Ranking::Total);

/// A save that names no version is from the first.
fn first_version() -> u32 {
    1
}

#[derive(Args)]
struct Arguments {
    /// The box: easy is 22x22, medium 16x16, hard 10x10
    #[arg(long, default_value_t, ignore_case = true, conflicts_with_all = ["daily", "battle"])]
    level: Level,
    /// Whether a wall costs a life or wraps round
    #[arg(long, default_value_t, ignore_case = true, conflicts_with_all = ["daily", "battle"])]
    arena: Arena,
    /// Today's game: one level, arena and seed for everyone
    #[arg(long, conflicts_with = "battle")]
    daily: bool,
    /// Race a best run, in its own box: me, leader, friend (the best of them) or a name. bot-bronze,
    /// bot-silver and bot-gold are the house's runs of today's game
    #[arg(long, value_name = "WHO", conflicts_with = "battle")]
    ghost: Option<String>,
    /// Open a private battle, and show the line to paste to friends
    #[arg(long, group = "battle")]
    friend: bool,
    /// A public battle, with house bots to make up the numbers
    #[arg(long, group = "battle")]
    anyone: bool,
    /// With --friend: how fast the snakes go [default: normal]
    #[arg(long, requires = "friend", ignore_case = true)]
    speed: Option<Speed>,
    /// With --friend: the rounds that win the battle, 1 to 5 [default: 3]
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u32).range(1..=MOST_ROUNDS_TO_WIN.into()))]
    rounds: Option<u32>,
    /// With --friend: how many of the eight snakes are house bots, 0 to 7
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u8).range(0..=7))]
    house_bots: Option<u8>,
    /// With --friend: how well they play [default: medium]
    #[arg(long, value_name = "LEVEL", requires = "friend", ignore_case = true)]
    bot_level: Option<bot::Level>,
}

fn battle_settings(config: &RoomConfig) -> Option<Settings> {
    let settings = serde_json::from_value::<Option<Settings>>(config.options.clone()).ok()?;
    (config.rules == Battle::ID).then(|| settings.unwrap_or_default())
}

/// A snake that has turned twice, on its way to an apple.
fn posed(head: Cell) -> Snake {
    let mut snake = Snake::straight(Cell(head.0 - 2, head.1 + 1), Direction::Right, 3);
    for way in [Direction::Up, Direction::Right, Direction::Right] {
        snake.heading = way;
        snake.advance(snake.head().next(way), true);
    }
    snake
}

fn daily_config() -> RoomConfig {
    RoomConfig { daily: true, ..RoomConfig::solo::<Solo>(ID, "Daily game", &None) }
}

pub struct SnakeCabinet;

impl Cabinet for SnakeCabinet {
    fn id(&self) -> &'static str {
        ID
    }

    fn name(&self) -> &'static str {
        "Snake"
    }

    fn tagline(&self) -> &'static str {
        "Eat, grow, battle"
    }

    fn hue(&self) -> Hue {
        Hue::Green
    }

    fn picture(&self, canvas: &mut Canvas) {
        let mut snake = Snake::straight(Cell(2, 3), Direction::Right, 3);
        for way in [
            Direction::Up,
            Direction::Up,
            Direction::Up,
            Direction::Right,
            Direction::Right,
            Direction::Down,
            Direction::Down,
            Direction::Right,
        ] {
            snake.heading = way;
            snake.advance(snake.head().next(way), true);
        }
        for (Cell(x, y), tile) in
            snake_tiles(&snake, Skin::Solid, self.hue(), false).chain([(Cell(6, 2), Tile::FOOD)])
        {
            tile.draw_small(&mut canvas.part(i32::from(x) * 2, y.into(), 2, 1));
        }
    }

    fn preview(&self, canvas: &mut Canvas, config: &RoomConfig) {
        let solo = serde_json::from_value::<(Level, Arena)>(config.options.clone()).ok();
        // Half as many cells each way as the real box has.
        let columns = solo.map_or(pit::WIDTH, |(level, _)| level.side()).div_euclid(2).max(7);
        let rows = solo.map_or(pit::HEIGHT, |(level, _)| level.side()) / 2;
        let rows = rows.min((canvas.height - 2).clamp(3, 20) as i8);
        let mut tiles: Vec<_> =
            snake_tiles(&posed(Cell(4, 0)), Skin::Solid, self.hue(), false).collect();
        tiles.push((Cell(6, 1), Tile::FOOD));
        if battle_settings(config).is_some() {
            tiles.extend(snake_tiles(&posed(Cell(12, rows - 2)), SKINS[0], Hue::Blue, false));
        }
        let walls = if solo.is_some_and(|(_, arena)| arena == Arena::Unbounded) {
            solo_screen::OPEN_WALLS
        } else {
            border::THICK
        };
        let mut field =
            Field::fitting(columns, rows, i32::from(columns) * 2 + 2, i32::from(rows) + 2);
        let (width, height) = field.size();
        field.draw(&mut canvas.middle(width, height), walls, self.hue().ink(), tiles.into_iter());
    }

    fn board_to_beat(&self, config: &RoomConfig) -> Option<&'static Leaderboard> {
        (config.rules == Solo::ID).then_some(if config.daily { &DAILY_BOARD } else { &SOLO_BOARD })
    }

    fn variants(&self) -> Vec<Variant> {
        let solo = Variant::of::<Solo, solo_screen::SoloScreen>(&narrator::SoloNarrator);
        let battle = Variant::of::<Battle, battle_screen::BattleScreen>(&narrator::BattleNarrator);
        vec![
            solo,
            battle,
            Variant { rules: Rules::older::<Solo, 1>(), ..solo },
            Variant { rules: Rules::older::<Battle, 1>(), ..battle },
        ]
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[SOLO_BOARD, DAILY_BOARD, BATTLE_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        Arguments::augment_args(command)
    }

    fn request(&self, options: &ArgMatches) -> Result<PlayRequest, Refusal> {
        let asked: Arguments = parsed(options)?;
        let Arguments { level, arena, daily, friend, anyone, .. } = asked;
        let usual = Settings::default();
        let settings = Settings {
            speed: asked.speed.unwrap_or(usual.speed),
            rounds_to_win: asked.rounds.unwrap_or(usual.rounds_to_win),
            bots: asked.bot_level.unwrap_or(usual.bots),
        };
        let extra_bots = asked.house_bots.unwrap_or(0).into();
        let battle = |title, access, start, bots_up_to| {
            let solo = RoomConfig::solo::<Battle>(
                ID,
                title,
                &Some(settings).filter(|_| settings != usual),
            );
            RoomConfig {
                access,
                start,
                bots_up_to,
                extra_bots,
                most_people: MOST_SNAKES - extra_bots,
                ..solo
            }
        };
        let config = if friend {
            battle(
                "Private battle",
                Access::Friends,
                Start::ByHost,
                if extra_bots == 0 { 2 } else { 0 },
            )
        } else if anyone {
            battle("Public battle", Access::Queue(ID.into()), Start::After(2000), 4)
        } else if daily {
            daily_config()
        } else {
            RoomConfig::solo::<Solo>(ID, format!("{level}, {arena}"), &Some((level, arena)))
        };
        let board = if daily { &DAILY_BOARD } else { &SOLO_BOARD };
        Ok(PlayRequest { rival: asked.ghost.map(|who| Rival { board, who }), ..config.into() })
    }

    fn modes(&self) -> Vec<Mode> {
        let level = Choice::new("Level", "--level", Level::ALL, Level::Medium);
        let arena = Choice::new("Arena", "--arena", Arena::ALL, Arena::Bounded);
        let ghost = Choice::new("Ghost", "--ghost", ["leader", "me", "friend"], "leader");
        let house = Medal::ALL.iter().map(|medal| medal.runner());
        let daily_ghost = Choice::new(
            "Ghost",
            "--ghost",
            house.chain(["leader", "me", "friend"].map(String::from)),
            Medal::Bronze.runner(),
        );
        let daily = "One box and one run of food for everyone today. Your best run counts.";
        vec![
            Mode::new(
                "Solo",
                "Three lives, and a place on the leaderboard.",
                &[],
                vec![level, arena],
            ),
            Mode::new("Daily game", daily, &["--daily"], vec![]),
            Mode::new(
                "Race a ghost",
                "A best run replays beside you, with the same food. This is practice.",
                &[],
                vec![ghost],
            ),
            Mode::new(
                "Race a daily ghost",
                "Today's game beside the house bot, or a best run. It counts.",
                &["--daily"],
                vec![daily_ghost],
            ),
            Mode::new(
                "Battle anyone",
                "The last snake alive wins. Bots make up the numbers.",
                &["--anyone"],
                vec![],
            ),
            Mode::for_friends(
                "Battle friends",
                "Up to eight snakes in a private room.",
                "--friend",
                vec![
                    Choice::new("Speed", "--speed", Speed::ALL, Speed::Normal),
                    Choice::new("Rounds", "--rounds", 1..=MOST_ROUNDS_TO_WIN, 3),
                    Choice::new("House bots", "--house-bots", 0..MOST_SNAKES, 0),
                    Choice::new("Bot level", "--bot-level", bot::Level::ALL, bot::Level::Medium),
                ],
            ),
        ]
    }

    fn setup(&self, config: &RoomConfig, people: usize) -> Option<Setup> {
        let settings @ Settings { speed, rounds_to_win, bots } = battle_settings(config)?;
        let rounds = rounds_to_win + (rounds_to_win - 1) * people.min(MOST_SNAKES) as u32 / 2;
        Some(Setup {
            options: vec![
                format!("--speed={speed}"),
                format!("--rounds={rounds_to_win}"),
                format!("--house-bots={}", config.extra_bots),
                format!("--bot-level={bots}"),
            ],
            summary: "a battle".into(),
            length: settings.period() * 208 * rounds,
        })
    }

    fn daily(&self) -> Option<Daily> {
        Some(Daily { title: "Daily Snake", config: daily_config(), is_won_or_lost: false })
    }

    fn party_games(&self) -> &'static [&'static [&'static str]] {
        &[&[]]
    }

    fn advice(&self, config: &RoomConfig) -> Option<String> {
        let (level, arena): (Level, Arena) = serde_json::from_value(config.options.clone()).ok()?;
        let walls = match arena {
            Arena::Bounded => "A wall costs a life",
            Arena::Unbounded => "Walls wrap round",
        };
        Some(format!("The box is {0} by {0}. {walls}.", level.side()))
    }
}
