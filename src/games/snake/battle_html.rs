//! A battle in a browser.

use maud::{Markup, html};

use super::{
    battle::{Battle, Fight, Phase},
    battle_screen::{HUES, describe_crash, fresh_crashes},
    html::{Trail, field, pad, skin, snake, spot},
    pit::{HEIGHT, MOST_SNAKES, WIDTH},
};
use crate::{
    engine::{Scene, Seat},
    ui::Drawing,
};

fn fighters(scene: &Scene, fight: &Fight) -> Markup {
    let to_win = fight.settings.rounds_to_win;
    html! {
        ul.fighters aria-label={ "Round " (fight.round) ", first to " (to_win) } {
            @for (at, fighter) in fight.fighters.iter().enumerate() {
                @let is_out = fight.phase == Phase::Running && fight.pit.snakes[at].is_none();
                li class={ (HUES[at].class()) @if is_out { " out" } @if scene.is_mine(Seat::at(at)) { " own" } } {
                    bdi { (scene.subject(Seat::at(at))) }
                    span role="img" aria-label={ "Rounds won: " (fighter.rounds) } {
                        @for round in 0..to_win { @if round < fighter.rounds { "★" } @else { "·" } }
                    }
                }
            }
        }
    }
}

/// The rings that the box has lost.
fn wall(margin: i8, class: &str) -> Markup {
    html! {
        @if margin > 0 {
            rect class=(class) x="-.5" y="-.5" width=(WIDTH) height=(HEIGHT) stroke-width=(margin * 2) {}
        }
    }
}

fn contents(scene: &Scene, fight: &Fight, trails: &mut [Trail; MOST_SNAKES]) -> Markup {
    let (pit, is_running) = (&fight.pit, fight.phase == Phase::Running);
    html! {
        (wall(pit.coming_margin(), "wall closing"))
        (wall(pit.margin(), "wall"))
        @for crash in fresh_crashes(pit) { (spot(crash.cell, "bang")) }
        @for &food in &pit.food { (spot(food, "red")) }
        @for (at, alive) in pit.snakes.iter().enumerate() { @if let Some(alive) = alive {
            @let (seat, trail) = (Seat::at(at), Some(trails[at].follow(alive, pit.step)).filter(|_| is_running));
            @let skin = if scene.is_mine(seat) { Some("own") } else { skin(scene, seat) };
            g.mine[scene.is_mine(seat)] { (snake(alive, HUES[at], skin, trail, at)) }
            @if matches!(fight.phase, Phase::Countdown(_)) || scene.own.is_none() {
                text class={ (HUES[at].class()) @if scene.is_mine(seat) { " own" } } x=(alive.head().0) y=(alive.head().1) dy="-.8" {
                    (scene.subject(seat))
                }
            }
        } }
    }
}

fn message(scene: &Scene, fight: &Fight) -> Markup {
    html! {
        @match (&scene.outcome, fight.phase) {
            (Some(outcome), _) => p.large.said { (scene.who_wins(&outcome.winners)) " the battle!" },
            (None, Phase::Countdown(left)) => p.large { (left) },
            (None, Phase::Interval(winner) | Phase::Over(winner)) => {
                p.large.said { (scene.who_wins(winner.as_slice())) " the round" }
            }
            (None, Phase::Running) => {}
        }
    }
}

pub fn drawing(scene: &Scene, trails: &mut [Trail; MOST_SNAKES]) -> Drawing {
    let fight = scene.public::<Battle>();
    let (contents, crash) = (contents(scene, fight, trails), fight.pit.crashes.last());
    Drawing {
        above: fighters(scene, fight),
        board: field(
            (WIDTH, HEIGHT),
            "",
            scene.stretched(fight.settings.period()),
            contents,
            message(scene, fight),
        ),
        below: html! {
            p.small.crash { @if let Some(crash) = crash { (describe_crash(scene, crash)) }
                @else if let Some(why) = fight.settings.describe_slowing() { (why) } }
            @if scene.playing() { (pad()) }
        },
        ..Drawing::default()
    }
}
