//! What every party game's stage and JSON have: the step, its clock, and the players.

use serde_json::Value;

use super::Steps;
use crate::{
    base::text::listed,
    engine::Scene,
    kit::{
        parts::{Note, Player, Progress},
        stage::Stage,
    },
    ui::Ink,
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

/// What the viewer is to do, or else whom they wait for.
pub fn task(scene: &Scene, steps: &Steps, task: &str) -> Note {
    if is_awaited(scene, steps) {
        return Note::new(task, Ink::FOCUS);
    } else if scene.playing() && !takes_part(scene, steps) {
        return Note::new("You play from the next step.", Ink::QUIET);
    }
    let awaited: Vec<_> = steps.awaited().filter(|&seat| steps.is_here(seat)).collect();
    let waiting = match awaited.len() {
        0 => String::new(),
        1..=3 => format!(
            "Waiting for {names}.",
            names = listed(awaited.iter().map(|&it| scene.name(it)))
        ),
        many => format!("Waiting for {many} people."),
    };
    Note::new(waiting, Ink::QUIET).only_when_asked()
}

/// Adds the fields that every party game has to a game's own. The lists go by seat.
pub fn json(scene: &Scene, steps: &Steps, mut view: Value) -> Value {
    view["seconds"] = steps.due().map(|due| scene.seconds_until(due)).into();
    view["scores"] = steps.players().map(|(_, player)| player.points).collect();
    view["acted"] = steps.players().map(|(seat, _)| steps.has_acted(seat)).collect();
    view
}
