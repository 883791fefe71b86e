//! The latest of what has happened, with the newest at the bottom.

use maud::{Markup, html};

use crate::{
    engine::Scene,
    kit::stage::{Event, Part, Space, Speech},
    ui::{Canvas, Drawing, Hue, Ink, drawing::with_quote, rows_of},
};

const ENOUGH_ROWS: i32 = 6;
const MOST_ROWS: i32 = 16;
/// For the bullet, which tells a new event from the rest of a long one.
const INDENT: i32 = 2;
const WIDEST: i32 = 60;
const MOST_IN_A_BROWSER: usize = 8;

/// Oldest first. They are told as news too, so the stage's other events must not repeat them.
pub struct Log(pub Vec<Event>);

impl Part for Log {
    /// It keeps its size as it fills, so that nothing else moves.
    fn fit(&self, space: Space) -> Option<Space> {
        // Once the log has enough rows, it leaves rows for the gaps between other parts.
        let rows = space.height.min((space.height - 2).clamp(ENOUGH_ROWS, MOST_ROWS));
        let size = Space::new((space.width - 2).min(WIDEST), rows);
        (size.height >= 2).then_some(size)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let mut y = canvas.height;
        for event in self.0.iter().rev() {
            let rows = rows_of(&event.text, canvas.width - INDENT);
            // The newest is shown as far as it fits.
            if rows > y && y < canvas.height {
                break;
            }
            y = (y - rows).max(0);
            let ink = event.hue.map_or(Ink::PLAIN, Hue::ink);
            let (bullet, ink) = if event.is_notable { ("★", ink.bold()) } else { ("·", ink) };
            canvas.text(0, y, bullet, ink);
            canvas.part(INDENT, y, canvas.width - INDENT, rows).paragraph(0, &event.text, ink);
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            div.log { @for event in &self.0[self.0.len().saturating_sub(MOST_IN_A_BROWSER)..] {
                p class={ (event.hue.map_or("", Hue::class)) @if event.is_notable { " notable" } } { (with_quote(&event.text, event.quoted_from)) }
            } }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        self.0.iter().for_each(|event| speech.log(event));
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        window.height / 4
    }
}
