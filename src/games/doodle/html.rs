//! A match in a browser, where the picture is smooth lines.

use std::fmt::Write;

use maud::{Markup, html};

use super::{
    rules::Doodle,
    turn::Phase,
    words::{self, LONGEST_GUESS, is_drawer, may_draw, may_guess},
};
use crate::{
    engine::Scene,
    kit::party::{
        self, PartyView,
        html::{clock, players},
    },
    kit::sheet::{
        pencil::{CLEAR, FIRST_COLOUR, UNDO, WIDTH},
        picture::{Colour, Pen, Point, SHEET, Stroke, Width},
    },
    ui::{
        Drawing,
        drawing::{button, line_form, tiles},
    },
};

/// A long stroke is sent in pieces of this many points, so that only its last is sent again.
const PIECE: usize = 32;
/// Corners between longer segments than this were meant. Others are a mouse's cells, or a shaky hand.
const LONGEST_SMOOTHED: i32 = 14;
const GUESSES_SHOWN: usize = 3;

fn css(colour: Colour) -> String {
    format!("#{:06x}", colour.rgb())
}

/// A point between two, to half a unit.
fn halfway(a: Point, b: Point) -> String {
    format!("{} {}", (a.x() + b.x()) as f32 / 2.0, (a.y() + b.y()) as f32 / 2.0)
}

/// The part of a line that belongs to these points: from halfway to the one before, to halfway to the next.
fn path(points: &[Point], first: usize) -> String {
    let around = |at: usize| {
        (points[at.saturating_sub(1)], points[at], points[(at + 1).min(points.len() - 1)])
    };
    let is_short =
        |a: Point, b: Point| (a.x() - b.x()).abs().max((a.y() - b.y()).abs()) <= LONGEST_SMOOTHED;
    let mut path = format!("M{}", halfway(around(first).0, points[first]));
    for (before, point, after) in (first..points.len()).take(PIECE).map(around) {
        let command = if is_short(before, point) && is_short(point, after) { 'Q' } else { 'L' };
        let _ = write!(path, "{command}{} {} {}", point.x(), point.y(), halfway(point, after));
    }
    path
}

fn marks(strokes: &[Stroke]) -> Vec<Markup> {
    let mut marks = Vec::new();
    for Stroke { pen, points } in strokes {
        marks.extend((0..points.len()).step_by(PIECE).map(|first| html! {
            path d=(path(points, first)) stroke=(css(pen.colour)) stroke-width=(pen.width.units()) {}
        }));
    }
    marks
}

fn view_box() -> String {
    format!("0 0 {} {}", SHEET.0, SHEET.1)
}

/// `tip` is where the keys have put the pen.
fn sheet(scene: &Scene, tip: Option<Point>) -> Markup {
    let game = &scene.public::<Doodle>().game;
    let inside = html! {
        div.easel {
            svg.sheet viewBox=(view_box()) role="img" aria-label="The drawing" data-draws[may_draw(scene)] {
                g #marks {}
                @if may_draw(scene) {
                    g.wet stroke=(css(game.pen.colour)) stroke-width=(game.pen.width.units()) {}
                    @if let Some(tip) = tip { circle cx=(tip.x()) cy=(tip.y()) r="4" stroke="#111" {} }
                }
            }
            @if let Some(notice) = words::notice_on_sheet(scene) { p { (notice) } }
        }
    };
    tiles(SHEET.0 as f32 / SHEET.1 as f32, inside)
}

fn heading(scene: &Scene) -> Markup {
    let PartyView { steps, game } = scene.public::<Doodle>();
    html! {
        div.plates {
            p.task { @match (words::known_word(scene), &game.hint) {
                (Some(word), _) if game.phase == Phase::Reveal => {
                    "It was " bdi.secret.gold id={ "word-" (game.turn) } data-sound="call" { (word) }
                },
                (Some(word), _) if is_drawer(scene) => { "Draw: " bdi.secret.gold { (word) } },
                (Some(word), _) => { "You got it: " bdi.secret.green id={ "solved-" (game.turn) } data-sound="win" { (word) } },
                (None, Some(hint)) => {
                    span.small { bdi { (scene.name(game.drawer)) } " draws " }
                    span.secret.hint role="img" aria-label={ (words::lengths(hint)) ": " (words::spaced(hint)) } { (hint) }
                },
                (None, None) => (words::turn(scene)),
            } }
            @if game.phase != Phase::Reveal { (clock(scene, steps)) }
        }
    }
}

