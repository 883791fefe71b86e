//! Four in a Row: discs dropped into seven columns, until someone has a line.

mod achievements;
mod bot;
mod position;
mod rack;
mod review;
mod rules;
mod search;
mod stage;
#[cfg(test)]
mod tests;

use self::{position::Position, rack::SIDES};
use crate::{
    kit::{Briefing, GameInfo, duel},
    ui::{Canvas, Hue, Ink},
};

pub fn info() -> GameInfo {
    GameInfo {
        name: "Four in a Row",
        tagline: "Drop, block, line up",
        hue: Hue::Blue,
        briefing: Briefing::of::<rules::FourInARow>("Tap a column."),
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        style: include_str!("style.css"),
        sample: |_| Some(Box::new(stage::sample())),
        modes: duel::modes::<Position>(
            "Five levels, from careless to one that looks a dozen moves ahead.",
        ),
        ..duel::info::<Position>()
    }
}

fn picture(canvas: &mut Canvas) {
    for (y, row) in (0..).zip(["....X..", "...XO..", "..XOO..", "OXOXOX."]) {
        for (column, disc) in (0..).zip(row.chars()) {
            let (symbol, ink) = match disc {
                'X' => ("●", SIDES[0].1.ink()),
                'O' => ("○", SIDES[1].1.ink().bold()),
                _ => ("·", Ink::QUIET),
            };
            canvas.text(column * 2, y, symbol, ink);
        }
    }
}
