//! What can be chosen about a table: on the command line, and on the set-up screen.

use std::{num::NonZeroU8, time::Duration};

use clap::{ArgMatches, Args, value_parser};

use super::{
    ID,
    rules::{LONGEST_TURN_SECONDS, LiarsDice, MOST_DICE, MOST_PLAYERS, Settings},
};
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{Access, RoomConfig, Start},
    kit::{Choices, Mode, PlayRequest, Setup, TypedForm, choices::parsed},
};

/// Any number of people can be parted among such tables with nobody left alone.
const SMALLEST_TABLE: usize = 3;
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
    /// With --friend: the seats at each table, 3 to 8 [default: 8]
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u8).range(SMALLEST_TABLE as i64..=MOST_PLAYERS as i64))]
    seats: Option<u8>,
    /// With --friend: after so many rounds the most dice win. 0 plays to the last die
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u8).range(0..=40))]
    most_rounds: Option<u8>,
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
    /// At each private table, with the bots'.
    seats: usize,
    pub settings: Settings,
}

impl DiceChoices {
    pub const WITH_FRIENDS: Self = Self {
        company: Company::Friends,
        house_bots: 0,
        seats: MOST_PLAYERS,
        settings: Settings::USUAL,
    };
    /// Short, and as long at one table as at the next.
    pub const FOR_A_PARTY: Self = Self {
        seats: 4,
        settings: Settings { dice: 3, most_rounds: NonZeroU8::new(5), ..Settings::USUAL },
        ..Self::WITH_FRIENDS
    };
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
            seats: if config.access.is_private() {
                config.most_people + config.extra_bots
            } else {
                MOST_PLAYERS
            },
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
                most_people: self.seats.saturating_sub(bots).max(1),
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
        self.seats = asked.seats.map_or(self.seats, usize::from);
        self.settings.most_rounds =
            asked.most_rounds.map_or(self.settings.most_rounds, NonZeroU8::new);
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
        let most_rounds = self.settings.most_rounds.map_or(0, NonZeroU8::get);
        let form = form
            .field("Seats", SMALLEST_TABLE..=MOST_PLAYERS, self.seats, |table, seats| {
                table.seats = seats
            })
            .field("Most rounds", [0, 5, 10, 15], most_rounds, |table, most| {
                table.settings.most_rounds = NonZeroU8::new(most)
            });
        Mode::new(
            "With friends",
            "Private tables, with a clock on each turn. 0 rounds is no limit.",
            form,
        )
    }

    fn flags(&self) -> Vec<String> {
        let mut flags = vec![
            format!("--house-bots={}", self.house_bots),
            format!("--dice={}", self.settings.dice),
            format!("--clock={}", self.settings.turn_seconds),
        ];
        if self.seats != MOST_PLAYERS {
            flags.push(format!("--seats={}", self.seats));
        }
        flags.extend(self.settings.most_rounds.map(|most| format!("--most-rounds={most}")));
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
            .chain((self.seats < MOST_PLAYERS).then(|| format!("tables of up to {}", self.seats)))
            .chain(
                self.settings
                    .most_rounds
                    .map(|most| format!("at most {}", counted(most.get(), "round"))),
            )
            .chain((self.house_bots > 0).then(|| counted(self.house_bots, "bot")))
            .collect()
    }

    fn length(&self, people: usize) -> Duration {
        // Every die is lost but about half of the winner's, and a round is longer with more to bid.
        let players = (people + self.house_bots).clamp(2, self.seats.max(2));
        let to_the_end = players * self.settings.dice - self.settings.dice.div_ceil(2);
        let rounds =
            self.settings.most_rounds.map_or(to_the_end, |most| to_the_end.min(most.get().into()));
        Duration::from_secs((rounds * (8 + 3 * players)) as u64)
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
