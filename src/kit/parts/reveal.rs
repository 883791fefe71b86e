//! One thing held up for all to see, and what it turns out to be. The stage's events tell it.

use maud::{Markup, html};
use ratatui::symbols::border;

use crate::{
    engine::Scene,
    kit::stage::{Part, Space},
    ui::{Canvas, Drawing, Hue, Ink, Lettering, rows_of, width_of},
};

const LARGE_FROM: i32 = 26;
const NARROWEST_CARD: i32 = 30;
/// Kept for the words under the card, so that it does not move when they come.
const CAPTION_ROWS: i32 = 3;

pub struct Reveal {
    /// Tells it from the one before.
    pub id: String,
    pub text: String,
    /// What it is, and in which colour. `None` while the room is kept in suspense.
    pub outcome: Option<(String, Hue)>,
    /// Stands in for the outcome during the suspense.
    pub question: &'static str,
    pub detail: String,
    pub is_climax: bool,
}

impl Reveal {
    fn headline(&self) -> &str {
        self.outcome.as_ref().map_or(self.question, |(text, _)| text)
    }

    fn caption_rows(&self, width: i32) -> i32 {
        CAPTION_ROWS.max(rows_of(self.headline(), width) + rows_of(&self.detail, width))
    }

    /// The card's size, and any large letters on it.
    fn card(&self, space: Space) -> (Space, Option<Lettering>) {
        let rows = space.height - self.caption_rows(space.width);
        let lettering = Lettering::fitting(&self.text, space.width - 8, rows - 6)
            .filter(|_| space.height >= LARGE_FROM);
        let (large_width, large_rows) =
            lettering.as_ref().map_or((0, 0), |it| (it.width(), it.height() + 1));
        let width =
            (width_of(&self.text).max(large_width) + 8).max(NARROWEST_CARD).min(space.width);
        let height = large_rows + rows_of(&self.text, width - 4) + 2;
        (Space::new(width, if height + 2 <= rows { height + 2 } else { height }), lettering)
    }
}

impl Part for Reveal {
    fn fit(&self, space: Space) -> Option<Space> {
        let (card, lettering) = self.card(space);
        let least = if lettering.is_some() { LARGE_FROM } else { 0 };
        space.rows((card.height + self.caption_rows(space.width)).max(least))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (set, ink) = match &self.outcome {
            Some((_, hue)) if self.is_climax => (border::DOUBLE, hue.ink().bold()),
            Some((_, hue)) => (border::THICK, hue.ink().bold()),
            None => (border::ROUNDED, Ink::QUIET),
        };
        let (size, lettering) = self.card(Space::of(canvas));
        let mut whole = canvas.middle(canvas.width, size.height + self.caption_rows(canvas.width));
        let mut card = whole.part((whole.width - size.width) / 2, 0, size.width, size.height);
        let mut inside = card.frame(set, "", ink);
        let large_rows = lettering.as_ref().map_or(0, |it| it.height() + 1);
        let rows = large_rows + rows_of(&self.text, size.width - 4);
        let mut text = inside.middle(size.width - 4, rows);
        lettering.iter().for_each(|it| it.draw(&mut text, Ink::BOLD));
        text.centred_paragraph(large_rows, &self.text, Ink::BOLD);
        let y = whole.centred_paragraph(size.height, self.headline(), ink);
        whole.centred_paragraph(y, &self.detail, Ink::PLAIN);
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        let hue = self.outcome.as_ref().map_or(Hue::Grey, |(_, hue)| *hue);
        html! {
            div class={ "reveal " (hue.class()) } id={ "reveal-" (self.id) } {
                blockquote { bdi translate="no" { (self.text) } }
                @if self.outcome.is_some() {
                    p.outcome #outcome data-sound=(if self.is_climax { "win" } else { "call" }) { (self.headline()) }
                } @else { p.outcome { (self.question) } }
                p.detail-line { (self.detail) }
            }
        }
    }

    fn side_width(&self, _: Space) -> Option<i32> {
        Some(0)
    }
}
