//! The caller's desk: the ball, the pattern, who is closest, and the board of every number.

use std::borrow::Cow;

use maud::{Markup, html};
use ratatui::layout::Rect;

use super::{
    card::{Ball, LETTERS, Style},
    cards::{column_hue, daubing},
    nicknames::nickname,
    pattern::Pattern,
    rules::{Bingo, Phase},
    view::Floor,
    words,
};
use crate::{
    base::text::length,
    engine::{Scene, Seat},
    kit::{
        parts::{draw_disc, hue_of},
        stage::{Part, Redraw, Space, Speech},
    },
    ui::{Canvas, Drawing, Hue, Ink, Lettering, width_of},
};

/// The rows that a drawn ball needs. With fewer, there is only the line of calls.
const BALL_FROM: i32 = 5;
/// With this many rows, the list of who is closest goes under the ball.
const COLUMN_FROM: i32 = 13;
/// A window this wide has room for the ball beside any cards, so it goes nowhere else.
const BESIDE_FROM: i32 = 78;
/// The columns that the ball needs, with the longest name beside it.
const BAND_FROM: i32 = 38;
const LIST_WIDTH: i32 = 26;
const LARGE_LIST_WIDTH: i32 = 35;
const NUMBERS_IN_A_COLUMN: i32 = 15;
const CLOSEST_IN_A_BROWSER: usize = 3;
/// In characters. A longer one would not fit a phone in large letters.
const LONGEST_LARGE_CALL: usize = 20;

pub struct Caller(pub Scene);

/// Where each thing goes. What is left out has no size.
#[derive(Default)]
struct Places {
    ball: Rect,
    pattern: Rect,
    calls: Rect,
    earlier: Rect,
    closest: Rect,
    stakes: Rect,
    board: Rect,
}

fn hue(floor: &Floor, ball: Ball) -> Hue {
    if floor.has_words() { Hue::Gold } else { column_hue(floor.style.column(ball)) }
}

/// The players who are nearest to a win. The viewer's own marks count at once, though others see
/// them only with the next call.
fn closest(scene: &Scene) -> Cow<'_, [(u32, Seat)]> {
    let floor = scene.public::<Bingo>();
    let Some(hand) = daubing(scene) else { return Cow::Borrowed(&floor.closest) };
    let mut closest = floor.closest.clone();
    for (to_go, _) in closest.iter_mut().filter(|(_, seat)| scene.is_mine(*seat)) {
        *to_go = floor.to_go(hand);
    }
    closest.sort();
    Cow::Owned(closest)
}

fn board_width(floor: &Floor) -> i32 {
    floor.style.count() as i32 / NUMBERS_IN_A_COLUMN * 3 + 2
}

impl Places {
    fn of(floor: &Floor, Space { width, height }: Space) -> Self {
        let rect = |x: i32, y: i32, width: i32, height: i32| {
            Rect::new(x as u16, y as u16, width.max(0) as u16, height.max(0) as u16)
        };
        if height < BALL_FROM || floor.has_words() {
            let (y, split) =
                (height - 1, if width >= BESIDE_FROM { width - LIST_WIDTH } else { width });
            let (calls, closest) = (rect(0, y, split, 1), rect(split, y, width - split, 1));
            return Self { ball: rect(0, 0, width, y), calls, closest, ..Self::default() };
        }
        if height < COLUMN_FROM {
            let x = 2 * height + 2;
            let (ball, earlier) = (rect(0, 0, x - 1, height), rect(x, 0, width - x, 1));
            let closest = rect(x, 1, width - x, height - 1);
            return Self { ball, earlier, closest, ..Self::default() };
        }
        let has_board =
            width >= LIST_WIDTH + board_width(floor) && height >= NUMBERS_IN_A_COLUMN + 2;
        let left = if has_board { width - board_width(floor) } else { width };
        let top = if left >= LARGE_LIST_WIDTH && height >= 30 { 11 } else { 7 };
        Self {
            ball: rect(0, 0, 2 * top + 1, top),
            pattern: rect(2 * top + 1, (top - 7) / 2, left - 2 * top - 1, 7),
            calls: Rect::ZERO,
            earlier: rect(0, top, left, 1),
            closest: rect(0, top + 1, left, height - top - 3),
            stakes: rect(1, height - 2, left - 1, 2),
            board: rect(left, 0, width - left, height),
        }
    }
}

