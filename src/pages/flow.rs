//! What a player asks of a page, and where that leads.

use async_trait::async_trait;

use super::{Link, Page};
use crate::{
    base::{Nickname, Refusal},
    engine::MatchId,
    hub::Destination,
    ui::KeyAction,
};

/// Rows are numbered as the page's list last had them.
#[derive(Clone, Debug)]
pub enum Intent {
    /// A row's first offer.
    Choose(usize),
    /// One of the page's actions, and the row that it is meant for, if there are any.
    Act(KeyAction, Option<usize>),
    /// What was typed in each of the page's inputs.
    Submit(Vec<String>),
    /// Gives one of a row's options another of its values.
    Set {
        row: usize,
        option: usize,
        value: usize,
    },
    Follow(Link),
}

/// A refusal is shown to the player, who stays on the page.
pub type Next = Result<Step, Refusal>;

pub enum Step {
    Stay,
    /// Stays, with a word about what happened.
    Say(String),
    Open(Box<dyn Model>),
    /// Opens a page in place of this one.
    Replace(Box<dyn Model>),
    Back,
    /// Back, with a word about what happened.
    Done(String),
    /// Likewise, all the way to the lobby.
    Home(String),
    Go(Destination),
    GoAs(Destination, Nickname),
    Replay(MatchId),
    /// Only a screen has keys to choose.
    ChooseKeys,
}

pub fn open(model: impl Model + 'static) -> Next {
    Ok(Step::Open(Box::new(model)))
}

#[async_trait]
pub trait Model: Send {
    /// Reads what the page shows. Called when it comes to the front, and after each intent.
    async fn view(&mut self) -> Result<Page, Refusal>;

    async fn update(&mut self, _intent: Intent) -> Next {
        Ok(Step::Stay)
    }

    /// Resolves when the page is worth viewing again. Must be safe to cancel.
    async fn changed(&mut self) {
        std::future::pending().await
    }

    /// Where leaving it leads.
    fn leave(&mut self) -> Step {
        Step::Back
    }
}
