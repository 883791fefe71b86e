//! A room's own pack: what is in it, and the ways to add to it and take from it.

use std::sync::Arc;

use async_trait::async_trait;

use super::verbs::Snapshot;
use crate::{
    base::{
        LONGEST_LIST, Refusal,
        text::{capitalised, counted},
    },
    engine::PackKind,
    hub::{Visitor, speech},
    pages::{
        Block, DataTable, InputKind, Intent, LIST_MARKS, Model, Offer, Page, Row, Step, StepResult,
        TextInput, Tone, prompt::FormPage,
    },
    rooms::{Argument, Command, PackEdit, Verb},
    ui::keys::BACK,
};

const HELP: &str = "Games that are set to the pack called room draw on these. Anyone here can add \
                    to them, or choose one to remove it. Truths are never shown.";
/// Each remark takes two rows, above a list that must stay in sight.
const MOST_REMARKS: usize = 4;

pub fn add_to(visitor: &Arc<Visitor>, kind: PackKind) -> FormPage {
    let row = kind.row();
    let input = TextInput::new(row.field_label, LONGEST_LIST).of(InputKind::Lines);
    let explanation =
        format!("For games that are set to the pack called room. {help}", help = row.field_help);
    let visitor = visitor.clone();
    FormPage::new(capitalised(row.add_label), explanation, vec![input], move |typed| async move {
        let text = LIST_MARKS.iter().fold(typed.concat(), |it, (of, mark)| it.replace(mark, of));
        Ok(Step::ToRoom(Some(speech::add_to_pack(&visitor, kind, &text)?)))
    })
}

/// The pack whose page should follow a command, and what was left out of it.
pub fn shown_after(command: &Command) -> Option<(PackKind, Vec<String>)> {
    match command {
        Command::Verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Add(reading)))
            if !reading.remarks.is_empty() =>
        {
            Some((*kind, reading.summary(MOST_REMARKS)))
        }
        Command::Verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Remove(_))) => {
            Some((*kind, Vec::new()))
        }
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
        let pack = room.view.room.own_pack(kind);
        let texts = pack.texts();
        let clear = (texts.len() > 0 && room.view.may().is_host()).then_some(Item::Clear);
        let may_list = room.view.allows(Verb::ShowPack(kind));
        let entries = texts.filter(|_| may_list).map(|text| Item::Entry(text.into()));
        let items = [Item::Add].into_iter().chain(clear).chain([Item::Close]).chain(entries);
        Self { room: room.clone(), kind, left_out, items: items.collect() }
    }

    fn row(&self, item: &Item) -> Row {
        match item {
            Item::Add => Row::item(capitalised(self.kind.row().add_label), "do it"),
            Item::Clear => Row::item("Clear them all", "do it").asking_first(),
            Item::Close => Row::item("Back to the room", "do it"),
            Item::Entry(text) => Row::item(format!("Remove {text}"), "remove").asking_first(),
        }
    }
}

#[async_trait]
impl Model for PackPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let size = self.room.view.room.own_pack(self.kind).texts().len();
        let heading = format!("This room has {entries}", entries = counted(size, self.kind.noun()));
        let mut list = DataTable::menu(heading, self.items.iter().map(|item| self.row(item)));
        let first_entry = self.items.iter().position(|item| matches!(item, Item::Entry(_)));
        list.second_part = first_entry.map(|at| (at, "In the pack"));
        let left_out = self.left_out.iter().map(|text| Block::Text(Tone::Gold.line(text)));
        let blocks = left_out.chain([Block::List(list)]).collect();
        let page = Page::new(self.room.title.clone(), HELP, blocks);
        let way_out = Some(Offer::labelled(&BACK, "close"));
        Ok(Page { status: self.room.status.clone(), way_out, ..page })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Choose(row) = intent else { return Ok(Step::Quiet) };
        let (visitor, kind) = (&self.room.visitor, self.kind);
        Ok(match &self.items[row] {
            Item::Add => Step::Replace(Box::new(add_to(visitor, kind))),
            Item::Clear => Step::verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Clear)),
            Item::Close => Step::ToRoom(None),
            Item::Entry(text) => Step::ToRoom(Some(speech::remove_from_pack(visitor, kind, text)?)),
        })
    }
}
