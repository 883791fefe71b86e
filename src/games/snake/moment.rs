//! What has just happened in a run that deserves a word on the wall of the box.

use super::solo::{Event, Run};
use crate::{engine::Targets, ui::Hue};

#[derive(Clone, PartialEq)]
pub struct Moment {
    pub words: String,
    /// The walls take it too.
    pub hue: Hue,
}

impl Moment {
    pub fn of(run: &Run, targets: Option<&Targets>) -> Option<Self> {
        let event = run.lingering_event()?;
        let (score, before) = (run.score(), run.score().saturating_sub(event.points()));
        let has_passed = |other: u32| (before..score).contains(&other);
        let passed = targets.and_then(|it| it.others.iter().rfind(|(other, _)| has_passed(*other)));
        let (words, hue) = match (event, passed) {
            _ if targets.and_then(|it| it.own_best).is_some_and(has_passed) => {
                ("New best!".into(), Hue::Gold)
            }
            (Event::Crashed, _) => ("Ouch!".into(), Hue::Red),
            (Event::MongooseCame, _) => ("Mongoose!".into(), Hue::Orange),
            (_, Some((_, name))) => (format!("Past {name}!"), Hue::Gold),
            (Event::MongooseEaten, _) => ("Got it!".into(), Hue::Gold),
            (Event::Ate, _) => return None,
        };
        Some(Self { words, hue })
    }
}
