//! Doodle: one draws, and the rest race to guess what it is.

mod achievements;
mod feats;
mod rules;
mod stage;
#[cfg(test)]
mod tests;
mod turn;

use std::time::Duration;

use self::rules::Studio;
use crate::{
    engine::{PackKind, Scene, Seat, View},
    kit::{
        Briefing, GameInfo,
        library::THINGS,
        parts::Player,
        party::{self, Defaults, Script},
        sheet::{Colour, Easel, Edit, Exhibit, Gallery, Point},
    },
    ui::{Canvas, Hue, Ink},
};

pub fn info() -> GameInfo {
    let defaults = Defaults {
        blurb: "One draws, and the rest race to guess it.",
        pack_kind: PackKind::Words,
        packs: &[THINGS],
        rounds: 2,
        night_rounds: Studio::ROUNDS,
        length: |rounds, people| Duration::from_secs(60 * rules::turns(rounds, people) as u64),
    };
    GameInfo {
        tagline: "Draw it, guess it",
        hue: Hue::Blue,
        briefing: Briefing {
            keys: "Type guesses, each with Enter. Draw by dragging the mouse, or with the arrows.",
            ..Briefing::of::<rules::Doodle>("Type your guesses. Draw with a finger.")
        },
        sample: |_| Some(Box::new(sample())),
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        ..party::info::<Studio>(defaults)
    }
}

fn sample() -> Gallery {
    let mut easel = Easel::default();
    for (colour, corners) in [
        (Colour::Brown, &[(70, 90), (70, 165), (186, 165), (186, 90)][..]),
        (Colour::Red, &[(50, 90), (128, 25), (206, 90), (50, 90)]),
        (Colour::Blue, &[(112, 165), (112, 118), (144, 118), (144, 165)]),
    ] {
        let points = corners.iter().map(|&(x, y)| Point::nearest(x, y)).collect();
        easel.pen.colour = colour;
        easel.apply(Edit::Line(points)).expect("three lines are within the limits");
    }
    let artist = Player::new(&Scene::of(View::of(())), Seat(0));
    Gallery::new(vec![Exhibit { picture: easel.picture, title: "house".into(), artist }])
}

fn picture(canvas: &mut Canvas) {
    canvas.text(1, 0, " ▄▀▀▄", Hue::Red.ink());
    canvas.text(1, 1, "█▀▀▀▀█", Hue::Orange.ink());
    canvas.text(1, 2, "█▄██▄█", Hue::Orange.ink());
    canvas.text(10, 0, "▄█▄", Hue::Gold.ink());
    canvas.text(10, 1, " ▀", Hue::Gold.ink());
    canvas.centred(3, "_ O _ _ E", Ink::BOLD);
}
