//! The captions under a stage's main part: whose turn it is, what to do, what has just happened.

use maud::{Markup, html};
use ratatui::layout::Rect;

use crate::{
    engine::Scene,
    kit::stage::{Part, Redraw, Space, Speech},
    ui::{Canvas, Drawing, Ink, drawing::with_quote, rows_of},
};

#[derive(Clone, Copy, PartialEq)]
enum Voice {
    News,
    WhenAsked,
    Silent,
}

#[derive(PartialEq)]
pub struct Note {
    text: String,
    /// Where any words in play begin, at its end.
    quoted_from: Option<usize>,
    ink: Ink,
    voice: Voice,
}

impl Note {
    /// It is read out whenever its words or the stage's moment are new.
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { text: text.into(), quoted_from: None, ink, voice: Voice::News }
    }

    /// Ends it with words that are in play, which a browser must not translate.
    pub fn quoting(self, words: &str) -> Self {
        Self {
            quoted_from: Some(self.text.len() + 1),
            text: format!("{} {words}", self.text),
            ..self
        }
    }

    /// For a note that changes too often to be news.
    pub fn only_when_asked(self) -> Self {
        Self { voice: Voice::WhenAsked, ..self }
    }

    /// For a note that an event says already.
    pub fn silent(self) -> Self {
        Self { voice: Voice::Silent, ..self }
    }
}

#[derive(Default, PartialEq)]
pub struct Notes {
    pub captions: Vec<Note>,
    /// For someone who listens, about what others can see at a glance.
    pub aloud: Vec<String>,
}

impl Notes {
    fn shown(&self) -> impl Iterator<Item = &Note> {
        self.captions.iter().filter(|note| !note.text.is_empty())
    }
}

impl Part for Notes {
    /// An empty note has a row too, so that the board stays where it is as they come and go.
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(self.captions.iter().map(|note| rows_of(&note.text, space.width)).sum())
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        self.shown().fold(0, |y, note| canvas.centred_paragraph(y, &note.text, note.ink));
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            @if !self.captions.is_empty() { div.notes.several[self.captions.len() > 1] {
                @for note in self.shown() { p class=(note.ink.class()) { (with_quote(&note.text, note.quoted_from)) } }
            } }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        for note in self.shown() {
            match note.voice {
                Voice::News => speech.say(note.text.clone()),
                Voice::WhenAsked => speech.describe(note.text.clone()),
                Voice::Silent => {}
            }
        }
        self.aloud.iter().for_each(|sentence| speech.say(sentence.clone()));
    }

    /// A large hall has these at every call, and they seldom change.
    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        if old.downcast_mut() == Some(self) { Redraw::Nothing } else { Redraw::Whole }
    }
}
