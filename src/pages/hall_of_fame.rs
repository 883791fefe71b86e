//! The top three of every finished month.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Block, DataTable, LinkTarget, Model, Page, Row, Tone};
use crate::{
    base::Refusal,
    hub::{HallOfFameEntry, Visitor, seasons},
};

pub const EXPLANATION: &str = "The top three of every board, for each finished month in UTC.";
const COLUMNS: [&str; 6] = ["Season", "Champion", "Board", "Record", "Second", "Third"];

/// `places` are one board's in one season, best first. A deleted account leaves a gap in them.
fn row(places: &[HallOfFameEntry]) -> Row {
    let mut row = Row::of([""; COLUMNS.len()]);
    (row.cells[0], row.cells[2]) = (places[0].champion.month.to_string(), places[0].board.clone());
    row.detail.push(Tone::Strong.line(&places[0].board));
    for honour in places {
        let (name, record) = (&honour.champion.name, &honour.record);
        let (column, tone) = match honour.champion.rank {
            1 => (1, Tone::Gold),
            2 => (4, Tone::Plain),
            _ => (5, Tone::Plain),
        };
        if honour.champion.rank == 1 {
            (row.cells[column], row.cells[3]) = (format!("★ {name}"), record.clone());
        } else {
            row.cells[column] = format!("{name}, {record}");
        }
        row.links.push((column, LinkTarget::Player(name.clone())));
        row.detail.push(tone.line(format!("{place} {name}, {record}", place = honour.place())));
    }
    row
}

pub fn blocks(honours: &[HallOfFameEntry]) -> Vec<Block> {
    let boards =
        honours.chunk_by(|a, b| a.champion.month == b.champion.month && a.board == b.board);
    let advice = "No season has finished yet. A season is a month, in UTC, and the top three of each \
                  board stay here for good.";
    vec![Block::List(DataTable::new("Champions", &COLUMNS, boards.map(row)).or_else(advice))]
}

pub struct HallOfFame(pub Arc<Visitor>);

#[async_trait]
impl Model for HallOfFame {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let help =
            format!("{EXPLANATION} The leaderboard's monthly period shows the one under way.");
        Ok(Page::new("Hall of fame", help, blocks(&seasons::hall_of_fame(&self.0).await?))
            .at("hall-of-fame"))
    }
}