fn draw_ball(canvas: &mut Canvas, scene: &Scene) {
    let floor = scene.public::<Bingo>();
    let ball = floor.called.last().copied();
    let hue = ball.map_or(Hue::Gold, |ball| hue(floor, ball));
    let call = ball.map_or("Eyes down".into(), |ball| floor.name_of(ball, scene.language));
    if floor.has_words() {
        if let Some(lettering) = Lettering::fitting(&call, canvas.width, canvas.height) {
            lettering.draw(&mut canvas.middle(canvas.width, lettering.height()), Ink::WIN);
        }
        return;
    }
    draw_disc(canvas, hue, 0);
    let digits = if canvas.height >= 9 { 5 } else { 3 };
    let (top, ink) = ((canvas.height - digits) / 2, hue.fill().bold());
    let large = ball.filter(|_| canvas.look().has_unicode() || digits == 5);
    match large {
        Some(ball) => canvas.rows(top, digits).large(&ball.number().to_string(), hue.fill()),
        None => canvas.centred(canvas.height / 2, &call, ink),
    }
    if top < 2 {
        return;
    }
    if large.is_some() && floor.style.is_usual() {
        canvas.centred(1, &call, ink);
    }
    if floor.phase == Phase::Calling && !scene.replay && canvas.look().motion {
        let mut row = canvas.part(canvas.width / 2 - 4, canvas.height - 2, 9, 1);
        let seconds = row.countdown(scene.time_until(floor.due), scene.ticking);
        row.centred(0, &format!("next in {seconds}"), hue.fill());
    }
}

/// The latest calls in one row, where there is no room to draw the ball.
fn draw_calls(row: &mut Canvas, scene: &Scene) {
    let floor = scene.public::<Bingo>();
    let Some(&newest) = floor.called.last() else { return row.centred(0, "Eyes down", Ink::WIN) };
    let x = row.text(
        1,
        0,
        &format!(" {} ", floor.name_of(newest, scene.language)),
        hue(floor, newest).fill().bold(),
    );
    draw_earlier(&mut row.part(x, 0, row.width - x, 1), scene);
}

/// As many earlier calls as fit, after the newest call's nickname if it has one.
fn draw_earlier(row: &mut Canvas, scene: &Scene) {
    let (floor, mut x) = (scene.public::<Bingo>(), 1);
    let Some((&newest, earlier)) = floor.called.split_last() else { return };
    if !floor.style.is_usual() {
        x = row.text(x, 0, nickname(newest), Ink::WIN) + 1;
    } else if !earlier.is_empty() && !floor.has_words() {
        x = row.text(x, 0, "Before ", Ink::QUIET);
    }
    for &ball in earlier.iter().rev() {
        let (call, ink) = match floor.has_words() {
            true => (format!("· {}", floor.name_of(ball, scene.language)), Ink::QUIET),
            false => (floor.name_of(ball, scene.language), hue(floor, ball).ink().bold()),
        };
        if x + width_of(&call) > row.width {
            break;
        }
        x = row.text(x, 0, &call, ink) + 1;
    }
}

fn draw_pattern(canvas: &mut Canvas, scene: &Scene) {
    let &Floor { pattern, style, .. } = scene.public::<Bingo>();
    canvas.centred(0, pattern.short_name(style), Ink::BOLD);
    draw_shape(canvas, pattern, style);
}

pub fn draw_shape(canvas: &mut Canvas, pattern: Pattern, style: Style) {
    let ((columns, rows), across) = (style.grid(), if style.is_usual() { 2 } else { 1 });
    let mut grid = canvas.middle((columns as i32 - 1) * across + 1, rows as i32);
    for cell in 0..columns * rows {
        let is_wanted = pattern.shapes(style)[0] >> cell & 1 == 1;
        let (symbol, ink) = if is_wanted { ("●", Ink::WIN) } else { ("·", Ink::QUIET) };
        grid.text((cell % columns) as i32 * across, (cell / columns) as i32, symbol, ink);
    }
}

fn draw_closest(canvas: &mut Canvas, scene: &Scene) {
    let closest = &*closest(scene);
    if canvas.height == 1 {
        if let Some(&(to_go, seat)) = closest.iter().find(|(_, seat)| !scene.is_mine(*seat)) {
            canvas.right(
                0,
                &format!("{name} {to_go} to go", name = scene.name(seat)),
                hue_of(seat).ink(),
            );
        }
        return;
    }
    let mut list = canvas.quiet_frame("To go");
    for (y, &(to_go, seat)) in (0..list.height).zip(closest) {
        let ink = hue_of(seat).ink();
        let x =
            list.text(0, y, &format!("{to_go:2} "), if to_go <= 1 { Ink::WIN } else { Ink::QUIET });
        let ink = if scene.is_mine(seat) { ink.bold().underlined() } else { ink };
        let x = list.text(x, y, scene.name(seat), ink);
        if scene.is_away(seat) && x + 5 <= list.width {
            list.text(x + 1, y, "away", Ink::QUIET);
        }
    }
}

