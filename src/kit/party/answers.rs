//! Written answers that are on show. The host can strike one, and each goes when its writer does.

use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, refuse},
    engine::{Censor, Seat},
    kit::stage::Event,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// `None` once it has been taken away.
    pub text: Option<Arc<str>>,
    /// It went with its author, and was not struck by the host.
    #[serde(default)]
    is_withdrawn: bool,
    /// Empty for an answer from the pack, such as a truth.
    pub authors: Vec<Seat>,
}

impl Answer {
    pub fn new(text: String, authors: Vec<Seat>) -> Self {
        Self { text: Some(text.into()), is_withdrawn: false, authors }
    }

    /// Its authors, or else `None`, which is the pack.
    fn sources(&self) -> Vec<Option<Seat>> {
        if self.authors.is_empty() {
            return vec![None];
        }
        self.authors.iter().copied().map(Some).collect()
    }
}

/// An answer that is taken away keeps its place, so that the others keep their numbers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answers(pub Vec<Answer>);

impl Deref for Answers {
    type Target = [Answer];

    fn deref(&self) -> &[Answer] {
        &self.0
    }
}

impl Answers {
    pub fn on_show(&self, at: usize) -> Result<&Answer, Refusal> {
        match self.get(at) {
            _ if self.is_empty() => refuse!("No answers are on show"),
            None => refuse!(Invalid: "The answers go from 1 to {last}", last = self.len()),
            Some(Answer { text: None, .. }) => refuse!("That answer has been taken away"),
            Some(answer) => Ok(answer),
        }
    }

    /// A truth is struck like any other, or the host could find it by trying.
    pub fn strike(&mut self, at: usize) -> Result<(), Refusal> {
        self.on_show(at)?;
        self.0[at].text = None;
        Ok(())
    }

    /// Returns the index of the answer that went. An answer that someone else wrote too stays, as
    /// theirs.
    pub fn withdraw(&mut self, seat: Seat) -> Option<usize> {
        let at = self.iter().position(|it| it.text.is_some() && it.authors == [seat])?;
        (self.0[at].text, self.0[at].is_withdrawn) = (None, true);
        Some(at)
    }

    /// For [`Round::removed`](crate::engine::Round::removed).
    pub fn removed(&self, round: usize) -> Vec<(usize, Option<Seat>)> {
        let gone = self.iter().filter(|answer| answer.text.is_none());
        gone.flat_map(Answer::sources).map(|author| (round, author)).collect()
    }

    pub fn blank(&mut self, censor: &Censor, round: usize) {
        for answer in self.0.iter_mut().filter(|answer| answer.text.is_some()) {
            if answer.sources().into_iter().all(|author| censor.hides(round, author)) {
                answer.text = None;
                answer.is_withdrawn = answer.authors.iter().any(|seat| censor.seats.contains(seat));
            }
        }
    }

    pub fn view(&self) -> AnswersView {
        AnswersView {
            texts: self.iter().map(|answer| answer.text.clone()).collect(),
            withdrawn: (0..self.len()).filter(|&at| self[at].is_withdrawn).collect(),
        }
    }
}

/// The answers without their authors.
#[derive(Serialize)]
pub struct AnswersView {
    /// One that has been taken away is `None`.
    pub texts: Vec<Option<Arc<str>>>,
    /// The indices of the answers that went with their authors.
    withdrawn: Vec<usize>,
}

impl AnswersView {
    /// The answer, or what has become of it.
    pub fn text(&self, at: usize) -> &str {
        match &self.texts[at] {
            Some(text) => text,
            None if self.withdrawn.contains(&at) => "(gone with its writer)",
            None => "(struck by the host)",
        }
    }

    /// An event for each that has been taken away in that round.
    pub fn losses(&self, round: usize) -> Vec<Event> {
        let mut events = Vec::new();
        for at in (0..self.texts.len()).filter(|&at| self.texts[at].is_none()) {
            let number = at + 1;
            let loss = if self.withdrawn.contains(&at) {
                format!("Answer {number} has gone with its writer: its votes do not count.")
            } else {
                format!("The host has struck answer {number}: its votes do not count.")
            };
            events.push(Event::new(format!("gone {round}-{at}"), loss));
        }
        events
    }
}
