//! What can be chosen about a run or a battle: on the command line, and on the set-up screen.

use std::{num::NonZeroU8, sync::Arc, time::Duration};

use super::{
    DAILY_BOARD, ID, SOLO_BOARD,
    battle::{Battle, MOST_ROUNDS_TO_WIN, Settings, Speed},
    length::BattleLength,
    pit::MOST_SNAKES,
    solo::{Arena, Level, Solo},
};
use crate::{
    base::{text::counted, word_enum},
    engine::{Access, Game, Medal, RoomConfig, Start},
    kit::{FRIEND, GameMode, GameOption, OptionTable, PlayRequest, Rival, Runner, Values},
};

word_enum! {
    pub enum SpeedChoice {
        Auto = "auto",
        Slow = "slow",
        Normal = "normal",
        Fast = "fast",
    }
}

pub fn daily_config() -> RoomConfig {
    RoomConfig { daily: true, ..RoomConfig::solo::<Solo>(ID, &None) }
}

pub fn title(config: &RoomConfig) -> Option<String> {
    Some(match config.options_as::<(Level, Arena)>() {
        _ if config.access.is_public() => "Public battle".into(),
        _ if config.access.is_private() => "Private battle".into(),
        Some((level, arena)) => format!("{level}, {arena}"),
        None => "Daily game".into(),
    })
}

#[derive(Clone, Default)]
struct RunChoices {
    level: Level,
    arena: Arena,
    /// Today's game has a level and an arena of its own.
    is_daily: bool,
    ghost: Option<String>,
}

