//! The commands about what a player has done, and could do next.

use super::{
    Reply,
    json_answers::{AnswerJson, ProfileJson, Season, TodayJson},
};
use crate::{
    base::{Player, Refusal, TextTable},
    engine::{Outfit, Wearable},
    hub::{Visitor, achievements, count_earned, people, profile, seasons, today},
    pages,
    render::plain,
};

pub async fn seasons(visitor: &Visitor) -> Result<Reply, Refusal> {
    let honours = seasons::hall_of_fame(visitor).await?;
    let seasons =
        honours.chunk_by(|a, b| a.champion.month == b.champion.month).map(Season::from).collect();
    let text = plain::blocks(&pages::hall_of_fame::blocks(&honours));
    Ok(Reply::answer(text, AnswerJson::Seasons(seasons)))
}

/// The player of that name, or else the visitor's own.
async fn named_or_own(visitor: &Visitor, name: Option<String>) -> Result<Player, Refusal> {
    match name {
        Some(name) => people::find(visitor, &name).await,
        None => Ok(visitor.player()),
    }
}

pub async fn profile(visitor: &Visitor, name: Option<String>) -> Result<Reply, Refusal> {
    let profile = profile::read(visitor, named_or_own(visitor, name).await?, 10).await?;
    let heading = match profile.since {
        Some(since) => {
            format!("{player}, here since {day}", player = profile.heading(), day = since.day())
        }
        None => profile.heading(),
    };
    let blocks = plain::blocks(&pages::profile::blocks(&profile));
    Ok(Reply::answer(format!("{heading}\n\n{blocks}"), ProfileJson::from(&profile)))
}

pub async fn history(visitor: &Visitor, most: u32) -> Result<Reply, Refusal> {
    let matches = profile::history(visitor, most).await?;
    let rows = matches.iter().map(|past| {
        [
            past.id.to_string(),
            visitor.catalog().name(&past.game),
            past.describe_result(),
            past.title.clone(),
            visitor.day_of(past.finished).to_string(),
            past.opponents.to_string(),
        ]
    });
    let table = TextTable::new(["Match", "Game", "Result", "Kind", "Date", "With"]).with_rows(rows);
    Ok(Reply::answer(
        table.text_or("You have finished no match yet."),
        AnswerJson::Matches(&matches),
    ))
}

pub async fn achievements(visitor: &Visitor, name: Option<String>) -> Result<Reply, Refusal> {
    let player = named_or_own(visitor, name).await?;
    let trophies = achievements::of_player(visitor, player.id).await?;
    let table = plain::table(&pages::trophies::table("Achievements", &trophies));
    let text = format!(
        "{name} has earned {achievements}.\n{table}",
        name = player.name,
        achievements = count_earned(&trophies)
    );
    Ok(Reply::answer(
        text,
        AnswerJson::Achievements { name: &player.name, achievements: &trophies },
    ))
}

pub async fn wear(visitor: &Visitor, item: &str) -> Result<Reply, Refusal> {
    if item.eq_ignore_ascii_case("nothing") {
        achievements::change_outfit(visitor, |outfit| *outfit = Outfit::default()).await?;
    } else if !item.is_empty() {
        achievements::wear(visitor, item).await?;
    }
    let (outfit, trophies) =
        (visitor.outfit(), achievements::of_player(visitor, visitor.id()).await?);
    let earned = trophies.iter().filter(|trophy| trophy.earned.is_some());
    let unlocked: Vec<_> = earned.filter_map(|trophy| trophy.achievement.reward).collect();
    let row = |wearable: &Wearable| {
        [wearable.name, wearable.slot.word(), if outfit.has(*wearable) { "worn" } else { "" }]
            .map(String::from)
    };
    let table = TextTable::new(["Name", "Kind", ""]).with_rows(unlocked.iter().map(row));
    let text = table
        .text_or("You have nothing to wear yet. The command achievements shows what unlocks what.");
    Ok(Reply::answer(text, AnswerJson::Wardrobe { wears: &outfit, unlocked: &unlocked }))
}

/// Short enough for a shell's greeting. The JSON has everything.
pub async fn today(visitor: &Visitor) -> Result<Reply, Refusal> {
    const MOST_BESIDES_DAILIES: usize = 4;
    let (today, catalog) = (today::read_with_others(visitor).await?, visitor.catalog());
    let (headlines, most) =
        (pages::today::headlines(&today, catalog), today.dailies.len() + MOST_BESIDES_DAILIES);
    let mut lines = vec![format!(
        "Arcade, {day}. {streak}.",
        day = today.now.day(),
        streak = pages::today::streak(&today)
    )];
    lines.extend(headlines.iter().take(most).map(|(_, line)| line.clone()));
    if headlines.len() > most {
        lines.push(format!("And {count} more.", count = headlines.len() - most));
    }
    Ok(Reply::answer(lines.join("\n"), TodayJson::of(&today, catalog)))
}
