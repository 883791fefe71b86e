//! What a stage asks, in letters as large as there is room for.

use maud::{Markup, html};

use crate::{
    engine::Scene,
    kit::stage::{Part, Space, Speech},
    ui::{Canvas, Drawing, Hue, Ink, Lettering, Needs, rows_of, width_of},
};

/// A smaller window has no room for a whole sentence in large letters.
const LARGE_SENTENCES_FROM: i32 = 100;

#[derive(Default)]
pub struct Prompt {
    sentence: String,
    hue: Hue,
    /// What is shown large in place of the sentence, and a few words to go with it.
    feature: Option<(String, String)>,
    /// Whether the featured word has letters missing, which must be easy to count.
    has_blanks: bool,
    /// Whether it is only a reminder, which should not draw the eye.
    is_minor: bool,
    /// What is read out, if not the sentence.
    spoken: Option<String>,
    /// A browser plays it as the featured word appears.
    sound: Option<&'static str>,
}

impl Prompt {
    /// It is read out whenever it is new. A line break is kept only where one row is too short.
    pub fn new(sentence: impl Into<String>, hue: Hue) -> Self {
        Self { sentence: sentence.into(), hue, ..Self::default() }
    }

    pub fn featuring(self, word: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { feature: Some((word.into(), caption.into())), ..self }
    }

    pub fn with_blanks(self) -> Self {
        Self { has_blanks: true, ..self }
    }

    pub fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    pub fn read_as(self, spoken: impl Into<String>) -> Self {
        Self { spoken: Some(spoken.into()), ..self }
    }

    pub fn with_sound(self, sound: &'static str) -> Self {
        Self { sound: Some(sound), ..self }
    }

    fn text(&self, width: i32) -> String {
        let one_row = self.sentence.replace('\n', " ");
        if width_of(&one_row) <= width { one_row } else { self.sentence.clone() }
    }

    fn text_rows(&self, width: i32) -> i32 {
        rows_of(&self.text(width), width)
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
        // A featured word is not broken merely so that it can go beside a board.
        let is_broken = self.feature.as_ref().is_some_and(|(word, _)| width_of(word) > space.width);
        if is_broken && space.width < Needs::USUAL.width {
            return None;
        }
        let large = self.lettering(space).map_or(0, |lettering| lettering.height());
        space.rows(large + self.text_rows(space.width))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (text, ink) = (self.text(canvas.width), self.hue.ink().bold());
        match self.lettering(Space::of(canvas)) {
            Some(lettering) => {
                lettering.draw(canvas, ink);
                canvas.centred_paragraph(lettering.height(), &text, Ink::BOLD)
            }
            None => canvas.centred_paragraph(0, &text, ink),
        };
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            div class={ "prompt " (self.hue.class()) @if self.is_minor { " minor" } } {
                @match self.feature.as_ref().filter(|_| !self.is_minor) {
                    Some((word, caption)) => {
                        p.word.long[word.chars().count() > 14].blanks[self.has_blanks]
                            id=[self.sound.map(|sound| format!("word-{sound}"))] data-sound=[self.sound]
                        { bdi translate="no" { (word) } }
                        p.caption { bdi { (caption) } }
                    }
                    None => p.sentence { bdi { (self.sentence) } },
                }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        let text = self.spoken.as_ref().unwrap_or(&self.sentence);
        speech.say_once(text, text.clone());
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        if window.height >= 30 { 4 } else { 0 }
    }
}
