//! The games that a player can go back to.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Block, DataTable, Intent, Model, Offer, Page, Row, Step, StepResult, join};
use crate::{
    base::Refusal,
    hub::{Visitor, saves},
    store::SavedGame,
    term::Key::Char,
    ui::KeyAction,
};

const ABANDON: KeyAction =
    KeyAction::new("saves.abandon", &[Char('x')], "abandon", "abandon the game, if pressed twice");
pub const ACTIONS: &[KeyAction] = &[ABANDON];

pub fn name_of(save: &SavedGame, reader: &Visitor) -> String {
    if save.is_game_night { "Game night".into() } else { reader.catalog().name(&save.game) }
}

pub fn table(games: &[SavedGame], reader: &Visitor) -> DataTable {
    let row = |save: &SavedGame| {
        let state: String = match (&save.turn, save.id) {
            (Some(_), _) if reader.catalog().is_puzzle(&save.game) => "still racing".into(),
            (Some(_), _) if save.your_turn => "your turn".into(),
            (Some(name), _) => format!("{name}'s turn"),
            (None, Some(_)) => "unfinished".into(),
            (None, None) if save.others_playing => "others playing".into(),
            (None, None) => "not started".into(),
        };
        let (with, day) = (save.opponents.to_string(), reader.day_of(save.updated).to_string());
        let (game, code) = (name_of(save, reader), save.room.to_string());
        let abandon = Offer::dangerous(&ABANDON, "again to abandon it");
        let row = Row::of([&game, &state, &save.title, &with, &code, &day]);
        Row { key: Some(code), offers: vec![Offer::primary("continue"), abandon], ..row }
    };
    let columns = ["Game", "State", "Kind", "With", "Code", "Last played"];
    DataTable::new("Unfinished games", &columns, games.iter().map(row))
        .or_else("You have no unfinished game. Any that you leave waits for you here.")
}

pub struct SavesPage {
    visitor: Arc<Visitor>,
    games: Vec<SavedGame>,
}

impl SavesPage {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, games: Vec::new() }
    }
}

#[async_trait]
impl Model for SavesPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        self.games = saves::list(&self.visitor).await?;
        self.games.retain(|game| !game.between_matches);
        let help = "Every game that you leave, or are cut off from, waits here. Choose one to go \
                    back to your seat. Abandoning one counts as resigning.";
        let list = Block::List(table(&self.games, &self.visitor));
        let page = Page::new("Unfinished games", help, vec![list]).at("unfinished");
        Ok(Page { actions: ACTIONS, ..page })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(row) => join(self.games[row].room),
            Intent::Act(ABANDON, Some(row)) => {
                saves::abandon(&self.visitor, self.games[row].room).await.map(|()| Step::Stay)
            }
            _ => Ok(Step::Stay),
        }
    }
}
