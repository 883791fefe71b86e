//! The only way to a room: commands in, views out.

use std::{collections::VecDeque, sync::Arc};

use parking_lot::Mutex;
use serde_json::Value;
use tokio::{
    sync::{Notify, oneshot},
    time::Instant,
};

use super::{RoomView, directory::Ticket, view::Delivery};
use crate::{
    base::{Player, PlayerId, Refusal},
    engine::{MatchId, RoomConfig},
};

const MOST_UNREAD_ENDINGS: usize = 32;
pub(super) const ROOM_FAULT: &str = "Something went wrong, so the room went back to its last save";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientMode {
    Screen,
    Plain,
    Json,
}

#[derive(Clone, Debug)]
pub struct Arrival {
    pub player: Player,
    pub mode: ClientMode,
    pub spectator: bool,
    pub preference: Value,
}

#[derive(Clone, Debug)]
pub enum Command {
    Act(Value),
    Prefer(Value),
    /// Starts the next match, or asks for it.
    Start,
    Resign,
    /// Text that has been cleaned and allowed.
    Say(String),
    /// A sign of life.
    Activity,
    /// Leaving on purpose, as opposed to being cut off.
    Part,
    Pause,
    Lock(bool),
    Remove(String),
    Switch(Box<RoomConfig>),
}

pub(super) type Reply = oneshot::Sender<Result<(), Refusal>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ViewerId(pub u64);

pub(super) enum Order {
    Enter(Box<Arrival>, Arc<Mailbox>),
    Command(Command),
    Abandon(PlayerId),
    /// Answered once all that has happened so far is stored.
    Flush,
    Depart,
}

/// A ticket has at most one of these unanswered, and then its departure, which is what bounds a
/// room's queue.
pub(super) struct Message {
    pub from: ViewerId,
    pub order: Order,
    pub reply: Option<Reply>,
}

/// Holds a viewer's newest view. A newer one replaces it, unless it is a match's last.
#[derive(Default)]
pub(super) struct Mailbox {
    waiting: Mutex<VecDeque<(Instant, Delivery)>>,
    arrived: Notify,
}

impl Mailbox {
    pub fn post(&self, mut not_before: Instant, delivery: Delivery) {
        let ending = |it: &Delivery| it.as_ref().ok().and_then(RoomView::finished_match);
        let mut waiting = self.waiting.lock();
        let replaceable =
            |old: &Delivery| ending(old).is_none_or(|id| ending(&delivery) == Some(id));
        if waiting.len() == MOST_UNREAD_ENDINGS
            || waiting.back().is_some_and(|(_, old)| replaceable(old))
        {
            not_before = waiting.pop_back().map_or(not_before, |(due, _)| due.min(not_before));
        }
        waiting.reserve_exact(1);
        waiting.push_back((not_before, delivery));
        drop(waiting);
        self.arrived.notify_one();
    }

    fn take(&self) -> Option<Delivery> {
        self.waiting.lock().pop_front().map(|(_, delivery)| delivery)
    }

    async fn next(&self) -> Delivery {
        loop {
            let due = self.waiting.lock().front().map(|(due, _)| *due);
            match due {
                Some(due) if due > Instant::now() => tokio::time::sleep_until(due).await,
                Some(_) => {}
                None => {
                    self.arrived.notified().await;
                    continue;
                }
            }
            if let Some(delivery) = self.take() {
                return delivery;
            }
        }
    }
}

/// One connection's presence in a room. Dropping it marks the player away, and keeps their seat.
pub struct RoomHandle {
    ticket: Ticket,
    mailbox: Arc<Mailbox>,
    active_in: Option<MatchId>,
}

impl RoomHandle {
    pub(super) async fn enter(
        ticket: Ticket,
        arrival: Arrival,
    ) -> Result<(Self, RoomView), Refusal> {
        let mailbox = Arc::<Mailbox>::default();
        ticket.ask(Order::Enter(arrival.into(), mailbox.clone())).await?;
        let view = mailbox.next().await?;
        Ok((Self { ticket, mailbox, active_in: None }, view))
    }

    /// When this returns, the view that shows what it did is ready.
    pub async fn send(&mut self, command: Command) -> Result<(), Refusal> {
        self.ticket.ask(Order::Command(command)).await
    }

    /// Tells a hall that the player is awake. Once a round is enough.
    pub async fn note_activity(&mut self, view: &RoomView) {
        let round = view.play.as_ref().map(|play| play.id);
        if view.room.config.access.is_hall() && (view.benched || self.active_in != round) {
            self.active_in = round;
            let _ = self.send(Command::Activity).await;
        }
    }

    /// The next view, or why the viewer was put out. Safe to cancel.
    pub async fn next(&self) -> Result<RoomView, Refusal> {
        self.mailbox.next().await
    }

    pub fn ready(&self) -> Option<Result<RoomView, Refusal>> {
        self.mailbox.take()
    }
}
