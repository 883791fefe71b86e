//! Mines: clear the field by reasoning alone.

mod field;
mod rules;
mod stage;
#[cfg(test)]
mod tests;

use crate::{
    kit::{Briefing, GameInfo, puzzle},
    ui::{Canvas, Hue, Ink},
};

pub fn info() -> GameInfo {
    let info = puzzle::info::<rules::Mines>("Daily Mines", "Tap to open. Hold to flag.");
    GameInfo {
        tagline: "Never a guess",
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        briefing: Briefing { action: Some(stage::FLAG_KEY), ..info.briefing },
        ..info
    }
}

fn picture(canvas: &mut Canvas) {
    for (y, row) in (0..).zip(["  1F■■■", "  12■■■", "11 1F2■", "F1 111■"]) {
        for (x, sign) in (0..).zip(row.chars()) {
            let ink = match sign {
                'F' => Hue::Red.fill().bold(),
                '1' => Hue::Blue.ink().bold(),
                '2' => Hue::Green.ink().bold(),
                _ => Ink::QUIET,
            };
            canvas.text(2 * x, y, &sign.to_string(), ink);
        }
    }
}
