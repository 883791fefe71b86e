//! What goes under a drawer's sheet: the colours, the eraser, the width, the fill, undo and clear.

use maud::{Markup, html};

use super::{
    picture::{Colour, Edit, PAPER, Pen, Width},
    svg::css,
};
use crate::{
    kit::{
        Reading,
        stage::{GameCommand, Keys},
    },
    term::Key,
    ui::{Canvas, Ink, KeyAction, Press, drawing::button, width_of},
};

/// In fewer columns, the tools go under the colours.
pub const ONE_ROW_FROM: i32 = 54;
pub const WIDTH_OF_TWO_ROWS: i32 = 30;

// These names are in people's stored settings.
const WIDTH_KEY: KeyAction =
    KeyAction::new("doodle.width", &[Key::Char('w')], "width", "draw thin or thick");
const UNDO_KEY: KeyAction =
    KeyAction::new("doodle.undo", &[Key::Char('u'), Key::Backspace], "undo", "undo the last line");
pub const FILL_KEY: KeyAction =
    KeyAction::new("doodle.fill", &[Key::Char('f')], "fill", "fill spaces, or go back to the pen");
const CLEAR_KEY: KeyAction =
    KeyAction::new("doodle.clear", &[Key::Char('x')], "clear", "clear the sheet");

pub const COLOUR: GameCommand = GameCommand::new(
    "colour NAME",
    "black, red, orange, yellow, green, blue, purple, brown, or white to erase",
    |name, _| Ok(Reading::act(Edit::Colour(name.parse()?))),
)
.also(&["color"])
.by(Keys { typed: "123456789", ..Keys::NONE });

pub const WIDTH: GameCommand = GameCommand::new("width NAME", "thin or thick", |name, _| {
    Ok(Reading::act(Edit::Width(name.parse()?)))
})
.by(Keys { actions: &[WIDTH_KEY], ..Keys::NONE });

pub const UNDO: GameCommand =
    GameCommand::new("undo", "take back the last line, or a clear", |_, _| {
        Ok(Reading::act(Edit::Undo))
    })
    .on_key(UNDO_KEY);

pub const CLEAR: GameCommand =
    GameCommand::new("clear", "begin the picture again", |_, _| Ok(Reading::act(Edit::Clear)))
        .on_key(CLEAR_KEY);

/// For a change of pen.
pub fn line_for(press: Press, pen: Pen) -> Option<String> {
    let colour = |at: usize| Some(COLOUR.with(Colour::ALL.get(at)?));
    match press {
        Press::Pick(at) => colour(at),
        Press::Typed(Key::Char(digit @ '1'..='9')) => colour(usize::from(digit as u8 - b'1')),
        Press::Action(WIDTH_KEY) if pen.width == Width::Thin => Some(WIDTH.with(Width::Thick)),
        Press::Action(WIDTH_KEY) => Some(WIDTH.with(Width::Thin)),
        _ => None,
    }
}

/// The colours, and the tools after them as far as they fit. Each can be clicked.
pub fn draw(canvas: &mut Canvas, pen: Pen, is_filling: bool) {
    let (has_colour, mut x, mut y) = (canvas.look().has_colour(), 0, 0);
    for (at, &colour) in Colour::ALL.iter().enumerate() {
        let is_eraser = colour == Colour::White && has_colour;
        let label = match at + 1 {
            _ if is_eraser && colour == pen.colour => "[erase]".into(),
            number if is_eraser => format!("{number} erase"),
            number if colour == pen.colour => format!("[{number}]"),
            number if has_colour => format!("{number} "),
            // This leaves room for the colour's name.
            number => number.to_string(),
        };
        let is_light = matches!(colour, Colour::Orange | Colour::Yellow | Colour::White);
        let ink = Ink::exact(if is_light { 0 } else { PAPER }, colour.rgb()).bold();
        x = canvas.button(x, 0, &label, if has_colour { ink } else { Ink::PLAIN }, Press::Pick(at));
    }
    if !has_colour {
        x = canvas.text(x + 1, 0, &format!("{:6}", pen.colour), Ink::PLAIN);
    }
    let tools = [
        (WIDTH_KEY, pen.width.word()),
        (FILL_KEY, "fill"),
        (UNDO_KEY, "undo"),
        (CLEAR_KEY, "clear"),
    ];
    for (action, label) in tools {
        let key = canvas.key_for(action);
        let width = width_of(&key) + 1 + width_of(label);
        x += if canvas.width > ONE_ROW_FROM + 4 { 2 } else { 1 };
        if x + width > canvas.width {
            (x, y) = (0, y + 1);
        }
        if y >= canvas.height {
            return;
        }
        canvas.part(x, y, width, 1).on_click(Some(Press::Action(action)));
        let ink = if action == FILL_KEY && is_filling { Ink::FOCUS.reversed() } else { Ink::PLAIN };
        x = canvas.spans(x, y, &[(&key, Ink::FOCUS), (" ", Ink::PLAIN), (label, ink)]);
    }
}

pub fn html(pen: Pen, is_filling: bool, can_undo: bool) -> Markup {
    let eraser = Colour::White as usize;
    html! {
        div.palette role="group" aria-label="Colours" { @for (at, &colour) in Colour::ALL[..eraser].iter().enumerate() {
            button name="pick" value=(at) aria-label=(colour) aria-pressed=(colour == pen.colour) {
                svg viewBox="0 0 2 2" aria-hidden="true" { circle cx="1" cy="1" r="1" fill=(css(colour)) {} }
            }
        } }
        div.buttons.pen-tools {
            (button(WIDTH_KEY, if pen.width == Width::Thin { "Thicker" } else { "Thinner" }, ""))
            button name="move" value=(FILL_KEY.name) aria-pressed=(is_filling) { "Fill" }
            button name="pick" value=(eraser) aria-pressed=(pen.colour == Colour::White) { "Erase" }
            button name="move" value=(UNDO_KEY.name) disabled[!can_undo] { "Undo" }
            (button(CLEAR_KEY, "Clear", ""))
        }
    }
}

#[cfg(test)]
pub fn offers(pen: Pen, can_undo: bool) -> Vec<(String, Vec<Press>)> {
    let other_width = if pen.width == Width::Thin { Width::Thick } else { Width::Thin };
    let mut offers = vec![(WIDTH.with(other_width), vec![Press::Action(WIDTH_KEY)])];
    for ((at, colour), digit) in Colour::ALL.iter().enumerate().zip('1'..) {
        let presses = [Press::Pick(at), Press::Typed(Key::Char(digit))];
        offers.extend(presses.map(|press| (COLOUR.with(colour), vec![press])));
    }
    if can_undo {
        offers.push((UNDO.name().into(), vec![Press::Action(UNDO_KEY)]));
        offers.push((CLEAR.name().into(), vec![Press::Action(CLEAR_KEY)]));
    }
    offers
}
