//! 2048: slide the tiles, and join them into ever higher ones.

mod rules;
mod stage;
#[cfg(test)]
mod tests;

use crate::{
    kit::{GameInfo, puzzle},
    ui::{Canvas, Hue},
};

pub fn info() -> GameInfo {
    GameInfo {
        tagline: "Slide and double",
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..puzzle::info::<rules::Twenty48>("Daily 2048", "Swipe to slide the tiles.")
    }
}

fn picture(canvas: &mut Canvas) {
    let tiles = [
        (2, 0, 2, Hue::Slate),
        (1, 1, 16, Hue::Green),
        (2, 1, 8, Hue::Teal),
        (0, 2, 128, Hue::Red),
        (1, 2, 64, Hue::Orange),
        (0, 3, 2048, Hue::Gold),
        (1, 3, 512, Hue::Violet),
        (2, 3, 4, Hue::Cyan),
    ];
    for (x, y, tile, hue) in tiles {
        canvas.text(5 * x, y, &format!("{tile:^4}"), hue.fill().bold());
    }
}
