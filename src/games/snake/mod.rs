//! Snake: alone, against a ghost, or in a battle.

mod achievements;
mod battle;
mod battle_stage;
mod bot;
mod choices;
mod contents;
mod field;
mod fighters;
mod figures;
mod floor;
mod grid;
mod large;
mod length;
mod message;
mod moment;
mod pit;
mod runner;
mod samples;
mod shapes;
mod skin;
mod small;
mod solo;
mod sprites;
mod stage;
mod svg;
#[cfg(test)]
mod tests;

use self::{
    battle::Battle,
    choices::{BattleChoices, daily_config},
    solo::{Arena, Level, Solo},
};
use crate::{
    engine::{Facet, Leaderboard, Ranking, RoomConfig},
    kit::{Briefing, Daily, GameInfo, Ruleset},
    ui::Hue,
};

const ID: &str = "snake";
const HUE: Hue = Hue::Green;
const SOLO_BOARD: Leaderboard = Leaderboard {
    details: &["level", "arena"],
    facets: &[
        Facet { name: "level", values: &["easy", "medium", "hard"] },
        Facet { name: "arena", values: &["bounded", "unbounded"] },
    ],
    raceable: true,
    ..Leaderboard::new("solo", "Best run", "Score", Ranking::Best)
};
const DAILY_BOARD: Leaderboard =
    Leaderboard { id: Leaderboard::DAILY_ID, title: "Daily game", daily: true, ..SOLO_BOARD };
const BATTLE_BOARD: Leaderboard = Leaderboard::new("battle", "Battles won", "Wins", Ranking::Total);
const TOO_FAST: &str = "Snake moves too fast for plain lines. \
    Use ssh -t for the full screen, or --json for a program";

pub fn info() -> GameInfo {
    GameInfo {
        name: "Snake",
        tagline: "Eat, grow, battle",
        hue: HUE,
        briefing: Briefing {
            goal: "All the snakes move at once, and the last alive takes the round. Before a wall or a \
                   body yours holds still for one step, so turn at once. Your name shows where you start.",
            keys: "Steer with the arrows.",
            action: None,
            touch: "Swipe, or tap the arrows, to steer.",
        },
        picture: Some(samples::picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        style: include_str!("style.css"),
        sample: |config| Some(Box::new(samples::sample(config))),
        advice,
        title: choices::title,
        boards: &[SOLO_BOARD, DAILY_BOARD, BATTLE_BOARD],
        daily: Some(Daily {
            title: "Daily Snake",
            config: daily_config(),
            as_seeded: Some(|seed| RoomConfig::solo::<Solo>(ID, &Some(solo::box_of(seed)))),
            is_won_or_lost: false,
            describe_share: solo::describe_share,
            describe_result: |_| None,
            is_given_away: |_, _| false,
            advice_on_zero: Some("it takes an apple"),
        }),
        suggestions: vec![vec![BattleChoices::for_a_party().config()]],
        ..GameInfo::new(ID, rulesets(), choices::modes())
    }
}

fn rulesets() -> Vec<Ruleset> {
    vec![
        Ruleset::of::<Solo>(),
        Ruleset::of::<Battle>(),
        Ruleset::older::<Solo, 1>(),
        Ruleset::older::<Battle, 1>(),
        Ruleset::older::<Battle, 2>(),
    ]
}

fn advice(config: &RoomConfig) -> Option<String> {
    let (level, arena): (Level, Arena) = config.options_as()?;
    let walls = match arena {
        Arena::Bounded => "A wall costs a life",
        Arena::Unbounded => "Walls wrap round",
    };
    Some(format!("The box is {side} by {side}. {walls}.", side = level.side()))
}
