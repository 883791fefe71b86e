//! What can be chosen about a run or a battle: on the command line, and on the set-up screen.

use std::{num::NonZeroU8, time::Duration};

use clap::{ArgMatches, Args, value_parser};

use super::{
    DAILY_BOARD, ID, SOLO_BOARD,
    battle::{Battle, MOST_ROUNDS_TO_WIN, Settings, Speed},
    bot,
    pit::MOST_SNAKES,
    solo::{Arena, Level, Solo},
};
use crate::{
    base::{Refusal, text::counted, word_enum},
    engine::{Access, Game, Medal, RoomConfig, Start},
    kit::{Choices, Mode, PlayRequest, Rival, Setup, TypedForm, choices::parsed},
};

word_enum! {
    pub enum SpeedChoice {
        Auto = "auto",
        Slow = "slow",
        Normal = "normal",
        Fast = "fast",
    }
}

#[derive(Args)]
pub struct Arguments {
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
    /// With --friend: how fast the snakes go. auto is normal, or slower to suit a slow link [default: auto]
    #[arg(long, requires = "friend", ignore_case = true)]
    speed: Option<SpeedChoice>,
    /// With --friend: the rounds that win the battle, 1 to 5 [default: 3]
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u32).range(1..=MOST_ROUNDS_TO_WIN.into()))]
    rounds: Option<u32>,
    /// With --friend: after so many rounds whoever is ahead wins. 0 is no limit
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u8).range(0..=40))]
    most_rounds: Option<u8>,
    /// With --friend: how many of the eight snakes are house bots, 0 to 7
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u8).range(0..=7))]
    house_bots: Option<u8>,
    /// With --friend: how well they play [default: medium]
    #[arg(long, value_name = "LEVEL", requires = "friend", ignore_case = true)]
    bot_level: Option<bot::Level>,
}

pub fn daily_config() -> RoomConfig {
    RoomConfig { daily: true, ..RoomConfig::solo::<Solo>(ID, "Daily game", &None) }
}

#[derive(Default)]
struct RunChoices {
    level: Level,
    arena: Arena,
    /// Today's game has a level and an arena of its own.
    is_daily: bool,
    ghost: Option<String>,
}

impl Choices for RunChoices {
    fn request(&self) -> PlayRequest {
        let Self { level, arena, .. } = *self;
        let (config, board) = if self.is_daily {
            (daily_config(), &DAILY_BOARD)
        } else {
            let title = format!("{level}, {arena}");
            (RoomConfig::solo::<Solo>(ID, title, &Some((level, arena))), &SOLO_BOARD)
        };
        PlayRequest { rival: self.ghost.clone().map(|who| Rival { board, who }), ..config.into() }
    }
}

#[derive(Clone, Copy, Default)]
pub struct BattleChoices {
    is_public: bool,
    settings: Settings,
    house_bots: usize,
}

impl BattleChoices {
    /// The config's choices, for a private battle. `None` if it is not a battle's.
    pub fn read(config: &RoomConfig) -> Option<Self> {
        let settings = serde_json::from_value::<Option<Settings>>(config.options.clone()).ok()?;
        (config.rules == Battle::ID).then(|| Self {
            is_public: false,
            settings: settings.unwrap_or_default(),
            house_bots: config.extra_bots,
        })
    }

    /// Short, and about as long at one table as at the next.
    pub fn for_a_party() -> Self {
        let settings = Settings { most_rounds: NonZeroU8::new(3), ..Settings::default() };
        Self { settings, ..Self::default() }
    }

    fn speed(&self) -> SpeedChoice {
        match self.settings.speed {
            Speed::Slow => SpeedChoice::Slow,
            Speed::Fast => SpeedChoice::Fast,
            Speed::Normal if self.settings.is_speed_chosen => SpeedChoice::Normal,
            Speed::Normal => SpeedChoice::Auto,
        }
    }

    fn set_speed(&mut self, choice: SpeedChoice) {
        self.settings.is_speed_chosen = choice != SpeedChoice::Auto;
        self.settings.speed = match choice {
            SpeedChoice::Slow => Speed::Slow,
            SpeedChoice::Auto | SpeedChoice::Normal => Speed::Normal,
            SpeedChoice::Fast => Speed::Fast,
        };
    }
}

impl Choices for BattleChoices {
    fn request(&self) -> PlayRequest {
        let (title, access, start, bots_up_to) = if self.is_public {
            ("Public battle", Access::Queue(ID.into()), Start::After(2000), 4)
        } else {
            let bots_up_to = if self.house_bots == 0 { 2 } else { 0 };
            ("Private battle", Access::Friends, Start::ByHost, bots_up_to)
        };
        let options = (self.settings != Settings::default()).then_some(self.settings);
        PlayRequest::from(RoomConfig {
            access,
            start,
            bots_up_to,
            extra_bots: self.house_bots,
            most_people: MOST_SNAKES - self.house_bots,
            ..RoomConfig::solo::<Battle>(ID, title, &options)
        })
    }
}

