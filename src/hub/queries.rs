//! What a visitor can ask about the arcade. Each answer is a value, for any front end to show.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use super::{House, Visitor};
use crate::{
    base::{Lateness, Refusal},
    engine::{Leaderboard, MatchId, RoomConfig},
    games::{Cabinet, Catalog, Variant},
    rooms::{ChatWatch, Listing, Lobby, LobbyWatch, Playback},
    scores::{LeaderboardPage, Query},
    store::{Exposure, PastMatch},
    ui::Targets,
};

/// A game's board, as a screen first shows it.
pub fn query_of(cabinet: &dyn Cabinet, board: &'static Leaderboard) -> Query {
    Query::new(cabinet.id(), cabinet.name(), board)
}

/// Tells an open leaderboard when to look again.
pub struct StandingsWatch(watch::Receiver<()>);

impl Visitor {
    pub fn house(&self) -> Arc<House> {
        self.hub.house()
    }

    pub fn lateness(&self) -> &Lateness {
        &self.hub.metrics.lateness
    }

    pub fn catalog(&self) -> &Catalog {
        &self.hub.catalog
    }

    /// The rules, screen and words of a room's next match.
    pub fn variant_for(&self, config: &RoomConfig) -> Result<Variant, Refusal> {
        Ok(self.hub.catalog.variant(self.hub.rooms.rules_of(config)?))
    }

    pub fn lobby(&self) -> Lobby {
        self.hub.presence.picture()
    }

    pub fn watch_lobby(&self) -> LobbyWatch {
        self.hub.presence.watch()
    }

    pub fn watch_lobby_chat(&self) -> ChatWatch {
        self.hub.presence.watch_chat()
    }

    /// The halls, and then every other public room.
    pub fn public_rooms(&self, most: usize) -> Vec<Listing> {
        self.hub.rooms.listings(&self.hub.halls, most)
    }

    pub fn public_rooms_like(&self, config: &RoomConfig) -> Vec<Listing> {
        self.hub.rooms.listings_of(config)
    }

    pub async fn playback(&self, id: MatchId) -> Result<Playback, Refusal> {
        self.hub.rooms.playback(id, self.id()).await
    }

    pub async fn history(&self, most: u32) -> Result<Vec<PastMatch>, Refusal> {
        self.read(move |db, player| db.history(player, Exposure::Own, most)).await
    }

    pub async fn has_played(&self, game: &'static str) -> Result<bool, Refusal> {
        self.read(move |db, player| db.has_played(player, game)).await
    }

    pub async fn leaderboard(&self, query: Query) -> Result<LeaderboardPage, Refusal> {
        self.read(|db, viewer| query.run(db, viewer)).await
    }

    /// All as they are at one moment.
    pub async fn leaderboards(&self, queries: Vec<Query>) -> Result<Vec<LeaderboardPage>, Refusal> {
        self.read(|db, viewer| queries.into_iter().map(|query| query.run(db, viewer)).collect())
            .await
    }

    /// The score of the run that is raced, or else the leaders' and those just above the player's own.
    pub async fn targets(&self, config: &RoomConfig) -> Result<Targets, Refusal> {
        if let Some(run) = config.rival {
            let raced = self.read(move |db, _| db.runner_and_score(run)).await?;
            let others = raced.into_iter().map(|(name, score)| (score, name)).collect();
            return Ok(Targets { own_best: None, others });
        }
        let cabinet = self.hub.catalog.find(&config.game)?;
        let Some(board) = cabinet.board_to_beat(config) else { return Ok(Targets::default()) };
        let page = self.leaderboard(query_of(cabinet, board)).await?;
        let rivals = page.rows.iter().chain(&page.neighbours).filter(|row| !page.is_own(row));
        let mut others: Vec<_> = rivals.map(|row| (row.score, row.name.clone())).collect();
        if config.daily {
            let runs = self.hub.rooms.house_runs(config, self.hub.store.clock().now().day()).await;
            others.extend(runs.iter().map(|run| (run.score, run.medal.word().into())));
        }
        others.sort_by_key(|(score, _)| *score);
        others.dedup_by_key(|(score, _)| *score);
        Ok(Targets { own_best: page.own.map(|own| own.score), others })
    }

    pub fn until_midnight(&self) -> Duration {
        self.hub.store.clock().now().until_midnight()
    }

    pub fn watch_standings(&self) -> StandingsWatch {
        StandingsWatch(self.hub.store.watch_standings())
    }

    /// Resolves when a result comes in, or the day ends. Safe to cancel.
    pub async fn standings_changed(&self, watch: &mut StandingsWatch) {
        let _ = tokio::time::timeout(self.until_midnight(), watch.0.changed()).await;
    }
}
