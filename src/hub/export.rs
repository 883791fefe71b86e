//! Everything stored about a player, but for the hashes of their secrets.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{HallOfFameEntry, NewsJson, PlayerAchievement, Visitor};
use crate::{
    accounts::Settings,
    base::{Day, PlayerId, Refusal, Timestamp},
    engine::{MatchId, Outfit, erased, work_of},
    kit::Catalog,
    store::{
        self, Club, Db, KeyRow, MatchVisibility, Relation, SavedGame, clubs, dailies, evenings,
        history, inbox, keys, matches, players, records, relations, results, saved_games, seasons,
    },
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
    records: Vec<StoredRecordJson>,
}

#[derive(Serialize)]
struct DailyJson {
    date: String,
    game: String,
    score: Option<u32>,
    share: String,
}

#[derive(Serialize)]
struct StoredRecordJson {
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

/// A list that grows with play, and so is read a page at a time. It holds where it has got to.
#[derive(Clone, Copy)]
pub enum LongList {
    Matches { before: MatchId },
    Results { after: i64 },
    Evenings { after: i64 },
    Writings { after: MatchId },
}

/// Each item, with the list that is left after it.
type ListPage = Vec<(LongList, Value)>;

impl LongList {
    /// Each list's field, and its start.
    pub const ALL: [(&str, Self); 4] = [
        ("matches", Self::Matches { before: MatchId(i64::MAX) }),
        ("results", Self::Results { after: 0 }),
        ("evenings", Self::Evenings { after: 0 }),
        ("writings", Self::Writings { after: MatchId(0) }),
    ];

    fn read_page(self, db: Db, player: PlayerId, catalog: &Catalog) -> store::Result<ListPage> {
        let mut page = Vec::new();
        match self {
            Self::Matches { before } => {
                for past in
                    history::before(db, catalog, before, player, MatchVisibility::Own, PAGE)?
                {
                    page.push((Self::Matches { before: past.id }, erased(&past)));
                }
            }
            Self::Results { after } => {
                for entry in &results::of_player(db, player, after, PAGE)? {
                    page.push((Self::Results { after: entry.id }, erased(entry)));
                }
            }
            Self::Evenings { after } => {
                for evening in evenings::of_player(db, player, after, PAGE)? {
                    page.push((Self::Evenings { after: evening.id }, erased(&evening)));
                }
            }
            Self::Writings { after } => {
                if let Some((id, seat)) = matches::next_authored(db, player, after)?
                    && let Some(stored) = matches::get(db, id)?
                {
                    let recording =
                        stored.recording(&catalog.rulebook(), matches::log(db, id)?.into())?;
                    let (game, moves) = (stored.config.game, work_of(seat, recording)?);
                    let writing = WritingJson { id, game, moves };
                    page.push((Self::Writings { after: id }, erased(&writing)));
                }
            }
        }
        Ok(page)
    }
}

/// All but the long lists.
pub async fn account(visitor: &Visitor) -> Result<Value, Refusal> {
    let (player, settings, hub) = (visitor.player(), visitor.settings(), visitor.hub.clone());
    let read = move |db: Db, id| {
        let row = players::get(db, id)?;
        let names = |kind| {
            relations::list(db, id, kind)
                .map(|all| all.into_iter().map(|other| other.name).collect::<Vec<_>>())
        };
        let news = inbox::items(db, id)?;
        let records = records::of_player(db, id)?.into_iter();
        let records = records.map(|(rules, bots, record)| StoredRecordJson { rules, bots, record });
        let dailies = dailies::since(db, id, Day(0))?.into_iter().map(|daily| DailyJson {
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
            keys: keys::of_player(db, id)?,
            settings,
            friends: names(Relation::Friend)?,
            ignored: names(Relation::Ignored)?,
            saves: saved_games::of_player(db, &*hub.catalog, id)?,
            clubs: clubs::of_member(db, id)?,
            news: news.iter().map(|item| NewsJson::of(item, &hub.catalog)).collect(),
            achievements: PlayerAchievement::all_of(id, db, &hub.catalog)?,
            streak: dailies::streak(db, id, db.now)?,
            dailies: dailies.collect(),
            honours: HallOfFameEntry::of_all(seasons::champions(db, Some(id))?, &hub.catalog),
            records: records.collect(),
        }))
    };
    visitor.read(read).await
}

/// The next page, which is empty at the end.
pub async fn next_page(visitor: &Visitor, list: &mut LongList) -> Result<Vec<Value>, Refusal> {
    let (from, catalog) = (*list, visitor.hub.catalog.clone());
    let page = visitor.read(move |db, id| from.read_page(db, id, &catalog)).await?;
    *list = page.last().map_or(from, |(rest, _)| *rest);
    Ok(page.into_iter().map(|(_, item)| item).collect())
}
