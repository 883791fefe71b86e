//! Squares and their pad in a browser.

use maud::{Markup, html};

use super::{Board, Controller, Face, Motion, Square, controller::KeyRow};
use crate::{base::text::listed, ui::Hue};

/// For a screen reader.
fn describe(square: &Square) -> String {
    let text = square.icon.map_or(&*square.text, |(_, name)| name);
    match square.face {
        Face::Empty if !square.notes.is_empty() => {
            format!("notes {notes}", notes = listed(&square.notes))
        }
        Face::Covered => "closed".into(),
        _ if text.is_empty() => "empty".into(),
        Face::Given => format!("{text}, given"),
        Face::Clashing => format!("{text}, clashes"),
        Face::Boxed => format!("{text}, right"),
        Face::Ringed => format!("{text}, elsewhere"),
        Face::Faded => format!("{text}, missed"),
        _ => text.into(),
    }
}

/// A square that has just moved has an id that is new, so that its animation starts again.
fn face(square: &Square, id: impl Fn() -> String) -> Markup {
    let (motion, from) = match square.motion {
        Motion::Still => (None, None),
        Motion::Turns => (Some("turns"), None),
        Motion::Appears => (Some("appears"), None),
        Motion::Slides(across, down) => (Some("slides"), Some((across, down))),
    };
    html! {
        b class={ (square.face) " " (square.hue.class()) } id=[motion.map(|_| id())] data-motion=[motion]
            data-across=[from.map(|it| it.0)] data-down=[from.map(|it| it.1)]
            data-length=[Some(square.text.len()).filter(|&length| length > 1)]
        {
            (square.icon.map_or(&*square.text, |(icon, _)| icon))
            @if !square.notes.is_empty() {
                @for digit in 1..=9 { i { @if square.notes.contains(&digit) { (digit) } } }
            }
        }
    }
}

pub fn board(board: &Board, hue: Hue, step: u32, controller: Option<&dyn Controller>) -> Markup {
    let square = |index: usize, square: &Square| {
        let inside = face(square, || format!("square-{step}-{index}"));
        let has_cursor = board.cursor == Some(index);
        html! {
            @if board.cursor.is_some() {
                button.alike[board.is_like_cursors(square)] name="pick" value=(index) data-cursor[has_cursor]
                    tabindex=[(!has_cursor).then_some(-1)] aria-label={ (board.spot(index)) ": " (describe(square)) } { (inside) }
            } @else {
                span role="img" aria-label=(describe(square)) { (inside) }
            }
        }
    };
    let ratio = board.columns as f32 / board.rows() as f32;
    html! {
        div.tiles data-ratio=(ratio) data-pans[board.cursor.is_some()] {
            div class={ "squares " (hue.class()) @if board.boxes.is_some() { " ruled" } } translate="no"
                role="group" aria-label="The board" data-columns=(board.columns)
                data-quick data-holds[controller.is_some_and(Controller::takes_holds)]
            {
                @for (row, squares) in board.squares.chunks(board.columns).enumerate() { div {
                    @for (column, it) in squares.iter().enumerate() { (square(row * board.columns + column, it)) }
                } }
            }
        }
    }
}

/// While it `takes_letters`, no letter is a key of the page's.
pub fn pad(rows: &[KeyRow], takes_letters: bool) -> Markup {
    html! {
        div.keypad role="group" aria-label="Keys" translate="no" data-quick data-takes-letters[takes_letters] {
            @for row in rows { div { @for (number, key) in row {
                button.wide[key.width > 2] name="pick" value=(number) aria-label=(key.label)
                    aria-pressed=[key.is_pressed.map(|it| it.to_string())] { (face(&key.square, String::new)) }
            } } }
        }
    }
}
