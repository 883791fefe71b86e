//! A solo run in a browser.

use std::time::Duration;

use maud::{Markup, html};

use super::{
    html::{Trail, field, pad, path, skin, snake, spot},
    solo::{Arena, LIVES, MOST_PAUSES, Phase, Run, Solo},
    solo_panel::Panel,
    solo_screen::{END_RUN, PAUSE, fresh_wreck, ghost, is_paused},
};
use crate::{
    engine::{Scene, Seat},
    ui::{Drawing, Hue, drawing::button},
};

fn message(scene: &Scene, run: &Run) -> Markup {
    html! {
        @match run.phase {
            Phase::Paused { .. } => {
                p.large { "Paused" }
                @if run.capped_score.is_some() { p { "Ten pauses: more points will not rank." } }
                @else if run.pauses >= MOST_PAUSES / 2 { p { (run.pauses) " of " (MOST_PAUSES) } }
                @if scene.playing() {
                    (button(PAUSE, "Go on", "primary green"))
                    button name="move" value=(END_RUN.name) data-ask="End this run, and record its score?" { "End the run" }
                }
            }
            Phase::Countdown(left) => p.large { (left) },
            Phase::Ready if scene.playing() => {
                p.for-touch { "Swipe or steer to start" }
                p.for-keys { "Arrow keys start" }
            }
            _ => {}
        }
    }
}

fn figures(scene: &Scene, run: &Run) -> Markup {
    let panel = Panel { run, ghost: ghost(scene), targets: scene.targets.as_deref() };
    html! {
        div.run {
            p.score { span.unseen { "Score " } (run.score()) }
            p.small { @for (text, ink) in panel.lines(30) { span class=(ink.class()) { (text) } } }
            p.red role="img" aria-label={ "Lives: " (run.lives) } {
                @for life in 0..LIVES { @if life < run.lives { "♥\u{fe0e}" } @else { "♡" } }
            }
            @if scene.playing() {
                button name="move" value=(PAUSE.name) disabled[is_paused(run)] { "Pause" }
            }
        }
    }
}

pub fn drawing(scene: &Scene, trail: &mut Trail) -> Drawing {
    let run = scene.public::<Solo>();
    let (wreck, trail) = (fresh_wreck(scene, run), trail.follow(&run.snake, run.step));
    let racing = ghost(scene).filter(|run| !matches!(run.phase, Phase::Over { .. }));
    let hue = if run.phase == Phase::Teetering { Hue::Gold } else { Hue::Green };
    let contents = html! {
        // A pause is not for planning, but a replay has nothing to hide.
        @if !is_paused(run) || scene.replay {
            @if let Some(ghost) = racing { path.ghost d=(path(ghost.snake.body.iter().copied())) {} }
            @if let Some(food) = run.food { (spot(food, "red")) }
            @if let Some((cell, _)) = run.bonus { (spot(cell, "orange mongoose")) }
            @match wreck {
                Some((wreck, _)) => (snake(wreck, Hue::Red, None, None, 0)),
                None => {
                    @let trail = Some(trail).filter(|_| run.phase == Phase::Running);
                    g.mine { (snake(&run.snake, hue, skin(scene, Seat(0)), trail, 0)) }
                }
            }
        }
    };
    let class = if run.arena == Arena::Bounded { "" } else { "open" };
    let message = if wreck.is_none() || is_paused(run) {
        message(scene, run)
    } else {
        html! {}
    };
    let wreck_goes = wreck.filter(|_| scene.ticking && run.lives > 0);
    Drawing {
        above: figures(scene, run),
        board: field((run.level.side(), run.level.side()), class, run.period(), contents, message),
        below: if scene.playing() {
            pad()
        } else {
            html! {}
        },
        marks: Vec::new(),
        moment: String::new(),
        again_after: wreck_goes.map(|(_, left)| left + Duration::from_millis(5)),
    }
}
