//! The parts of the Bingo screen, besides the cards.

use ratatui::{layout::Rect, symbols::border};

use super::{
    card::{Ball, LETTERS, Style},
    card_face::column_hue,
    nicknames::nickname,
    pattern::Pattern,
    rules::Phase,
    view::Floor,
};
use crate::{
    engine::Scene,
    ui::{Canvas, Hue, Ink, widgets::width_of},
};

/// Columns and rows.
pub const BALL: (i32, i32) = (15, 7);

/// How far in from the side each row of the ball starts, in its upper half and its lower.
const CURVE: [(i32, i32); BALL.1 as usize] =
    [(5, 3), (2, 1), (1, 0), (0, 0), (0, 1), (1, 2), (3, 5)];

pub fn draw_ball(canvas: &mut Canvas, scene: &Scene, floor: &Floor) {
    let ball = floor.called.last().copied();
    let hue = ball.map_or(Hue::Gold, |ball| column_hue(floor.style.column(ball)));
    let mut place = canvas.middle(BALL.0, BALL.1);
    for (y, (upper, lower)) in (0..).zip(CURVE) {
        let (rim, body) = (upper.min(lower), upper.max(lower));
        if place.look().has_unicode() {
            place
                .part(rim, y, BALL.0 - 2 * rim, 1)
                .fill(if upper > lower { "▄" } else { "▀" }, hue.ink());
        }
        place.part(body, y, BALL.0 - 2 * body, 1).fill(" ", hue.fill());
    }
    let ink = hue.fill().bold();
    place.centred(1, &ball.map_or("Eyes down".into(), |ball| floor.style.call(ball)), ink);
    if let Some(ball) = ball.filter(|_| place.look().has_unicode()) {
        place.part(2, 2, BALL.0 - 4, 3).large(&ball.number().to_string(), hue.fill());
    }
    if floor.phase == Phase::Calling && !scene.replay && place.look().motion {
        let mut row = place.part(3, 5, BALL.0 - 6, 1);
        let seconds = row.countdown(scene.time_until(floor.due), scene.ticking);
        row.centred(0, &format!("next in {seconds}"), hue.fill());
    }
}

/// The calls before the newest. `with_newest` is for a screen that has no room for the ball.
pub fn draw_recent(row: &mut Canvas, floor: &Floor, with_newest: bool) {
    let Some((&newest, earlier)) = floor.called.split_last() else { return };
    let mut x = 1;
    if with_newest {
        let ink = column_hue(floor.style.column(newest)).fill().bold();
        x = row.text(x, 0, &format!(" {} ", floor.style.call(newest)), ink) + 1;
    }
    if !floor.style.is_usual() {
        x = row.text(x, 0, nickname(newest), Ink::WIN) + 2;
    } else if !earlier.is_empty() {
        x = row.text(x, 0, "Before ", Ink::QUIET);
    }
    for &ball in earlier.iter().rev().take(8) {
        let call = floor.style.call(ball);
        if x + width_of(&call) > row.width {
            break;
        }
        x = row.text(x, 0, &call, column_hue(floor.style.column(ball)).ink().bold()) + 1;
    }
}

/// Columns and rows.
pub fn board_size(style: Style) -> (i32, i32) {
    (style.count() as i32 / 15 * 3 + 2, 17)
}

/// Inside a board with that many rows.
fn spot_on_board(ball: Ball, rows: i32) -> (i32, i32) {
    let (at, top, down) =
        (i32::from(ball.number()) - 1, i32::from(rows > 15), ((rows - 1) / 15).max(1));
    (at / 15 * 3, top + at % 15 * down)
}

/// The parts of a board, drawn in `area`, that a call changes: its title, and the ball's number.
pub fn board_changes(area: Rect, ball: Ball) -> [Rect; 2] {
    let (x, y) = spot_on_board(ball, i32::from(area.height) - 2);
    [Rect { height: 1, ..area }, Rect::new(area.x + 1 + x as u16, area.y + 1 + y as u16, 2, 1)]
}

/// Every number, in columns of 15.
pub fn draw_board(canvas: &mut Canvas, floor: &Floor) {
    let title = format!("{} of {}", floor.called.len(), floor.style.count());
    let mut inside = canvas.frame(border::ROUNDED, &title, Ink::QUIET);
    let has_letters = inside.height > 15 && floor.style.is_usual();
    for (column, letter) in LETTERS.iter().enumerate().filter(|_| has_letters) {
        inside.text(column as i32 * 3 + 1, 0, letter, column_hue(column).ink().bold());
    }
    for ball in floor.style.balls() {
        let (x, y) = spot_on_board(ball, inside.height);
        if inside.part(x, y, 2, 1).is_hidden() {
            continue;
        }
        if floor.called_set.has(ball) {
            let ink = column_hue(floor.style.column(ball)).ink().bold();
            inside.text(x, y, &format!("{:2}", ball.number()), ink);
        } else {
            inside.text(x + 1, y, "·", Ink::QUIET);
        }
    }
}

pub fn draw_pattern(canvas: &mut Canvas, pattern: Pattern, style: Style) {
    let (columns, rows) = style.grid();
    let across = if style.is_usual() { 2 } else { 1 };
    let mut grid = canvas.middle((columns as i32 - 1) * across + 1, rows as i32);
    for cell in 0..columns * rows {
        let is_wanted = pattern.shapes(style)[0] >> cell & 1 == 1;
        let (symbol, ink) = if is_wanted { ("●", Ink::WIN) } else { ("·", Ink::QUIET) };
        grid.text((cell % columns) as i32 * across, (cell / columns) as i32, symbol, ink);
    }
}

pub fn draw_closest(canvas: &mut Canvas, scene: &Scene, floor: &Floor) {
    let mut list = canvas.frame(border::ROUNDED, "To go", Ink::QUIET);
    for (y, &(to_go, seat)) in (0..list.height).zip(&floor.closest) {
        let name = if scene.is_mine(seat) { Ink::FOCUS } else { Ink::PLAIN };
        let x =
            list.text(0, y, &format!("{to_go:2} "), if to_go <= 1 { Ink::WIN } else { Ink::QUIET });
        let x = list.text(x, y, scene.name(seat), name);
        if scene.is_away(seat) && x + 5 <= list.width {
            list.text(x + 1, y, "away", Ink::QUIET);
        }
    }
}
