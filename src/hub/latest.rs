//! The latest real results, which every lobby shows in place of zeros.

use std::{sync::Arc, time::Duration};

use super::{Hub, Visitor};
use crate::{base::text::counted, engine::Ranking, store};

const LEAST_BETWEEN_READS: Duration = Duration::from_secs(2);
/// Of each game.
const MOST_KEPT: usize = 5;

#[derive(Debug, PartialEq)]
pub struct LatestResult {
    pub game: String,
    pub game_name: String,
    pub name: Arc<str>,
    /// "scored 42", "won".
    pub deed: String,
}

impl Hub {
    /// Keeps them up to date, until it is dropped.
    pub(super) async fn follow_results(&self) {
        let mut standings = self.store.watch_standings();
        loop {
            let _ = self.read_latest().await;
            tokio::time::sleep(LEAST_BETWEEN_READS).await;
            let _ = standings.changed().await;
        }
    }

    async fn read_latest(&self) -> store::Result<()> {
        let mut latest = Vec::<LatestResult>::new();
        for (name, result) in self.store.read(|db| db.latest_results()).await? {
            let Some(board) = self.catalog.board(&result.game, &result.board) else { continue };
            let Ok(info) = self.catalog.find(&result.game) else { continue };
            let deed = match (board.ranking, board.prize) {
                (Ranking::Total, Some(prize)) => format!("won {}", counted(result.score, prize)),
                (Ranking::Total, None) => "won".into(),
                _ if board.in_words.is_some() => "beat the bot".into(),
                _ => format!("scored {}", result.score),
            };
            if latest.iter().filter(|kept| kept.game == result.game).count() < MOST_KEPT {
                latest.push(LatestResult {
                    game_name: info.name.into(),
                    game: result.game,
                    name,
                    deed,
                });
            }
        }
        if **self.latest.read() != latest {
            *self.latest.write() = latest.into();
            self.presence.note_change();
        }
        Ok(())
    }
}

impl Visitor {
    /// Newest first. The lobby's picture changes when they do.
    pub fn latest_results(&self) -> Arc<[LatestResult]> {
        self.hub.latest.read().clone()
    }
}
