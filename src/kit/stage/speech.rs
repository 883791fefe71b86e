//! A stage in sentences. What is news follows from comparing two, so no game need do that.

use std::collections::HashSet;

use super::{Place, Stage};
use crate::{engine::Scene, ui::Hue};

/// Something that has happened, in the sentence that plain lines, a screen reader and a log all use.
#[derive(Clone, Default, PartialEq)]
pub struct Event {
    key: String,
    pub text: String,
    /// Where any words in play begin, at its end.
    pub quoted_from: Option<usize>,
    /// In a log.
    pub hue: Option<Hue>,
    pub is_notable: bool,
    /// What to say if it is taken back.
    undone: Option<String>,
    is_recalled: bool,
}

impl Event {
    /// The `id` tells it from another with the same words.
    pub fn new(id: impl std::fmt::Display, text: impl Into<String>) -> Self {
        Self { key: format!("event {id}"), text: text.into(), ..Self::default() }
    }

    /// Ends it with words that are in play, which a browser must not translate.
    pub fn quoting(self, words: &str) -> Self {
        Self {
            quoted_from: Some(self.text.len() + 1),
            text: format!("{} {words}", self.text),
            ..self
        }
    }

    pub fn in_hue(self, hue: Hue) -> Self {
        Self { hue: Some(hue), ..self }
    }

    /// It stands out in a log.
    pub fn notable(self) -> Self {
        Self { is_notable: true, ..self }
    }

    /// It is also told to someone who has just come, or who asks.
    pub fn recalled(self) -> Self {
        Self { is_recalled: true, ..self }
    }

    pub fn or_undone(self, text: String) -> Self {
        Self { undone: Some(text), ..self }
    }
}

/// Sentences are said in this order, wherever their parts stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SentenceKind {
    Statement,
    /// It says what to type.
    Instruction,
    Closing,
}

struct Sentence {
    /// The sentence is news when its key is new. With no key, it is said only to someone who asks.
    key: Option<String>,
    text: String,
    purpose: SentenceKind,
}

/// A run of events: its length, and the sentence for each index.
type Series = (usize, Box<dyn Fn(usize) -> String>);

pub struct Speech {
    moment: String,
    is_awaited: bool,
    /// It is told before the events.
    series: Option<Series>,
    /// Only news. They come before the sentences.
    events: Vec<Event>,
    sentences: Vec<Sentence>,
}

impl Speech {
    pub(in crate::kit) fn of(stage: &Stage, scene: &Scene) -> Self {
        let events = stage.events.map(|events| events(scene)).unwrap_or_default();
        let recalled = events.iter().filter(|event| event.is_recalled);
        let mut recalled: Vec<_> = recalled.map(|event| event.text.clone()).collect();
        let (moment, is_awaited) = (stage.moment.clone(), stage.is_awaited);
        let mut speech = Self { moment, is_awaited, series: None, events, sentences: Vec::new() };
        for (place, part) in &stage.parts {
            // Recalled events come after the heading and the question, which say what they are about.
            if *place >= Place::Main {
                recalled.drain(..).for_each(|text| speech.describe(text));
            }
            part.speak(scene, &mut speech);
        }
        speech
    }

    pub fn is_awaited(&self) -> bool {
        self.is_awaited
    }

    fn add(&mut self, key: Option<String>, text: String, purpose: SentenceKind) {
        if !text.is_empty() {
            let at = self.sentences.partition_point(|other| other.purpose <= purpose);
            self.sentences.insert(at, Sentence { key, text, purpose });
        }
    }

    /// News whenever its words or the moment are new.
    pub fn say(&mut self, text: String) {
        self.add(Some(format!("{} {text}", self.moment)), text, SentenceKind::Statement);
    }

    /// News only when the `id` is new, such as that of a hand that has been dealt.
    pub fn say_once(&mut self, id: impl std::fmt::Display, text: String) {
        self.add(Some(format!("once {id}")), text, SentenceKind::Statement);
    }

    /// Never news: it is for someone who has just come, or who asks.
    pub fn describe(&mut self, text: String) {
        self.add(None, text, SentenceKind::Statement);
    }

    /// What to type. A browser's screen reader is not told.
    pub fn instruct(&mut self, text: String) {
        self.add(Some(format!("{} {text}", self.moment)), text, SentenceKind::Instruction);
    }

    /// Said last. With an `id` it is news once in a moment, and without one never.
    pub fn close(&mut self, id: Option<&str>, text: String) {
        let key = id.map(|id| format!("{} closing {id}", self.moment));
        self.add(key, text, SentenceKind::Closing);
    }

    /// An event that is on show, and so is also told to someone who asks.
    pub fn log(&mut self, event: &Event) {
        self.describe(event.text.clone());
        self.events.push(event.clone());
    }

    /// A long run of events that only grows. Only the new ones are put into words.
    pub fn series(&mut self, length: usize, sentence: impl Fn(usize) -> String + 'static) {
        self.series = Some((length, Box::new(sentence)));
    }

    pub(in crate::kit) fn without_instructions(mut self) -> Self {
        self.sentences.retain(|sentence| sentence.purpose != SentenceKind::Instruction);
        self
    }

    pub(in crate::kit) fn whole(self) -> Vec<String> {
        self.sentences.into_iter().map(|sentence| sentence.text).collect()
    }

    fn keys(&self) -> HashSet<String> {
        let of_sentences = self.sentences.iter().filter_map(|sentence| sentence.key.clone());
        self.events.iter().map(|event| event.key.clone()).chain(of_sentences).collect()
    }

    /// What is new. The two may be several changes apart.
    pub(in crate::kit) fn since(self, old: Self) -> Vec<String> {
        let (old_keys, new_keys) = (old.keys(), self.keys());
        let gone = old.events.into_iter().filter(|event| !new_keys.contains(&event.key));
        let mut lines: Vec<_> = gone.rev().filter_map(|event| event.undone).collect();
        if let Some((length, sentence)) = self.series {
            let told = old.series.map_or(0, |(told, _)| told);
            lines.extend((told..length).map(sentence));
        }
        let events = self.events.into_iter().map(|event| (Some(event.key), event.text));
        let sentences = self.sentences.into_iter().map(|sentence| (sentence.key, sentence.text));
        for (key, text) in events.chain(sentences) {
            if key.is_some_and(|key| !old_keys.contains(&key)) {
                lines.push(text);
            }
        }
        lines
    }
}
