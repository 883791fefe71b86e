//! Friends, and everyone else who is online.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    profile::ProfileScreen,
    prompt::Prompt,
    screen::{Next, Screen, Step, open, otherwise},
    setup::{Purpose, SetupScreen},
};
use crate::{
    hub::{Acquaintance, Destination, Visitor, people_table},
    rooms::{LobbyWatch, Whereabouts},
    store::Relation,
    term::Key,
    ui::{Canvas, Field, Hint, Menu},
};

pub struct PeopleScreen {
    visitor: Arc<Visitor>,
    updates: LobbyWatch,
    people: Vec<Acquaintance>,
    menu: Menu,
}

impl PeopleScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { updates: visitor.watch_lobby(), visitor, people: Vec::new(), menu: Menu::default() }
    }
}

#[async_trait]
impl Screen for PeopleScreen {
    fn title(&self) -> String {
        "People".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let advice = "Nobody else is here yet. Press a to add a friend by name.";
        canvas.table_page(
            "Friends, and who is online",
            self.menu,
            &people_table(&self.people),
            advice,
        );
    }

    fn hints(&self) -> Vec<Hint> {
        [
            ("c", "challenge"),
            ("f", "friend"),
            ("a", "add"),
            ("w", "watch"),
            ("i", "ignore"),
            ("Enter", "profile"),
        ]
        .map(|(keys, does)| Hint::new(keys, does))
        .into()
    }

    fn help(&self) -> String {
        "c opens a private room and invites them to it. w watches their game, if it is public. \
         Enter shows their profile.\n\n\
         f adds or removes a friend, and a adds one by name. Friends come first in lists, and have \
         leaderboards of their own.\n\n\
         i ignores someone, or stops: you see neither their chat nor their invitations."
            .into()
    }

    async fn key(&mut self, key: Key) -> Next {
        let (visitor, chosen) = (self.visitor.clone(), self.menu.key(key, self.people.len()));
        match (key, self.people.get(self.menu.at).cloned()) {
            (Key::Char('a'), _) => {
                let fields = vec![("Name", Field::new(32))];
                open(Prompt::new(
                    "Add a friend",
                    "They need not be online.",
                    fields,
                    &visitor,
                    |visitor, typed| async move {
                        let friend = visitor.find_player(&typed[0]).await?;
                        visitor.relate(Relation::Friend, &friend, true).await.map(|()| Step::Back)
                    },
                ))
            }
            (_, Some(person)) if chosen.is_some() => {
                open(ProfileScreen::new(person.player, visitor))
            }
            (Key::Char('c'), Some(person)) => {
                let name = visitor.invitee(&person.player.name).await?.name;
                open(SetupScreen::for_friends(visitor, Purpose::Challenge(name), |_| None))
            }
            (Key::Char('f'), Some(person)) => visitor
                .relate(Relation::Friend, &person.player, !person.friend)
                .await
                .map(|()| Step::Refresh),
            (Key::Char('i'), Some(person)) => visitor
                .relate(Relation::Ignored, &person.player, !person.ignored)
                .await
                .map(|()| Step::Refresh),
            (Key::Char('w'), Some(person)) => match person.whereabouts {
                Some(Whereabouts::Room { room: Some(code), .. }) => {
                    Ok(Step::Go(Destination::Room { code, watch: true }))
                }
                _ => Err(format!("{} is not in a public room", person.player.name).into()),
            },
            _ => otherwise(key),
        }
    }

    async fn wait(&mut self) -> Next {
        self.updates.changed().await;
        Ok(Step::Refresh)
    }

    async fn refresh(&mut self) -> Next {
        // The cursor stays on the person, wherever the list now has them.
        let current = self.people.get(self.menu.at).map(|other| other.player.id);
        self.people = self.visitor.acquaintances(&self.updates.now()).await?;
        self.people.retain(|other| other.player.id != self.visitor.id());
        self.menu.at =
            self.people.iter().position(|other| Some(other.player.id) == current).unwrap_or(0);
        Ok(Step::Redraw)
    }
}
