//! What every lobby shows of the leaderboards: each game's high score, and the latest results.

use std::{sync::Arc, time::Duration};

use parking_lot::RwLock;

use crate::{
    base::text::counted,
    engine::{Ranking, Scale},
    kit::Catalog,
    rooms::Presence,
    scores::Query,
    store::{self, Db, Period, Store},
};

const LEAST_BETWEEN_READS: Duration = Duration::from_secs(2);
const MOST_RESULTS: usize = 8;

#[derive(Debug, PartialEq)]
pub struct HighScore {
    pub game: &'static str,
    pub holder: Arc<str>,
    pub score: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Highlights {
    /// Each is the top of its game's first board that anyone is on.
    pub high_scores: Vec<HighScore>,
    /// "Snake: ada scored 42". Newest first.
    pub latest: Vec<String>,
}

#[derive(Default)]
pub(super) struct SharedHighlights(RwLock<Arc<Highlights>>);

impl SharedHighlights {
    pub fn get(&self) -> Arc<Highlights> {
        self.0.read().clone()
    }

    /// Keeps them up to date, until it is dropped.
    pub async fn follow(&self, store: &Store, catalog: &Arc<Catalog>, presence: &Presence) {
        let mut standings = store.watch_standings();
        loop {
            let catalog = catalog.clone();
            let read = move |db: Db| {
                Ok(Highlights {
                    high_scores: high_scores(db, &catalog)?,
                    latest: latest(db, &catalog)?,
                })
            };
            if let Ok(highlights) = store.read(read).await
                && *self.get() != highlights
            {
                *self.0.write() = highlights.into();
                presence.note_change();
            }
            tokio::time::sleep(LEAST_BETWEEN_READS).await;
            let _ = standings.changed().await;
        }
    }
}

fn high_scores(db: Db, catalog: &Catalog) -> store::Result<Vec<HighScore>> {
    let mut high_scores = Vec::new();
    for info in catalog.games() {
        for board in info.boards {
            let chart = Query { period: Period::All, ..Query::new(info, board) }.chart();
            let Some(top) =
                store::leaderboards::top(db, &chart, 1)?.pop().filter(|top| top.score > 0)
            else {
                continue;
            };
            let mut score = board.describe(top.score, &top.details);
            if board.ranking == Ranking::Total && top.score > 1 {
                score += &format!(" {}", board.unit.to_lowercase());
            }
            high_scores.push(HighScore { game: info.id, holder: top.name, score });
            break;
        }
    }
    Ok(high_scores)
}

fn latest(db: Db, catalog: &Catalog) -> store::Result<Vec<String>> {
    let mut latest = Vec::new();
    for (name, result) in store::results::latest(db)? {
        let Some(board) = catalog.board(&result.game, &result.board) else { continue };
        let Ok(info) = catalog.find(&result.game) else { continue };
        let figure = board.figure(result.score);
        let headline = match (board.ranking, board.scale) {
            _ if let Some(prize) = board.prize => {
                format!("{name} won {prizes}", prizes = counted(result.score, prize))
            }
            (Ranking::Total, _) if !info.is_puzzle() => format!("{name} won"),
            (_, Scale::Words(_)) => format!("{name} beat the bot"),
            (_, Scale::Time) => format!("{name} took {figure}"),
            (_, Scale::Points) => format!("{name} scored {figure}"),
        };
        latest.push(format!("{}: {headline}", info.name));
    }
    latest.truncate(MOST_RESULTS);
    Ok(latest)
}
