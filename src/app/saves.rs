use std::sync::Arc;

use async_trait::async_trait;

use super::screen::{Next, Screen, Step, otherwise};
use crate::{
    base::RoomCode,
    hub::{Destination, Visitor, saves_table},
    store::SavedGame,
    term::Key,
    ui::{
        Canvas, Controls, Hint, KeyAction, Menu,
        Press::{self, Action},
        keys::{CHOOSE, CONFIRM, LIST},
    },
};

const ABANDON: KeyAction = KeyAction::new(
    "saves.abandon",
    &[Key::Char('x')],
    "abandon",
    "abandon the game, if pressed twice",
);
pub const ACTIONS: &[KeyAction] = &[ABANDON];

pub struct SavesScreen {
    visitor: Arc<Visitor>,
    games: Vec<SavedGame>,
    menu: Menu,
    /// The game that one more press would abandon.
    pending_abandon: Option<RoomCode>,
}

impl SavesScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, games: Vec::new(), menu: Menu::default(), pending_abandon: None }
    }
}

#[async_trait]
impl Screen for SavesScreen {
    fn title(&self) -> String {
        "Unfinished games".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let advice =
            "You have no saved game. Leave any game with Esc, and it will wait for you here.";
        canvas.table_page(
            "Unfinished games",
            self.menu,
            &saves_table(&self.games, self.visitor.catalog()),
            advice,
        );
    }

    fn controls(&self) -> Controls {
        Controls::of(&[ACTIONS, LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        let abandon =
            if self.pending_abandon.is_some() { "again to abandon it" } else { "abandon" };
        vec![CONFIRM.labelled("continue"), ABANDON.labelled(abandon), CHOOSE]
    }

    fn help(&self) -> String {
        "Every game that you leave, or are cut off from, waits here. Choose one to go back to your \
         seat. Abandoning one counts as resigning."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        let (chosen, pending_abandon) =
            (self.menu.press(press, self.games.len()), self.pending_abandon.take());
        match (press, self.games.get(self.menu.at).map(|game| game.room)) {
            (_, Some(code)) if chosen.is_some() => {
                return Ok(Step::Go(Destination::Room { code, watch: false }));
            }
            (Action(ABANDON), Some(code)) if pending_abandon == Some(code) => {
                return self.visitor.abandon(code).await.map(|()| Step::Refresh);
            }
            (Action(ABANDON), code) => self.pending_abandon = code,
            _ => {}
        }
        otherwise(press)
    }

    async fn refresh(&mut self) -> Next {
        self.games = self.visitor.saved_games().await?;
        self.games.retain(|game| !game.between_matches);
        Ok(Step::Redraw)
    }
}
