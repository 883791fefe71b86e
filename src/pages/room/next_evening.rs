//! A club's next evening: when it is, saying whether one is coming, and for the host setting it.

use async_trait::async_trait;

use super::verbs::{Latest, Snapshot};
use crate::{
    base::{Appointment, Refusal, Timestamp, Zone},
    hub::clubs,
    pages::{
        Block, DataTable, InputKind, Intent, LinkTarget, Model, Page, Row, Step, StepResult,
        TextInput, Tone,
        prompt::{CopyPage, FormPage},
    },
    rooms::{Argument, Verb},
};

const HELP: &str = "A weekly evening keeps its hour when summer time changes, and everyone answers afresh each week.";

#[derive(Clone)]
enum EveningChoice {
    /// Whether the player is coming.
    Answer(bool),
    Set {
        is_weekly: bool,
    },
    SetLast,
    Calendar(String),
    CallOff,
}

pub struct NextEveningPage {
    latest: Latest,
    choices: Vec<(&'static str, EveningChoice)>,
}

fn schedule(appointment: Option<Appointment>) -> Step {
    Step::verb(Verb::Schedule, Argument::Appointment(appointment))
}

/// A date, a time and a zone, which suggest that start.
pub(super) fn date_inputs(zone: &Zone, start: Timestamp) -> Vec<TextInput> {
    let local = |form| Some(zone.at(start).strftime(form).to_string());
    vec![
        TextInput::new("Date", 16).of(InputKind::Date).suggesting(local("%Y-%m-%d")),
        TextInput::new("Time", 8).of(InputKind::Time).suggesting(local("%H:%M")),
        TextInput::new("Zone", 64).suggesting(Some(zone.name().into())),
    ]
}

impl NextEveningPage {
    pub fn new(latest: &Latest) -> Self {
        let Snapshot { visitor, view, .. } = &**latest.borrow();
        let (next, mut choices) = (view.room.next_evening.as_ref(), Vec::new());
        if view.allows(Verb::Coming) {
            choices.push(("I am coming", EveningChoice::Answer(true)));
            choices.push(("I cannot come", EveningChoice::Answer(false)));
        }
        let link = clubs::calendar_link(visitor, view.room.code).filter(|_| next.is_some());
        choices.extend(link.map(|link| ("Add it to my calendar", EveningChoice::Calendar(link))));
        if view.allows(Verb::Schedule) {
            choices.push(("Set a weekly evening", EveningChoice::Set { is_weekly: true }));
            if next.is_some_and(|next| next.appointment.is_weekly) {
                choices.push(("End the weekly evenings with one more", EveningChoice::SetLast));
            } else {
                choices.push(("Set one evening", EveningChoice::Set { is_weekly: false }));
            }
            choices.extend(next.map(|next| match next.appointment.is_weekly {
                true => ("Call off every week's evening", EveningChoice::CallOff),
                false => ("Call off this evening", EveningChoice::CallOff),
            }));
        }
        Self { latest: latest.clone(), choices }
    }

    fn prompt(&self, is_weekly: bool) -> FormPage {
        let Snapshot { visitor, view, .. } = &**self.latest.borrow();
        let (zone, start) = match &view.room.next_evening {
            Some(next) => (next.appointment.zone(), next.start),
            None => {
                let zone = visitor.zone().unwrap_or(&view.room.zone);
                (zone.clone(), zone.next_evening(visitor.now()))
            }
        };
        let inputs = date_inputs(&zone, start);
        let title = if is_weekly { "A weekly evening" } else { "The next evening" };
        let explanation = "The time is that of the zone, such as Europe/Paris or America/New_York.";
        FormPage::new(title, explanation, inputs, move |typed| async move {
            let appointment = Appointment::new(&typed[0], &typed[1], &typed[2], is_weekly)?;
            Ok(schedule(Some(appointment)))
        })
    }
}

#[async_trait]
impl Model for NextEveningPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let Snapshot { visitor, view, .. } = &**self.latest.borrow();
        let lines = match &view.room.next_evening {
            Some(next) => clubs::describe(visitor, next),
            None => vec!["No next evening is set.".into()],
        };
        let mut blocks: Vec<_> =
            lines.into_iter().map(|it| Block::Text(Tone::Plain.line(it))).collect();
        let rows = self.choices.iter().map(|(label, choice)| {
            let row = Row::item(label, "do it");
            match choice {
                EveningChoice::Calendar(_) => {
                    Row { links: vec![(0, LinkTarget::Calendar(view.room.code))], ..row }
                }
                EveningChoice::CallOff | EveningChoice::SetLast => row.asking_first(),
                EveningChoice::Answer(_) | EveningChoice::Set { .. } => row,
            }
        });
        let list = DataTable::menu("The next evening", rows).or_else("The host sets one.");
        blocks.push(Block::List(list));
        Ok(Page::new(view.room.club.as_deref().unwrap_or_default(), HELP, blocks))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Choose(row) = intent else { return Ok(Step::Quiet) };
        Ok(match self.choices[row].1.clone() {
            EveningChoice::Answer(is_coming) => {
                Step::verb(Verb::Coming, Argument::Choice(is_coming))
            }
            EveningChoice::CallOff => schedule(None),
            EveningChoice::Set { is_weekly } => Step::Replace(Box::new(self.prompt(is_weekly))),
            EveningChoice::SetLast => Step::Replace(Box::new(self.prompt(false))),
            EveningChoice::Calendar(link) => {
                let advice = "Open this link, or have your calendar subscribe to it.";
                Step::Replace(Box::new(CopyPage::new("For your calendar", advice, link)))
            }
        })
    }
}
