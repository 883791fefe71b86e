//! The top of a stage: a heading, the two sides of a duel, and the clock.

use std::time::Duration;

use maud::{Markup, html};

use super::{Player, Progress};
use crate::{
    base::text::counted,
    engine::{MatchTime, Scene},
    kit::stage::{Part, Space, Speech},
    ui::{Canvas, Drawing, Ink, drawing::countdown, width_of},
};

const CLOCK_WIDTH: i32 = 7;
const VERSUS: &str = "  v  ";

#[derive(Default)]
pub struct Header {
    pub heading: String,
    pub rivals: Option<[Player; 2]>,
    pub due: Option<MatchTime>,
    /// What a clock that counts up adds to the match's time.
    pub stopwatch: Option<Duration>,
}

fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn plate(player: &Player) -> (String, Ink) {
    match player.progress {
        Progress::Awaited => (format!(" ► {} ", player.label()), player.hue.fill()),
        _ => (format!("   {} ", player.label()), player.hue.ink().bold()),
    }
}

impl Header {
    /// Whether the sides fit between the heading and the clock.
    fn is_one_row(&self, width: i32) -> bool {
        let clock = if self.due.is_some() { CLOCK_WIDTH } else { 0 };
        let margin = clock.max(width_of(&self.heading) + 1);
        let plates: i32 = self.rivals.iter().flatten().map(|it| width_of(&plate(it).0)).sum();
        self.rivals.is_none() || plates + width_of(VERSUS) + 2 * margin <= width
    }

    fn due(&self, scene: &Scene) -> Option<MatchTime> {
        self.due.filter(|_| !scene.replay)
    }

    fn elapsed(&self, scene: &Scene) -> Option<Duration> {
        self.stopwatch.map(|extra| scene.now.since(MatchTime(0)) + extra)
    }
}

impl Part for Header {
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(if self.is_one_row(space.width) { 1 } else { 2 })
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let plates = self.rivals.as_ref().map(|rivals| rivals.each_ref().map(plate));
        match &plates {
            Some([(first, first_ink), (second, second_ink)]) if canvas.height > 1 => {
                canvas.text(0, 0, first, *first_ink);
                canvas.text(0, 1, second, *second_ink);
                canvas.right(1, &format!("{} ", self.heading), Ink::QUIET);
            }
            Some([(first, first_ink), (second, second_ink)]) => {
                canvas.text(1, 0, &self.heading, Ink::QUIET);
                let spans = [(&**first, *first_ink), (VERSUS, Ink::QUIET), (second, *second_ink)];
                canvas.centred_spans(0, &spans);
            }
            None => _ = canvas.text(1, 0, &self.heading, Ink::QUIET),
        }
        if let Some(due) = self.due(scene) {
            let mut place = canvas.part(canvas.width - CLOCK_WIDTH, 0, CLOCK_WIDTH - 1, 1);
            let seconds = place.countdown(scene.time_until(due), scene.ticking);
            let ink = if seconds <= 10 { Ink::ERROR } else { Ink::BOLD };
            place.right(0, &minutes_and_seconds(seconds), ink);
        } else if let Some(elapsed) = self.elapsed(scene) {
            let mut place = canvas.part(canvas.width - CLOCK_WIDTH - 1, 0, CLOCK_WIDTH, 1);
            place.right(0, &minutes_and_seconds(elapsed.as_secs()), Ink::BOLD);
            if scene.ticking {
                place.repaint_after(Duration::from_millis(
                    1002 - u64::from(elapsed.subsec_millis()),
                ));
            }
        }
    }

    fn html(&mut self, scene: &Scene, _: &mut Drawing) -> Markup {
        let plate = |player: &Player| {
            let turn = if player.progress == Progress::Awaited { " to-move" } else { "" };
            html! { p class={ "plate " (player.hue.class()) (turn) } { bdi { (player.name) } (player.absence()) } }
        };
        let clock = self.due(scene).map(|due| {
            let (left, seconds) = (scene.time_until(due), scene.seconds_until(due));
            // The page's script writes a clock that runs in the same way.
            html! { p.clock {
                @if seconds > 60 && !scene.ticking { span role="timer" { (minutes_and_seconds(seconds)) } }
                @else { (countdown(left, scene.ticking)) }
            } }
        });
        let clock = clock.or(self.elapsed(scene).map(|elapsed| {
            let running = scene.ticking.then_some(elapsed.as_millis());
            html! { p.clock { span.stopwatch role="timer" translate="no" data-elapsed=[running] { (minutes_and_seconds(elapsed.as_secs())) } } }
        }));
        html! {
            div.plates { @if let Some([first, second]) = &self.rivals {
                (plate(first))
                @match clock {
                    Some(clock) => (clock),
                    None => p.small { @if self.heading.is_empty() { "v" } @else { (self.heading) } },
                }
                (plate(second))
            } @else {
                @if !self.heading.is_empty() { p.round { (self.heading) } }
                (clock.unwrap_or_default())
            } }
        }
    }

    fn speak(&self, scene: &Scene, speech: &mut Speech) {
        if self.rivals.is_none() && !self.heading.is_empty() {
            speech.say_once(&self.heading, format!("{}.", self.heading));
        }
        if let Some(due) = self.due(scene) {
            let left = counted(scene.seconds_until(due), "second");
            if speech.is_awaited() {
                speech.close(Some("clock"), format!("You have {left}."));
            } else {
                speech.close(None, format!("{left} left."));
            }
        } else if let Some(elapsed) = self.elapsed(scene) {
            let time = minutes_and_seconds(elapsed.as_secs());
            speech.close(None, format!("Time so far: {time}."));
        }
    }
}