fn draw_stakes(canvas: &mut Canvas, scene: &Scene) {
    for (y, line) in (0..).zip(words::stakes(scene.public::<Bingo>())) {
        canvas.text(0, y, &format!("{line}."), Hue::Gold.ink());
    }
}

/// A ball's column and row, inside the frame of a board of this height.
fn spot_on_board(ball: Ball, height: i32) -> (i32, i32) {
    let (at, rows) = (i32::from(ball.number()) - 1, height - 2);
    let (top, down) =
        (i32::from(rows > NUMBERS_IN_A_COLUMN), ((rows - 1) / NUMBERS_IN_A_COLUMN).max(1));
    (at / NUMBERS_IN_A_COLUMN * 3, top + at % NUMBERS_IN_A_COLUMN * down)
}

fn draw_board(canvas: &mut Canvas, scene: &Scene) {
    let (floor, height) = (scene.public::<Bingo>(), canvas.height);
    let title =
        format!("{called} of {total}", called = floor.called.len(), total = floor.style.count());
    let mut inside = canvas.quiet_frame(&title);
    let has_letters = inside.height > NUMBERS_IN_A_COLUMN && floor.style.is_usual();
    for (column, letter) in LETTERS.iter().enumerate().filter(|_| has_letters) {
        inside.text(column as i32 * 3 + 1, 0, letter, column_hue(column).ink().bold());
    }
    // A call changes one spot, so whole columns can be passed over.
    for column in 0..floor.style.count() as i32 / NUMBERS_IN_A_COLUMN {
        let mut strip = inside.part(column * 3, 0, 2, inside.height);
        if strip.is_hidden() {
            continue;
        }
        let balls = floor.style.balls().skip((column * NUMBERS_IN_A_COLUMN) as usize);
        for ball in balls.take(NUMBERS_IN_A_COLUMN as usize) {
            let mut spot = strip.rows(spot_on_board(ball, height).1, 1);
            if !floor.called_set.has(ball) {
                spot.right(0, "·", Ink::QUIET);
            } else if !spot.is_hidden() {
                spot.right(0, &ball.number().to_string(), hue(floor, ball).ink().bold());
            }
        }
    }
}

fn pattern_in_html(&Floor { pattern, style, .. }: &Floor) -> Markup {
    let (shape, (columns, rows)) = (pattern.shapes(style)[0], style.grid());
    html! {
        div.pattern {
            svg viewBox={ "0 0 " (columns) " " (rows) } aria-hidden="true" {
                @for is_wanted in [false, true] {
                    path.wanted[is_wanted] d={
                        @for cell in (0..columns * rows).filter(|cell| (shape >> cell & 1 == 1) == is_wanted) {
                            "M" (cell % columns) ".5 " (cell / columns) ".5h0"
                        }
                    } {}
                }
            }
            p.small { (pattern.short_name(style)) }
        }
    }
}

impl Caller {
    fn floor(&self) -> &Floor {
        self.0.public::<Bingo>()
    }
}

impl Part for Caller {
    fn fit(&self, space: Space) -> Option<Space> {
        let rows = match space.height {
            4.. if self.floor().has_words() => space.height.min(7),
            _ if self.floor().has_words() => 1,
            _ if space.width >= BESIDE_FROM => return None,
            // The board is then twice as high.
            33.. => 33,
            COLUMN_FROM.. => space.height.min(18),
            7.. if space.width >= BAND_FROM => 7,
            BALL_FROM.. if space.width >= BAND_FROM => BALL_FROM,
            _ => 1,
        };
        space.rows(rows)
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        if self.floor().has_words() { 7 } else { window.height / 5 }
    }

