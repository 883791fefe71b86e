//! The commands about what a player has done, and could do next.

use serde_json::json;

use super::Reply;
use crate::{
    base::{Refusal, TextTable},
    engine::{Outfit, Wearable},
    hub::{
        DailyState, Honour, Trophy, Visitor, by_season, count_earned, describe_news, describe_turn,
        honours_table, trophies_table,
    },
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

pub async fn achievements(visitor: &Visitor, name: Option<String>) -> Result<Reply, Refusal> {
    let player = match name {
        Some(name) => visitor.find_player(&name).await?,
        None => visitor.player(),
    };
    let trophies = visitor.trophies(player.id).await?;
    let text = format!(
        "{} has earned {}.\n{}",
        player.name,
        count_earned(&trophies),
        trophies_table(&trophies).text_or("")
    );
    let achievements: Vec<_> = trophies.iter().map(Trophy::json).collect();
    Ok(Reply::answer(text, json!({"name": player.name, "achievements": achievements})))
}

pub async fn wear(visitor: &Visitor, item: &str) -> Result<Reply, Refusal> {
    if item.eq_ignore_ascii_case("nothing") {
        visitor.change_outfit(|outfit| *outfit = Outfit::default()).await?;
    } else if !item.is_empty() {
        visitor.wear(item).await?;
    }
    let (outfit, trophies) = (visitor.outfit(), visitor.trophies(visitor.id()).await?);
    let earned = trophies.iter().filter(|trophy| trophy.earned.is_some());
    let unlocked: Vec<_> = earned.filter_map(|trophy| trophy.achievement.reward).collect();
    let row = |wearable: &Wearable| {
        [wearable.name, wearable.slot.word(), if outfit.has(*wearable) { "worn" } else { "" }]
            .map(String::from)
    };
    let table = TextTable::new(["Name", "Kind", ""]).with_rows(unlocked.iter().map(row));
    let text = table
        .text_or("You have nothing to wear yet. The command achievements shows what unlocks what.");
    Ok(Reply::answer(text, json!({"wears": outfit, "unlocked": unlocked})))
}

/// Short enough for a shell's greeting. The JSON has everything.
pub async fn today(visitor: &Visitor) -> Result<Reply, Refusal> {
    const MOST_LISTED: usize = 4;
    let today = visitor.today().await?;
    let mut lines = vec![format!("Arcade, {}. {}.", today.now.day(), today.describe_streak())];
    lines.extend(today.dailies.iter().map(DailyState::line));
    let catalog = visitor.catalog();
    let news = today.news.iter().map(|item| describe_news(item, catalog));
    let waiting: Vec<_> =
        news.chain(today.turns().map(|save| describe_turn(save, catalog))).collect();
    lines.extend(waiting.iter().take(MOST_LISTED).cloned());
    if waiting.len() > MOST_LISTED {
        lines.push(format!("And {} more.", waiting.len() - MOST_LISTED));
    }
    Ok(Reply::answer(lines.join("\n"), today.json(catalog)))
}
