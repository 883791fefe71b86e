//! One chain of phrases and drawings, and the link that is being made for it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    engine::{Phrase, Seat},
    kit::sheet::{Easel, Picture},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    Phrase(Phrase),
    Drawing(Picture),
    /// Taken away by the host, or with its maker.
    Gone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub maker: Seat,
    /// The turn in which it was made, from 0.
    pub turn: usize,
    pub content: Content,
    /// Empty until its chain's votes are counted.
    pub voters: Vec<Seat>,
}

/// What one player has in hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Begin { offers: Vec<Phrase>, written: Option<Phrase> },
    Draw(Easel),
    Describe { written: Option<Phrase> },
}

impl Task {
    pub fn time(&self) -> Duration {
        Duration::from_secs(match self {
            Self::Begin { .. } => 45,
            Self::Draw(_) => 60,
            Self::Describe { .. } => 30,
        })
    }

    pub fn written(&self) -> Option<&Phrase> {
        match self {
            Self::Begin { written, .. } | Self::Describe { written } => written.as_ref(),
            Self::Draw(_) => None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chain {
    pub links: Vec<Link>,
    pub in_hand: Option<(Seat, Task)>,
}

impl Chain {
    /// It follows from the last link, so a chain that has missed one still alternates.
    pub fn next_task(&self, offers: Vec<Phrase>) -> Task {
        match self.links.last().map(|link| &link.content) {
            Some(Content::Phrase(_)) => Task::Draw(Easel::default()),
            Some(Content::Drawing(_)) => Task::Describe { written: None },
            Some(Content::Gone) | None => Task::Begin { offers, written: None },
        }
    }

    /// Adds whatever was made in that turn. A drawing counts even if time ran out on it.
    pub fn take_back(&mut self, turn: usize) {
        if let Some((maker, task)) = self.in_hand.take() {
            let content = match task {
                Task::Draw(easel) if !easel.picture.is_empty() => {
                    Some(Content::Drawing(easel.picture))
                }
                task => task.written().cloned().map(Content::Phrase),
            };
            self.links.extend(content.map(|content| Link {
                maker,
                turn,
                content,
                voters: Vec::new(),
            }));
        }
        // Nobody can go on from a link that has gone.
        while self.links.pop_if(|link| link.content == Content::Gone).is_some() {}
    }

    /// The phrases in it that a player has written, or been given to draw.
    pub fn phrases_known_to(&self, seat: Seat) -> Vec<&Phrase> {
        let own_task = self.in_hand.as_ref().filter(|(holder, _)| *holder == seat);
        let mut phrases = Vec::from_iter(own_task.and_then(|(_, task)| task.written()));
        for (at, link) in self.links.iter().enumerate() {
            let was_given =
                self.links.get(at + 1).map_or(own_task.is_some(), |next| next.maker == seat);
            if let Content::Phrase(phrase) = &link.content
                && (link.maker == seat || was_given)
            {
                phrases.push(phrase);
            }
        }
        phrases
    }
}