    fn wanted_columns(&self, window: Space) -> i32 {
        match window.width {
            // A verdict in large letters needs the board's columns.
            120.. if self.floor().just_won().is_some() => 0,
            120.. => LARGE_LIST_WIDTH + board_width(self.floor()),
            _ => LIST_WIDTH + board_width(self.floor()),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let places = Places::of(scene.public::<Bingo>(), Space::of(canvas));
        type Draw = fn(&mut Canvas, &Scene);
        let things: [(Rect, Draw); 7] = [
            (places.ball, draw_ball),
            (places.pattern, draw_pattern),
            (places.calls, draw_calls),
            (places.earlier, draw_earlier),
            (places.closest, draw_closest),
            (places.stakes, draw_stakes),
            (places.board, draw_board),
        ];
        for (Rect { x, y, width, height }, draw) in things {
            let mut place = canvas.part(x.into(), y.into(), width.into(), height.into());
            if !place.is_hidden() {
                draw(&mut place, scene);
            }
        }
    }

    /// Most frames of a large hall are one more call, or someone coming or going.
    fn succeed(&mut self, old: &mut dyn Part, area: Rect, _: bool) -> Redraw {
        let Some(Self(before)) = old.downcast_mut() else { return Redraw::Whole };
        let (old, new) = (before.public::<Bingo>(), self.0.public::<Bingo>());
        let setting = |scene: &Scene, floor: &Floor| (floor.pattern, scene.seat(), scene.ticking);
        let is_same = setting(before, old) == setting(&self.0, new) && old.phase == new.phase;
        let Some(calls) = new.called.get(old.called.len()..).filter(|_| is_same) else {
            return Redraw::Whole;
        };
        let places = Places::of(new, Space::new(area.width.into(), area.height.into()));
        let mut changed = Vec::new();
        let has_new_plate = |&(_, seat): &(u32, Seat)| {
            before.roster.get(seat.index()) != self.0.roster.get(seat.index())
        };
        if closest(before) != closest(&self.0) || new.closest.iter().any(has_new_plate) {
            changed.push(places.closest);
        }
        if (old.prize, old.open_jackpot().is_some()) != (new.prize, new.open_jackpot().is_some()) {
            changed.push(places.stakes);
        }
        for &ball in calls {
            let (board, (x, y)) = (places.board, spot_on_board(ball, places.board.height.into()));
            let spot = Rect::new(board.x + 1 + x as u16, board.y + 1 + y as u16, 2, 1);
            let title = Rect { height: 1, ..board };
            changed.extend([places.ball, places.calls, places.earlier]);
            changed.extend([title, spot.intersection(board)]);
        }
        Redraw::Only(
            changed.iter().map(|it| Rect { x: area.x + it.x, y: area.y + it.y, ..*it }).collect(),
        )
    }

    fn html(&mut self, scene: &Scene, drawing: &mut Drawing) -> Markup {
        let floor = scene.public::<Bingo>();
        let (newest, id) = (floor.called.last().copied(), format!("call-{}", floor.called.len()));
        if scene.own.is_none() && !floor.has_words() {
            let board = html! {
                div.called-board aria-hidden="true" { @for ball in floor.style.balls() {
                    span class={ (hue(floor, ball).class()) @if floor.called_set.has(ball) { " lit" } } { (ball.number()) }
                } }
            };
            drawing.below.0 += &board.0;
        }
        html! {
            div.bingo-calls.of-words[floor.has_words()] {
                @if let Some(ball) = newest.filter(|_| !floor.has_words()) {
                    p class={ "ball " (hue(floor, ball).class()) } id=(id) data-sound="call"
                        data-speak=(words::call(scene, ball).replace('-', " "))
                    { small { (floor.style.letter(ball).unwrap_or_default()) } (ball.number()) }
                } @else if newest.is_none() { p.ball.gold { small { "Eyes down" } } }
                div.recent translate=[floor.has_words().then_some("no")] {
                    @if let Some(word) = newest.filter(|_| floor.has_words()).map(|ball| floor.name_of(ball, scene.language)) {
                        p.called-word.long[length(&word) > LONGEST_LARGE_CALL] id=(id) data-sound="call" data-speak=(word)
                            { bdi { (word) } }
                    } @else if let Some(ball) = newest.filter(|_| !floor.style.is_usual()) {
                        p.nickname { (nickname(ball)) }
                    }
                    ol tabindex="0" aria-label="The calls before" { @for &ball in floor.called.iter().rev().skip(1) {
                        li class=(hue(floor, ball).class()) { (floor.label(ball, scene.language)) }
                    } }
                }
                (pattern_in_html(floor))
            }
            ul.players.closest hidden[floor.just_won().is_some()] tabindex="0" aria-label="Who is closest, and the prize" {
                @for &(to_go, seat) in closest(scene).iter().take(CLOSEST_IN_A_BROWSER) {
                    li.own[scene.is_mine(seat)] { bdi class=(hue_of(seat).class()) { (scene.subject(seat)) } (to_go) " to go" }
                }
                @for stake in words::stakes(floor) { li.gold { (stake) } }
            }
        }
    }

    fn speak(&self, scene: &Scene, speech: &mut Speech) {
        let (floor, own) = (scene.public::<Bingo>(), scene.clone());
        speech.series(floor.called.len(), move |index| words::told_call(&own, index));
        let (goal, stakes) = (floor.pattern.goal(floor.style), words::stakes(floor).join(". "));
        speech.say_once(floor.pattern, format!("Get {goal}. {stakes}."));
        words::so_far(scene).into_iter().for_each(|line| speech.close(None, line));
    }
}
