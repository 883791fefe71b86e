//! Where Game night leads: for a club's member, to a choice that has their clubs first.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Block, DataTable, Intent, Model, Page, Row, Step, StepResult, open};
use crate::{
    base::{Refusal, text::listed},
    hub::{Destination, Visitor, clubs},
    store::KeptRoom,
};

const HELP: &str =
    "A club keeps its code, its members and its past evenings. A new room starts afresh.";

struct Where {
    visitor: Arc<Visitor>,
    clubs: Vec<KeptRoom>,
}

pub async fn begin(visitor: Arc<Visitor>) -> StepResult {
    let clubs = clubs::rooms(&visitor).await?;
    if clubs.is_empty() {
        return Ok(Step::Go(Destination::GameNight(None)));
    }
    open(Where { visitor, clubs })
}

#[async_trait]
impl Model for Where {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let mut rows = Vec::new();
        for KeptRoom { code, club, .. } in &self.clubs {
            let here: Vec<_> =
                self.visitor.lobby().people_in(*code).iter().map(|it| it.name.clone()).collect();
            let advice = match clubs::date_of(&self.visitor, *code).await? {
                _ if !here.is_empty() => format!("There now: {names}.", names = listed(here)),
                Some(date) => format!("Next evening: {when}.", when = date.when),
                None => "Nobody is there yet.".into(),
            };
            let row = Row::item(club.as_deref().unwrap_or_default(), "go there").explained(&advice);
            rows.push(Row { key: Some(code.to_string()), ..row });
        }
        let advice = "For other friends, with a new code.";
        rows.push(Row::item("A new room", "open it").explained(advice));
        let list = Block::List(DataTable::menu("Where tonight?", rows));
        Ok(Page::new("Game night", HELP, vec![list]).at("game-night"))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Choose(row) = intent else { return Ok(Step::Quiet) };
        Ok(Step::Go(match self.clubs.get(row) {
            Some(club) => Destination::Room { code: club.code, watch: false },
            None => Destination::GameNight(None),
        }))
    }
}
