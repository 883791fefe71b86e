//! The room's menu: the verbs that the room offers, its people, and a few things besides.

use std::collections::HashSet;

use async_trait::async_trait;

use super::{
    verbs::{Choosing, Latest, Snapshot, carry_out, choose_game},
    way_in::{WayIn, WayInPage},
};
use crate::{
    base::{Language, Player, Refusal, text::counted},
    engine::PackKind,
    hub::{links, people, settings},
    pages::{
        Block, DataTable, Intent, JoinDetails, Layout, Model, Offer, Page, Row, Step, StepResult,
        club::ClubPage,
        group_table::GroupTablePage,
        open,
        prompt::CopyPage,
        replace_with, role,
        room_actions::{IN_MENU, MENU},
    },
    rooms::{Argument, PlaylistEdit, RoomView, ShownEntry, Takes, Verb},
    store::Relation,
    ui::keys::BACK,
};

const HELP: &str = "All that you can do in this room besides playing. Choose someone to ignore them \
                    or add them as a friend, and as host to leave them out or remove them.";
const WAY_BACK: &str =
    "If you are cut off, this line gets your seat back for a day. Show it to nobody.";

#[derive(Clone)]
enum Item {
    Close,
    Back,
    Person(Player),
    /// Asks for the second of a verb's two people.
    Partner(Verb, Player),
    /// With the people that it is done to.
    Verb(Verb, Vec<Player>),
    Entry(ShownEntry),
    Choose(Choosing),
    Edit(PlaylistEdit),
    Strike(usize),
    Language(Language),
    Relate(Player, Relation, bool),
    WayIn(WayIn),
    /// A guest's secret line, which no other page shows, since screens get shared.
    WayBack(String),
    Lengths,
    Table,
    ClubRecord,
}

pub struct Menu {
    latest: Latest,
    heading: String,
    items: Vec<(String, Item)>,
    /// Where the people begin. Only the main menu has them.
    first_person: Option<usize>,
}

/// Everyone, once. In a public room that is only those who have spoken.
fn people(view: &RoomView) -> Vec<&Player> {
    let (room, mut people) = (&view.room, Vec::new());
    if room.config.access.is_private() {
        people.extend(room.everyone());
        people.sort_by_key(|player| room.member(player.id).is_some_and(|it| !it.is_present()));
    }
    if view.allows(Verb::Readmit) {
        people.extend(&room.admission.removed);
    }
    people.extend(room.chat.lines().rev().map(|line| &line.from));
    let mut seen = HashSet::new();
    people.retain(|player| seen.insert(player.id));
    people
}

pub fn main(latest: &Latest) -> Menu {
    let Snapshot { visitor, view, .. } = &**latest.borrow();
    let (may, mut menu) =
        (view.may(), Menu::new(latest, format!("Room {code}", code = view.room.code)));
    menu.add("Back to the room", Item::Close);
    let has_played = view.room.evening.matches + view.room.evening.number > 0;
    if view.room.is_private() && has_played && !view.spectator {
        menu.add("Who is best among us", Item::Table);
    }
    for verb in Verb::all() {
        // A browser has the ways to invite in the menu itself.
        let is_shown_anyway = verb == Verb::Invitation && visitor.is_in_browser();
        if let Some(label) = may.menu_label(verb, None).filter(|_| !is_shown_anyway) {
            menu.add(label, Item::Verb(verb, Vec::new()));
        }
    }
    let has_link =
        links::join_link(visitor, view.room.code).is_some() && may.check(Verb::Invitation).is_ok();
    if has_link && !visitor.is_in_browser() {
        menu.add("Show a QR code", Item::WayIn(WayIn::QrCode));
    }
    if view.room.config.access.is_private() && !view.spectator {
        menu.add("Show it on a television", Item::WayIn(WayIn::Display));
    }
    if let Some(line) = visitor.rejoin_line() {
        menu.add("Show my secret way back", Item::WayBack(line));
    }
    if view.room.club.is_some() && !view.spectator {
        menu.add("The club's evenings", Item::ClubRecord);
    }
    menu.first_person = Some(menu.items.len());
    for player in people(view) {
        let ignored = visitor.ignores(player.id).then_some("ignored");
        let marks = [role(&view.room, player.id), ignored].into_iter().flatten();
        let label = marks.fold(player.name.to_string(), |label, mark| format!("{label} ({mark})"));
        menu.add(label, Item::Person(player.clone()));
    }
    menu
}

