//! Runs that the house plays on a daily's seed, for players to race. They are stored nowhere.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Entry, Input, Log, MatchTime, Opening, PlayerKind, Recording, Rules, Seat, Seed, SeedOrigin,
};
use crate::base::{Day, word_enum};

/// Far more than any run needs. It bounds a runner that has lost its way.
const MOST_TICKS: usize = 20_000;

word_enum! {
    pub enum Medal {
        Bronze = "bronze",
        Silver = "silver",
        Gold = "gold",
    }
}

impl Medal {
    /// No account's name can begin in this way.
    pub fn runner(self) -> String {
        format!("bot-{self}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRival {
    pub day: Day,
    pub medal: Medal,
}

#[derive(Clone)]
pub struct HouseRun {
    pub medal: Medal,
    pub score: u32,
    pub recording: Recording,
}

impl HouseRun {
    /// Plays by the rules, as a player would. `None` for a game that has no runner.
    pub fn play(rules: Rules, options: &Value, seed: Seed, rival: HouseRival) -> Option<Self> {
        let HouseRival { day, medal } = rival;
        let opening = Opening {
            seed,
            origin: SeedOrigin::Daily(day),
            entrants: vec![PlayerKind::Bot.into()],
            round: 0,
            lot: 0,
            room_record: None,
            entries: Vec::new(),
            slowest_link_ms: None,
            deal: None,
        };
        let mut game = (rules.start)(options, &opening).ok()?;
        let (mut now, mut entries) = (MatchTime::default(), Vec::new());
        for _ in 0..MOST_TICKS {
            if let Some(action) = game.runner(medal) {
                let input = Input::Act(Seat(0), action);
                game.apply(now, &input).ok()?;
                entries.push(Entry(now, input));
            }
            if let Some(deadline) = game.deadline() {
                now = deadline;
                game.apply(now, &Input::Tick).ok()?;
            } else if entries.is_empty() {
                return None;
            }
            if let Some(outcome) = game.outcome() {
                let (options, log) = (options.clone(), Log::of(&entries).into());
                let recording = Recording { rules, options, opening, log, end: now };
                return Some(Self { medal, score: outcome.points?, recording });
            }
        }
        None
    }
}
