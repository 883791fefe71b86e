//! Everything stored about a player, but for the hashes of their secrets.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{HallOfFameEntry, NewsJson, PlayerAchievement, Visitor};
use crate::{
    accounts::Settings,
    base::{Day, Refusal, Timestamp},
    engine::{MatchId, Outfit, erased, work_of},
    store::{self, Club, Db, KeyRow, MatchVisibility, Relation, SavedGame},
};

const PAGE: u32 = 100;

#[derive(Serialize)]
struct AccountJson<'a> {
    name: Arc<str>,
    guest: bool,
    created: Option<Timestamp>,
    has_password: bool,
    has_recovery_code: bool,
    muted: bool,
    wears: Option<Outfit>,
    keys: Vec<KeyRow>,
    settings: Settings,
    friends: Vec<Arc<str>>,
    ignored: Vec<Arc<str>>,
    saves: Vec<SavedGame>,
    clubs: Vec<Club>,
    news: Vec<NewsJson<'a>>,
    achievements: Vec<PlayerAchievement>,
    streak: u32,
    dailies: Vec<DailyJson>,
    honours: Vec<HallOfFameEntry>,
    records: Vec<RecordJson>,
}

#[derive(Serialize)]
struct DailyJson {
    date: String,
    game: String,
    score: Option<u32>,
    share: String,
}

#[derive(Serialize)]
struct RecordJson {
    rules: String,
    bots: bool,
    record: Value,
}

/// What the player wrote or drew in one match.
#[derive(Serialize)]
struct WritingJson {
    #[serde(rename = "match")]
    id: MatchId,
    game: String,
    moves: Vec<Value>,
}

#[derive(Serialize)]
struct Dated<T> {
    date: String,
    #[serde(flatten)]
    entry: T,
}

/// A list that grows with play, and so is read a page at a time. It holds where it has got to.
#[derive(Clone, Copy)]
pub enum LongList {
    Matches { before: MatchId },
    Results { after: i64 },
    Evenings { after: i64 },
    Writings { after: MatchId },
}

impl LongList {
    /// Each list's field, and its start.
    pub const ALL: [(&str, Self); 4] = [
        ("matches", Self::Matches { before: MatchId(i64::MAX) }),
        ("results", Self::Results { after: 0 }),
        ("evenings", Self::Evenings { after: 0 }),
        ("writings", Self::Writings { after: MatchId(0) }),
    ];
}

/// All but the long lists.
pub async fn account(visitor: &Visitor) -> Result<Value, Refusal> {
    let (player, settings, hub) = (visitor.player(), visitor.settings(), visitor.hub.clone());
    visitor
        .read(move |db, id| {
            let row = store::players::get(db, id)?;
            let names = |kind| {
                store::relations::list(db, id, kind)
                    .map(|all| all.into_iter().map(|other| other.name).collect::<Vec<_>>())
            };
            let records = store::records::of_player(db, id)?.into_iter();
            let dailies =
                store::dailies::since(db, id, Day(0))?.into_iter().map(|daily| DailyJson {
                    date: daily.day.to_string(),
                    share: hub.catalog.describe_share(&daily.game, &daily.share),
                    game: daily.game,
                    score: daily.score,
                });
            Ok(erased(&AccountJson {
                name: player.name,
                guest: player.guest,
                created: row.as_ref().map(|row| row.created),
                has_password: row.as_ref().is_some_and(|row| row.password_hash.is_some()),
                has_recovery_code: row.as_ref().is_some_and(|row| row.has_recovery_code),
                muted: row.as_ref().is_some_and(|row| row.muted),
                wears: row.map(|row| row.outfit),
                keys: store::keys::of_player(db, id)?,
                settings,
                friends: names(Relation::Friend)?,
                ignored: names(Relation::Ignored)?,
                saves: store::saved_games::of_player(db, id)?,
                clubs: store::clubs::of_member(db, id)?,
                news: store::inbox::items(db, id)?
                    .iter()
                    .map(|item| NewsJson::of(item, &hub.catalog))
                    .collect(),
                achievements: PlayerAchievement::all_of(id, db, &hub.catalog)?,
                streak: store::dailies::streak(db, id, db.now)?,
                dailies: dailies.collect(),
                honours: HallOfFameEntry::of_all(
                    store::seasons::champions(db, Some(id))?,
                    &hub.catalog,
                ),
                records: records
                    .map(|(rules, bots, record)| RecordJson { rules, bots, record })
                    .collect(),
            }))
        })
        .await
}

/// The next page, which is empty at the end.
pub async fn next_page(visitor: &Visitor, list: &mut LongList) -> Result<Vec<Value>, Refusal> {
    match list {
        LongList::Matches { before } => {
            let from = *before;
            let page = visitor
                .read(move |db, id| {
                    store::history::before(db, from, id, MatchVisibility::Own, PAGE)
                })
                .await?;
            *before = page.last().map_or(from, |last| last.id);
            Ok(page.iter().map(erased).collect())
        }
        LongList::Evenings { after } => {
            let from = *after;
            let page = visitor
                .read(move |db, id| store::clubs::evenings_of_player(db, id, from, PAGE))
                .await?;
            *after = page.last().map_or(from, |last| last.id);
            Ok(page.iter().map(erased).collect())
        }
        LongList::Writings { after } => {
            let (from, rulebook) = (*after, visitor.catalog().rulebook());
            let read = move |db: Db, player| {
                let Some((id, seat)) = store::matches::next_authored(db, player, from)? else {
                    return Ok(None);
                };
                let Some(stored) = store::matches::get(db, id)? else { return Ok(None) };
                let moves = work_of(
                    seat,
                    stored.recording(&rulebook, store::matches::log(db, id)?.into())?,
                )?;
                Ok(Some(WritingJson { id, game: stored.config.game, moves }))
            };
            let writing = visitor.read(read).await?;
            *after = writing.as_ref().map_or(from, |writing| writing.id);
            Ok(writing.iter().map(erased).collect())
        }
        LongList::Results { after } => {
            let from = *after;
            let page =
                visitor.read(move |db, id| store::results::of_player(db, id, from, PAGE)).await?;
            *after = page.last().map_or(from, |last| last.id);
            let dated =
                page.iter().map(|entry| erased(&Dated { date: entry.day.to_string(), entry }));
            Ok(dated.collect())
        }
    }
}