impl Setup for BattleChoices {
    fn apply(&mut self, line: &ArgMatches) -> Result<(), Refusal> {
        let asked: Arguments = parsed(line)?;
        self.settings = Settings {
            most_rounds: asked.most_rounds.map_or(self.settings.most_rounds, NonZeroU8::new),
            rounds_to_win: asked.rounds.unwrap_or(self.settings.rounds_to_win),
            bots: asked.bot_level.unwrap_or(self.settings.bots),
            ..self.settings
        };
        self.set_speed(asked.speed.unwrap_or(self.speed()));
        self.house_bots = asked.house_bots.map_or(self.house_bots, usize::from);
        Ok(())
    }

    fn mode(&self) -> Mode {
        let Settings { rounds_to_win, most_rounds, bots, .. } = self.settings;
        let form = TypedForm::new(*self)
            .field("Speed", SpeedChoice::ALL.to_vec(), self.speed(), Self::set_speed)
            .field("Rounds", 1..=MOST_ROUNDS_TO_WIN, rounds_to_win, |battle, rounds| {
                battle.settings.rounds_to_win = rounds
            })
            .field("House bots", 0..MOST_SNAKES, self.house_bots, |battle, count| {
                battle.house_bots = count
            })
            .field("Bot level", bot::Level::ALL.to_vec(), bots, |battle, level| {
                battle.settings.bots = level
            })
            .field(
                "Most rounds",
                [0, 3, 6, 10],
                most_rounds.map_or(0, NonZeroU8::get),
                |battle, most| battle.settings.most_rounds = NonZeroU8::new(most),
            );
        Mode::new(
            "Battle friends",
            "A private room, with up to eight snakes to a box. 0 rounds is no limit.",
            form,
        )
    }

    fn flags(&self) -> Vec<String> {
        let mut flags = vec![
            format!("--speed={}", self.speed()),
            format!("--rounds={}", self.settings.rounds_to_win),
            format!("--house-bots={}", self.house_bots),
            format!("--bot-level={}", self.settings.bots),
        ];
        flags.extend(self.settings.most_rounds.map(|most| format!("--most-rounds={most}")));
        flags
    }

    fn summary(&self) -> String {
        "a battle".into()
    }

    fn differences(&self) -> Vec<String> {
        let Settings { speed, rounds_to_win, most_rounds, bots, .. } = self.settings;
        let usual = Settings::default();
        let differences = [
            (speed != usual.speed).then(|| format!("{speed} snakes")),
            (rounds_to_win != usual.rounds_to_win)
                .then(|| format!("{} to win", counted(rounds_to_win, "round"))),
            most_rounds.map(|most| format!("at most {}", counted(most.get(), "round"))),
            (self.house_bots > 0).then(|| counted(self.house_bots, &format!("{bots} bot"))),
        ];
        differences.into_iter().flatten().collect()
    }

    fn length(&self, people: usize) -> Duration {
        let to_win = self.settings.rounds_to_win;
        let rounds = to_win + (to_win - 1) * people.min(MOST_SNAKES) as u32 / 2;
        let rounds = self.settings.most_rounds.map_or(rounds, |most| rounds.min(most.get().into()));
        self.settings.period() * 208 * rounds
    }
}

pub fn request(line: &ArgMatches) -> Result<PlayRequest, Refusal> {
    let Arguments { level, arena, daily, ghost, friend, anyone, .. } = parsed(line)?;
    if !friend && !anyone {
        return Ok(RunChoices { level, arena, is_daily: daily, ghost }.request());
    }
    let mut battle = BattleChoices { is_public: anyone, ..BattleChoices::default() };
    battle.apply(line)?;
    Ok(battle.request())
}

/// A run beside one of these ghosts, starting with the first.
fn race_form(is_daily: bool, ghosts: Vec<String>) -> TypedForm<RunChoices> {
    let first = ghosts[0].clone();
    TypedForm::new(RunChoices { is_daily, ghost: Some(first.clone()), ..RunChoices::default() })
        .field("Ghost", ghosts, first, |run, who| run.ghost = Some(who))
}

pub fn modes() -> Vec<Mode> {
    let solo = TypedForm::new(RunChoices::default())
        .field("Level", Level::ALL.to_vec(), Level::default(), |run, level| run.level = level)
        .field("Arena", Arena::ALL.to_vec(), Arena::default(), |run, arena| run.arena = arena);
    let people = ["leader", "me", "friend"].map(String::from);
    let house = Medal::ALL.iter().map(|medal| medal.runner());
    vec![
        Mode::new("Solo", "Three lives, and a place on the leaderboard.", solo),
        Mode::fixed(
            "Daily game",
            "One box and one run of food for everyone today. Your best run counts.",
            daily_config(),
        ),
        Mode::new(
            "Race a ghost",
            "A best run replays beside you, with the same food. This is practice.",
            race_form(false, people.to_vec()),
        ),
        Mode::new(
            "Race a daily ghost",
            "Today's game beside the house bot, or a best run. It counts.",
            race_form(true, house.chain(people).collect()),
        ),
        Mode::fixed(
            "Battle anyone",
            "The last snake alive wins. Bots make up the numbers.",
            BattleChoices { is_public: true, ..BattleChoices::default() },
        ),
        BattleChoices::default().mode(),
    ]
}
