//! What can be chosen about a table: on the command line, and on the set-up screen.

use std::time::Duration;

use clap::{ArgMatches, Args, value_parser};

use super::{
    ID,
    rules::{LiarsDice, MOST_PLAYERS},
};
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{Access, RoomConfig, Start},
    games::{Choices, Mode, PlayRequest, Setup, TypedForm, choices::parsed},
};

const USUAL_BOTS: usize = 2;
const PUBLIC_TABLE_FILLS_TO: usize = 3;
const WAIT_FOR_STRANGERS_MS: u32 = 5000;

#[derive(Args)]
pub struct Arguments {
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

#[derive(Clone, Copy, PartialEq)]
enum Company {
    Alone,
    Friends,
    Anyone,
}

#[derive(Clone, Copy)]
pub struct DiceChoices {
    company: Company,
    house_bots: usize,
}

impl DiceChoices {
    pub const WITH_FRIENDS: Self = Self { company: Company::Friends, house_bots: 0 };
    const WITH_ANYONE: Self = Self { company: Company::Anyone, ..Self::WITH_FRIENDS };
    const ALONE: Self = Self { company: Company::Alone, house_bots: USUAL_BOTS };

    /// What a line of `play liars-dice` asks for.
    pub fn typed(line: &ArgMatches) -> Result<Self, Refusal> {
        let mut choices = match parsed(line)? {
            Arguments { friend: true, .. } => Self::WITH_FRIENDS,
            Arguments { anyone: true, .. } => Self::WITH_ANYONE,
            _ => Self::ALONE,
        };
        choices.apply(line)?;
        if choices.company == Company::Alone && choices.house_bots == 0 {
            refuse!(Invalid: "Alone, you need a house bot to play against");
        }
        Ok(choices)
    }

    /// The config's choices, for a private table.
    pub fn read(config: &RoomConfig) -> Option<Self> {
        Some(Self { house_bots: config.extra_bots, ..Self::WITH_FRIENDS })
    }

    fn form(self) -> TypedForm<Self> {
        let bots = usize::from(self.company == Company::Alone)..MOST_PLAYERS;
        TypedForm::new(self)
            .field("House bots", bots, self.house_bots, |table, count| table.house_bots = count)
    }
}

impl Choices for DiceChoices {
    fn request(&self) -> PlayRequest {
        let bots = self.house_bots;
        let titled = |title: &str| RoomConfig {
            extra_bots: bots,
            ..RoomConfig::solo::<LiarsDice>(ID, title, &())
        };
        PlayRequest::from(match self.company {
            Company::Alone => titled(&format!("Against {}", counted(bots, "bot"))),
            Company::Friends => RoomConfig {
                access: Access::Friends,
                start: Start::ByHost,
                fewest_people: if bots == 0 { 2 } else { 1 },
                most_people: MOST_PLAYERS - bots,
                ..titled("Private table")
            },
            Company::Anyone => RoomConfig {
                access: Access::Queue(ID.into()),
                start: Start::After(WAIT_FOR_STRANGERS_MS),
                bots_up_to: PUBLIC_TABLE_FILLS_TO,
                most_people: MOST_PLAYERS,
                ..titled("Public table")
            },
        })
    }
}

impl Setup for DiceChoices {
    fn apply(&mut self, line: &ArgMatches) -> Result<(), Refusal> {
        let asked: Arguments = parsed(line)?;
        self.house_bots = asked.house_bots.map_or(self.house_bots, usize::from);
        Ok(())
    }

    fn mode(&self) -> Mode {
        let blurb = "Up to eight at a private table, with 30 seconds a turn.";
        Mode::new("With friends", blurb, self.form())
    }

    fn flags(&self) -> Vec<String> {
        vec![format!("--house-bots={}", self.house_bots)]
    }

    fn summary(&self) -> String {
        "five dice each".into()
    }

    fn length(&self, people: usize) -> Duration {
        // Nearly every die must be lost, and a round is longer with more to bid.
        let players = (people + self.house_bots).clamp(2, MOST_PLAYERS) as u64;
        Duration::from_secs((players * 5 - 3) * (16 + players))
    }
}

pub fn modes() -> Vec<Mode> {
    let about_the_bots = "They reckon the odds, and sometimes bluff. There is no clock.";
    let about_strangers = "A public table. Bots make up the numbers.";
    vec![
        Mode::new("Against the bots", about_the_bots, DiceChoices::ALONE.form()),
        DiceChoices::WITH_FRIENDS.mode(),
        Mode::fixed("With anyone", about_strangers, DiceChoices::WITH_ANYONE),
    ]
}
