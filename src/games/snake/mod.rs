//! Snake: alone, against a ghost, or in a battle.

mod battle;
mod battle_screen;
mod bot;
mod field;
mod grid;
mod held_key;
mod narrator;
mod pit;
mod solo;
mod solo_screen;
#[cfg(test)]
mod tests;

use std::time::Duration;

use clap::{ArgMatches, Args};

use self::{
    battle::Battle,
    pit::MOST_SNAKES,
    solo::{Arena, Level, Solo},
};
use super::{Cabinet, Choice, Mode, Request, Rival, Setup, Variant, cabinet::parsed};
use crate::{
    base::Refusal,
    engine::{Access, Facet, Leaderboard, Ranking, RoomConfig, Rules, Start},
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
    /// Race a best run, in its own box: me, leader, friend (the best of them) or a name
    #[arg(long, value_name = "WHO", conflicts_with = "battle")]
    ghost: Option<String>,
    /// Open a private battle, and show the line to paste to friends
    #[arg(long, group = "battle")]
    friend: bool,
    /// A public battle, with house bots to make up the numbers
    #[arg(long, group = "battle")]
    anyone: bool,
}

pub struct SnakeCabinet;

impl Cabinet for SnakeCabinet {
    fn id(&self) -> &'static str {
        ID
    }

    fn tagline(&self) -> &'static str {
        "Eat, grow, battle"
    }

    fn hue(&self) -> Hue {
        Hue::Green
    }

    fn picture(&self, canvas: &mut Canvas) {
        let body = self.hue().fill();
        for (x, y, width, height) in
            [(0, 3, 6, 1), (4, 1, 2, 2), (4, 0, 6, 1), (8, 1, 2, 1), (8, 2, 4, 1)]
        {
            canvas.part(x, y, width, height).fill(" ", body);
        }
        canvas.text(11, 2, ":>", body);
        canvas.text(15, 2, "()", Hue::Red.fill());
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

    fn request(&self, options: &ArgMatches) -> Result<Request, Refusal> {
        let Arguments { level, arena, daily, ghost, friend, anyone } = parsed(options)?;
        let battle = |title, access, start, bots_up_to| {
            let solo = RoomConfig::solo::<Battle>(ID, title, &());
            RoomConfig { access, start, bots_up_to, most_people: MOST_SNAKES, ..solo }
        };
        let config = if friend {
            battle("Private battle", Access::Friends, Start::ByHost, 2)
        } else if anyone {
            battle("Public battle", Access::Queue(ID.into()), Start::After(2000), 4)
        } else if daily {
            RoomConfig { daily, ..RoomConfig::solo::<Solo>(ID, "Daily game", &None) }
        } else {
            RoomConfig::solo::<Solo>(ID, format!("{level}, {arena}"), &Some((level, arena)))
        };
        let board = if daily { &DAILY_BOARD } else { &SOLO_BOARD };
        Ok(Request { rival: ghost.map(|who| Rival { board, who }), ..config.into() })
    }

    fn modes(&self) -> Vec<Mode> {
        let level = Choice::new("Level", "--level", Level::ALL, Level::Medium);
        let arena = Choice::new("Arena", "--arena", Arena::ALL, Arena::Bounded);
        let ghost = Choice::new("Ghost", "--ghost", ["leader", "me", "friend"], "leader");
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
                vec![ghost.clone()],
            ),
            Mode::new(
                "Race a daily ghost",
                "Today's game beside a best run. It counts.",
                &["--daily"],
                vec![ghost],
            ),
            Mode::new(
                "Battle anyone",
                "The last snake alive wins. Bots make up the numbers.",
                &["--anyone"],
                vec![],
            ),
            Mode::new(
                "Battle friends",
                "Up to eight snakes in a private room.",
                &["--friend"],
                vec![],
            ),
        ]
    }

    fn setup(&self, _: &RoomConfig, people: usize) -> Option<Setup> {
        let rounds = 3 + people.min(MOST_SNAKES) as u64;
        Some(Setup {
            options: Vec::new(),
            summary: "a battle".into(),
            length: Duration::from_secs(25 * rounds),
        })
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
