//! A room's own pack: what is in it, and the ways to add to it and take from it.

use std::sync::Arc;

use async_trait::async_trait;

use super::verbs::Snapshot;
use crate::{
    base::{LONGEST_LIST, Refusal, text::counted},
    engine::PackKind,
    hub::Visitor,
    pages::{
        Block, Input, InputKind, Intent, LIST_MARKS, Model, Next, Offer, Page, Row, Step, Table,
        Tone, prompt::Prompt,
    },
    rooms::{Command, Verb},
    ui::keys::BACK,
};

const HELP: &str = "Games that are set to the pack called room draw on these. Anyone here can add \
                    to them, or choose one to remove it. Truths are never shown.";
/// Each takes two rows, above a list that must stay in sight.
const MOST_REMARKS: usize = 4;

pub fn add_to(visitor: &Arc<Visitor>, kind: PackKind) -> Prompt {
    let (title, explanation, label) = match kind {
        PackKind::Words => (
            "Add words",
            "For Doodle and Bingo, with the pack called room. Type words or short phrases with \
             commas between them, or paste a list. Put quotes around a phrase that has a comma.",
            "Words",
        ),
        PackKind::Tales => (
            "Add prompts",
            "For Tall Tales, with the pack called room. Type a prompt, and if it has a true answer, \
             a | and then that. Or paste a list. Nobody sees a truth until its round.",
            "Prompt",
        ),
    };
    let input = Input::new(label, LONGEST_LIST).of(InputKind::Lines);
    Prompt::new(
        title,
        explanation,
        vec![input],
        &(visitor.clone(), kind),
        |(visitor, kind), typed| async move {
            let text =
                LIST_MARKS.iter().fold(typed.concat(), |it, (of, mark)| it.replace(mark, of));
            Ok(Step::ToRoom(Some(visitor.social().add_to_pack(kind, &text)?)))
        },
    )
}

/// The pack whose page should follow a command, and what was left out of it.
pub fn shown_after(command: &Command) -> Option<(PackKind, Vec<String>)> {
    match command {
        Command::AddToPack(kind, reading) if !reading.remarks.is_empty() => {
            Some((*kind, reading.summary(MOST_REMARKS)))
        }
        Command::RemoveFromPack(kind, _) => Some((*kind, Vec::new())),
        _ => None,
    }
}

enum Item {
    Add,
    Clear,
    Close,
    Entry(String),
}

pub struct PackPage {
    room: Arc<Snapshot>,
    kind: PackKind,
    left_out: Vec<String>,
    items: Vec<Item>,
}

impl PackPage {
    pub fn new(room: &Arc<Snapshot>, kind: PackKind, left_out: Vec<String>) -> Self {
        let texts = room.view.room.own_pack(kind).texts();
        let clear = (texts.len() > 0 && room.view.may().is_host()).then_some(Item::Clear);
        let may_list = room.view.allows(Verb::ShowWords);
        let entries = texts.filter(|_| may_list).map(|text| Item::Entry(text.into()));
        let items = [Item::Add].into_iter().chain(clear).chain([Item::Close]).chain(entries);
        Self { room: room.clone(), kind, left_out, items: items.collect() }
    }

    fn row(&self, item: &Item) -> Row {
        let grave = |text: String, label| {
            let offer = Offer { confirmation: Some("again to do it"), ..Offer::primary(label) };
            Row { offers: vec![offer], ..Row::of([text]) }
        };
        match item {
            Item::Add => Row::item(format!("Add {}s", self.kind.noun()), "do it"),
            Item::Clear => grave("Clear them all".into(), "do it"),
            Item::Close => Row::item("Back to the room", "do it"),
            Item::Entry(text) => grave(format!("Remove {text}"), "remove"),
        }
    }
}

#[async_trait]
impl Model for PackPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let size = self.room.view.room.own_pack(self.kind).texts().len();
        let heading = format!("This room has {}", counted(size, self.kind.noun()));
        let mut list = Table::menu(heading, self.items.iter().map(|item| self.row(item)));
        list.second_part = self
            .items
            .iter()
            .position(|item| matches!(item, Item::Entry(_)))
            .map(|at| (at, "In the pack"));
        let left_out = self.left_out.iter().map(|text| Block::Text(Tone::Gold.line(text)));
        Ok(Page {
            status: self.room.status.clone(),
            way_out: Some(Offer::labelled(&BACK, "close")),
            ..Page::new(&self.room.title, HELP, left_out.chain([Block::List(list)]).collect())
        })
    }

    async fn update(&mut self, intent: Intent) -> Next {
        let Intent::Choose(row) = intent else { return Ok(Step::Quiet) };
        let (visitor, kind) = (&self.room.visitor, self.kind);
        Ok(match &self.items[row] {
            Item::Add => Step::Replace(Box::new(add_to(visitor, kind))),
            Item::Clear => Step::ToRoom(Some(Command::ClearPack(kind))),
            Item::Close => Step::ToRoom(None),
            Item::Entry(text) => Step::ToRoom(Some(visitor.social().remove_from_pack(kind, text)?)),
        })
    }
}
