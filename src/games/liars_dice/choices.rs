//! What can be chosen about a table: on the command line, and on the set-up screen.

use std::{num::NonZeroU8, sync::Arc, time::Duration};

use super::{
    ID,
    rules::{LONGEST_TURN_SECONDS, LiarsDice, MOST_DICE, MOST_PLAYERS, Settings},
};
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{Access, RoomConfig, Start},
    kit::{FRIEND, GameMode, GameOption, OptionTable, Values},
};

/// Any number of people can be parted among such tables with nobody left alone.
const SMALLEST_TABLE: usize = 3;
const USUAL_BOTS: usize = 2;
const PUBLIC_TABLE_FILLS_TO: usize = 3;
const WAIT_FOR_STRANGERS_MS: u32 = 5000;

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
    /// At each private table, counting the bots' seats.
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

    /// The config's choices, for a private table.
    pub fn read(config: &RoomConfig) -> Option<Self> {
        let stored = config.options_as::<Option<Settings>>()?;
        let settings = Settings { is_timed_alone: false, ..stored.unwrap_or_default() };
        let house_bots = config.extra_bots;
        let seats =
            if config.access.is_private() { config.most_people + house_bots } else { MOST_PLAYERS };
        settings.are_possible().then_some(Self {
            house_bots,
            seats,
            settings,
            ..Self::WITH_FRIENDS
        })
    }

    pub fn config(&self) -> RoomConfig {
        let bots = self.house_bots;
        let options = (self.settings != Settings::USUAL).then_some(self.settings);
        let solo = RoomConfig { extra_bots: bots, ..RoomConfig::solo::<LiarsDice>(ID, &options) };
        match self.company {
            Company::Alone => solo,
            Company::Friends => RoomConfig {
                access: Access::Friends,
                start: Start::ByHost,
                fewest_people: if bots == 0 { 2 } else { 1 },
                most_people: self.seats.saturating_sub(bots).max(1),
                ..solo
            },
            Company::Anyone => RoomConfig {
                access: Access::Queue(ID.into()),
                start: Start::After(WAIT_FOR_STRANGERS_MS),
                bots_up_to: PUBLIC_TABLE_FILLS_TO,
                most_people: MOST_PLAYERS,
                ..solo
            },
        }
    }

    fn check(&self) -> Result<(), Refusal> {
        if self.company == Company::Alone && self.house_bots == 0 {
            refuse!(Invalid: "Alone, you need a house bot to play against");
        }
        Ok(())
    }

    fn summary(&self) -> String {
        const HANDS: [&str; MOST_DICE] =
            ["one die", "two dice", "three dice", "four dice", "five dice"];
        format!("{dice} each", dice = HANDS[self.settings.dice - 1])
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

fn options() -> Vec<GameOption<DiceChoices>> {
    type Row = GameOption<DiceChoices>;
    vec![
        Row::new("house-bots", Values::numbers(0..=MOST_PLAYERS - 1), |table| {
            &mut table.house_bots
        })
        .label("House bots")
        .help("How many house bots play")
        .default_in_help("2 when alone, 0 with friends")
        .offering(|table, _| {
            let fewest = usize::from(table.company == Company::Alone);
            (fewest..MOST_PLAYERS).map(|bots| bots.to_string()).collect()
        })
        .in_words(|table| counted(table.house_bots, "bot"))
        .conflicts_with(&["anyone"]),
        Row::new("dice", Values::numbers(1..=MOST_DICE), |table| &mut table.settings.dice)
            .label("Dice")
            .help("How many dice each player starts with")
            .conflicts_with(&["anyone"]),
        Row::converted(
            "clock",
            Values::numbers(1..=LONGEST_TURN_SECONDS).named("SECONDS").offering([15, 30, 60, 120]),
            |table| table.settings.turn_seconds,
            |table, seconds| {
                table.settings.turn_seconds = seconds;
                table.settings.is_timed_alone = table.company == Company::Alone;
            },
        )
        .labelled_as_clock()
        .help("Seconds for each turn")
        .default_in_help("30 with friends, no clock when alone")
        .shown_if(|table| table.company == Company::Friends)
        .in_words(|table| {
            format!("{time} a turn", time = counted(table.settings.turn_seconds, "second"))
        })
        .conflicts_with(&["anyone"]),
        Row::new("seats", Values::numbers(SMALLEST_TABLE..=MOST_PLAYERS), |table| &mut table.seats)
            .label("Seats")
            .help("the seats at each table")
            .in_words(|table| format!("tables of up to {seats}", seats = table.seats))
            .for_friends()
            .unlisted_when_usual(),
        Row::most_rounds([0, 5, 10, 15], |table| &mut table.settings.most_rounds)
            .help("after so many rounds the most dice win. 0 plays to the last die")
            .in_words(|table| {
                let most = table.settings.most_rounds.map_or(0, |most| most.get());
                format!("at most {rounds}", rounds = counted(most, "round"))
            })
            .for_friends(),
    ]
}

pub fn modes() -> Vec<GameMode> {
    let table = Arc::new(OptionTable {
        check: |table, _, _| DiceChoices::check(table),
        read: DiceChoices::read,
        summary: DiceChoices::summary,
        length: Box::new(DiceChoices::length),
        ..OptionTable::new(options(), |table| table.config().into())
    });
    vec![
        GameMode::new("Against the bots", &table, DiceChoices::ALONE)
            .blurb("They reckon the odds, and sometimes bluff. There is no clock."),
        GameMode::new("With friends", &table, DiceChoices::WITH_FRIENDS)
            .blurb("Private tables, with a clock on each turn. 0 rounds is no limit.")
            .flag(FRIEND, "Open a private table, and show the line to paste to friends"),
        GameMode::fixed("With anyone", DiceChoices::WITH_ANYONE.config())
            .blurb("A public table. Bots make up the numbers.")
            .flag("anyone", "A public table, with house bots to make up the numbers"),
    ]
}
