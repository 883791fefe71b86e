//! The parts of a browser's board that are the same in every game for two.

use maud::{Markup, html};

use super::{
    Board, Opponent,
    screen::{HINT, UNDO},
    words::table,
};
use crate::{
    engine::{Scene, Seat},
    ui::{
        Drawing, Hue, Ink,
        drawing::{button, countdown},
    },
};

pub fn captions(captions: &[(String, Ink)]) -> Markup {
    html! {
        div.captions { @for (text, ink) in captions { p class=(ink.class()) { (text) } } }
    }
}

/// The players over the game's own board, and its captions under it.
pub fn drawing<B: Board>(
    scene: &Scene,
    hue_of: impl Fn(Seat) -> Hue,
    board: Markup,
    said: &[(String, Ink)],
) -> Drawing {
    let table = table::<B>(scene);
    let plate = |seat: Seat| {
        html! {
            p class={ "plate " (hue_of(seat).class()) @if table.turn() == Some(seat) { " to-move" } } {
                bdi { (scene.name(seat)) } @if scene.is_away(seat) { " (away)" }
            }
        }
    };
    let kind = match table.options.opponent {
        _ if table.practice => "practice",
        _ if scene.friendly.is_some() => "friendly",
        Opponent::Stranger => "rated",
        _ => "v",
    };
    Drawing {
        above: html! {
            div.plates {
                (plate(Seat(0)))
                @if let Some(due) = table.move_due.filter(|_| !scene.replay) {
                    p.clock { (countdown(scene.time_until(due), scene.ticking)) }
                } @else { p.small { (kind) } }
                (plate(Seat(1)))
            }
        },
        board,
        below: html! {
            (captions(said))
            @if scene.playing() && table.bot_level().is_some() {
                div.buttons { (button(HINT, "Hint", "")) (button(UNDO, "Undo", "")) }
            }
        },
        marks: Vec::new(),
        moment: table.moves.len().to_string(),
        again_after: None,
    }
}
