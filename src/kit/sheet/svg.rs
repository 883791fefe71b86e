//! A picture as a browser shows it: smooth lines.

use std::fmt::Write;

use maud::{Markup, html};

use super::{
    fill::Patch,
    picture::{Colour, Point, SHEET, Stroke, layers},
};

/// A long stroke is sent in pieces of this many points, so that only its last is sent again.
const PIECE: usize = 32;
/// Corners between longer segments than this were meant. Others are a mouse's cells, or a shaky hand.
const LONGEST_SMOOTHED: i32 = 14;

pub fn css(colour: Colour) -> String {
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

fn outline(patches: &[Patch]) -> String {
    let mut path = String::new();
    for Patch(left, top, width, height) in patches {
        let _ = write!(path, "M{left} {top}h{width}v{height}h-{width}z");
    }
    path
}

pub fn marks(strokes: &[Stroke]) -> Vec<Markup> {
    let mut marks = Vec::new();
    for Stroke { pen, points, fill } in layers(strokes) {
        if let Some(patches) = fill {
            // The stroke closes the gaps between the patches, and between them and a smoothed line.
            let colour = css(pen.colour);
            marks.push(html! { path d=(outline(patches)) fill=(colour) stroke=(colour) stroke-width="2" {} });
            continue;
        }
        marks.extend((0..points.len()).step_by(PIECE).map(|first| html! {
            path d=(path(points, first)) stroke=(css(pen.colour)) stroke-width=(pen.width.units()) {}
        }));
    }
    marks
}

/// The paper, with whatever is on it. A touch sends the `command`, if there is one.
pub fn paper(label: &str, command: Option<&str>, inside: Markup) -> Markup {
    html! {
        svg.sheet viewBox={ "0 0 " (SHEET.0) " " (SHEET.1) } role="img" aria-label=(label) data-draws=[command]
            fill="none" stroke-linecap="round" stroke-linejoin="round"
        {
            rect width=(SHEET.0) height=(SHEET.1) rx="5" fill="#fff" {}
            (inside)
        }
    }
}
