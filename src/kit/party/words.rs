//! Sentences about the players, shared by the screens and line mode.

use super::Steps;
use crate::{
    base::text::listed,
    engine::{Scene, Seat},
};

/// "You and ada".
pub fn names(scene: &Scene, seats: &[Seat]) -> String {
    let mut seats = seats.to_vec();
    seats.sort_by_key(|&seat| !scene.is_mine(seat));
    listed(seats.into_iter().map(|seat| scene.subject(seat)))
}

/// Whom the step waits for, by name if they are few.
pub fn waiting_for(scene: &Scene, steps: &Steps) -> String {
    let awaited: Vec<_> = steps.awaited().filter(|&seat| steps.is_here(seat)).collect();
    match awaited.len() {
        0 => String::new(),
        1..=3 => format!("Waiting for {}.", listed(awaited.iter().map(|&it| scene.name(it)))),
        many => format!("Waiting for {many} people."),
    }
}

/// "Scores: ada 5 (+2), bob 1."
pub fn scores(scene: &Scene, steps: &Steps) -> String {
    let score = |seat| match (scene.name(seat), steps.player(seat)) {
        (name, player) if player.gained == 0 => format!("{name} {}", player.points),
        (name, player) => format!("{name} {} (+{})", player.points, player.gained),
    };
    format!("Scores: {}.", steps.ranked().into_iter().map(score).collect::<Vec<_>>().join(", "))
}

/// `None` until the match is over.
pub fn verdict(scene: &Scene) -> Option<String> {
    let winners = &scene.outcome.as_ref()?.winners;
    Some(format!("{}{}", scene.who_wins(winners), if winners.is_empty() { "." } else { "!" }))
}

pub fn seconds_left(scene: &Scene, steps: &Steps) -> Option<u64> {
    Some(scene.seconds_until(steps.due()?))
}

/// By seat.
pub fn points(steps: &Steps) -> Vec<u32> {
    steps.players().map(|(_, player)| player.points).collect()
}

/// By seat.
pub fn acted(steps: &Steps) -> Vec<bool> {
    steps.players().map(|(seat, _)| steps.has_acted(seat)).collect()
}
