//! Rows that are each a bar with words on it: how far racers are, or how often something happened.

use maud::{Markup, html};

use crate::{
    engine::Scene,
    kit::stage::{Part, Space, Speech},
    ui::{Canvas, Drawing, Hue, Ink, width_of},
};

const NARROWEST: i32 = 24;
const WIDEST: i32 = 70;
/// On a phone the board needs the room, so a lane beside one is shown only if it is among these.
const MOST_ON_A_PHONE: usize = 4;

pub struct Lane {
    pub name: String,
    pub figure: String,
    pub hue: Hue,
    /// The bar's length, from 0 to 100.
    pub percent: u32,
    /// It is never left out.
    pub is_own: bool,
}

pub struct Lanes {
    pub title: &'static str,
    pub lanes: Vec<Lane>,
    /// Otherwise they change too often to be read out unasked.
    pub is_news: bool,
}

impl Lane {
    fn draw(&self, row: &mut Canvas) {
        let sign = if self.is_own { "►" } else { " " };
        row.spans(0, 0, &[(sign, Ink::FOCUS), (&self.name, self.hue.ink().bold())]);
        row.right(0, &format!("{} ", self.figure), Ink::BOLD);
        let length = row.width * self.percent.min(100) as i32 / 100;
        row.part(0, 0, length, 1).tint(self.hue.fill().bold());
    }
}

impl Lanes {
    /// As many as there are places, from the top, with the viewer's among them.
    fn first(&self, places: usize) -> Vec<&Lane> {
        let mut shown: Vec<_> = self.lanes.iter().take(places).collect();
        let own = self.lanes.iter().skip(places).find(|lane| lane.is_own);
        if let Some((last, own)) = shown.last_mut().zip(own) {
            *last = own;
        }
        shown
    }
}

impl Part for Lanes {
    fn fit(&self, space: Space) -> Option<Space> {
        let words = |lane: &Lane| width_of(&lane.name) + width_of(&lane.figure) + 3;
        let least = self.lanes.iter().map(words).max()?.max(NARROWEST);
        let width = (space.width - 2).clamp(least, WIDEST.max(least));
        let rows = self.lanes.len() as i32 + 1;
        let spaced = Space::new(width, 2 * rows - 1);
        let size =
            if space.holds(spaced) { spaced } else { Space::new(width, rows.min(space.height)) };
        (space.holds(size) && size.height >= 3.min(rows)).then_some(size)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let pitch = if canvas.height > 2 * self.lanes.len() as i32 { 2 } else { 1 };
        let shown = self.first(((canvas.height - 1) / pitch) as usize);
        canvas.text(1, 0, self.title, Ink::QUIET);
        if shown.len() < self.lanes.len() {
            let more = format!("and {count} more ", count = self.lanes.len() - shown.len());
            canvas.right(0, &more, Ink::QUIET);
        }
        for (at, lane) in (1..).zip(shown) {
            lane.draw(&mut canvas.rows(at * pitch, 1));
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        let is_race = self.lanes.iter().any(|lane| lane.is_own);
        let first = self.first(if is_race { MOST_ON_A_PHONE } else { usize::MAX });
        html! {
            ol.lanes.crowd[self.lanes.len() > 8] tabindex="0" aria-label=(self.title) data-title=[(!is_race).then_some(self.title)] {
                @for lane in &self.lanes {
                    @let is_extra = !first.iter().any(|it| std::ptr::eq(*it, lane));
                    li class={ (lane.hue.class()) @if lane.is_own { " own" } @if is_extra { " extra" } } {
                        bdi { (lane.name) } b { (lane.figure) }
                        progress value=(lane.percent) max="100" aria-hidden="true" {}
                    }
                }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        let lanes: Vec<_> =
            self.lanes.iter().map(|it| format!("{}: {}", it.name, it.figure)).collect();
        let sentence = format!("{}. {}.", self.title, lanes.join("; "));
        if self.is_news { speech.say(sentence) } else { speech.describe(sentence) }
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        window.height / 4
    }
}
