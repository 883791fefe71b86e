//! Seasons: deciding a month once it is over, and the hall of fame.

use serde::Serialize;

use super::{Hub, Visitor};
use crate::{
    base::Refusal,
    kit::Catalog,
    store::{self, Champion},
    webhooks::{Post, PostTopic},
};

/// A place in a finished month's top three, with its board and score in words.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct HallOfFameEntry {
    pub champion: Champion,
    #[serde(skip)]
    pub board: String,
    #[serde(skip)]
    pub record: String,
}

impl HallOfFameEntry {
    pub(super) fn of_all(champions: Vec<Champion>, catalog: &Catalog) -> Vec<Self> {
        let describe = |champion: Champion| {
            let board = catalog.board(&champion.game, &champion.board)?;
            let (game, title) = (catalog.name(&champion.game), board.title);
            let record = board.describe(champion.score, &champion.details);
            let board = if champion.bots {
                format!("{game}: {title} (program)")
            } else {
                format!("{game}: {title}")
            };
            Some(Self { champion, board, record })
        };
        champions.into_iter().filter_map(describe).collect()
    }

    pub fn place(&self) -> &'static str {
        match self.champion.rank {
            1 => "1st",
            2 => "2nd",
            _ => "3rd",
        }
    }
}

/// Decides every month that is over, however long ago the arcade last ran.
pub(super) async fn decide(hub: &Hub) -> store::Result<()> {
    while hub.store.read(store::seasons::undecided).await?.is_some() {
        // It reads every result, so only one caller does.
        let _turn = hub.season_turn.lock().await;
        let Some(month) = hub.store.read(store::seasons::undecided).await? else { break };
        let champions = hub.store.read(move |db| store::seasons::top_three_of(db, month)).await?;
        let entries = HallOfFameEntry::of_all(champions.clone(), &hub.catalog);
        let is_new =
            hub.store.write(move |db| store::seasons::decide(db, month, &champions)).await?;
        // Months from long before an upgrade are no news.
        if is_new && month.next().last_day() >= hub.store.clock().now().day() {
            post_champions(hub, &entries);
        }
    }
    Ok(())
}

/// Newest first.
pub async fn hall_of_fame(visitor: &Visitor) -> Result<Vec<HallOfFameEntry>, Refusal> {
    // On a full disk, the months that are decided can still be shown.
    let _ = decide(&visitor.hub).await;
    let champions = visitor.read(|db, _| store::seasons::champions(db, None)).await?;
    Ok(HallOfFameEntry::of_all(champions, visitor.catalog()))
}

fn post_champions(hub: &Hub, entries: &[HallOfFameEntry]) {
    let Some(first) = entries.first() else { return };
    let mut lines = vec![format!("The champions of {month}:", month = first.champion.month)];
    for board in entries.chunk_by(|a, b| a.board == b.board) {
        let place = |HallOfFameEntry { champion, record, .. }: &HallOfFameEntry| {
            format!("{rank}. {name} ({record})", rank = champion.rank, name = champion.name)
        };
        let places = board.iter().map(place).collect::<Vec<_>>().join(", ");
        lines.push(format!("{title}: {places}", title = board[0].board));
    }
    let link = hub.config().address.page("/seasons");
    hub.webhooks.send(&Post { event: PostTopic::Season, lines, command: None, link });
}
