//! What each page of the room's menu offers.

use std::collections::HashSet;

use super::{RoomScreen, people::role};
use crate::{
    base::Player,
    hub::PlaylistEdit,
    rooms::{Command, HostCommand, RoomState},
    store::Relation,
};

#[derive(Clone)]
pub enum MenuPage {
    Main,
    Person(Player),
    /// Whom to seat them with.
    Pair(Player),
    /// Whom to give their place to.
    Reseat(Player),
    Playlist,
    PlaylistEntry(usize),
}

/// What a game is being chosen for.
#[derive(Clone, Copy)]
pub enum Choosing {
    Switch,
    Tournament,
    NewEntry,
    Entry(usize),
}

#[derive(Clone, Copy)]
pub enum Question {
    Nickname,
    ClubName,
}

#[derive(Clone)]
pub enum Item {
    Close,
    Open(MenuPage),
    /// Asks once more before it does that.
    Confirm(Box<Item>),
    Send(Command),
    Choose(Choosing),
    Ask(Question),
    Edit(PlaylistEdit),
    Relate(Player, Relation, bool),
    Watch(Player),
    InviteByName,
    Invitation,
    QrCode(String),
    TakeName,
    SignIn,
    ClubRecord,
    LeaveForGood,
}

pub type Items = Vec<(String, Item)>;

fn as_host(command: HostCommand) -> Item {
    Item::Send(Command::Host(command))
}

fn confirmed(item: Item) -> Item {
    Item::Confirm(item.into())
}

/// A guest's tag, which stays theirs if they change their nickname while the menu is open.
fn handle(player: &Player) -> String {
    player.going_by(None).name.to_string()
}

fn host_items(room: &RoomState) -> Vec<(&'static str, Item)> {
    let mut items = Vec::new();
    if room.running_contest().is_some() {
        items.push(("Stop the tournament", confirmed(as_host(HostCommand::StopTournament))));
    } else {
        items.push(("Switch to another game", Item::Choose(Choosing::Switch)));
        items.push(("Start a tournament", Item::Choose(Choosing::Tournament)));
    }
    let lock = if room.locked { "Unlock the room" } else { "Lock the room" };
    items.push((lock, as_host(HostCommand::Lock(!room.locked))));
    items.push(("Playlist", Item::Open(MenuPage::Playlist)));
    if room.evening.matches > 0 && !room.evening.finished {
        items.push(("Finish the evening", confirmed(as_host(HostCommand::Finish))));
    }
    let club = if room.club.is_some() { "Rename the club" } else { "Make this room a club" };
    items.push((club, Item::Ask(Question::ClubName)));
    items
}

impl RoomScreen {
    pub(super) fn items_of(&self, page: &MenuPage) -> Items {
        let room = &self.session.view().room;
        let labelled = |items: Vec<(&str, Item)>| {
            items.into_iter().map(|(label, item)| (label.into(), item)).collect()
        };
        let others = |than: &Player| {
            let here = room
                .people
                .iter()
                .filter(|member| member.is_present())
                .map(|member| &member.player);
            here.filter(|other| other.id != than.id).collect::<Vec<_>>()
        };
        match page {
            MenuPage::Main => labelled(self.main_items()),
            MenuPage::Person(player) => labelled(self.person_items(player)),
            MenuPage::Pair(player) => {
                let pair = |other: &Player| {
                    as_host(HostCommand::Pair(vec![handle(player), handle(other)]))
                };
                others(player)
                    .into_iter()
                    .map(|other| (other.name.to_string(), pair(other)))
                    .collect()
            }
            MenuPage::Reseat(player) => {
                let reseat = |other: &Player| {
                    as_host(HostCommand::Reseat { away: handle(player), back: handle(other) })
                };
                let guests = others(player).into_iter().filter(|other| other.guest);
                guests.map(|other| (other.name.to_string(), confirmed(reseat(other)))).collect()
            }
            MenuPage::Playlist => self.playlist_items(),
            &MenuPage::PlaylistEntry(at) => {
                let last = self.session.playlist().unwrap_or_default().len().saturating_sub(1);
                let moved = |to| Item::Edit(PlaylistEdit::Move { from: at, to });
                labelled(vec![
                    ("Change it", Item::Choose(Choosing::Entry(at))),
                    ("Play it next", moved(0)),
                    ("Move it up", moved(at.saturating_sub(1))),
                    ("Move it down", moved(last.min(at + 1))),
                    ("Take it off", Item::Edit(PlaylistEdit::Remove(at))),
                ])
            }
        }
    }

