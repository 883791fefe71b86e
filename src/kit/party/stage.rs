//! What every party game's stage and JSON have: the step, its clock, and the players.

use serde_json::Value;

use super::Steps;
use crate::{
    base::text::listed,
    engine::{Scene, Seat},
    kit::{
        parts::{Player, Progress},
        stage::Stage,
    },
};

/// Whether the viewer may hand something in, or change it, in this step.
pub fn takes_part(scene: &Scene, steps: &Steps) -> bool {
    scene.playing() && scene.seat().is_some_and(|seat| steps.takes_part(seat))
}

pub fn is_awaited(scene: &Scene, steps: &Steps) -> bool {
    scene.playing() && scene.seat().is_some_and(|seat| steps.is_awaited(seat))
}

/// For a game to add its parts to.
pub fn stage(scene: &Scene, steps: &Steps) -> Stage {
    Stage::new(steps.number()).awaited(is_awaited(scene, steps)).at_stake(scene.playing())
}

/// Best first.
pub fn players(scene: &Scene, steps: &Steps) -> Vec<Player> {
    let player = |seat| Player {
        is_away: !steps.is_here(seat),
        progress: match seat {
            _ if steps.has_acted(seat) => Progress::Done,
            _ if steps.is_awaited(seat) => Progress::Awaited,
            _ => Progress::NotAsked,
        },
        points: steps.player(seat).points,
        gained: steps.player(seat).gained,
        ..Player::new(scene, seat)
    };
    steps.ranked().into_iter().map(player).collect()
}

/// For someone who has nothing more to do in this step.
pub fn while_waiting(scene: &Scene, steps: &Steps) -> String {
    let awaited: Vec<_> = steps.awaited().filter(|&seat| steps.is_here(seat)).collect();
    match awaited.len() {
        _ if scene.playing() && !takes_part(scene, steps) => "You play from the next step.".into(),
        0 => String::new(),
        1..=3 => format!("Waiting for {}.", listed(awaited.iter().map(|&it| scene.name(it)))),
        many => format!("Waiting for {many} people."),
    }
}

/// "You and ada". A crowd is counted.
pub fn names(scene: &Scene, seats: &[Seat]) -> String {
    const MOST_NAMED: usize = 4;
    let mut seats = seats.to_vec();
    seats.sort_by_key(|&seat| !scene.is_mine(seat));
    let mut names: Vec<_> = seats.iter().map(|&seat| scene.subject(seat).to_owned()).collect();
    if names.len() > MOST_NAMED {
        names.truncate(MOST_NAMED - 1);
        names.push(format!("{} others", seats.len() - names.len()));
    }
    listed(names)
}

/// Adds the fields that every party game has to a game's own. The lists go by seat.
pub fn json(scene: &Scene, steps: &Steps, mut view: Value) -> Value {
    view["seconds"] = steps.due().map(|due| scene.seconds_until(due)).into();
    view["scores"] = steps.players().map(|(_, player)| player.points).collect();
    view["acted"] = steps.players().map(|(seat, _)| steps.has_acted(seat)).collect();
    view
}
