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
    ui::{
        Canvas, Controls, Field, Hint, KeyAction, Menu,
        Press::{self, Action},
        keys::{CONFIRM, LIST},
    },
};

const CHALLENGE: KeyAction = KeyAction::new(
    "people.challenge",
    &[Key::Char('c')],
    "challenge",
    "invite them to a private room",
);
const DARE: KeyAction = KeyAction::new(
    "people.dare",
    &[Key::Char('b')],
    "beat me",
    "challenge a friend to beat your best run",
);
const FRIEND: KeyAction =
    KeyAction::new("people.friend", &[Key::Char('f')], "friend", "add or remove a friend");
const ADD: KeyAction =
    KeyAction::new("people.add", &[Key::Char('a')], "add", "add a friend by name");
const WATCH: KeyAction =
    KeyAction::new("people.watch", &[Key::Char('w')], "watch", "watch their game, if it is public");
const IGNORE: KeyAction =
    KeyAction::new("people.ignore", &[Key::Char('i')], "ignore", "ignore them, or stop");
pub const ACTIONS: &[KeyAction] = &[CHALLENGE, FRIEND, ADD, WATCH, IGNORE, DARE];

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
        let advice = &format!(
            "Nobody else is here yet. Press {} to add a friend by name.",
            canvas.key_for(ADD)
        );
        canvas.table_page(
            "Friends, and who is online",
            self.menu,
            &people_table(&self.people),
            advice,
        );
    }

    fn controls(&self) -> Controls {
        Controls::of(&[ACTIONS, LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        ACTIONS.iter().map(KeyAction::hint).chain([CONFIRM.labelled("profile")]).collect()
    }

    fn help(&self) -> String {
        "Choose someone to see their profile. Friends come first in lists, have leaderboards of \
         their own, and can be challenged while they are offline. You see neither the chat nor the invitations of someone whom you ignore."
.into()
    }

    async fn press(&mut self, press: Press) -> Next {
        let (visitor, chosen) = (self.visitor.clone(), self.menu.press(press, self.people.len()));
        match (press, self.people.get(self.menu.at).cloned()) {
            (Action(ADD), _) => {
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
            (Action(CHALLENGE), Some(person)) => {
                let name = visitor.invitee(&person.player.name).await?.name;
                let screen = SetupScreen::for_friends(visitor, Purpose::Challenge(name), |_| None);
                open(if person.whereabouts.is_some() { screen } else { screen.only_for_two()? })
            }
            (Action(DARE), Some(person)) => {
                visitor.challenge_to_run(&person.player, None).await.map(Step::Say)
            }
            (Action(FRIEND), Some(person)) => visitor
                .relate(Relation::Friend, &person.player, !person.friend)
                .await
                .map(|()| Step::Refresh),
            (Action(IGNORE), Some(person)) => visitor
                .relate(Relation::Ignored, &person.player, !person.ignored)
                .await
                .map(|()| Step::Refresh),
            (Action(WATCH), Some(person)) => match person.whereabouts {
                Some(Whereabouts::Room { room: Some(code), .. }) => {
                    Ok(Step::Go(Destination::Room { code, watch: true }))
                }
                _ => Err(format!("{} is not in a public room", person.player.name).into()),
            },
            _ => otherwise(press),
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