    fn main_items(&self) -> Vec<(&'static str, Item)> {
        let (view, room) = (self.session.view(), &self.session.view().room);
        let mut items =
            vec![("Back to the room", Item::Close), ("Invite someone by name", Item::InviteByName)];
        if self.session.scene().is_some_and(|scene| scene.playing()) {
            items.push(("Resign", confirmed(Item::Send(Command::Resign))));
        }
        if self.session.is_host() {
            items.extend(host_items(room));
        }
        if room.config.access.is_private() {
            items.push(("Copy a full invitation", Item::Invitation));
        }
        if let Some(link) = self.visitor.house().address.join_link(room.code) {
            items.push(("Show a QR code", Item::QrCode(link)));
        }
        if view.you.guest {
            items.push(("Change my nickname", Item::Ask(Question::Nickname)));
            items.extend([
                ("Take an account", Item::TakeName),
                ("Sign in to my account", Item::SignIn),
            ]);
        }
        if room.club.is_some() && !view.spectator {
            items.extend([
                ("The club's evenings", Item::ClubRecord),
                ("Leave the club", confirmed(Item::LeaveForGood)),
            ]);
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
        if self.session.is_host() {
            people.extend(&room.removed);
        }
        people.extend(room.chat.lines().rev().map(|line| &line.from));
        let mut seen = HashSet::new();
        people.retain(|player| seen.insert(player.id));
        let item = |player: &Player| {
            let ignored = if self.visitor.ignores(player.id) { "ignored" } else { "" };
            let marks =
                [role(room, player.id), ignored].into_iter().filter(|mark| !mark.is_empty());
            let label =
                marks.fold(player.name.to_string(), |label, mark| format!("{label} ({mark})"));
            (label, Item::Open(MenuPage::Person(player.clone())))
        };
        people.into_iter().map(item).collect()
    }

    fn person_items(&self, player: &Player) -> Vec<(&'static str, Item)> {
        let (room, is_me) = (&self.session.view().room, player.id == self.visitor.id());
        let mut items = Vec::new();
        if !is_me && room.tables_in_play().any(|table| table.players.contains(&player.id)) {
            items.push(("Watch their table", Item::Watch(player.clone())));
        }
        if self.session.is_host() {
            items.extend(self.host_items_for(player));
        }
        if !is_me {
            let (ignored, friend) =
                (self.visitor.ignores(player.id), self.visitor.friends().contains(&player.id));
            let relate = |kind, on| Item::Relate(player.clone(), kind, on);
            items.push((
                if ignored { "Stop ignoring" } else { "Ignore" },
                relate(Relation::Ignored, !ignored),
            ));
            items.push((
                if friend { "Stop being friends" } else { "Add as a friend" },
                relate(Relation::Friend, !friend),
            ));
        }
        items.push(("Back", Item::Open(MenuPage::Main)));
        items
    }

    fn host_items_for(&self, player: &Player) -> Vec<(&'static str, Item)> {
        let (room, name) = (&self.session.view().room, handle(player));
        let (is_me, mut items) = (player.id == self.visitor.id(), Vec::new());
        if room.removed.iter().any(|removed| removed.id == player.id) {
            return vec![("Readmit", as_host(HostCommand::Readmit(name)))];
        }
        if let Some(member) = room.member(player.id) {
            let label =
                if member.sits_out { "Let play again" } else { "Leave out of the next matches" };
            items.push((label, as_host(HostCommand::SitOut(name.clone(), !member.sits_out))));
            if member.is_present() && room.config.is_for_two() && room.running_contest().is_none() {
                items.push(("Seat at a table with...", Item::Open(MenuPage::Pair(player.clone()))));
            }
            if member.is_present() && !is_me {
                items.push(("Make the host", as_host(HostCommand::HandOver(name.clone()))));
            } else if !member.is_present() && player.guest {
                items.push((
                    "Reseat: they are back as...",
                    Item::Open(MenuPage::Reseat(player.clone())),
                ));
            }
        }
        if !is_me {
            items.push(("Remove", confirmed(as_host(HostCommand::Remove(name)))));
        }
        items
    }

    fn playlist_items(&self) -> Items {
        let fixtures = self.session.playlist().unwrap_or_default();
        let entry = |(at, fixture)| {
            let label = format!("{}. {}", at + 1, self.visitor.catalog().label(fixture));
            (label, Item::Open(MenuPage::PlaylistEntry(at)))
        };
        let mut items: Items = fixtures.iter().enumerate().map(entry).collect();
        items.push(("Add a game".into(), Item::Choose(Choosing::NewEntry)));
        items
            .push(("Suggest one for those who are here".into(), Item::Edit(PlaylistEdit::Suggest)));
        items.push(("Back to the room".into(), Item::Close));
        items
    }
}
