//! Liar's Dice: bids on dice that nobody else can see, for two to eight.

mod achievements;
mod bid;
mod bot;
mod die_face;
mod narrator;
mod rules;
mod screen;
mod showdown;
#[cfg(test)]
mod tests;

use std::time::Duration;

use clap::{ArgMatches, Args, value_parser};

use self::rules::{LiarsDice, MOST_PLAYERS};
use super::{Cabinet, Choice, Mode, PlayRequest, Setup, Variant, WINS_BOARD, cabinet::parsed};
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{Access, Leaderboard, Ranking, RoomConfig, Start},
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "liars-dice";

const BOTS_BOARD: Leaderboard =
    Leaderboard::new("bots", "Most bots beaten at once", "Bots", Ranking::Best);
const USUAL_BOTS: usize = 2;
const PUBLIC_TABLE_FILLS_TO: usize = 3;
const WAIT_FOR_STRANGERS_MS: u32 = 5000;

#[derive(Args)]
struct Arguments {
    /// Open a private table, and show the line to paste to friends
    #[arg(long, conflicts_with = "anyone")]
    friend: bool,
    /// A public table, with house bots to make up the numbers
    #[arg(long, conflicts_with = "house_bots")]
    anyone: bool,
    /// How many house bots play, up to 7 [default: 2 when alone, 0 with friends]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=7))]
    house_bots: Option<u8>,
}

fn with_bots(title: impl Into<String>, extra_bots: usize) -> RoomConfig {
    RoomConfig { extra_bots, ..RoomConfig::solo::<LiarsDice>(ID, title, &()) }
}

pub struct LiarsDiceCabinet;

impl Cabinet for LiarsDiceCabinet {
    fn id(&self) -> &'static str {
        ID
    }

    fn name(&self) -> &'static str {
        "Liar's Dice"
    }

    fn tagline(&self) -> &'static str {
        "Bid, bluff, call it"
    }

    fn hue(&self) -> Hue {
        Hue::Pink
    }

    fn picture(&self, canvas: &mut Canvas) {
        die_face::draw_dice(&mut canvas.rows(0, 3), &[5], None);
        canvas.part(8, 1, 5, 3).fill(" ", self.hue().fill());
        canvas.text(10, 2, "?", self.hue().fill().bold());
        canvas.text(0, 3, "3 × 5?", Ink::QUIET);
    }

    fn preview(&self, canvas: &mut Canvas, _: &RoomConfig) {
        let hand = [1, 3, 5, 5, 6];
        let hand = &hand[..((canvas.width + 1) / (die_face::LARGE.0 + 1)).clamp(1, 5) as usize];
        die_face::draw_dice(
            &mut canvas.middle(die_face::width_of_large(hand.len()), 5),
            hand,
            None,
        );
    }

    fn variants(&self) -> Vec<Variant> {
        vec![Variant::of::<LiarsDice, screen::DiceScreen>(&narrator::DiceNarrator)]
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[WINS_BOARD, BOTS_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        Arguments::augment_args(command)
    }

    fn request(&self, options: &ArgMatches) -> Result<PlayRequest, Refusal> {
        let Arguments { friend, anyone, house_bots } = parsed(options)?;
        let bots = house_bots.map_or(if friend || anyone { 0 } else { USUAL_BOTS }, usize::from);
        let most_people = MOST_PLAYERS - bots;
        let config = if friend {
            let fewest_people = if bots == 0 { 2 } else { 1 };
            RoomConfig {
                access: Access::Friends,
                start: Start::ByHost,
                fewest_people,
                most_people,
                ..with_bots("Private table", bots)
            }
        } else if anyone {
            RoomConfig {
                access: Access::Queue(ID.into()),
                start: Start::After(WAIT_FOR_STRANGERS_MS),
                bots_up_to: PUBLIC_TABLE_FILLS_TO,
                most_people,
                ..with_bots("Public table", 0)
            }
        } else if bots == 0 {
            refuse!(Invalid: "Alone, you need a house bot to play against");
        } else {
            with_bots(format!("Against {}", counted(bots, "bot")), bots)
        };
        Ok(config.into())
    }

    fn modes(&self) -> Vec<Mode> {
        let bots = |fewest, usual| {
            vec![Choice::new("House bots", "--house-bots", fewest..MOST_PLAYERS, usual)]
        };
        vec![
            Mode::new(
                "Against the bots",
                "They reckon the odds, and sometimes bluff. There is no clock.",
                &[],
                bots(1, USUAL_BOTS),
            ),
            Mode::for_friends(
                "With friends",
                "Up to eight at a private table, with 30 seconds a turn.",
                "--friend",
                bots(0, 0),
            ),
            Mode::new(
                "With anyone",
                "A public table. Bots make up the numbers.",
                &["--anyone"],
                vec![],
            ),
        ]
    }

    fn setup(&self, config: &RoomConfig, people: usize) -> Option<Setup> {
        // Nearly every die must be lost, and a round is longer with more to bid.
        let players = (people + config.extra_bots).clamp(2, MOST_PLAYERS) as u64;
        Some(Setup {
            options: vec![format!("--house-bots={}", config.extra_bots)],
            summary: "five dice each".into(),
            length: Duration::from_secs((players * 5 - 3) * (16 + players)),
        })
    }

    fn party_games(&self) -> &'static [&'static [&'static str]] {
        &[&[]]
    }
}
