use std::sync::Arc;

use async_trait::async_trait;

use super::{
    club::ClubScreen,
    prompt::Prompt,
    screen::{Next, Screen, Step, open, otherwise},
};
use crate::{
    base::{RoomCode, TextTable, text::listed},
    hub::{Destination, Visitor, rooms_table},
    rooms::{Listing, LobbyWatch},
    store::KeptRoom,
    term::Key,
    ui::{
        Canvas, Controls, Field, Hint, KeyAction, Menu,
        Press::{self, Action},
        keys::{CONFIRM, LIST},
        widgets::shortened,
    },
};

pub const JOIN_BY_CODE: KeyAction =
    KeyAction::new("join-by-code", &[Key::Char('j')], "join by code", "join a room by its code");
const WATCH: KeyAction =
    KeyAction::new("rooms.watch", &[Key::Char('w')], "watch", "watch the room");
const EVENINGS: KeyAction =
    KeyAction::new("rooms.evenings", &[Key::Char('e')], "evenings", "see a club's evenings");
const LEAVE: KeyAction = KeyAction::new(
    "rooms.leave",
    &[Key::Char('x')],
    "leave",
    "give up your place, if pressed twice",
);
pub const ACTIONS: &[KeyAction] = &[WATCH, EVENINGS, LEAVE, JOIN_BY_CODE];

pub fn join_prompt() -> Prompt {
    let explanation = "Type the room's code, or paste the line that your friend sent. With no seat free, you watch.";
    Prompt::new(
        "Join a room",
        explanation,
        vec![("Code", Field::for_code())],
        &(),
        |(), typed| async move {
            let code = typed[0].parse()?;
            Ok(Step::Go(Destination::Code { code, watch: false }))
        },
    )
}

pub struct PublicRoomsScreen {
    visitor: Arc<Visitor>,
    updates: LobbyWatch,
    /// The player's own, which are listed first.
    kept: Vec<KeptRoom>,
    rooms: Vec<Listing>,
    /// The room that one more press would leave for good.
    pending_leave: Option<RoomCode>,
    menu: Menu,
}

impl PublicRoomsScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self {
            updates: visitor.watch_lobby(),
            visitor,
            kept: Vec::new(),
            rooms: Vec::new(),
            pending_leave: None,
            menu: Menu::default(),
        }
    }

    fn table(&self) -> TextTable {
        let lobby = self.updates.now();
        let own = self.kept.iter().map(|room| {
            let here = lobby.people_in(room.code);
            let state = if here.is_empty() {
                "yours".into()
            } else {
                shortened(&listed(here.iter().map(|player| &player.name)), 20)
            };
            let title =
                room.club.as_ref().map_or("Private room".into(), |club| shortened(club, 20));
            [
                self.visitor.catalog().name(&room.game),
                title,
                here.len().to_string(),
                state,
                room.code.to_string(),
                "0".into(),
            ]
        });
        rooms_table(&self.rooms, self.visitor.catalog()).with_first_rows(own)
    }

    fn chosen(&self) -> Option<RoomCode> {
        let own = self.kept.iter().map(|room| room.code);
        own.chain(self.rooms.iter().map(|listing| listing.room)).nth(self.menu.at)
    }
}

#[async_trait]
impl Screen for PublicRoomsScreen {
    fn title(&self) -> String {
        "Rooms".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let advice = "No public room is open. Choose a game in the lobby to start one.";
        canvas.table_page(
            if self.kept.is_empty() { "Public rooms" } else { "Your rooms, and public ones" },
            self.menu,
            &self.table(),
            advice,
        );
    }

    fn controls(&self) -> Controls {
        Controls::of(&[ACTIONS, LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![CONFIRM.labelled("join"), WATCH.hint()];
        if let Some(room) = self.kept.get(self.menu.at) {
            hints.extend(room.club.is_some().then(|| EVENINGS.hint()));
            hints.push(LEAVE.labelled(if self.pending_leave.is_some() {
                "again to leave for good"
            } else {
                "leave"
            }));
        }
        hints.push(JOIN_BY_CODE.hint());
        hints
    }

    fn help(&self) -> String {
        "Your clubs come first, and then the private rooms that you have played in.\n\n\
         Anyone can join or watch a public room. Joining one with no free seat watches it. Other \
         people's private rooms are never listed: you need the code."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        let entered = self.menu.press(press, self.kept.len() + self.rooms.len()).is_some();
        let (pending_leave, is_own) = (self.pending_leave.take(), self.menu.at < self.kept.len());
        match (press, self.chosen()) {
            (Action(JOIN_BY_CODE), _) => return open(join_prompt()),
            (_, Some(code)) if entered => {
                return Ok(Step::Go(Destination::Room { code, watch: false }));
            }
            (Action(WATCH), Some(code)) => {
                return Ok(Step::Go(Destination::Room { code, watch: true }));
            }
            (Action(EVENINGS), Some(code)) => {
                return open(ClubScreen::new(self.visitor.clone(), code).await?);
            }
            (Action(LEAVE), Some(code)) if pending_leave == Some(code) => {
                self.visitor.leave_for_good(code).await?;
                return Ok(Step::Refresh);
            }
            (Action(LEAVE), code) if is_own => self.pending_leave = code,
            _ => {}
        }
        otherwise(press)
    }

    async fn wait(&mut self) -> Next {
        self.updates.changed().await;
        Ok(Step::Refresh)
    }

    async fn refresh(&mut self) -> Next {
        self.kept = self.visitor.kept_rooms().await?;
        self.rooms = self.visitor.public_rooms(200);
        Ok(Step::Redraw)
    }
}
