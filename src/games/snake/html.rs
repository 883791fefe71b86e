//! The box in a browser, as SVG in which a cell is one unit. The style sheet slides each head and
//! tail along during a step, so a step is one small message.

use std::time::Duration;

use maud::{Markup, html};

use super::grid::{Cell, Direction, Snake};
use crate::{
    engine::{Scene, Seat, Slot},
    ui::{Hue, drawing::tiles, keys::STEERING},
};

/// Where a snake's tail has just been, which no view says.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    step: u32,
    head: Option<Cell>,
    tail: Option<Cell>,
    before: Option<Cell>,
    /// Whether this step came straight after the last one that was drawn.
    is_moving: bool,
}

impl Trail {
    pub fn follow(&mut self, snake: &Snake, step: u32) -> Self {
        if step != self.step {
            let has_held = self.head == Some(snake.head());
            (self.is_moving, self.before) = (step == self.step + 1 && !has_held, self.tail);
        }
        self.head = Some(snake.head());
        (self.step, self.tail) = (step, snake.body.back().copied());
        *self
    }
}

/// The cell beside `from` on the way to `to`, which is outside the box if the way wraps round.
fn towards(from: Cell, to: Cell) -> Cell {
    let sign = |gap: i8| if gap.abs() > 1 { -gap.signum() } else { gap };
    Cell(from.0 + sign(to.0 - from.0), from.1 + sign(to.1 - from.1))
}

/// Through the cells' middles.
pub fn path(cells: impl IntoIterator<Item = Cell>) -> Markup {
    let mut last = None;
    html! {
        @for cell in cells {
            @match last.replace(cell) {
                None => { "M" (cell.0) " " (cell.1) "h0" }
                Some(from) if from.distance(cell) > 1 => {
                    @let (out, back) = (towards(from, cell), towards(cell, from));
                    "L" (out.0) " " (out.1) "M" (back.0) " " (back.1) "L" (cell.0) " " (cell.1)
                }
                Some(_) => { "L" (cell.0) " " (cell.1) }
            }
        }
    }
}

/// With no `trail` it stands still. `key` tells it from the box's other snakes.
pub fn snake(
    snake: &Snake,
    hue: Hue,
    skin: Option<&str>,
    trail: Option<Trail>,
    key: usize,
) -> Markup {
    let (head, trail) = (snake.head(), trail.filter(|trail| trail.is_moving));
    let neck = snake.body.get(1).map_or(head, |&neck| towards(head, neck));
    let has_come = |way: &&Direction| neck.next(**way) == head;
    let came_by = Direction::ALL.iter().find(has_come).copied().unwrap_or(snake.heading);
    let body = path(snake.body.iter().skip(1).copied());
    let tail = trail.and_then(|it| it.tail.zip(it.before)).filter(|(now, before)| now != before);
    html! {
        // A new id at each step starts its animations again.
        g class={ "snake " (hue.class()) @if trail.is_some() { " moving" } }
            id={ "snake-" (key) "-" (trail.map_or(0, |trail| trail.step)) }
        {
            path d=(body) {}
            @if let Some((now, before)) = tail { path.tail d=(path([now, towards(now, before)])) {} }
            path.neck d=(path([neck, head])) {}
            @if let Some(skin) = skin { path data-skin=(skin) d=(body) {} }
            g transform={ "translate(" (head.0) " " (head.1) ")" } {
                g class={ "facing " (came_by.word()) } { path.nose d="M0 0h.4" {} path.eyes d="M.08 -.18h0M.08 .18h0" {} }
            }
        }
    }
}

pub fn skin(scene: &Scene, seat: Seat) -> Option<&str> {
    scene.wears(seat, Slot::Skin)
}

pub fn spot(Cell(x, y): Cell, class: &str) -> Markup {
    html! { circle class=(class) cx=(x) cy=(y) r=".36" {} }
}

/// `message` goes over the `contents`. `period` is the time of a step.
pub fn field(
    size: (i8, i8),
    class: &str,
    period: Duration,
    contents: Markup,
    message: Markup,
) -> Markup {
    let (width, height) = size;
    tiles(
        f32::from(width) / f32::from(height),
        html! {
            div class={ "field " (class) } data-step-ms=(period.as_millis()) data-columns=(width) {
                svg viewBox={ "-.5 -.5 " (width) " " (height) } role="img" aria-label="The box" { (contents) }
                div.message { (message) }
            }
        },
    )
}

/// While it is on the page, a swipe steers too.
pub fn pad() -> Markup {
    html! {
        div #pad role="group" aria-label="Steering" { @for action in STEERING {
            button name="action" value=(action.name) aria-label={ "Steer " (action.label) } {
                svg viewBox="0 0 10 10" aria-hidden="true" { path d="M2.5 6.5L5 3.5l2.5 3" {} }
            }
        } }
    }
}
