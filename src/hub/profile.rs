//! A player's records, and what their matches add up to.

use std::sync::Arc;

use super::{HallOfFameEntry, PlayerAchievement, Visitor, career::Career, leaderboards};
use crate::{
    base::{Player, Refusal, Timestamp},
    engine::{Outfit, RATING_BOARD, Slot},
    kit::Catalog,
    scores::Query,
    store::{
        self, Db, MatchVisibility, PastMatch, Rival, Standing, dailies, history, players, results,
        seasons,
    },
};

/// Wins and streaks are worked out from this many, so that a long history costs no more.
const MATCHES_CONSIDERED: u32 = 300;
const RIVALS_SHOWN: usize = 3;
const RATINGS_SHOWN: u32 = 40;

/// How often each value of a puzzle's detail came, such as the guesses that were needed.
pub struct Tally {
    pub game: &'static str,
    pub detail: &'static str,
    pub counts: Vec<(String, u32)>,
}

pub struct Profile {
    pub player: Player,
    pub since: Option<Timestamp>,
    pub outfit: Outfit,
    pub records: Vec<(Query, Standing)>,
    /// Someone else's private matches are left out, but for those that the viewer was in.
    pub recent: Vec<PastMatch>,
    pub totals: history::Totals,
    pub career: Career,
    pub is_own: bool,
    /// The viewer's: their chief ones on their own profile, and on another's only that player.
    pub rivals: Vec<Rival>,
    /// For each rated game, oldest first.
    pub ratings: Vec<(&'static str, Vec<u32>)>,
    pub tallies: Vec<Tally>,
    pub honours: Vec<HallOfFameEntry>,
    pub trophies: Vec<PlayerAchievement>,
    /// Days in a row with a daily.
    pub streak: u32,
    pub now: Timestamp,
    pub catalog: Arc<Catalog>,
}

impl Profile {
    /// "ada", or "ada, Anaconda".
    pub fn heading(&self) -> String {
        match self.outfit.get(Slot::Title) {
            Some(title) => format!("{name}, {title}", name = self.player.name),
            None => self.player.name.to_string(),
        }
    }

    pub fn earned(&self) -> Vec<PlayerAchievement> {
        self.trophies.iter().filter(|trophy| trophy.earned.is_some()).copied().collect()
    }
}

pub async fn read(visitor: &Visitor, player: Player, matches: u32) -> Result<Profile, Refusal> {
    let (boards, hub) = (leaderboards::every_query(visitor), visitor.hub.clone());
    let read = move |db: Db, viewer| {
        let (mut records, mut ratings) = (Vec::new(), Vec::new());
        for bots in [false, true] {
            for query in boards.iter().map(|query| Query { bots, ..query.clone() }) {
                let chart = query.chart();
                let Some(standing) = store::leaderboards::standing_of(db, &chart, player.id)?
                else {
                    continue;
                };
                if query.board.id == RATING_BOARD.id && !bots {
                    let scores = results::latest_scores(db, player.id, &chart, RATINGS_SHOWN)?;
                    ratings.push((query.game, scores));
                }
                records.push((query, standing));
            }
        }
        let mut tallies = Vec::new();
        for Query { game, board, .. } in boards.iter().filter(|query| !query.board.daily) {
            let Some(detail) = board.tallied else { continue };
            let counts = results::tally(db, player.id, game, detail)?;
            tallies.push(Tally { game, detail, counts });
        }
        tallies.retain(|tally| !tally.counts.is_empty());
        let is_own = player.id == viewer;
        let (counted, listed) = if is_own {
            (MatchVisibility::Own, MatchVisibility::Own)
        } else {
            (MatchVisibility::Counted { viewer }, MatchVisibility::Replayable { viewer })
        };
        let latest =
            |player, visibility, most| history::latest(db, &*hub.catalog, player, visibility, most);
        let considered = latest(player.id, counted, MATCHES_CONSIDERED)?;
        let mut rivals = store::rivals::of_player(db, viewer)?;
        rivals.retain(|rival| is_own || rival.id == player.id);
        rivals.truncate(RIVALS_SHOWN);
        let recent = latest(player.id, listed, matches)?;
        let (since, outfit) =
            players::get(db, player.id)?.map(|row| (row.created, row.outfit)).unzip();
        let champions = seasons::champions(db, Some(player.id))?;
        Ok(Profile {
            totals: history::totals(db, player.id)?,
            since,
            outfit: outfit.unwrap_or_default(),
            records,
            recent,
            career: Career::of(&considered),
            is_own,
            rivals,
            ratings,
            tallies,
            honours: HallOfFameEntry::of_all(champions, &hub.catalog),
            trophies: PlayerAchievement::all_of(player.id, db, &hub.catalog)?,
            streak: dailies::streak(db, player.id, db.now)?,
            now: db.now,
            catalog: hub.catalog.clone(),
            player,
        })
    };
    visitor.read(read).await
}

pub async fn history(visitor: &Visitor, most: u32) -> Result<Vec<PastMatch>, Refusal> {
    let catalog = visitor.hub.catalog.clone();
    visitor
        .read(move |db, player| history::latest(db, &*catalog, player, MatchVisibility::Own, most))
        .await
}

pub async fn has_played(visitor: &Visitor, game: &'static str) -> Result<bool, Refusal> {
    visitor.read(move |db, player| history::has_played(db, player, game)).await
}
