//! A round with words on the screen. Words need the whole width, so one card is all that is shown.

use textwrap::WordSplitter::NoHyphenation;

use super::{
    card_face::{Face, column_hue},
    view::Floor,
};
use crate::{
    engine::Scene,
    ui::{
        Canvas, Hue, Ink, Press,
        widgets::{shortened, width_of, wrapped},
    },
};

const SIDE: i32 = 5;
const NARROW_CELL: i32 = 10;
const WIDEST_CELL: i32 = 20;

/// The newest call, and then as many earlier ones as fit.
fn draw_calls(row: &mut Canvas, floor: &Floor) {
    let Some((&newest, earlier)) = floor.called.split_last() else {
        return row.centred(0, "Eyes down", Ink::WIN);
    };
    let mut x = row.text(0, 0, &format!(" {} ", floor.name_of(newest)), Hue::Gold.fill().bold());
    for word in earlier.iter().rev().map(|&ball| floor.name_of(ball)) {
        if x + 3 + width_of(&word) > row.width {
            break;
        }
        x = row.spans(x, 0, &[(" · ", Ink::QUIET), (&word, Ink::QUIET)]);
    }
}

/// Words are broken in the middle only if they must be, and cut short only if that is not enough.
fn fitted(phrase: &str, width: i32, rows: usize) -> Vec<String> {
    let lines = wrapped(phrase, width);
    if lines.len() <= rows {
        return lines.into_iter().map(Into::into).collect();
    }
    let unbroken = phrase.replace(' ', "\u{a0}");
    let whole = textwrap::Options::new(width.max(1) as usize).word_splitter(NoHyphenation);
    let mut lines: Vec<_> =
        textwrap::wrap(&unbroken, whole).iter().map(|it| it.replace('\u{a0}', " ")).collect();
    let rest = lines.split_off(lines.len().min(rows - 1)).concat();
    lines.extend((!rest.is_empty()).then(|| shortened(&rest, width)));
    lines
}

/// The sign before a word says in shape what its ink says in colour.
fn draw_cell(place: &mut Canvas, floor: &Floor, face: &Face, cell: usize) {
    let ball = face.card.at(cell);
    if face.own {
        place.on_click(ball.map(|ball| Press::Pick(ball.number().into())));
    }
    let (sign, ink) = match ball {
        _ if face.winning >> cell & 1 == 1 => ("*", Hue::Gold.fill().bold()),
        Some(ball) if !face.marked.has(ball) && face.wanted() >> cell & 1 == 1 => (">", Ink::WIN),
        Some(ball) if !face.marked.has(ball) => ("", Ink::PLAIN),
        _ => ("", column_hue(cell % SIDE as usize).fill()),
    };
    let has_cursor = face.cursor == Some(cell);
    let (sign, text_ink) = if has_cursor { ("►", ink.bold().underlined()) } else { (sign, ink) };
    place.fill(" ", ink);
    let word = ball.map_or("★".into(), |ball| floor.name_of(ball));
    let margin = i32::from(place.width > NARROW_CELL || !sign.is_empty());
    let lines = fitted(&word, place.width - margin, place.height.max(1) as usize);
    let top = (place.height - lines.len() as i32) / 2;
    place.text(0, top, sign, ink.bold());
    for (y, line) in (top..).zip(&lines) {
        place.part(margin, y, place.width - margin, 1).centred(0, line, text_ink);
    }
}

pub fn draw(canvas: &mut Canvas, scene: &Scene, floor: &Floor, face: &Face) {
    let across = ((canvas.width - (SIDE - 1)) / SIDE).clamp(2, WIDEST_CELL);
    // Rules between the rows are given up before a line that the words need is.
    let lines = if across > NARROW_CELL { 3 } else { 4 };
    let spare = canvas.height - 2;
    let rule = i32::from(spare >= lines * SIDE + SIDE - 1);
    let down = ((spare - rule * (SIDE - 1)) / SIDE).clamp(1, 5);
    let (width, height) = ((across + 1) * SIDE - 1, (down + rule) * SIDE - rule);
    let mut stage = canvas.middle(width, height + 2);
    draw_calls(&mut stage.rows(0, 1), floor);
    let mut card = stage.rows(1, height);
    for line in 1..SIDE {
        card.rows(line * (down + rule) - 1, rule).fill("─", Ink::QUIET);
        card.part(line * (across + 1) - 1, 0, 1, height).fill("│", Ink::QUIET);
    }
    for cell in face.card.cells() {
        let (x, y) = (cell as i32 % SIDE * (across + 1), cell as i32 / SIDE * (down + rule));
        draw_cell(&mut card.part(x, y, across, down), floor, face, cell);
    }
    let own = format!("{}: {} to go", face.owner, face.card.to_go(face.pattern, face.marked));
    let x = stage.text(0, height + 1, &own, Ink::FOCUS);
    let rival = floor.closest.iter().find(|(_, seat)| !scene.is_mine(*seat));
    if let Some(&(to_go, seat)) = rival.filter(|_| x + 24 <= width) {
        stage.right(height + 1, &format!("{}: {to_go} to go", scene.name(seat)), Ink::QUIET);
    }
}
