//! Friends, and everyone else who is online.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, Model, Offer, Page, Row, Step, StepResult, TextInput, open,
    profile::ProfilePage,
    prompt::FormPage,
    setup::{Purpose, SetupPage},
};
use crate::{
    base::{Refusal, refuse},
    hub::{Acquaintance, Destination, Visitor, challenges, people},
    rooms::{LobbyWatch, Whereabouts},
    store::Relation,
    term::Key::Char,
    ui::KeyAction,
};

const CHALLENGE: KeyAction =
    KeyAction::new("people.challenge", &[Char('c')], "challenge", "invite them to a private room");
const DARE: KeyAction = KeyAction::new(
    "people.dare",
    &[Char('b')],
    "beat me",
    "challenge a friend to beat your best run",
);
const FRIEND: KeyAction =
    KeyAction::new("people.friend", &[Char('f')], "friend", "add or remove a friend");
const ADD: KeyAction = KeyAction::new("people.add", &[Char('a')], "add", "add a friend by name");
const WATCH: KeyAction =
    KeyAction::new("people.watch", &[Char('w')], "watch", "watch their game, if it is public");
const IGNORE: KeyAction =
    KeyAction::new("people.ignore", &[Char('i')], "ignore", "ignore them, or stop");
pub const ACTIONS: &[KeyAction] = &[CHALLENGE, FRIEND, ADD, WATCH, IGNORE, DARE];

const HELP: &str = "Choose someone to see their profile. Friends come first in lists, have \
                    leaderboards of their own, and can be challenged while they are offline. You \
                    see neither the chat nor the invitations of someone whom you ignore.";

pub fn table(people: &[Acquaintance]) -> DataTable {
    let row = |person: &Acquaintance| {
        let marks = [
            person.title.as_deref(),
            person.friend.then_some("friend"),
            person.ignored.then_some("ignored"),
        ];
        let marks = marks.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let friend = match person.friend {
            true => Offer { label: "unfriend", ..Offer::dangerous(&FRIEND, "again to unfriend") }
                .typed_as("unfriend"),
            false => Offer::of(&FRIEND),
        };
        let ignore = match person.ignored {
            true => Offer::labelled(&IGNORE, "unignore").typed_as("unignore"),
            false => Offer::of(&IGNORE),
        };
        let dare = Offer::of(&DARE).typed_as("beat me");
        let (profile, challenge) = (Offer::primary("profile"), Offer::of(&CHALLENGE));
        Row {
            key: Some(person.player.id.0.to_string()),
            offers: vec![profile, challenge, friend, Offer::of(&WATCH), ignore, dare],
            ..Row::of([&*person.player.name, &person.doing, &marks])
        }
    };
    DataTable::new("Friends, and who is online", &["Name", "Doing", "Note"], people.iter().map(row))
}

fn friend_prompt(visitor: &Arc<Visitor>) -> FormPage {
    let (visitor, inputs) = (visitor.clone(), vec![TextInput::new("Name", 32)]);
    FormPage::new("Add a friend", "They need not be online.", inputs, |typed| async move {
        let friend = people::find(&visitor, &typed[0]).await?;
        people::relate(&visitor, Relation::Friend, &friend, true).await.map(Step::Done)
    })
}

pub struct PeoplePage {
    visitor: Arc<Visitor>,
    updates: LobbyWatch,
    people: Vec<Acquaintance>,
}

impl PeoplePage {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { updates: visitor.watch_lobby(), visitor, people: Vec::new() }
    }

    async fn act_on(&self, action: KeyAction, person: &Acquaintance) -> StepResult {
        let (visitor, player) = (&self.visitor, &person.player);
        let relate =
            async |kind, on| people::relate(visitor, kind, player, on).await.map(Step::Say);
        match action {
            FRIEND => relate(Relation::Friend, !person.friend).await,
            IGNORE => relate(Relation::Ignored, !person.ignored).await,
            DARE => challenges::challenge_to_run(visitor, player, None).await.map(Step::Say),
            CHALLENGE => {
                let name = challenges::invitee(visitor, &player.name).await?.name;
                let setup =
                    SetupPage::for_friends(visitor.clone(), Purpose::Challenge(name), |_| None);
                open(if person.whereabouts.is_some() { setup } else { setup.only_for_two()? })
            }
            WATCH => match person.whereabouts {
                Some(Whereabouts::Room { room: Some(code), .. }) => {
                    Ok(Step::Go(Destination::Room { code, watch: true }))
                }
                _ => refuse!("{name} is not in a public room", name = player.name),
            },
            _ => Ok(Step::Stay),
        }
    }
}

#[async_trait]
impl Model for PeoplePage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        self.people = people::acquaintances(&self.visitor, &self.updates.now()).await?;
        self.people.retain(|other| other.player.id != self.visitor.id());
        let list =
            table(&self.people).or_else("Nobody else is here yet. You can add a friend by name.");
        let offers = vec![Offer::of(&ADD).or_longer("add a friend by name")];
        let page = Page::new("People", HELP, vec![Block::List(list)]).at("people");
        Ok(page.offering(ACTIONS, offers))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(row) => {
                open(ProfilePage::new(self.people[row].player.clone(), self.visitor.clone()))
            }
            Intent::Act(ADD, _) => open(friend_prompt(&self.visitor)),
            Intent::Act(action, Some(row)) => self.act_on(action, &self.people[row]).await,
            _ => Ok(Step::Stay),
        }
    }

    async fn changed(&mut self) -> StepResult {
        self.updates.changed().await;
        Ok(Step::Stay)
    }
}