impl Menu {
    fn new(latest: &Latest, heading: String) -> Self {
        Self { latest: latest.clone(), heading, items: Vec::new(), first_person: None }
    }

    fn add(&mut self, label: impl Into<String>, item: Item) {
        self.items.push((label.into(), item));
    }

    fn person(latest: &Latest, player: &Player) -> Self {
        let snapshot = latest.borrow();
        let (may, visitor) = (snapshot.view.may(), &snapshot.visitor);
        let mut menu = Self::new(latest, player.name.to_string());
        for verb in Verb::all() {
            let Some(label) = may.menu_label(verb, Some(player)) else { continue };
            let item = match verb.row().takes {
                Takes::TwoPeople(_) => Item::Partner(verb, player.clone()),
                _ => Item::Verb(verb, vec![player.clone()]),
            };
            menu.add(label, item);
        }
        if player.id != snapshot.visitor.id() {
            let (is_ignored, is_friend) =
                (visitor.ignores(player.id), visitor.friends().contains(&player.id));
            let ignoring = if is_ignored { "Stop ignoring" } else { "Ignore" };
            menu.add(ignoring, Item::Relate(player.clone(), Relation::Ignored, !is_ignored));
            let befriending = if is_friend { "Stop being friends" } else { "Add as a friend" };
            menu.add(befriending, Item::Relate(player.clone(), Relation::Friend, !is_friend));
        }
        menu.add("Back", Item::Back);
        menu
    }

    fn partners(latest: &Latest, verb: Verb, first: &Player) -> Self {
        let snapshot = latest.borrow();
        let (room, may) = (&snapshot.view.room, snapshot.view.may());
        let (heading, partners): (_, Vec<_>) = match verb {
            Verb::Reseat => {
                (format!("{name} is back as", name = first.name), may.returners().collect())
            }
            _ => {
                let allowed = room.everyone().filter(|other| may.allows_on(verb, other));
                (format!("Seat {name} with", name = first.name), allowed.collect())
            }
        };
        let mut menu = Self::new(latest, heading);
        for other in partners.into_iter().filter(|other| other.id != first.id) {
            menu.add(&*other.name, Item::Verb(verb, vec![first.clone(), other.clone()]));
        }
        menu
    }

    pub fn playlist(latest: &Latest) -> Self {
        let snapshot = latest.borrow();
        let (room, catalog) = (&snapshot.view.room, snapshot.visitor.catalog());
        let list = room.next.playlist.clone().unwrap_or_default();
        let minutes = counted(catalog.minutes(&list, room.players().count()), "minute");
        let mut menu = Self::new(latest, format!("Playlist: about {minutes}"));
        for (at, game) in list.iter().enumerate() {
            let label = format!("{}. {}", at + 1, catalog.label(game));
            menu.add(label, Item::Entry(ShownEntry { list: list.clone(), at }));
        }
        menu.add("Add a game", Item::Choose(Choosing::NewEntry));
        menu.add("Suggest one for those who are here", Item::Edit(PlaylistEdit::Suggest(None)));
        menu.add("Suggest a shorter or a longer one", Item::Lengths);
        menu.add("Back to the room", Item::Close);
        menu
    }

    fn lengths(latest: &Latest) -> Self {
        let mut menu = Self::new(latest, "How long an evening?".into());
        for minutes in [15, 30, 45, 60, 90, 120] {
            menu.add(counted(minutes, "minute"), Item::Edit(PlaylistEdit::Suggest(Some(minutes))));
        }
        menu
    }

    pub fn languages(latest: &Latest) -> Self {
        let Snapshot { visitor, view, .. } = &**latest.borrow();
        let heading = format!("Your words are in {name}", name = visitor.language().name());
        let (mut menu, mut languages) = (Self::new(latest, heading), settings::languages(visitor));
        languages.extend(view.room.own_pack(PackKind::Words).languages());
        for language in languages {
            menu.add(language.name(), Item::Language(language));
        }
        menu
    }

    pub fn answers(latest: &Latest) -> Self {
        let snapshot = latest.borrow();
        let mut menu = Self::new(latest, "Strike which answer?".into());
        let play = snapshot.view.play.iter();
        let answers = play.flat_map(|play| (play.rules.answers)(&play.scene.public));
        for (at, text) in answers.enumerate() {
            if let Some(text) = text {
                menu.add(format!("{}. {text}", at + 1), Item::Strike(at));
            }
        }
        menu.add("Back to the room", Item::Close);
        menu
    }

