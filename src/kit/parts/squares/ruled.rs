//! Squares on a terminal, ruled into boxes and with room for digits in pencil.

use ratatui::symbols::border;

use super::{Board, Face, Square};
use crate::{
    kit::stage::Space,
    ui::{Canvas, Hue, Ink, Press},
};

/// From one square to the next, largest first. With one row, only the boxes have lines between them.
const PITCHES: [Space; 5] =
    [Space::new(8, 4), Space::new(6, 2), Space::new(4, 2), Space::new(5, 1), Space::new(3, 1)];
const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Where the square with that number begins, along one side. The line before it is one less.
fn start(number: usize, side: usize, pitch: i32, is_lined: bool) -> i32 {
    1 + number as i32 * pitch + if is_lined { 0 } else { (number / side) as i32 }
}

/// Each pitch, largest first, with the board's size at that.
pub fn sizes(board: &Board, side: usize) -> Vec<(Space, Space)> {
    let size = |Space { width, height }| {
        let end = |count, pitch| start(count, side, pitch, height > 1);
        Space::new(end(board.columns, width), end(board.rows(), height))
    };
    PITCHES.map(|pitch| (pitch, size(pitch))).into()
}

pub fn draw(canvas: &mut Canvas, board: &Board, side: usize, pitch: Space, hue: Hue) {
    let is_lined = pitch.height > 1;
    let left = |column| start(column, side, pitch.width, is_lined);
    let top = |row| start(row, side, pitch.height, is_lined);
    // The boxes' lines are drawn last, over the others.
    for (step, ink, [across, down, cross]) in
        [(1, Ink::QUIET, ["╌", "│", "·"]), (side, hue.ink(), ["═", "║", "╬"])]
    {
        let lines = |count| (step..count).step_by(step).filter(|_| is_lined || step == side);
        for column in lines(board.columns) {
            canvas.part(left(column) - 1, 0, 1, canvas.height).fill(down, ink);
        }
        for row in lines(board.rows()) {
            canvas.rows(top(row) - 1, 1).fill(across, ink);
            lines(board.columns)
                .for_each(|it| _ = canvas.text(left(it) - 1, top(row) - 1, cross, ink));
        }
    }
    canvas.frame(border::DOUBLE, "", hue.ink());
    let inside = Space::new(pitch.width - i32::from(is_lined), pitch.height - i32::from(is_lined));
    for (index, square) in board.squares.iter().enumerate() {
        let (x, y) = (left(board.spot(index).x), top(board.spot(index).y));
        if board.cursor.is_some() {
            canvas.part(x, y, pitch.width, pitch.height).on_click(Some(Press::Pick(index)));
        }
        let mut place = canvas.part(x, y, inside.width, inside.height);
        draw_square(&mut place, square, board.cursor == Some(index), board.is_like_cursors(square));
    }
}

fn draw_square(place: &mut Canvas, square: &Square, has_cursor: bool, is_like_cursors: bool) {
    let ink = match square.face {
        Face::Clashing if has_cursor => Hue::Red.fill(),
        _ if has_cursor => Hue::Cyan.fill(),
        Face::Clashing => Ink::ERROR,
        _ if is_like_cursors => Hue::Gold.ink().underlined(),
        Face::Given => Ink::PLAIN,
        Face::Empty | Face::Faded => Ink::QUIET,
        _ => square.hue.ink(),
    };
    let (ink, middle) =
        (if square.face == Face::Given { ink.bold() } else { ink }, place.height / 2);
    if has_cursor {
        place.fill(" ", ink);
    }
    match square.face {
        Face::Empty if !square.notes.is_empty() => draw_notes(place, &square.notes, ink),
        Face::Empty if place.width == 3 || has_cursor => place.centred(middle, "·", ink),
        Face::Clashing => place.centred(middle, &format!("!{}!", square.text), ink),
        _ => place.centred(middle, &square.text, ink),
    }
}

/// Each in its own place if there are three rows. In one row, as many as fit are raised.
fn draw_notes(place: &mut Canvas, notes: &[u8], ink: Ink) {
    let has_unicode = place.look().has_unicode();
    let small = |&digit: &u8| {
        if has_unicode { RAISED[usize::from(digit)] } else { char::from(b'0' + digit) }
    };
    if place.height >= 3 {
        for digit in notes {
            let (column, row) = (i32::from(digit - 1) % 3, i32::from(digit - 1) / 3);
            let text = if has_unicode { format!(" {}", small(digit)) } else { format!("'{digit}") };
            place.text(column * 2, row, &text, ink);
        }
        return;
    }
    let mut text: Vec<_> =
        (!has_unicode).then_some('\'').into_iter().chain(notes.iter().map(small)).collect();
    if text.len() > place.width as usize {
        text.truncate(place.width as usize - 1);
        text.push('+');
    }
    place.text(0, 0, &String::from_iter(text), ink);
}
