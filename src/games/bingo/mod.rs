//! Bingo with 75 balls or 90, in public halls and private ones.

mod achievements;
mod card;
mod card_face;
mod choices;
mod config;
mod dauber;
mod draw;
mod html;
mod jackpot;
mod json;
mod narrator;
mod nicknames;
mod panels;
mod pattern;
mod rules;
mod screen;
mod strip;
#[cfg(test)]
mod tests;
mod view;
mod word_card;
mod words;

pub use self::config::Config;
use self::{
    card::{Balls, Card},
    card_face::{Face, Spread},
    rules::{Bingo, Options},
};
use crate::{
    engine::{Leaderboard, Ranking, RoomConfig, Rules, Seed},
    kit::{Briefing, Info, Role, Variant},
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "bingo";
const TICKETS_BOARD: Leaderboard = Leaderboard {
    prize: Some("ticket"),
    ..Leaderboard::new("tickets", "Tickets won", "Tickets", Ranking::Total)
};

pub fn info(config: &Config) -> Info {
    Info {
        name: "Bingo",
        tagline: "Everyone, one caller",
        hue: Hue::Orange,
        briefing: Briefing {
            goal: "Everyone hears the same calls. The first to complete the pattern on their card wins. \
                   Where you mark your own card, only what you have marked counts.",
            keys: "Type each call that is on your card, or click it.",
            action: Some(dauber::CLAIM),
            touch: "Tap each call that is on your card. Then tap Bingo.",
        },
        picture: Some(picture),
        emblem: Some(include_str!("emblem.svg")),
        style: include_str!("style.css"),
        preview: Some(preview),
        boards: &[TICKETS_BOARD],
        role: Role::Opener,
        suggestions: choices::suggestions(),
        ..Info::new(ID, variants(), choices::ways(&config.halls.0))
    }
}

fn variants() -> Vec<Variant> {
    let newest = Variant::of::<Bingo, screen::BingoScreen>(&narrator::BingoNarrator);
    vec![newest, Variant { rules: Rules::older::<Bingo, 1>(), ..newest }]
}

fn picture(canvas: &mut Canvas) {
    let rows = [
        [" 7", "22", "31", "58", "64"],
        ["12", "19", " ★", "47", "70"],
        [" 3", "28", "44", "52", "75"],
    ];
    for column in 0..5 {
        let hue = card_face::column_hue(column);
        let x = column as i32 * 3;
        canvas.text(x + 1, 0, card::LETTERS[column], hue.ink().bold());
        for (y, row) in (1..).zip(rows) {
            let marked = y == 2 || (column as i32 + y) % 4 == 0;
            canvas.text(x, y, row[column], if marked { hue.fill() } else { Ink::PLAIN });
        }
    }
}

fn preview(canvas: &mut Canvas, config: &RoomConfig) {
    let Ok(Options { balls, rotation, .. }) = serde_json::from_value(config.options.clone()) else {
        return;
    };
    let Some(&pattern) = rotation.first().and_then(|stages| stages.first()) else { return };
    let Some(spread) = Spread::fitting(balls, 1, canvas.width, canvas.height) else {
        return panels::draw_pattern(canvas, pattern, balls);
    };
    let card = Card::deal(balls, 1, &mut Seed([0; 32]).rng("preview", 0))[0];
    let shape = card.cells().filter(|cell| pattern.shapes(balls)[0] >> cell & 1 == 1);
    let marked = Balls::from(shape.filter_map(|cell| card.at(cell)).collect::<Vec<_>>());
    let owner = pattern.short_name(balls);
    let face = Face {
        card: &card,
        owner,
        own: false,
        mark: None,
        pattern,
        marked,
        winning: 0,
        newest: None,
        cursor: None,
    };
    let (width, height) = spread.size(1);
    spread.draw(&mut canvas.middle(width, height), &face);
}
