//! What commands answer with `--json`. Every field here is a public interface.

use std::{collections::BTreeMap, sync::Arc};

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    base::{Language, Player, RoomCode, Timestamp},
    engine::{MatchId, Outfit, PackKind, Wearable},
    hub::{self, Acquaintance, DailyState, HallOfFameEntry, NewsJson, PlayerAchievement},
    kit::Catalog,
    rooms::{Listing, NextEvening, Whereabouts},
    scores::LeaderboardPage,
    store::{self, KeyRow, PastMatch, Period, SavedGame, Standing},
};

/// A variant with one value is an object with one field, of the variant's name.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerJson<'a> {
    Help(&'a str),
    Challenged(&'a str),
    Declined(&'a str),
    Rooms(&'a [Listing]),
    Saves(&'a [SavedGame]),
    Abandoned(RoomCode),
    Left(RoomCode),
    Matches(&'a [PastMatch]),
    Removed(&'a str),
    Deleted(&'a str),
    Clubs(Vec<ClubJson<'a>>),
    Rivals(&'a [store::Rival]),
    Packs(Vec<PackJson>),
    Friends(Vec<PersonJson<'a>>),
    Seasons(Vec<Season<'a>>),
    Boards(Vec<BoardJson<'a>>),
    HasPassword(bool),
    Language(Language),
    RecoveryCode(String),
    Code(String),
    Done(&'a str),
    #[serde(untagged)]
    Identity {
        name: &'a str,
        guest: bool,
        key: Option<&'a str>,
    },
    #[serde(untagged)]
    WayIn {
        name: &'a str,
        recovery_code: String,
    },
    #[serde(untagged)]
    LinkCode {
        code: String,
        expires_in_seconds: u64,
    },
    #[serde(untagged)]
    Keys {
        keys: Vec<&'a KeyRow>,
        browsers: Vec<&'a KeyRow>,
    },
    #[serde(untagged)]
    Online {
        online: usize,
        players: Vec<PersonJson<'a>>,
    },
    #[serde(untagged)]
    Friend {
        name: &'a str,
        friend: bool,
    },
    #[serde(untagged)]
    Ignored {
        name: &'a str,
        ignored: bool,
    },
    #[serde(untagged)]
    Achievements {
        name: &'a str,
        achievements: &'a [PlayerAchievement],
    },
    #[serde(untagged)]
    Wardrobe {
        wears: &'a Outfit,
        unlocked: &'a [Wearable],
    },
    /// For a game with no leaderboard. `board` is null, and `entries` empty.
    #[serde(untagged)]
    NoBoard {
        game: &'a str,
        board: (),
        entries: [(); 0],
        note: &'a str,
    },
}

#[derive(Serialize)]
pub struct ClubJson<'a> {
    #[serde(flatten)]
    pub club: &'a store::Club,
    pub here: Vec<&'a Arc<str>>,
    #[serde(flatten)]
    pub next: MeetingJson,
}

/// A club's next evening.
#[derive(Default, Serialize)]
pub struct MeetingJson {
    next: Option<String>,
    weekly: bool,
    coming: Vec<Arc<str>>,
    not_coming: Vec<Arc<str>>,
}

impl MeetingJson {
    pub fn of(next: &NextEvening) -> Self {
        let names = |players: &[Player]| players.iter().map(|it| it.name.clone()).collect();
        Self {
            next: Some(next.appointment.in_rfc_3339(next.start)),
            weekly: next.appointment.is_weekly,
            coming: names(&next.coming),
            not_coming: names(&next.not_coming),
        }
    }
}

#[derive(Serialize)]
struct ClubEvening<'a> {
    club: &'a str,
    room: RoomCode,
    #[serde(flatten)]
    next: MeetingJson,
}

#[derive(Serialize)]
pub struct PersonJson<'a> {
    name: &'a str,
    guest: bool,
    title: Option<&'a str>,
    online: bool,
    doing: &'a str,
    game: Option<&'a str>,
    room: Option<RoomCode>,
    friend: bool,
    came: Option<Timestamp>,
    ignored: bool,
}

impl<'a> From<&'a Acquaintance> for PersonJson<'a> {
    fn from(person: &'a Acquaintance) -> Self {
        let (game, room) = match &person.whereabouts {
            Some(Whereabouts::Room { game, room, .. }) => (Some(&**game), *room),
            _ => (None, None),
        };
        Self {
            name: &person.player.name,
            guest: person.player.guest,
            title: person.title.as_deref(),
            online: person.whereabouts.is_some(),
            doing: &person.doing,
            game,
            room,
            friend: person.friend,
            came: person.came,
            ignored: person.ignored,
        }
    }
}

#[derive(Serialize)]
pub struct Season<'a> {
    month: String,
    champions: Vec<&'a HallOfFameEntry>,
    program_champions: Vec<&'a HallOfFameEntry>,
}

/// One season's honours.
impl<'a> From<&'a [HallOfFameEntry]> for Season<'a> {
    fn from(honours: &'a [HallOfFameEntry]) -> Self {
        let (program_champions, champions) =
            honours.iter().partition(|honour| honour.champion.bots);
        Self { month: honours[0].champion.month.to_string(), champions, program_champions }
    }
}

#[derive(Serialize)]
pub struct BoardJson<'a> {
    game: &'a str,
    board: &'a str,
    period: Period,
    bots: bool,
    club: Option<RoomCode>,
    friends: bool,
    filters: &'a BTreeMap<String, String>,
    entries: Vec<EntryJson<'a>>,
    you: Option<EntryJson<'a>>,
}

#[derive(Serialize)]
struct EntryJson<'a> {
    rank: u32,
    name: &'a str,
    score: u32,
    date: String,
    #[serde(rename = "match")]
    match_id: MatchId,
    you: bool,
    #[serde(flatten)]
    details: BTreeMap<&'a str, Detail<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Number(i64),
    Word(&'a str),
}

impl<'a> From<&'a LeaderboardPage> for BoardJson<'a> {
    fn from(page: &'a LeaderboardPage) -> Self {
        let detail = |(name, value): (&'a String, &'a String)| {
            (name.as_str(), value.parse().map_or(Detail::Word(value), Detail::Number))
        };
        let entry = |row: &'a Standing| EntryJson {
            rank: row.rank,
            name: &row.name,
            score: row.score,
            date: row.day.to_string(),
            match_id: row.match_id,
            you: page.is_own(row),
            details: row.details.iter().map(detail).collect(),
        };
        let query = &page.query;
        Self {
            game: query.game,
            board: query.board.id,
            period: query.chart().period,
            bots: query.bots,
            club: query.club.as_ref().map(|club| club.code),
            friends: query.friends,
            filters: &query.filters,
            entries: page.rows.iter().map(entry).collect(),
            you: page.own.as_ref().map(entry),
        }
    }
}

#[derive(Serialize)]
pub struct ProfileJson<'a> {
    name: &'a str,
    guest: bool,
    since: Option<Timestamp>,
    records: Vec<RecordJson>,
    matches: &'a [PastMatch],
    played: u32,
    streak: u32,
    wears: &'a Outfit,
    achievements: Vec<PlayerAchievement>,
    honours: &'a [HallOfFameEntry],
}

#[derive(Serialize)]
struct RecordJson {
    game: &'static str,
    board: &'static str,
    bots: bool,
    score: u32,
    rank: u32,
}

impl<'a> From<&'a hub::Profile> for ProfileJson<'a> {
    fn from(profile: &'a hub::Profile) -> Self {
        let records = profile.records.iter().map(|(query, standing)| RecordJson {
            game: query.game,
            board: query.board.id,
            bots: query.bots,
            score: standing.score,
            rank: standing.rank,
        });
        Self {
            name: &profile.player.name,
            guest: profile.player.guest,
            since: profile.since,
            records: records.collect(),
            matches: &profile.recent,
            played: profile.totals.matches,
            streak: profile.streak,
            wears: &profile.outfit,
            achievements: profile.earned(),
            honours: &profile.honours,
        }
    }
}

#[derive(Serialize)]
pub struct TodayJson<'a> {
    date: String,
    streak: u32,
    /// Those with a score to beat come first.
    dailies: Vec<&'a DailyState>,
    share: Option<&'a str>,
    turns: Vec<&'a SavedGame>,
    evenings: Vec<ClubEvening<'a>>,
    news: Vec<NewsJson<'a>>,
}

impl<'a> TodayJson<'a> {
    pub fn of(today: &'a hub::Today, catalog: &Catalog) -> Self {
        let evenings = today.evenings.iter().map(|it| ClubEvening {
            club: &it.club,
            room: it.room,
            next: MeetingJson::of(&it.next),
        });
        let mut dailies: Vec<_> = today.dailies.iter().collect();
        let place = |game| catalog.games().iter().position(|info| info.id == game);
        dailies.sort_by_key(|daily| (daily.ghosts.is_empty(), place(daily.game)));
        Self {
            date: today.now.day().to_string(),
            streak: today.streak,
            dailies,
            share: today.share.as_deref(),
            turns: today.turns().collect(),
            evenings: evenings.collect(),
            news: today.news.iter().map(|item| NewsJson::of(item, catalog)).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct PackJson {
    pub name: String,
    pub kind: PackKind,
    pub entries: usize,
    /// Its languages besides the first.
    pub translations: BTreeSet<Language>,
}
