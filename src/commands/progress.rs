//! The commands about what a player has done, and could do next.

use serde_json::json;

use super::Reply;
use crate::{
    base::Refusal,
    hub::{Honour, Visitor, by_season, honours_table},
};

pub async fn seasons(visitor: &Visitor) -> Result<Reply, Refusal> {
    let honours = visitor.hall_of_fame().await?;
    let season = |honours: &[Honour]| {
        let pool = |bots: bool| {
            let in_pool = honours.iter().filter(|honour| honour.champion.bots == bots);
            in_pool.map(Honour::json).collect::<Vec<_>>()
        };
        json!({"month": honours[0].champion.month.to_string(), "champions": pool(false), "program_champions": pool(true)})
    };
    let seasons: Vec<_> = by_season(&honours).map(season).collect();
    let text =
        honours_table(&honours).text_or("No season has finished yet. A season is a month, in UTC.");
    Ok(Reply::answer(text, json!({"seasons": seasons})))
}
