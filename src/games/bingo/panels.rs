//! The parts of the Bingo screen.

use ratatui::{layout::Rect, symbols::border};

use super::{
    card::{Ball, Balls, Card, Cells, LETTERS},
    pattern::Pattern,
    rules::Phase,
    view::Floor,
};
use crate::{
    engine::Scene,
    ui::{Canvas, Hue, Ink, Press},
};

pub const COLUMN_HUES: [Hue; 5] = [Hue::Blue, Hue::Red, Hue::Violet, Hue::Green, Hue::Orange];

/// Every number, two columns wide, so that drawing them allocates nothing.
fn digits(ball: Ball) -> &'static str {
    const ALL: &str = " 1 2 3 4 5 6 7 8 9101112131415161718192021222324252627282930313233343536\
                       373839404142434445464748495051525354555657585960616263646566676869707172737475";
    &ALL[usize::from(ball.number() - 1) * 2..][..2]
}

pub fn draw_ball(canvas: &mut Canvas, scene: &Scene, floor: &Floor) {
    let ball = floor.called.last();
    let hue = ball.map_or(Hue::Gold, |ball| COLUMN_HUES[ball.column()]);
    let call = ball.map_or("Eyes down".into(), Ball::to_string);
    let mut inside = canvas.frame(border::ROUNDED, &call, hue.ink());
    let last = inside.height - 1;
    inside.rows(0, last).large(if ball.is_some() { &call } else { "GO" }, hue.ink().bold());
    if floor.phase == Phase::Calling && !scene.replay {
        let mut row = inside.rows(last, 1);
        let seconds = row.countdown(floor.due.since(scene.now), scene.ticking && row.look().motion);
        if row.look().motion {
            row.centred(0, &format!("next in {seconds}"), Ink::QUIET);
        }
    }
}

pub fn draw_board(canvas: &mut Canvas, floor: &Floor) {
    let title = format!("{} of 75 called", floor.called.len());
    let mut inside = canvas.frame(border::ROUNDED, &title, Ink::QUIET);
    let (across, down) = ((inside.width - 2) / 15, (inside.height + 1) / 5);
    let mut board = inside.middle(across * 15 + 2, down * 4 + 1);
    for (row, (letter, hue)) in (0..).zip(LETTERS.iter().zip(COLUMN_HUES)) {
        board.text(0, row * down, letter, hue.ink().bold());
    }
    for (at, ball) in (0..).zip(Ball::all()) {
        let ink =
            if floor.called_set.has(ball) { COLUMN_HUES[ball.column()].fill() } else { Ink::QUIET };
        board.text(2 + at % 15 * across, at / 15 * down, digits(ball), ink);
    }
}

/// The board's title, and the row that has the ball.
pub fn rows_changed_by(ball: Ball, board: Rect) -> [Rect; 2] {
    let down = board.height.saturating_sub(1) / 5;
    [0, 1 + ball.column() as u16 * down].map(|y| Rect { y: board.y + y, height: 1, ..board })
}

pub fn draw_pattern(canvas: &mut Canvas, pattern: Pattern) {
    let mut inside = canvas.frame(border::ROUNDED, pattern.short_name(), Ink::QUIET);
    let (across, down) = if inside.height >= 9 { (4, 2) } else { (2, 1) };
    let mut grid = inside.middle(across * 4 + 1, down * 4 + 1);
    for cell in 0..25 {
        let wanted = pattern.shapes()[0] >> cell & 1 == 1;
        let (symbol, ink) = if wanted { ("●", Ink::WIN) } else { ("·", Ink::QUIET) };
        grid.text(cell % 5 * across, cell / 5 * down, symbol, ink);
    }
}

pub fn draw_closest(canvas: &mut Canvas, scene: &Scene, floor: &Floor) {
    let mut list = canvas.frame(border::ROUNDED, "To go", Ink::QUIET);
    for (y, &(to_go, seat)) in (0..list.height).zip(&floor.closest) {
        let name = if scene.is_mine(seat) { Ink::FOCUS } else { Ink::PLAIN };
        let number = if to_go <= 1 { Ink::WIN } else { Ink::QUIET };
        let away = if scene.is_away(seat) { " (away)" } else { "" };
        let x = list.text(0, y, &format!("{to_go:2} "), number);
        list.spans(x, y, &[(scene.name(seat), name), (away, Ink::QUIET)]);
    }
}

/// A card as it is to be shown.
pub struct Face<'a> {
    pub card: &'a Card,
    pub owner: &'a str,
    pub own: bool,
    pub marked: Balls,
    pub winning: Cells,
    pub cursor: Option<usize>,
}

/// The size of a card whose cells have this size.
pub fn card_size((across, down): (i32, i32)) -> (i32, i32) {
    (across * 5 + 2, down * 5 + 3)
}

pub fn draw_card(canvas: &mut Canvas, face: &Face, floor: &Floor, (across, down): (i32, i32)) {
    let marked = face.card.marked(face.marked);
    let (set, ink) = match face {
        Face { winning: 1.., .. } => (border::DOUBLE, Ink::WIN),
        Face { own: true, .. } => (border::THICK, Hue::Cyan.ink()),
        _ => (border::ROUNDED, Ink::QUIET),
    };
    let mut inside = canvas.frame(set, face.owner, ink);
    for (column, (letter, hue)) in (0..).zip(LETTERS.iter().zip(COLUMN_HUES)) {
        inside.text(column * across + across / 2, 0, letter, hue.ink().bold());
    }
    for cell in 0..25 {
        let (ball, at) = (face.card.at(cell), cell as i32);
        let mut place = inside.part(at % 5 * across, 1 + at / 5 * down, across, down);
        if face.own {
            place.on_click(ball.map(|ball| Press::Pick(ball.number().into())));
        }
        let (sign, ink) = match (face.winning >> cell & 1, marked >> cell & 1) {
            (1, _) => ("*", Hue::Gold.fill().bold()),
            (_, 1) => (" ", COLUMN_HUES[cell % 5].fill()),
            _ => (" ", if face.own { Ink::BOLD } else { Ink::PLAIN }),
        };
        if marked >> cell & 1 == 1 {
            draw_daub(
                &mut place,
                ink,
                if face.winning >> cell & 1 == 1 { Hue::Gold } else { COLUMN_HUES[cell % 5] },
            );
        }
        let (sign, ink) = match face.cursor == Some(cell) {
            true if marked >> cell & 1 == 1 => ("►", ink.underlined()),
            true => ("►", Ink::FOCUS.underlined()),
            false => (sign, ink),
        };
        place.spans(
            (across - 2) / 2 + across % 2 - 1,
            down / 2,
            &[(sign, ink), (ball.map_or(" ★", digits), ink)],
        );
    }
    let (footer, ink) = match floor.pattern.to_go(marked) {
        _ if face.winning != 0 => (" BINGO! ".into(), Ink::WIN),
        0 => (" complete! ".into(), Ink::WIN),
        1 => (" 1 to go! ".into(), Ink::WIN),
        to_go => (format!(" {to_go} to go "), Ink::QUIET),
    };
    canvas.centred(canvas.height - 1, &footer, ink);
}

/// On a large card, a round blot; on a small one, the whole cell.
fn draw_daub(cell: &mut Canvas, ink: Ink, hue: Hue) {
    cell.rows(cell.height / 2, 1).fill(" ", ink);
    if cell.height >= 3 && cell.look().has_unicode() {
        cell.part(1, 0, cell.width - 2, 1).fill("▄", hue.ink());
        cell.part(1, 2, cell.width - 2, 1).fill("▀", hue.ink());
    }
}
