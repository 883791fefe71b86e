//! The room's menu: its lines to copy, and everything that is not a move.

use std::sync::Arc;

use tokio::sync::oneshot;

use super::{RoomScreen, layout::draw_people};
use crate::{
    app::{
        prompt::Prompt,
        screen::{Next, Step, open},
        setup::{Purpose, SetupScreen},
    },
    base::Player,
    rooms::{Command, FINISH_BEFORE_SWITCHING, HostCommand},
    store::Relation,
    term::Key,
    ui::{Canvas, Field, Ink, Menu},
};

#[derive(Clone)]
enum Item {
    Close,
    Invite,
    Switch,
    Send(Command),
    /// Asks once more before it sends.
    Confirm(Command),
    Ignore(Player, bool),
}

pub struct RoomMenu {
    cursor: Menu,
    /// Fixed when the menu opens, so that nothing moves under the cursor.
    items: Vec<(String, Item)>,
}

impl RoomScreen {
    fn menu_items(&self) -> Vec<(String, Item)> {
        let (room, me) = (&self.session.view().room, self.visitor.id());
        let mut items = vec![
            ("Back to the room".into(), Item::Close),
            ("Invite someone by name".into(), Item::Invite),
        ];
        if self.session.scene().is_some_and(|scene| scene.playing()) {
            items.push(("Resign".into(), Item::Confirm(Command::Resign)));
        }
        let speakers = room.chat.lines().rev().map(|line| &line.from);
        let small_party = room
            .people
            .iter()
            .map(|member| &member.player)
            .filter(|_| room.config.access.is_private());
        let mut seen = std::collections::HashSet::from([me]);
        let others: Vec<_> = speakers
            .chain(small_party)
            .chain(&room.spectators)
            .filter(|other| seen.insert(other.id))
            .collect();
        if self.session.is_host() {
            items.push(("Switch to another game".into(), Item::Switch));
            let lock = if room.locked { "Unlock the room" } else { "Lock the room" };
            items.push((lock.into(), Item::Send(Command::Host(HostCommand::Lock(!room.locked)))));
            let remove = |other: &&Player| {
                (
                    format!("Remove {}", other.name),
                    Item::Confirm(Command::Host(HostCommand::Remove(other.name.to_string()))),
                )
            };
            items.extend(others.iter().map(remove));
        }
        items.extend(others.into_iter().map(|other| {
            let ignored = self.visitor.ignores(other.id);
            let verb = if ignored { "Stop ignoring" } else { "Ignore" };
            (format!("{verb} {}", other.name), Item::Ignore(other.clone(), !ignored))
        }));
        items
    }

    pub(super) fn open_menu(&mut self) {
        self.menu = Some(RoomMenu { cursor: Menu::default(), items: self.menu_items() });
    }

    pub(super) fn draw_menu(&self, canvas: &mut Canvas) {
        let Some(menu) = &self.menu else { return };
        let room = &self.session.view().room;
        canvas.on_click(None);
        canvas.fill(" ", Ink::PLAIN);
        let mut page = canvas.middle(78, 22);
        let invitation = if room.config.access.is_solo() {
            "Friends can watch with:"
        } else {
            "Friends can join with:"
        };
        let mut y = page.centred_paragraph(0, invitation, Ink::PLAIN);
        y = page.centred_paragraph(
            y,
            &self.visitor.house().address.join_line(room.code),
            Ink::FOCUS,
        );
        if let Some(line) = self.visitor.rejoin_line() {
            y = page.centred_paragraph(
                y,
                "Keep this secret. It gets your seat back for a day:",
                Ink::PLAIN,
            );
            y = page.centred_paragraph(y, &line, Ink::FOCUS);
        }
        let (rows, split) =
            (page.height - y - 1, if page.width >= 70 { page.width / 2 } else { page.width });
        let labels: Vec<_> = menu.items.iter().map(|(label, _)| label).collect();
        menu.cursor.draw(
            &mut page.part(0, y + 1, split, rows).panel(&format!("Room {}", room.code)),
            &labels,
        );
        draw_people(
            &mut page.part(split, y + 1, page.width - split, rows).panel("Here"),
            room,
            &self.visitor,
        );
    }

    pub(super) async fn menu_key(&mut self, key: Key) -> Next {
        let Some(mut menu) = self.menu.take() else { return Ok(Step::Redraw) };
        if matches!(key, Key::Esc | Key::Char('m' | 'q')) {
            return Ok(Step::Redraw);
        }
        let Some(chosen) = menu.cursor.key(key, menu.items.len()) else {
            self.menu = Some(menu);
            return Ok(Step::Redraw);
        };
        let (label, item) = menu.items[chosen].clone();
        match item {
            Item::Close => {}
            Item::Send(command) => self.session.send(command).await?,
            Item::Ignore(other, on) => self.visitor.relate(Relation::Ignored, &other, on).await?,
            Item::Confirm(command) => {
                menu.items[chosen] = (format!("{label}? Enter again"), Item::Send(command));
                self.menu = Some(menu);
            }
            Item::Switch if !self.session.is_between_matches() => {
                return Err(FINISH_BEFORE_SWITCHING.into());
            }
            Item::Switch => {
                let (sender, receiver) = oneshot::channel();
                self.switching = Some(receiver);
                return open(SetupScreen::for_friends(
                    self.visitor.clone(),
                    Purpose::Switch(Some(sender)),
                ));
            }
            Item::Invite => {
                let with = (self.visitor.clone(), Arc::clone(&self.session.view().room));
                let (explanation, fields) =
                    ("They get a notice wherever they are.", vec![("Name", Field::new(32))]);
                return open(Prompt::new(
                    "Invite someone",
                    explanation,
                    fields,
                    &with,
                    |(visitor, room), typed| async move {
                        visitor.invite(&typed[0], &room).await.map(Step::Done)
                    },
                ));
            }
        }
        Ok(Step::Redraw)
    }
}
