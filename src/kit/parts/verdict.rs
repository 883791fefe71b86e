//! How a match has ended, said once and large.

use maud::{Markup, html};
use ratatui::symbols::border;

use super::hue_of;
use crate::{
    engine::{Scene, Seat, Winners},
    kit::stage::{Part, Space, Speech},
    ui::{Canvas, Drawing, Hue, Ink, Lettering, rows_of, width_of},
};

/// In a narrower window, large letters would take the board's place.
const LARGE_FROM: i32 = 82;

#[derive(Default)]
pub struct Verdict {
    /// With no full stop.
    headline: String,
    detail: String,
    hue: Hue,
    has_winner: bool,
    is_silent: bool,
}

impl Verdict {
    /// Who has won, in their colour. `None` until the match is over.
    pub fn of(scene: &Scene) -> Option<Self> {
        let outcome = scene.outcome.as_ref()?;
        let verdict = Self::won_by(scene, &outcome.winners);
        Some(if outcome.is_draw() { verdict.headed("A draw") } else { verdict })
    }

    pub fn won_by(scene: &Scene, winners: &[Seat]) -> Self {
        let hue = match *winners {
            [only] if !scene.is_mine(only) => hue_of(only),
            _ => Hue::Gold,
        };
        let headline = match scene.winners(winners) {
            Winners::Nobody => "Nobody wins".into(),
            Winners::Singular(name) => format!("{name} wins"),
            Winners::Plural(names) => format!("{names} win"),
        };
        Self { has_winner: !winners.is_empty(), ..Self::new(headline, hue) }
    }

    pub fn headed(self, headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..self }
    }

    /// The `headline` has no full stop.
    pub fn new(headline: impl Into<String>, hue: Hue) -> Self {
        Self { headline: headline.into(), hue, has_winner: true, ..Self::default() }
    }

    pub fn without_winner(self) -> Self {
        Self { has_winner: false, ..self }
    }

    /// How it came about, in a sentence.
    pub fn because(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn in_hue(self, hue: Hue) -> Self {
        Self { hue, ..self }
    }

    /// For a verdict that an event says already.
    pub fn silent(self) -> Self {
        Self { is_silent: true, ..self }
    }

    pub fn sentence(&self) -> String {
        format!("{}.", self.headline)
    }

    fn cry(&self) -> String {
        if self.has_winner {
            format!("{headline}!", headline = self.headline)
        } else {
            self.sentence()
        }
    }

    fn detail_rows(&self, width: i32) -> i32 {
        if self.detail.is_empty() { 0 } else { rows_of(&self.detail, width) }
    }

    fn lettering(&self, space: Space) -> Option<Lettering> {
        let rows = space.height - self.detail_rows(space.width);
        Lettering::fitting(&self.cry(), space.width - 2, rows).filter(|_| space.width >= LARGE_FROM)
    }

    fn plain_rows(&self, width: i32) -> i32 {
        rows_of(&self.cry(), width - 4)
    }
}

impl Part for Verdict {
    fn fit(&self, space: Space) -> Option<Space> {
        let detail = self.detail_rows(space.width);
        if let Some(lettering) = self.lettering(space) {
            return space.rows(lettering.height() + detail);
        }
        let rows = self.plain_rows(space.width) + detail;
        space.rows(rows + 2).or(space.rows(rows))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (cry, rows) = (self.cry(), canvas.height - self.detail_rows(canvas.width));
        if !self.detail.is_empty() {
            canvas.centred_paragraph(rows, &self.detail, Ink::PLAIN);
        }
        if let Some(lettering) = self.lettering(Space::of(canvas)) {
            return lettering.draw(canvas, self.hue.ink().bold());
        }
        let (is_framed, ink) = (rows > self.plain_rows(canvas.width), self.hue.fill().bold());
        let width = (width_of(&cry) + 14).min(canvas.width);
        let mut banner = canvas.part((canvas.width - width) / 2, 0, width, rows);
        banner.fill(" ", ink);
        if is_framed {
            banner.frame(border::DOUBLE, "", ink);
        }
        banner.part(2, 0, width - 4, rows).centred_paragraph(is_framed.into(), &cry, ink);
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        // In the largest letters, a phone would break such a name or take too many rows.
        let has_long_name = self.headline.split(' ').any(|word| width_of(word) > 13);
        let is_long = has_long_name || width_of(&self.headline) > 24;
        html! {
            div class={ "result " (self.hue.class()) } id="result" {
                p.cry.long[is_long] { bdi { (self.cry()) } }
                @if !self.detail.is_empty() { p.detail-line { bdi { (self.detail) } } }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        if !self.is_silent {
            let text =
                format!("{detail} {sentence}", detail = self.detail, sentence = self.sentence());
            speech.close(Some("verdict"), text.trim_start().into());
        }
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        let banner = self.plain_rows(window.width) + 2;
        let large = if window.height >= 30 { 5 } else { 0 };
        banner.max(large) + self.detail_rows(window.width)
    }
}
