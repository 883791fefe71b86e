//! A player's own rooms and clubs, and the public rooms.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, Model, Offer, Page, Row, Step, StepResult, TextInput, club::ClubPage,
    evening::abridged, open, prompt::FormPage,
};
use crate::{
    base::{Refusal, RoomCode, text::listed},
    hub::{Destination, Visitor, clubs},
    kit::Catalog,
    rooms::{Listing, LobbyWatch},
    store::KeptRoom,
    term::Key::Char,
    ui::KeyAction,
};

pub const JOIN_BY_CODE: KeyAction =
    KeyAction::new("join-by-code", &[Char('j')], "join by code", "join a room by its code");
const WATCH: KeyAction = KeyAction::new("rooms.watch", &[Char('w')], "watch", "watch the room");
const EVENINGS: KeyAction =
    KeyAction::new("rooms.evenings", &[Char('e')], "evenings", "see a club's evenings");
const LEAVE: KeyAction =
    KeyAction::new("rooms.leave", &[Char('x')], "leave", "give up your place, if pressed twice");
pub const ACTIONS: &[KeyAction] = &[WATCH, EVENINGS, LEAVE, JOIN_BY_CODE];

const WAYS_IN: [Offer; 2] = [Offer::primary("join"), Offer::of(&WATCH)];
const MOST_LISTED: usize = 200;
const HELP: &str = "Your clubs come first, and then the private rooms that you have played in.\n\n\
                    Anyone can join or watch a public room. Joining one with no free seat watches \
                    it. Other people's private rooms are never listed: you need the code.";

pub fn join_prompt() -> FormPage {
    let explanation = "Type the room's code, or paste the link or line that your friend sent. With no seat free, you watch.";
    FormPage::new("Join a room", explanation, vec![TextInput::code()], |typed| async move {
        Ok(Step::Go(Destination::Code { code: typed[0].parse()?, watch: false }))
    })
}

pub fn table(rooms: &[Listing], catalog: &Catalog) -> DataTable {
    let row = |room: &Listing| Row {
        key: Some(room.room.to_string()),
        offers: WAYS_IN.into(),
        ..Row::of([
            catalog.name(&room.game),
            room.title.clone(),
            room.players.to_string(),
            room.state.into(),
            room.room.to_string(),
            room.watching.to_string(),
        ])
    };
    let columns = ["Game", "Room", "Players", "State", "Code", "Watching"];
    DataTable::new("Public rooms", &columns, rooms.iter().map(row))
        .or_else("No public room is open. Playing a game with anyone opens one.")
}

pub struct RoomsPage {
    visitor: Arc<Visitor>,
    updates: LobbyWatch,
    codes: Vec<RoomCode>,
    /// How many of them, at the top, are the player's own.
    kept: usize,
}

impl RoomsPage {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { updates: visitor.watch_lobby(), visitor, codes: Vec::new(), kept: 0 }
    }

    fn own_row(&self, room: &KeptRoom) -> Row {
        let lobby = self.updates.now();
        let here = lobby.people_in(room.code);
        let state = match here {
            [] => "yours".into(),
            [_, _, _, ..] => abridged(here.iter().map(|player| &*player.name), 1),
            _ => listed(here.iter().map(|player| &player.name)),
        };
        let mut offers = Vec::from(WAYS_IN);
        offers.extend(room.club.is_some().then(|| Offer::of(&EVENINGS)));
        offers.push(Offer::dangerous(&LEAVE, "again to leave for good"));
        let game = self.visitor.catalog().name(&room.game);
        let title = room.club.clone().unwrap_or("Private room".into());
        let cells = [game, title, here.len().to_string(), state, room.code.to_string(), "0".into()];
        Row { key: Some(room.code.to_string()), offers, ..Row::of(cells) }
    }
}

#[async_trait]
impl Model for RoomsPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let (kept, public) =
            (clubs::kept_rooms(&self.visitor).await?, self.visitor.public_rooms(MOST_LISTED));
        let own_codes = kept.iter().map(|room| room.code);
        self.codes = own_codes.chain(public.iter().map(|listing| listing.room)).collect();
        self.kept = kept.len();
        let mut list = table(&public, self.visitor.catalog());
        if !kept.is_empty() {
            list.heading = "Your rooms, and public ones".into();
            list.rows.splice(..0, kept.iter().map(|room| self.own_row(room)));
        }
        let page = Page::new("Rooms", HELP, vec![Block::List(list)]).at("rooms");
        Ok(page.offering(ACTIONS, vec![Offer::of(&JOIN_BY_CODE)]))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let enter =
            |row: usize, watch| Ok(Step::Go(Destination::Room { code: self.codes[row], watch }));
        match intent {
            Intent::Choose(row) => enter(row, false),
            Intent::Act(WATCH, Some(row)) => enter(row, true),
            Intent::Act(JOIN_BY_CODE, _) => open(join_prompt()),
            Intent::Act(EVENINGS, Some(row)) => {
                open(ClubPage::new(self.visitor.clone(), self.codes[row]))
            }
            Intent::Act(LEAVE, Some(row)) if row < self.kept => {
                clubs::leave_for_good(&self.visitor, self.codes[row]).await.map(|()| Step::Stay)
            }
            _ => Ok(Step::Stay),
        }
    }

    async fn changed(&mut self) -> StepResult {
        self.updates.changed().await;
        Ok(Step::Stay)
    }
}
