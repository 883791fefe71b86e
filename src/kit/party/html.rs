//! The players and the clock, in a browser.

use maud::{Markup, html};

use super::Steps;
use crate::{engine::Scene, ui::drawing::countdown};

pub fn clock(scene: &Scene, steps: &Steps) -> Markup {
    html! {
        @if let Some(due) = steps.due().filter(|_| !scene.replay) {
            p.clock { (countdown(scene.time_until(due), scene.ticking)) }
        }
    }
}

/// Best first, each with their points and a sign of whether they have acted.
pub fn players(scene: &Scene, steps: &Steps) -> Markup {
    html! {
        ul.players aria-label="Players" { @for seat in steps.ranked() {
            @let player = steps.player(seat);
            li.acted[steps.has_acted(seat)].away[!steps.is_here(seat)] {
                @if steps.has_acted(seat) { span.green role="img" aria-label="Done" { "✓" } }
                bdi.cyan[scene.is_mine(seat)] { (scene.name(seat)) }
                b { (player.points) }
                @if player.gained > 0 { span.green { "+" (player.gained) } }
            }
        } }
    }
}

pub fn scores(scene: &Scene, steps: &Steps) -> Markup {
    let seats = steps.ranked();
    let most = seats.first().map_or(1, |&seat| steps.player(seat).points.max(1));
    html! {
        ol.scores tabindex="0" aria-label="Scores" { @for seat in seats {
            @let player = steps.player(seat);
            li {
                bdi.cyan[scene.is_mine(seat)] { (scene.name(seat)) }
                progress value=(player.points) max=(most) aria-hidden="true" {}
                span.green { @if player.gained > 0 { "+" (player.gained) } }
                b { (player.points) }
            }
        } }
    }
}
