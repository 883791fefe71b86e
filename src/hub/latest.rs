//! The latest real results, which every lobby shows in place of zeros.

use std::{sync::Arc, time::Duration};

use parking_lot::RwLock;

use crate::{
    base::text::counted,
    engine::Ranking,
    kit::Catalog,
    rooms::Presence,
    store::{self, Store},
};

const LEAST_BETWEEN_READS: Duration = Duration::from_secs(2);
/// For each game.
const MOST_KEPT: usize = 5;

#[derive(Debug, PartialEq)]
pub struct LatestResult {
    pub game: &'static str,
    pub game_name: &'static str,
    pub name: Arc<str>,
    /// "ada scored 42".
    pub headline: String,
}

#[derive(Default)]
pub(super) struct LatestResults(RwLock<Arc<[LatestResult]>>);

impl LatestResults {
    pub fn get(&self) -> Arc<[LatestResult]> {
        self.0.read().clone()
    }

    /// Keeps them up to date, until it is dropped.
    pub async fn follow(&self, store: &Store, catalog: &Catalog, presence: &Presence) {
        let mut standings = store.watch_standings();
        loop {
            if let Ok(latest) = read(store, catalog).await
                && *self.get() != latest
            {
                *self.0.write() = latest.into();
                presence.note_change();
            }
            tokio::time::sleep(LEAST_BETWEEN_READS).await;
            let _ = standings.changed().await;
        }
    }
}

async fn read(store: &Store, catalog: &Catalog) -> store::Result<Vec<LatestResult>> {
    let mut latest = Vec::<LatestResult>::new();
    for (name, result) in store.read(store::results::latest).await? {
        let Some(board) = catalog.board(&result.game, &result.board) else { continue };
        let Ok(info) = catalog.find(&result.game) else { continue };
        let headline = match (board.ranking, board.prize) {
            (Ranking::Total, Some(prize)) => {
                format!("{name} won {prizes}", prizes = counted(result.score, prize))
            }
            (Ranking::Total, None) => format!("{name} won"),
            _ if board.in_words.is_some() => format!("{name} beat the bot"),
            _ => format!("{name} scored {score}", score = result.score),
        };
        if latest.iter().filter(|kept| kept.game == info.id).count() < MOST_KEPT {
            latest.push(LatestResult { game: info.id, game_name: info.name, name, headline });
        }
    }
    Ok(latest)
}
