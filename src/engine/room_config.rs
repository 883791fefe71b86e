//! What a room is for, said without naming any game's types.

use std::{fmt, ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{ENTRANTS, Game, HouseRival, Pack, PackName, TournamentFormat, erased};
use crate::base::{Refusal, RoomCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchId(pub i64);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// One player's own.
    Solo,
    /// For whoever has the code.
    Friends,
    /// Public: strangers who ask for the same queue are seated together.
    Queue(MeetingPoint),
    /// Public and permanent, playing round after round with a rest between.
    Hall {
        name: String,
        /// The name as the host wrote it.
        label: String,
        rest_ms: u32,
    },
}

/// Where strangers find each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MeetingPoint {
    pub name: String,
    /// Programs have a queue of their own for each game, where they meet only each other.
    pub for_programs: bool,
}

impl From<&str> for MeetingPoint {
    fn from(name: &str) -> Self {
        Self { name: name.into(), for_programs: false }
    }
}

impl Access {
    pub fn is_public(&self) -> bool {
        matches!(self, Self::Queue(_) | Self::Hall { .. })
    }

    pub fn is_for_programs(&self) -> bool {
        matches!(self, Self::Queue(queue) if queue.for_programs)
    }

    pub fn is_private(&self) -> bool {
        *self == Self::Friends
    }

    pub fn is_solo(&self) -> bool {
        *self == Self::Solo
    }

    pub fn is_hall(&self) -> bool {
        matches!(self, Self::Hall { .. })
    }

    /// The code of the hall's first room. A hall that is full opens further ones.
    pub fn hall_code(&self) -> Option<RoomCode> {
        let Self::Hall { name, .. } = self else { return None };
        Some(RoomCode::of_hall(name, 0))
    }

    pub fn meeting_point(&self) -> Option<MeetingPoint> {
        match self {
            Self::Queue(queue) => Some(queue.clone()),
            Self::Hall { name, .. } => Some(name.as_str().into()),
            Self::Solo | Self::Friends => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    WhenSeated,
    ByHost,
    /// This many milliseconds after the first player sits down.
    After(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomConfig {
    /// The catalog entry.
    pub game: String,
    /// Which of that entry's sets of rules.
    pub rules: String,
    pub options: Value,
    pub access: Access,
    pub start: Start,
    pub fewest_people: usize,
    pub most_people: usize,
    /// House bots take seats until this many are filled.
    pub bots_up_to: usize,
    /// House bots that play however many people do.
    pub extra_bots: usize,
    /// Play on the day's shared seed.
    pub daily: bool,
    /// Play on this match's seed, beside its replay.
    #[serde(rename = "ghost")]
    pub rival: Option<MatchId>,
    /// Play on that day's seed, beside a run of the house's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house_rival: Option<HouseRival>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<PackName>,
}

impl RoomConfig {
    /// `None` if they are some other rules' options.
    pub fn options_as<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&self.options).ok()
    }

    /// Two strangers play for their ratings.
    pub fn is_rated(&self) -> bool {
        matches!(self.access, Access::Queue(_)) && self.most_people == 2
    }

    /// Whether its matches seat exactly two, so that it can be played as a tournament.
    pub fn is_for_two(&self) -> bool {
        self.start == Start::WhenSeated && self.most_people == 2
    }

    /// One player alone, at once. Other configs are this one with fields changed.
    pub fn solo<G: Game>(game: &str, options: &G::Options) -> Self
    where
        G::Options: Serialize,
    {
        Self {
            game: game.into(),
            rules: G::ID.into(),
            options: erased(options),
            access: Access::Solo,
            start: Start::WhenSeated,
            fewest_people: 1,
            most_people: 1,
            bots_up_to: 0,
            extra_bots: 0,
            daily: false,
            rival: None,
            house_rival: None,
            pack: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentConfig {
    pub format: TournamentFormat,
    /// For each of its matches: a game for two with a clock, in which seat 0 moves first.
    pub config: Arc<RoomConfig>,
}

/// One thing to play among friends: a match, or a tournament in that game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedGame {
    pub config: Arc<RoomConfig>,
    pub tournament: Option<TournamentConfig>,
}

impl From<RoomConfig> for PlannedGame {
    fn from(config: RoomConfig) -> Self {
        Self { config: config.into(), tournament: None }
    }
}

impl PlannedGame {
    /// Whether so many can all play it: together, at several tables, or in its tournament.
    pub fn seats_all(&self, people: usize) -> bool {
        let config = &self.config;
        let has_tables = config.start == Start::ByHost;
        let has_tournament = self.tournament.is_some() && ENTRANTS.contains(&people);
        people >= config.fewest_people
            && (people <= config.most_people || has_tables || has_tournament)
    }
}

pub const LONGEST_PLAYLIST: usize = 30;

/// What an evening is to suit.
#[derive(Clone, Copy, Debug)]
pub struct EveningNeeds {
    pub people: usize,
    pub minutes: u32,
    /// Whether one of them plays in plain lines.
    pub has_line_reader: bool,
    /// Whether all of them have their words in English.
    pub is_all_english: bool,
    /// Drawn once for the room, so that rooms differ.
    pub lot: u32,
    /// Rises from one evening to the next, so that they differ.
    pub variation: u32,
}

impl EveningNeeds {
    pub const MINUTES: RangeInclusive<u32> = 10..=180;
    pub const USUAL: Self = Self {
        people: 1,
        minutes: 30,
        has_line_reader: false,
        is_all_english: true,
        lot: 0,
        variation: 0,
    };
}

/// The ids of the games that a group has had lately.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RecentGames {
    pub last_evening: Vec<String>,
    pub tonight: Vec<String>,
}

/// What a room, or a list of stored ones, needs to know of the arcade's games.
pub trait CatalogForRooms: Send + Sync {
    /// An evening of games, with nobody left out of any.
    fn suggest(&self, needs: EveningNeeds, recent: &RecentGames) -> Vec<PlannedGame>;

    /// Up to two other games that could be played in place of the first of the `playlist`.
    fn alternatives(
        &self,
        playlist: &[PlannedGame],
        needs: EveningNeeds,
        recent: &RecentGames,
    ) -> Vec<PlannedGame>;

    /// What to play instead, if those who are now here cannot all play this.
    fn stand_in(&self, planned_game: &PlannedGame, needs: EveningNeeds) -> Option<PlannedGame>;

    /// How a game is won, in two or three sentences.
    fn goal(&self, game: &str) -> &'static str;
    /// What follows the game's name: "3 boards, hard bot". `runner` is whose run is raced, if that is known.
    fn title(&self, config: &RoomConfig, runner: Option<&str>) -> String;
    /// "Bingo, staged".
    fn label(&self, planned_game: &PlannedGame) -> String;

    /// Finds a pack that is built in, or is the host's.
    fn pack(&self, name: &PackName) -> Result<Arc<Pack>, Refusal>;
}
