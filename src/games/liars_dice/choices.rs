//! What can be chosen about a table: on the command line, and on the set-up screen.

use std::time::Duration;

use clap::{ArgMatches, Args, value_parser};

use super::{
    ID,
    rules::{LONGEST_TURN_SECONDS, LiarsDice, MOST_DICE, MOST_PLAYERS, Settings},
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
    /// How many dice each player starts with, 1 to 5 [default: 5]
    #[arg(long, value_name = "N", conflicts_with = "anyone", value_parser = value_parser!(u8).range(1..=MOST_DICE as i64))]
    dice: Option<u8>,
    /// Seconds for each turn, 1 to 3600 [default: 30 with friends, no clock when alone]
    #[arg(long, value_name = "SECONDS", conflicts_with = "anyone", value_parser = value_parser!(u32).range(1..=LONGEST_TURN_SECONDS.into()))]
    clock: Option<u32>,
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
    pub settings: Settings,
}

impl DiceChoices {
    pub const WITH_FRIENDS: Self =
        Self { company: Company::Friends, house_bots: 0, settings: Settings::USUAL };
    const WITH_ANYONE: Self = Self { company: Company::Anyone, ..Self::WITH_FRIENDS };
    const ALONE: Self =
        Self { company: Company::Alone, house_bots: USUAL_BOTS, ..Self::WITH_FRIENDS };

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
        let stored = serde_json::from_value::<Option<Settings>>(config.options.clone()).ok()?;
        let settings = Settings { is_timed_alone: false, ..stored.unwrap_or_default() };
        settings.are_possible().then_some(Self {
            house_bots: config.extra_bots,
            settings,
            ..Self::WITH_FRIENDS
        })
    }

    fn form(self) -> TypedForm<Self> {
        let bots = usize::from(self.company == Company::Alone)..MOST_PLAYERS;
        TypedForm::new(self)
            .field("House bots", bots, self.house_bots, |table, count| table.house_bots = count)
            .field("Dice", 1..=MOST_DICE, self.settings.dice, |table, dice| {
                table.settings.dice = dice
            })
    }
}

impl Choices for DiceChoices {
    fn request(&self) -> PlayRequest {
        let bots = self.house_bots;
        let options = (self.settings != Settings::USUAL).then_some(self.settings);
        let titled = |title: &str| RoomConfig {
            extra_bots: bots,
            ..RoomConfig::solo::<LiarsDice>(ID, title, &options)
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
        self.settings.dice = asked.dice.map_or(self.settings.dice, usize::from);
        if let Some(seconds) = asked.clock {
            self.settings.turn_seconds = seconds;
            self.settings.is_timed_alone = self.company == Company::Alone;
        }
        Ok(())
    }

    fn mode(&self) -> Mode {
        let seconds = self.settings.turn_seconds;
        let form = self.form().field("Clock (s)", [15, 30, 60, 120], seconds, |table, seconds| {
            table.settings.turn_seconds = seconds
        });
        Mode::new(
            "With friends",
            "Up to eight at a private table, with a clock on each turn.",
            form,
        )
    }

    /// The usual dice and clock are left out: programs rely on the list having just one entry then.
    fn flags(&self) -> Vec<String> {
        let Settings { dice, turn_seconds, .. } = self.settings;
        let mut flags = vec![format!("--house-bots={}", self.house_bots)];
        if dice != Settings::USUAL.dice {
            flags.push(format!("--dice={dice}"));
        }
        if turn_seconds != Settings::USUAL.turn_seconds {
            flags.push(format!("--clock={turn_seconds}"));
        }
        flags
    }

    fn summary(&self) -> String {
        const HANDS: [&str; MOST_DICE] =
            ["one die", "two dice", "three dice", "four dice", "five dice"];
        format!("{} each", HANDS[self.settings.dice - 1])
    }

    fn differences(&self) -> Vec<String> {
        let seconds = self.settings.turn_seconds;
        let clock = (seconds != Settings::USUAL.turn_seconds)
            .then(|| format!("{} a turn", counted(seconds, "second")));
        clock
            .into_iter()
            .chain((self.house_bots > 0).then(|| counted(self.house_bots, "bot")))
            .collect()
    }

    fn length(&self, people: usize) -> Duration {
        // Every die is lost but about half of the winner's, and a round is longer with more to bid.
        let players = (people + self.house_bots).clamp(2, MOST_PLAYERS);
        let rounds = players * self.settings.dice - self.settings.dice.div_ceil(2);
        Duration::from_secs((rounds * (16 + players)) as u64)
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
