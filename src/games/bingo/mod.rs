//! Bingo with 75 balls or 90, in public halls and private ones.

mod achievements;
mod caller;
mod card;
mod cards;
mod choices;
mod config;
mod draw;
mod jackpot;
mod lines;
mod nicknames;
mod pattern;
mod rules;
mod sample;
mod stage;
mod strip;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use self::config::Config;
use self::rules::Bingo;
use crate::{
    engine::{Leaderboard, Ranking},
    kit::{Briefing, Company, GameInfo, Role, Ruleset},
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "bingo";
const TICKETS_BOARD: Leaderboard = Leaderboard {
    prize: Some("ticket"),
    ..Leaderboard::new("tickets", "Tickets won", "Tickets", Ranking::Total)
};

pub fn info(config: &Config) -> GameInfo {
    let rulesets = vec![Ruleset::of::<Bingo>(), Ruleset::older::<Bingo, 1>()];
    GameInfo {
        name: "Bingo",
        tagline: "Everyone, one caller",
        hue: Hue::Orange,
        company: Company::Party,
        briefing: Briefing {
            goal: "Everyone hears the same calls. The first to complete the pattern on their card wins. \
                   Where you mark your own card, only what you have marked counts.",
            keys: "Type each call that is on your card, or click it.",
            action: Some(lines::CLAIM_KEY),
            touch: "Tap each call that is on your card. Then tap Bingo.",
        },
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        style: include_str!("style.css"),
        sample: |config| Some(Box::new(sample::Sample::of(config)?)),
        title: choices::title,
        boards: &[TICKETS_BOARD],
        role: Role::Opener,
        suggestions: choices::suggestions(),
        ..GameInfo::new(ID, rulesets, choices::modes(&config.halls.0))
    }
}

fn picture(canvas: &mut Canvas) {
    let rows = [
        [" 7", "22", "31", "58", "64"],
        ["12", "19", " ★", "47", "70"],
        [" 3", "28", "44", "52", "75"],
    ];
    for column in 0..5 {
        let hue = cards::column_hue(column);
        let x = column as i32 * 3;
        canvas.text(x + 1, 0, card::LETTERS[column], hue.ink().bold());
        for (y, row) in (1..).zip(rows) {
            let marked = y == 2 || (column as i32 + y) % 4 == 0;
            canvas.text(x, y, row[column], if marked { hue.fill() } else { Ink::PLAIN });
        }
    }
}
