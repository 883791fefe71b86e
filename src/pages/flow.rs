//! What a player asks of a page, and where that leads.

use async_trait::async_trait;

use super::{LinkTarget, Page};
use crate::{
    base::{Nickname, Refusal, RoomCode, refuse},
    engine::{MatchId, Scene},
    hub::{Destination, RoomSession},
    rooms::{Argument, Command, Verb},
    ui::{KeyAction, TextField},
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
    Follow(LinkTarget),
    /// A line for the page's chat.
    Say(String),
    /// For the room that the page shows: a move, or what its menu has led to.
    Command(Command),
}

impl Intent {
    /// What was typed in each of a page's inputs, unless any of that is too long.
    pub fn submit(typed: Vec<String>, page: &Page) -> Result<Self, Refusal> {
        for (text, input) in typed.iter().zip(page.inputs()) {
            if TextField::is_too_long(text, input.longest) {
                refuse!(Limit: "{field} can have up to {most} characters", field = input.label, most = input.longest);
            }
        }
        Ok(Self::Submit(typed))
    }
}

/// A refusal is shown to the player, who stays on the page.
pub type StepResult = Result<Step, Refusal>;

pub enum Step {
    /// Nothing has changed.
    Quiet,
    /// Only the board has changed, to this.
    Scene(Scene),
    /// The page is to be viewed again.
    Stay,
    /// It is to be loaded again first.
    Reload,
    /// Stays, with a word about what happened.
    Say(String),
    /// Stays, with news that a change of page does not outdate.
    Announce(String),
    Open(Box<dyn Model>),
    /// Opens a page in place of this one.
    Replace(Box<dyn Model>),
    Back,
    /// Back, with a word about what happened.
    Done(String),
    /// Back, and on from there.
    BackThen(Box<StepResult>),
    /// Back to the room beneath, which is sent the command. If it refuses, this page stays open.
    ToRoom(Option<Command>),
    /// All the way back to the lobby.
    Home(Option<String>),
    Go(Destination),
    GoAs(Destination, Nickname),
    Replay(MatchId),
    Quit,
}

impl Step {
    /// Goes back to the room, and says a verb there.
    pub fn verb(verb: Verb, argument: Argument) -> Self {
        Self::ToRoom(Some(Command::Verb(verb, argument)))
    }
}

pub fn join(code: RoomCode) -> StepResult {
    Ok(Step::Go(Destination::Room { code, watch: false }))
}

pub fn open(model: impl Model + 'static) -> StepResult {
    Ok(Step::Open(Box::new(model)))
}

pub fn replace_with(model: impl Model + 'static) -> StepResult {
    Ok(Step::Replace(Box::new(model)))
}

#[async_trait]
pub trait Model: Send {
    /// Called whenever it comes to the front, for what is too costly to read at every view.
    async fn load(&mut self) -> StepResult {
        Ok(Step::Quiet)
    }

    /// Called after a load, and after any intent or change that asks for it.
    async fn view(&mut self) -> Result<Page, Refusal>;

    async fn update(&mut self, _intent: Intent) -> StepResult {
        Ok(Step::Stay)
    }

    /// Waits for something other than the player to change it. Must be safe to cancel.
    async fn changed(&mut self) -> StepResult {
        std::future::pending().await
    }

    /// Where leaving it leads.
    fn leave(&mut self) -> Step {
        Step::Back
    }

    /// Another page has come in front of it.
    fn cover(&mut self) {}

    /// The room that it shows.
    fn session(&mut self) -> Option<&mut RoomSession> {
        None
    }
}
