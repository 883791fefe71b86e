use std::sync::Arc;

use async_trait::async_trait;

use super::{
    prompt::Prompt,
    screen::{Next, Screen, Step, open, otherwise},
};
use crate::{
    hub::{Destination, Visitor, rooms_table},
    rooms::{Listing, LobbyWatch},
    term::Key,
    ui::{Canvas, Field, Hint, Menu},
};

pub fn join_prompt() -> Prompt {
    let explanation = "Type the room's code, or paste the line that your friend sent. With no seat free, you watch.";
    Prompt::new(
        "Join a room",
        explanation,
        vec![("Code", Field::new(120))],
        &(),
        |(), typed| async move {
            let code = typed[0].rsplit("join ").next().unwrap_or_default().parse()?;
            Ok(Step::Go(Destination::Code { code, watch: false }))
        },
    )
}

pub struct PublicRoomsScreen {
    visitor: Arc<Visitor>,
    updates: LobbyWatch,
    rooms: Vec<Listing>,
    menu: Menu,
}

impl PublicRoomsScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { updates: visitor.watch_lobby(), visitor, rooms: Vec::new(), menu: Menu::default() }
    }
}

#[async_trait]
impl Screen for PublicRoomsScreen {
    fn title(&self) -> String {
        "Rooms".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let advice = "No public room is open. Choose a game in the lobby to start one.";
        canvas.table_page("Public rooms", self.menu, &rooms_table(&self.rooms), advice);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::new("Enter", "join"), Hint::new("w", "watch"), Hint::new("j", "join by code")]
    }

    fn help(&self) -> String {
        "Anyone can join or watch a public room. Joining one with no free seat watches it.\n\n\
         Private rooms are never listed: j asks for a code."
            .into()
    }

    async fn key(&mut self, key: Key) -> Next {
        let (chosen, watch) = (self.menu.key(key, self.rooms.len()), key == Key::Char('w'));
        match self.rooms.get(self.menu.at) {
            _ if key == Key::Char('j') => open(join_prompt()),
            Some(listing) if chosen.is_some() || watch => {
                Ok(Step::Go(Destination::Room { code: listing.room, watch }))
            }
            _ => otherwise(key),
        }
    }

    async fn wait(&mut self) -> Next {
        self.updates.changed().await;
        Ok(Step::Refresh)
    }

    async fn refresh(&mut self) -> Next {
        self.rooms = self.visitor.public_rooms(200);
        Ok(Step::Redraw)
    }
}
