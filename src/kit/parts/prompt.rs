//! What a stage asks, in letters as large as there is room for.

use maud::{Markup, html};
use ratatui::layout::Rect;

use crate::{
    engine::Scene,
    kit::stage::{Part, Redraw, Space, Speech, redraw_if_changed},
    ui::{Canvas, Drawing, Hue, Ink, font::Lettering, widgets::wrapped},
};

/// A smaller window has no room for a whole sentence in large letters.
const LARGE_SENTENCES_FROM: i32 = 100;

#[derive(PartialEq)]
pub struct Prompt {
    sentence: String,
    hue: Hue,
    /// What is shown large in place of the sentence, and a few words to go with it.
    feature: Option<(String, String)>,
    /// Whether it is only a reminder, which should not draw the eye.
    is_minor: bool,
}

impl Prompt {
    /// It is read out whenever it is new.
    pub fn new(sentence: impl Into<String>, hue: Hue) -> Self {
        Self { sentence: sentence.into(), hue, feature: None, is_minor: false }
    }

    pub fn featuring(self, word: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { feature: Some((word.into(), caption.into())), ..self }
    }

    pub fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    fn text_rows(&self, width: i32) -> i32 {
        wrapped(&self.sentence, width).len() as i32
    }

    /// What goes over the sentence.
    fn lettering(&self, space: Space) -> Option<Lettering> {
        let text = match &self.feature {
            _ if self.is_minor => return None,
            Some((word, _)) => word,
            None if space.width >= LARGE_SENTENCES_FROM => &self.sentence,
            None => return None,
        };
        Lettering::fitting(text, space.width - 2, space.height - self.text_rows(space.width))
    }
}

impl Part for Prompt {
    fn fit(&self, space: Space) -> Option<Space> {
        let large = self.lettering(space).map_or(0, |lettering| lettering.height());
        space.rows(large + self.text_rows(space.width))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let ink = self.hue.ink().bold();
        match self.lettering(Space::of(canvas)) {
            Some(lettering) => {
                lettering.draw(canvas, ink);
                canvas.centred_paragraph(lettering.height(), &self.sentence, Ink::BOLD)
            }
            None => canvas.centred_paragraph(0, &self.sentence, ink),
        };
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            div class={ "prompt " (self.hue.class()) @if self.is_minor { " minor" } } {
                @match self.feature.as_ref().filter(|_| !self.is_minor) {
                    Some((word, caption)) => {
                        p.word.long[word.chars().count() > 14] { bdi { (word) } }
                        p.caption { bdi { (caption) } }
                    }
                    None => p.sentence { bdi { (self.sentence) } },
                }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        speech.say_once(&self.sentence, self.sentence.clone());
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        if window.height >= 30 { 4 } else { 0 }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        redraw_if_changed(self, old)
    }
}