impl RunChoices {
    fn request(&self) -> PlayRequest {
        let Self { level, arena, .. } = *self;
        let (config, board) = if self.is_daily {
            (daily_config(), &DAILY_BOARD)
        } else {
            (RoomConfig::solo::<Solo>(ID, &Some((level, arena))), &SOLO_BOARD)
        };
        let rival = self.ghost.as_deref().map(|who| Rival { board, who: Runner::typed(who) });
        PlayRequest { rival, ..config.into() }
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
    fn read(config: &RoomConfig) -> Option<Self> {
        let settings = config.options_as::<Option<Settings>>()?;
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

    fn set_length(&mut self, length: BattleLength) {
        self.settings.rounds_to_win = length.rounds_to_win;
        self.settings.most_rounds = length.most_rounds;
    }

    pub fn config(&self) -> RoomConfig {
        let (access, start, bots_up_to) = if self.is_public {
            (Access::Queue(ID.into()), Start::After(2000), 4)
        } else {
            let bots_up_to = if self.house_bots == 0 { 2 } else { 0 };
            (Access::Friends, Start::ByHost, bots_up_to)
        };
        let options = (self.settings != Settings::default()).then_some(self.settings);
        RoomConfig {
            access,
            start,
            bots_up_to,
            extra_bots: self.house_bots,
            most_people: MOST_SNAKES - self.house_bots,
            ..RoomConfig::solo::<Battle>(ID, &options)
        }
    }

    fn length(&self, people: usize) -> Duration {
        let to_win = self.settings.rounds_to_win;
        let rounds = to_win + (to_win - 1) * people.min(MOST_SNAKES) as u32 / 2;
        let rounds = self.settings.most_rounds.map_or(rounds, |most| rounds.min(most.get().into()));
        self.settings.period() * 208 * rounds
    }
}

fn run_options() -> Vec<GameOption<RunChoices>> {
    type Row = GameOption<RunChoices>;
    let has_own_box = |run: &RunChoices| !run.is_daily && run.ghost.is_none();
    vec![
        Row::new("level", Values::words("LEVEL"), |run| &mut run.level)
            .label("Level")
            .help("The box: easy is 22x22, medium 16x16, hard 10x10")
            .shown_if(has_own_box)
            .conflicts_with(&["daily", FRIEND, "anyone"]),
        Row::new("arena", Values::words("ARENA"), |run| &mut run.arena)
            .label("Arena")
            .help("Whether a wall costs a life or wraps round")
            .shown_if(has_own_box)
            .conflicts_with(&["daily", FRIEND, "anyone"]),
        Row::converted(
            "ghost",
            Values::parsed("WHO", |who| Ok(who.to_owned())),
            |run| run.ghost.clone().unwrap_or_default(),
            |run, who| run.ghost = Some(who),
        )
        .label("Ghost")
        .help(
            "Race a best run, in its own box: me, leader, friend (the best of them) or a name. \
             bot-bronze, bot-silver and bot-gold are the house's runs of today's game",
        )
        .offering(|run, _| {
            let house = Medal::ALL.iter().filter(|_| run.is_daily).map(|medal| medal.runner());
            house.chain(["leader", "me", "friend"].map(String::from)).collect()
        })
        .shown_if(|run| run.ghost.is_some())
        .conflicts_with(&[FRIEND, "anyone"]),
    ]
}

fn battle_options() -> Vec<GameOption<BattleChoices>> {
    type Row = GameOption<BattleChoices>;
    let rounds = Values::numbers(1..=MOST_ROUNDS_TO_WIN);
    let speeds = Values::words("SPEED");
    let options = [
        Row::converted("speed", speeds, BattleChoices::speed, BattleChoices::set_speed)
            .label("Speed")
            .help("how fast the snakes go. auto is normal, or slower to suit a slow link")
            .in_words(|battle| format!("{speed} snakes", speed = battle.settings.speed)),
        Row::converted(
            "length",
            Values::parsed("LENGTH", str::parse).offering(BattleLength::offered()),
            |battle| battle.settings.length(),
            BattleChoices::set_length,
        )
        .label("Length")
        .in_words(|battle| battle.settings.length().in_words())
        .field_only(),
        Row::new("rounds", rounds, |battle| &mut battle.settings.rounds_to_win)
            .label("Rounds")
            .flag_only()
            .help("the rounds that win the battle"),
        Row::new("house-bots", Values::numbers(0..=MOST_SNAKES - 1), |battle| {
            &mut battle.house_bots
        })
        .label("House bots")
        .help("how many of the eight snakes are house bots")
        .in_words(|battle| {
            counted(battle.house_bots, &format!("{level} bot", level = battle.settings.bots))
        }),
        Row::new("bot-level", Values::words("LEVEL"), |battle| &mut battle.settings.bots)
            .label("Bot level")
            .help("how well they play"),
        Row::most_rounds([0, 3, 6, 10], |battle| &mut battle.settings.most_rounds)
            .flag_only()
            .help("after so many rounds whoever is ahead wins. 0 is no limit"),
    ];
    options.map(Row::for_friends).into()
}

pub fn modes() -> Vec<GameMode> {
    let runs = Arc::new(OptionTable::new(run_options(), RunChoices::request));
    let battles = Arc::new(OptionTable {
        read: BattleChoices::read,
        summary: |_| "a battle".into(),
        length: Box::new(BattleChoices::length),
        ..OptionTable::new(battle_options(), |battle| battle.config().into())
    });
    let run = |is_daily, ghost| RunChoices { is_daily, ghost, ..RunChoices::default() };
    let public = BattleChoices { is_public: true, ..BattleChoices::default() };
    vec![
        GameMode::new("Solo", &runs, run(false, None))
            .blurb("Three lives, and a place on the leaderboard."),
        GameMode::new("Daily game", &runs, run(true, None))
            .blurb("One box and one run of food for everyone today. Your best run counts.")
            .flag("daily", "Today's game: one level, arena and seed for everyone"),
        GameMode::new("Race a ghost", &runs, run(false, Some("leader".into())))
            .blurb("A best run replays beside you, with the same food. This is practice."),
        GameMode::new("Race a daily ghost", &runs, run(true, Some(Medal::ALL[0].runner())))
            .blurb("Today's game beside the house bot, or a best run. It counts."),
        GameMode::fixed("Battle anyone", public.config())
            .blurb("The last snake alive wins. Bots make up the numbers.")
            .flag("anyone", "A public battle, with house bots to make up the numbers"),
        GameMode::new("Battle friends", &battles, BattleChoices::default())
            .blurb("A private room, with up to eight snakes to a box.")
            .flag(FRIEND, "Open a private battle, and show the line to paste to friends"),
    ]
}