    fn entry(latest: &Latest, entry: &ShownEntry) -> Self {
        let snapshot = latest.borrow();
        let (at, last) = (entry.at, entry.list.len() - 1);
        let mut menu = Self::new(latest, snapshot.visitor.catalog().label(&entry.list[at]));
        let moved = |to| Item::Edit(PlaylistEdit::Move { from: entry.clone(), to });
        menu.add("Change it", Item::Choose(Choosing::Entry(entry.clone())));
        menu.add("Play it next", moved(0));
        menu.add("Move it up", moved(at.saturating_sub(1)));
        menu.add("Move it down", moved(last.min(at + 1)));
        menu.add("Take it off", Item::Edit(PlaylistEdit::Remove(entry.clone())));
        menu
    }

    async fn choose(&self, item: Item) -> StepResult {
        let (latest, snapshot) = (&self.latest, &self.latest.borrow().clone());
        let visitor = &snapshot.visitor;
        match item {
            Item::Close => Ok(Step::ToRoom(None)),
            Item::Back => Ok(Step::Back),
            Item::Person(player) => open(Self::person(latest, &player)),
            Item::Partner(verb, first) => open(Self::partners(latest, verb, &first)),
            Item::Entry(entry) => open(Self::entry(latest, &entry)),
            Item::Lengths => open(Self::lengths(latest)),
            Item::Choose(choosing) => choose_game(snapshot, choosing),
            Item::Edit(edit) => Ok(Step::ToRoom(Some(edit.into()))),
            Item::Strike(at) => Ok(Step::verb(Verb::Strike, Argument::Number(at))),
            Item::Language(language) => {
                settings::set_language(visitor, &language.to_string()).await?;
                Ok(Step::ToRoom(None))
            }
            Item::Relate(other, kind, on) => {
                people::relate(visitor, kind, &other, on).await.map(|_| Step::ToRoom(None))
            }
            // The rest replace the menu, so that leaving them goes back to the room.
            Item::Verb(verb, people) => Ok(match carry_out(latest, verb, people).await? {
                Step::Open(page) => Step::Replace(page),
                step => step,
            }),
            Item::WayIn(way) => replace_with(WayInPage { latest: latest.clone(), way }),
            Item::WayBack(line) => {
                replace_with(CopyPage::new("Your secret way back", WAY_BACK, line))
            }
            Item::Table => {
                replace_with(GroupTablePage::new(visitor.clone(), snapshot.view.room.code))
            }
            Item::ClubRecord => {
                replace_with(ClubPage::new(visitor.clone(), snapshot.view.room.code))
            }
        }
    }
}

#[async_trait]
impl Model for Menu {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let Snapshot { visitor, view, title, status } = &**self.latest.borrow_and_update();
        let row = |(label, item): &(String, Item)| {
            let row = Row::item(label, "do it");
            match item {
                Item::Verb(verb, _) if verb.row().asks_first => row.asking_first(),
                Item::Strike(_) | Item::Relate(_, Relation::Friend, false) => row.asking_first(),
                _ => row,
            }
        };
        let mut list = DataTable::menu(&self.heading, self.items.iter().map(row));
        list.second_part = self.first_person.map(|first| (first, "People"));
        let mut blocks = vec![Block::List(list.or_else("Nobody else is here for that."))];
        let is_main = self.first_person.is_some();
        if is_main && !view.room.admission.is_secret {
            blocks.insert(0, Block::Invitation(JoinDetails::to(view, visitor)));
        }
        if is_main {
            blocks.extend(visitor.is_in_browser().then_some(Block::Alerts));
        }
        Ok(Page {
            layout: if is_main { Layout::RoomMenu } else { Layout::Column },
            status: status.clone(),
            actions: IN_MENU,
            way_out: Some(Offer::labelled(&BACK, "close")),
            ..Page::new(title.clone(), HELP, blocks)
        })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(row) => self.choose(self.items[row].1.clone()).await,
            Intent::Act(MENU, _) => Ok(Step::ToRoom(None)),
            _ => Ok(Step::Quiet),
        }
    }

    /// The header stays live.
    async fn changed(&mut self) -> StepResult {
        match self.latest.changed().await {
            Ok(()) => Ok(Step::Stay),
            Err(_) => std::future::pending().await,
        }
    }
}
