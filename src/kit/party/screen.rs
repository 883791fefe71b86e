//! The players and the clock, on a terminal.

use super::Steps;
use crate::{
    engine::{Scene, Seat},
    ui::{Canvas, Hue, Ink, widgets::shortened},
};

const COLUMN: i32 = 19;
const LONGEST_BAR: i32 = 30;

fn name_ink(scene: &Scene, steps: &Steps, seat: Seat) -> Ink {
    match steps.is_here(seat) {
        _ if scene.is_mine(seat) => Ink::FOCUS,
        true => Ink::PLAIN,
        false => Ink::QUIET,
    }
}

/// At the right of the row.
pub fn draw_clock(row: &mut Canvas, scene: &Scene, steps: &Steps) {
    if let Some(due) = steps.due().filter(|_| !scene.replay) {
        row.part(row.width - 5, 0, 5, 1).move_clock(scene.time_until(due), scene.ticking);
    }
}

/// How many [`draw_players`] takes in so many columns.
pub fn rows_of_players(steps: &Steps, width: i32) -> i32 {
    let across = (width / COLUMN).max(1);
    (steps.still_in().count() as i32 + across - 1) / across
}

/// Best first, each with their points and a sign of whether they have acted.
pub fn draw_players(canvas: &mut Canvas, scene: &Scene, steps: &Steps) {
    let mut seats = steps.ranked();
    let across = (canvas.width / COLUMN).clamp(1, seats.len().max(1) as i32);
    let places = (across * canvas.height) as usize;
    if let Some(own) = seats.iter().position(|&seat| scene.is_mine(seat))
        && (1..=own).contains(&places)
    {
        seats.swap(places - 1, own);
    }
    let width = (canvas.width / across).min(COLUMN + 9);
    let mut grid = canvas.middle(width * across, canvas.height);
    for (at, seat) in (0..).zip(seats.into_iter().take(places)) {
        let mut place = grid.part(at % across * width, at / across, width - 1, 1);
        let player = steps.player(seat);
        if steps.has_acted(seat) {
            place.text(0, 0, "●", Hue::Green.ink().bold());
        } else if steps.is_awaited(seat) {
            place.text(0, 0, "○", Ink::QUIET);
        }
        let gain = if player.gained > 0 { format!(" (+{})", player.gained) } else { String::new() };
        let name = shortened(scene.name(seat), place.width - 5 - gain.len() as i32);
        let x = place.text(2, 0, &name, name_ink(scene, steps, seat));
        let x = place.text(x + 1, 0, &player.points.to_string(), Ink::BOLD);
        place.text(x, 0, &gain, Hue::Green.ink().bold());
    }
}

/// A bar for each, with what the round added at its end.
pub fn draw_scores(canvas: &mut Canvas, scene: &Scene, steps: &Steps) {
    let seats = steps.ranked();
    if seats.len() as i32 > canvas.height {
        return draw_players(canvas, scene, steps);
    }
    let most = seats.first().map_or(1, |&seat| steps.player(seat).points.max(1)) as i64;
    let mut chart = canvas.middle(LONGEST_BAR + 26, seats.len() as i32);
    let room = i64::from(chart.width - 26);
    let length = |points: u32| (i64::from(points) * room / most.max(room / 3)) as i32;
    for (y, seat) in (0..).zip(seats) {
        let player = steps.player(seat);
        chart.text(0, y, &shortened(scene.name(seat), 16), name_ink(scene, steps, seat));
        chart.text(17, y, &format!("{:3}", player.points), Ink::BOLD);
        let (whole, old) =
            (length(player.points), length(player.points.saturating_sub(player.gained)));
        chart.part(21, y, old, 1).fill("▒", Hue::Violet.ink());
        chart.part(21 + old, y, whole - old, 1).fill("█", Hue::Green.ink());
        if player.gained > 0 {
            chart.text(22 + whole, y, &format!("+{}", player.gained), Hue::Green.ink().bold());
        }
    }
}
