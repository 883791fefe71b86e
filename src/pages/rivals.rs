//! The player's record against other people: all of them, or one, game by game.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Block, DataTable, Intent, Model, Offer, Page, Row, Step, StepResult, Tone, open};
use crate::{
    base::{PlayerId, Refusal},
    hub::{Visitor, groups},
    kit::Catalog,
    store::{Record, Rival},
    term::Key::Char,
    ui::KeyAction,
};

pub const RIVALS: KeyAction =
    KeyAction::new("profile.rivals", &[Char('r')], "rivals", "your record against each person");

const HELP: &str = "Every private or rated match compares each two people in it: one is ahead, or \
                    they are level. Bots, and matches that were called off, count for nothing.";

/// The second column is all that a phone has beside the first, so it has the whole score.
fn table<'a>(
    heading: &str,
    subject: &str,
    records: impl Iterator<Item = (String, &'a Record)>,
) -> DataTable {
    let row = |(name, Record { matches, ahead, level, behind }): (String, &Record)| {
        Row::of([name, format!("{ahead} to {behind}"), level.to_string(), matches.to_string()])
    };
    DataTable::new(heading, &[subject, "You to them", "Level", "Matches"], records.map(row))
}

pub fn everyone(rivals: &[Rival]) -> DataTable {
    let records = rivals.iter().map(|rival| (rival.name.to_string(), &rival.records.total));
    table("Rivals", "Name", records)
        .or_else("You have no rival yet. Play a friend, or a rated match.")
}

pub fn game_by_game(rival: &Rival, catalog: &Catalog) -> Vec<Block> {
    let mut games: Vec<_> =
        rival.records.games.iter().map(|(game, it)| (catalog.name(game), it)).collect();
    games.sort_by_key(|(_, record)| std::cmp::Reverse(record.matches));
    let never_met =
        format!("You and {name} have had no private or rated match.", name = rival.name);
    let table = table("Game by game", "Game", games.into_iter()).or_else(never_met);
    let standing =
        (!table.rows.is_empty()).then(|| Block::Text(Tone::Triumph.line(rival.standing())));
    standing.into_iter().chain([Block::List(table)]).collect()
}

pub struct RivalsPage {
    visitor: Arc<Visitor>,
    rivals: Vec<Rival>,
}

impl RivalsPage {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, rivals: Vec::new() }
    }
}

#[async_trait]
impl Model for RivalsPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        const MOST_LISTED: usize = 200;
        self.rivals = groups::rivals(&self.visitor).await?;
        self.rivals.truncate(MOST_LISTED);
        let mut list = everyone(&self.rivals);
        for row in &mut list.rows {
            row.offers.push(Offer::primary("game by game"));
        }
        Ok(Page::new("Your rivals", HELP, vec![Block::List(list)]).at("rivals"))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Choose(row) = intent else { return Ok(Step::Stay) };
        let Rival { id, name, .. } = &self.rivals[row];
        open(RivalPage { visitor: self.visitor.clone(), id: *id, name: name.clone() })
    }
}

pub struct RivalPage {
    pub visitor: Arc<Visitor>,
    pub id: PlayerId,
    /// As the page before had it.
    pub name: Arc<str>,
}

#[async_trait]
impl Model for RivalPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let found = groups::rivals(&self.visitor).await?.into_iter().find(|it| it.id == self.id);
        let records = found.map(|rival| rival.records).unwrap_or_default();
        let rival = Rival { id: self.id, name: self.name.clone(), records };
        let blocks = game_by_game(&rival, self.visitor.catalog());
        Ok(Page::new(format!("You and {name}", name = self.name), HELP, blocks))
    }
}
