//! What each page of the room's menu lists: the verbs that the room offers, and a few things besides.

use std::collections::HashSet;

use super::{RoomScreen, people::role};
use crate::{
    base::Player,
    rooms::{PlaylistEdit, Shown, Starting, Verb},
    store::Relation,
};

#[derive(Clone)]
pub enum MenuPage {
    Main,
    Person(Player),
    /// The second of a verb's two people.
    Partner(Verb, Player),
    Playlist,
    PlaylistEntry(Shown),
}

/// What a game is being chosen for.
#[derive(Clone)]
pub enum Choosing {
    Switch,
    Tournament,
    NewEntry,
    Entry(Shown),
}

#[derive(Clone)]
pub enum Item {
    Close,
    Open(MenuPage),
    /// Asks once more before it does that.
    Confirm(Box<Item>),
    /// With the people that it is done to.
    Verb(Verb, Vec<Player>),
    Choose(Choosing),
    Edit(PlaylistEdit),
    Relate(Player, Relation, bool),
    QrCode(String),
    /// A guest's secret line, which no other page shows, since screens get shared.
    WayBack(String),
    ClubRecord,
}

pub type Items = Vec<(String, Item)>;

fn verb_item(verb: Verb, people: Vec<Player>) -> Item {
    let item = Item::Verb(verb, people);
    if verb.is_grave() { Item::Confirm(item.into()) } else { item }
}

impl RoomScreen {
    pub(super) fn items_of(&self, page: &MenuPage) -> Items {
        match page {
            MenuPage::Main => self.main_items(),
            MenuPage::Person(player) => self.person_items(player),
            MenuPage::Partner(verb, first) => {
                let (room, may) = (&self.session.view().room, self.session.view().may());
                let partners: Vec<_> = match verb {
                    Verb::Reseat => may.returners().collect(),
                    _ => room.everyone().filter(|other| may.allows_on(*verb, other)).collect(),
                };
                let item = |other: &Player| {
                    (other.name.to_string(), verb_item(*verb, vec![first.clone(), other.clone()]))
                };
                partners.into_iter().filter(|other| other.id != first.id).map(item).collect()
            }
            MenuPage::Playlist => self.playlist_items(),
            MenuPage::PlaylistEntry(entry) => {
                let (at, last) = (entry.at, entry.list.len() - 1);
                let moved = |to| Item::Edit(PlaylistEdit::Move { from: entry.clone(), to });
                vec![
                    ("Change it".into(), Item::Choose(Choosing::Entry(entry.clone()))),
                    ("Play it next".into(), moved(0)),
                    ("Move it up".into(), moved(at.saturating_sub(1))),
                    ("Move it down".into(), moved(last.min(at + 1))),
                    ("Take it off".into(), Item::Edit(PlaylistEdit::Remove(entry.clone()))),
                ]
            }
        }
    }

    /// A verb's label, where it depends on the room. `None` leaves it out of the menu.
    fn label(&self, verb: Verb) -> Option<&'static str> {
        let room = &self.session.view().room;
        match verb {
            Verb::Start if self.session.view().may().starting(verb) == Ok(Starting::Vote) => {
                Some("Go on without the host")
            }
            Verb::Stop if room.running_contest().is_some() => Some("Stop the tournament"),
            Verb::Club if room.club.is_some() => Some("Rename the club"),
            Verb::LeaveForGood if room.club.is_none() => None,
            Verb::Invitation if !room.config.access.is_private() => None,
            _ => Some(verb.label()).filter(|label| !label.is_empty()),
        }
    }

    fn main_items(&self) -> Items {
        let view = self.session.view();
        let mut items = vec![("Back to the room".into(), Item::Close)];
        for verb in view
            .may()
            .offers()
            .filter(|&verb| !verb.is_done_to_someone() && view.may().is_of_use(verb, None))
        {
            items.extend(self.label(verb).map(|label| (label.into(), verb_item(verb, Vec::new()))));
        }
        if let Some(link) = self.visitor.house().address.join_link(view.room.code) {
            items.push(("Show a QR code".into(), Item::QrCode(link)));
        }
        if let Some(line) = self.visitor.rejoin_line() {
            items.push(("Show my secret way back".into(), Item::WayBack(line)));
        }
        if view.room.club.is_some() && !view.spectator {
            items.push(("The club's evenings".into(), Item::ClubRecord));
        }
        items
    }

    /// Everyone, once. In a public room that is only those who have spoken.
    pub(super) fn people_items(&self) -> Items {
        let room = &self.session.view().room;
        let mut people: Vec<&Player> = Vec::new();
        if room.config.access.is_private() {
            people.extend(room.everyone());
            people.sort_by_key(|player| {
                room.member(player.id).is_some_and(|member| !member.is_present())
            });
        }
        if self.session.view().allows(Verb::Readmit) {
            people.extend(&room.removed);
        }
        people.extend(room.chat.lines().rev().map(|line| &line.from));
        let mut seen = HashSet::new();
        people.retain(|player| seen.insert(player.id));
        let item = |player: &Player| {
            let ignored = if self.visitor.social().ignores(player.id) { "ignored" } else { "" };
            let marks =
                [role(room, player.id), ignored].into_iter().filter(|mark| !mark.is_empty());
            let label =
                marks.fold(player.name.to_string(), |label, mark| format!("{label} ({mark})"));
            (label, Item::Open(MenuPage::Person(player.clone())))
        };
        people.into_iter().map(item).collect()
    }

    fn person_items(&self, player: &Player) -> Items {
        let (may, mut items) = (self.session.view().may(), Items::new());
        for &verb in Verb::ALL.iter().filter(|verb| verb.is_done_to_someone()) {
            let item = match verb {
                _ if !may.is_of_use(verb, Some(player)) => continue,
                Verb::Pair | Verb::Reseat => Item::Open(MenuPage::Partner(verb, player.clone())),
                _ => verb_item(verb, vec![player.clone()]),
            };
            items.push((verb.label().into(), item));
        }
        if player.id != self.visitor.id() {
            let (ignored, friend) = (
                self.visitor.social().ignores(player.id),
                self.visitor.social().friends().contains(&player.id),
            );
            let relate = |kind, on| Item::Relate(player.clone(), kind, on);
            let ignoring = if ignored { "Stop ignoring" } else { "Ignore" };
            items.push((ignoring.into(), relate(Relation::Ignored, !ignored)));
            let befriending = if friend { "Stop being friends" } else { "Add as a friend" };
            items.push((befriending.into(), relate(Relation::Friend, !friend)));
        }
        items.push(("Back".into(), Item::Open(MenuPage::Main)));
        items
    }

    fn playlist_items(&self) -> Items {
        let list = self.session.view().room.playlist.clone().unwrap_or_default();
        let entry = |(at, fixture)| {
            let label = format!("{}. {}", at + 1, self.visitor.catalog().label(fixture));
            (label, Item::Open(MenuPage::PlaylistEntry(Shown { list: list.clone(), at })))
        };
        let mut items: Items = list.iter().enumerate().map(entry).collect();
        items.push(("Add a game".into(), Item::Choose(Choosing::NewEntry)));
        items
            .push(("Suggest one for those who are here".into(), Item::Edit(PlaylistEdit::Suggest)));
        items.push(("Back to the room".into(), Item::Close));
        items
    }
}
