//! Where a player waits to try a room's code, while their address has no wrong tries left.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Block, DataTable, Model, Page, Step, StepResult};
use crate::{
    base::Refusal,
    hub::{Destination, TOO_MANY_WRONG_CODES, Visitor, room_codes},
};

pub struct WaitingPage {
    pub visitor: Arc<Visitor>,
    pub destination: Destination,
}

#[async_trait]
impl Model for WaitingPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let why = format!("{TOO_MANY_WRONG_CODES}. Yours is tried in a few seconds.");
        let nothing_to_choose = DataTable::menu("", []).or_else(&why);
        Ok(Page::new("One moment", why, vec![Block::List(nothing_to_choose)]))
    }

    async fn changed(&mut self) -> StepResult {
        let tried = match self.destination.typed_code() {
            Some(code) => room_codes::try_code(&self.visitor, code).await,
            None => Ok(()),
        };
        Ok(Step::BackThen(Box::new(tried.map(|()| Step::Go(self.destination.clone())))))
    }
}