fn tools(pen: Pen) -> Markup {
    html! {
        div.palette role="group" aria-label="Colours" { @for (at, &colour) in Colour::ALL.iter().enumerate() {
            button name="pick" value=(FIRST_COLOUR + at) aria-label=(colour) aria-pressed=(colour == pen.colour) {
                svg viewBox="0 0 2 2" aria-hidden="true" { circle cx="1" cy="1" r="1" fill=(css(colour)) {} }
            }
        } }
        div.buttons.pen-tools {
            (button(WIDTH, if pen.width == Width::Thin { "Thicker" } else { "Thinner" }, ""))
            (button(UNDO, "Undo", ""))
            (button(CLEAR, "Clear", ""))
        }
    }
}

fn guesses(scene: &Scene) -> Markup {
    let mut latest: Vec<_> = words::guesses(scene).rev().take(GUESSES_SHOWN).collect();
    latest.reverse();
    html! {
        div.guesses {
            @for guess in latest { p {
                @if let Some(text) = &guess.text { bdi.grey { (scene.name(guess.seat)) } " " bdi { (text) } }
                @else { span.green.strong { bdi { (scene.name(guess.seat)) } " got it!" } }
            } }
            @if let Some(close) = words::close(scene) { p.gold.strong { bdi { (close) } } }
        }
    }
}

fn gallery(scene: &Scene) -> Drawing {
    let PartyView { steps, game } = scene.public::<Doodle>();
    let verdict = party::words::verdict(scene).filter(|_| !game.gallery.is_empty());
    Drawing {
        above: html! { p.task.gold { (verdict.as_deref().unwrap_or(words::NO_TURNS)) } },
        board: html! {
            ul.gallery tabindex="0" aria-label="The gallery" { @for exhibit in words::gallery(scene) { li {
                svg.sheet viewBox=(view_box()) role="img" aria-label="A drawing" {
                    @for mark in marks(&exhibit.picture) { (mark) }
                }
                p { bdi.strong { (exhibit.word) } span.small { " by " bdi { (scene.name(exhibit.drawer)) } } }
            } } }
        },
        below: players(scene, steps),
        ..Drawing::default()
    }
}

/// `cursor` is among the words on offer.
pub fn drawing(scene: &Scene, cursor: usize, tip: Option<Point>) -> Drawing {
    if scene.outcome.is_some() {
        return gallery(scene);
    }
    let PartyView { steps, game } = scene.public::<Doodle>();
    let choices = scene.private::<Doodle>().and_then(|own| own.choices.as_ref());
    Drawing {
        above: heading(scene),
        board: match choices.filter(|_| !scene.replay) {
            Some(choices) => html! {
                div.word-choices role="group" aria-label="Words to draw" {
                    p.task { "What will you draw?" }
                    @for (at, word) in choices.iter().enumerate() {
                        button.primary name="pick" value=(at) data-cursor[at == cursor] { bdi { (word) } }
                    }
                }
            },
            None => sheet(scene, tip),
        },
        marks: marks(words::strokes(scene)),
        below: html! {
            @if may_draw(scene) { (tools(game.pen)) }
            @if may_guess(scene) {
                (line_form(&format!("guess-{}", game.turn), "guess", "Your guess", LONGEST_GUESS, "Guess"))
            }
            @if game.phase == Phase::Reveal { p.task { (words::solvers(scene)) } }
            (guesses(scene))
            @if !may_draw(scene) && !may_guess(scene) { (players(scene, steps)) }
        },
        moment: steps.number().to_string(),
        again_after: None,
    }
}
