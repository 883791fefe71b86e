use std::sync::Arc;

use async_trait::async_trait;

use super::{
    club::ClubScreen,
    prompt::Prompt,
    screen::{Next, Screen, Step, open, otherwise},
};
use crate::{
    base::{
        RoomCode, Table,
        text::{capitalised, listed},
    },
    hub::{Destination, Visitor, rooms_table},
    rooms::{Listing, LobbyWatch},
    store::KeptRoom,
    term::Key,
    ui::{Canvas, Field, Hint, Menu, widgets::shortened},
};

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
    doomed: Option<RoomCode>,
    menu: Menu,
}

impl PublicRoomsScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self {
            updates: visitor.watch_lobby(),
            visitor,
            kept: Vec::new(),
            rooms: Vec::new(),
            doomed: None,
            menu: Menu::default(),
        }
    }

    fn table(&self) -> Table {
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
                capitalised(&room.game),
                title,
                here.len().to_string(),
                state,
                room.code.to_string(),
                "0".into(),
            ]
        });
        rooms_table(&self.rooms).with_first_rows(own)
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

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Hint::new("Enter", "join"), Hint::new("w", "watch")];
        if let Some(room) = self.kept.get(self.menu.at) {
            hints.extend(room.club.is_some().then(|| Hint::new("e", "evenings")));
            hints.push(Hint::new(
                "x",
                if self.doomed.is_some() { "again to leave for good" } else { "leave" },
            ));
        }
        hints.push(Hint::new("j", "join by code"));
        hints
    }

    fn help(&self) -> String {
        "Your clubs come first, and then the private rooms that you have played in. e shows a club's \
         evenings, and x twice gives up your place.\n\n\
         Anyone can join or watch a public room. Joining one with no free seat watches it. Other \
         people's private rooms are never listed: j asks for a code."
            .into()
    }

    async fn key(&mut self, key: Key) -> Next {
        let entered = self.menu.key(key, self.kept.len() + self.rooms.len()).is_some();
        let (doomed, is_own) = (self.doomed.take(), self.menu.at < self.kept.len());
        match (key, self.chosen()) {
            (Key::Char('j'), _) => return open(join_prompt()),
            (_, Some(code)) if entered => {
                return Ok(Step::Go(Destination::Room { code, watch: false }));
            }
            (Key::Char('w'), Some(code)) => {
                return Ok(Step::Go(Destination::Room { code, watch: true }));
            }
            (Key::Char('e'), Some(code)) => {
                return open(ClubScreen::new(self.visitor.clone(), code).await?);
            }
            (Key::Char('x'), Some(code)) if doomed == Some(code) => {
                self.visitor.leave_for_good(code).await?;
                return Ok(Step::Refresh);
            }
            (Key::Char('x'), code) if is_own => self.doomed = code,
            _ => {}
        }
        otherwise(key)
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
