use std::sync::Arc;

use async_trait::async_trait;

use super::screen::{Next, Screen, Step, otherwise};
use crate::{
    base::RoomCode,
    hub::{Destination, Visitor, saves_table},
    store::SavedGame,
    term::Key,
    ui::{Canvas, Hint, Menu},
};

pub struct SavesScreen {
    visitor: Arc<Visitor>,
    games: Vec<SavedGame>,
    menu: Menu,
    /// The game that one more press would abandon.
    doomed: Option<RoomCode>,
}

impl SavesScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, games: Vec::new(), menu: Menu::default(), doomed: None }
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
        canvas.table_page("Unfinished games", self.menu, &saves_table(&self.games), advice);
    }

    fn hints(&self) -> Vec<Hint> {
        let abandon = if self.doomed.is_some() { "again to abandon it" } else { "abandon" };
        vec![Hint::new("Enter", "continue"), Hint::new("x", abandon), Hint::new("↑↓", "choose")]
    }

    fn help(&self) -> String {
        "Every game that you leave, or are cut off from, waits here. Enter takes you back to your \
         seat.\n\nPressing x twice abandons one, which counts as resigning."
            .into()
    }

    async fn key(&mut self, key: Key) -> Next {
        let (chosen, doomed) = (self.menu.key(key, self.games.len()), self.doomed.take());
        match (key, self.games.get(self.menu.at).map(|game| game.room)) {
            (_, Some(code)) if chosen.is_some() => {
                return Ok(Step::Go(Destination::Room { code, watch: false }));
            }
            (Key::Char('x'), Some(code)) if doomed == Some(code) => {
                return self.visitor.abandon(code).await.map(|()| Step::Refresh);
            }
            (Key::Char('x'), code) => self.doomed = code,
            _ => {}
        }
        otherwise(key)
    }

    async fn refresh(&mut self) -> Next {
        self.games = self.visitor.saved_games().await?;
        Ok(Step::Redraw)
    }
}
