//! The only way to a room: commands in, views out.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    sync::{Notify, oneshot},
    time::Instant,
};

use super::{
    Session,
    directory::Pass,
    live::Thought,
    party::ViewerId,
    room::{Arrival, Request},
    view::{Command, Delivery, RoomView},
};
use crate::{
    base::{Refusal, RefusalKind, RoomCode, round_trip::RoundTrip},
    engine::MatchId,
};

/// A stream must show every ending, so one that falls further behind than this is ended.
const MOST_UNREAD_ENDINGS: usize = 1000;

/// A private room needs to know only roughly when someone last did anything.
const ACTIVITY_GATHERED: Duration = Duration::from_secs(3);

pub(super) type ReplySender = oneshot::Sender<Result<(), Refusal>>;
pub(super) type ReplyReceiver = oneshot::Receiver<Result<(), Refusal>>;

/// A pass has at most two requests unanswered, and then its departure, which is what bounds a
/// room's queue.
pub(super) enum RoomMessage {
    /// Boxed, since each room holds space for 32 messages.
    Request(Box<Asking>),
    Departed(ViewerId),
    /// In milliseconds. Measuring one takes an answer from the client, so they cannot pile up.
    RoundTrip(ViewerId, u32),
    OpponentElsewhere,
    Thought(Box<Thought>),
}

pub(super) struct Asking {
    pub request: Request,
    pub recipient: Option<Recipient>,
    pub reply: ReplySender,
}

/// Where a viewer's views and alerts go.
pub(super) struct Recipient {
    pub mailbox: Arc<Mailbox>,
    pub session: Arc<Session>,
}

/// Holds a viewer's newest view. A newer one replaces it, unless it is a match's last.
#[derive(Default)]
pub(super) struct Mailbox {
    waiting: Mutex<VecDeque<(Instant, Delivery)>>,
    arrived: Notify,
}

impl Mailbox {
    pub fn post(&self, mut not_before: Instant, mut delivery: Delivery) {
        let ending =
            |delivery: &Delivery| delivery.as_ref().ok().and_then(RoomView::finished_match);
        let mut waiting = self.waiting.lock();
        match waiting.back() {
            Some((_, Err(_))) => return,
            Some((due, old)) if ending(old).is_none_or(|id| ending(&delivery) == Some(id)) => {
                not_before = not_before.min(*due);
                waiting.pop_back();
            }
            _ => {}
        }
        if waiting.len() >= MOST_UNREAD_ENDINGS {
            let why = format!("You have fallen {MOST_UNREAD_ENDINGS} matches behind: join again");
            delivery = Err(RefusalKind::Limit.because(why));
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
            let due = {
                let mut waiting = self.waiting.lock();
                if let Some((_, delivery)) = waiting.pop_front_if(|(due, _)| *due <= Instant::now())
                {
                    return delivery;
                }
                waiting.front().map(|(due, _)| *due)
            };
            match due {
                // Boxed, since only a crowd's views wait.
                Some(due) => Box::pin(tokio::time::sleep_until(due)).await,
                None => self.arrived.notified().await,
            }
        }
    }
}

/// One connection's presence in a room. Dropping it marks the player away, and keeps their seat.
pub struct RoomHandle {
    pass: Pass,
    mailbox: Arc<Mailbox>,
    /// When the room was last told that the player is awake, and in which match.
    last_activity: Option<(Instant, Option<MatchId>)>,
    /// The link's measurements, and the last of them that the room was told.
    round_trip: Option<(Arc<RoundTrip>, u32)>,
    /// For the last command that was not waited for.
    unread_reply: Option<ReplyReceiver>,
}

impl RoomHandle {
    pub(super) async fn enter(
        pass: Pass,
        arrival: Arrival,
        session: Arc<Session>,
    ) -> Result<(Self, RoomView), Refusal> {
        let mailbox = Arc::<Mailbox>::default();
        let recipient = Recipient { mailbox: mailbox.clone(), session };
        pass.ask(Request::Enter(pass.viewer, arrival.into()), Some(recipient)).await?;
        let view = mailbox.next().await?;
        Ok((
            Self { pass, mailbox, last_activity: None, round_trip: None, unread_reply: None },
            view,
        ))
    }

    pub fn code(&self) -> RoomCode {
        self.pass.code
    }

    /// When this returns, a view that shows the command's effect is ready.
    pub async fn send(&mut self, command: Command) -> Result<(), Refusal> {
        self.pass.ask(Request::Command(self.pass.viewer, command), None).await
    }

    /// Waits only for the last command that was sent in this way. If that was refused, this one is
    /// waited for too, so that a refusal which lasts is told.
    pub async fn send_without_waiting(&mut self, command: Command) -> Result<(), Refusal> {
        if let Some(reply) = self.unread_reply.take()
            && reply.await != Ok(Ok(()))
        {
            return self.send(command).await;
        }
        let request = Request::Command(self.pass.viewer, command);
        self.unread_reply = Some(self.pass.post(request, None));
        Ok(())
    }

    /// Tells the room that the player is awake, as often as it needs to know: a hall once a round.
    pub async fn note_activity(&mut self, view: &RoomView) {
        let (access, round) = (&view.room.config.access, view.play.as_ref().map(|play| play.id));
        let is_news = match self.last_activity {
            _ if !access.is_hall() && !access.is_private() => false,
            None => true,
            Some((_, told_in)) if access.is_hall() => view.is_idle || told_in != round,
            Some((told_at, _)) => told_at.elapsed() >= ACTIVITY_GATHERED,
        };
        if is_news {
            self.last_activity = Some((Instant::now(), round));
            let _ = self.send(Command::Activity).await;
        }
    }

    /// Keeps the room told of how slow the player's link is, for as long as views are waited for.
    pub fn report(&mut self, round_trip: Arc<RoundTrip>) {
        round_trip.want();
        self.round_trip = Some((round_trip, 0));
    }

    /// The next view, or why the viewer was put out. Safe to cancel.
    pub async fn next(&mut self) -> Result<RoomView, Refusal> {
        while let Some((round_trip, told)) = &mut self.round_trip {
            let ms = tokio::select! {
                view = self.mailbox.next() => return view,
                ms = round_trip.measured() => ms,
            };
            if ms != *told {
                *told = ms;
                self.pass.tell(RoomMessage::RoundTrip(self.pass.viewer, ms));
            }
        }
        self.mailbox.next().await
    }

    pub fn ready(&self) -> Option<Result<RoomView, Refusal>> {
        self.mailbox.take()
    }
}
