//! The thin task that feeds a room its events, and carries out their effects.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::pin,
    time::Duration,
};

use futures::future::{BoxFuture, OptionFuture};
use tokio::{sync::mpsc, time::Instant};

use super::{
    Notice, Rooms,
    handle::{Asking, Recipient, ReplySender, RoomMessage},
    live::fault,
    loading,
    party::ViewerId,
    preparing::prepare,
    room::{Effect, Now, Preparation, Request, RequestId, Room, RoomEvent},
};
use crate::{
    base::{Refusal, RoomCode},
    engine::RoomConfig,
    store::{self, Pending, Saved, Urgency},
};

/// A save that nobody waits for is looked at when the room next wakes, if that is this soon.
const SOON: Duration = Duration::from_millis(250);

struct Task {
    rooms: Rooms,
    code: RoomCode,
    room: Box<Room>,
    recipients: BTreeMap<ViewerId, Recipient>,
    replies: BTreeMap<RequestId, ReplySender>,
    requests: u64,
    save: Option<Pending<Saved>>,
    save_is_awaited: bool,
    preparation: Option<BoxFuture<'static, Result<Box<Preparation>, Refusal>>>,
    wake_at: Option<Instant>,
}

/// A room's whole life. `config` founds it, if it does not exist.
pub(super) async fn run(
    rooms: Rooms,
    code: RoomCode,
    config: Option<RoomConfig>,
    mut inbox: mpsc::UnboundedReceiver<RoomMessage>,
) {
    let refusal = match Box::pin(loading::wake(&rooms, code, config)).await {
        Ok(room) => {
            let mut task = Task {
                rooms: rooms.clone(),
                code,
                room,
                recipients: BTreeMap::new(),
                replies: BTreeMap::new(),
                requests: 0,
                save: None,
                save_is_awaited: false,
                preparation: None,
                wake_at: None,
            };
            match task.serve(&mut inbox).await {
                Ok(()) => return,
                Err(why) => Box::pin(task.give_up(why)).await,
            }
        }
        Err(refusal) => refusal,
    };
    // Whoever comes after these have gone wakes the room afresh from the store.
    while !rooms.close_door(code)
        && let Some(message) = inbox.recv().await
    {
        if let RoomMessage::Request(asking) = message {
            let _ = asking.reply.send(Err(refusal.clone()));
        }
    }
}

impl Task {
    /// Runs until the room sleeps, panics outside a move, or makes a save that can never succeed.
    async fn serve(
        &mut self,
        inbox: &mut mpsc::UnboundedReceiver<RoomMessage>,
    ) -> Result<(), Refusal> {
        let mut alarm = pin!(tokio::time::sleep_until(Instant::now()));
        loop {
            if let Some(at) = self.wake_at.filter(|&at| at != alarm.deadline()) {
                alarm.as_mut().reset(at);
            }
            let wakes_soon = self.wake_at.is_some_and(|at| at < Instant::now() + SOON);
            let await_save = self.save_is_awaited || !wakes_soon;
            let event = tokio::select! {
                Some(message) = inbox.recv() => self.receive(message),
                Some(result) = OptionFuture::from(self.save.as_mut()), if await_save => {
                    self.saved(result)?
                }
                Some(preparation) = OptionFuture::from(self.preparation.as_mut()) => {
                    self.preparation = None;
                    RoomEvent::Prepared(preparation)
                }
                () = &mut alarm, if self.wake_at.is_some() => RoomEvent::Deadline,
                else => return Ok(()),
            };
            if let Some(result) = self.save.as_mut().and_then(Pending::check) {
                let saved = self.saved(result)?;
                self.handle(saved)?;
            }
            self.handle(event)?;
            if self.room.can_sleep() && Box::pin(self.try_to_sleep()).await {
                return Ok(());
            }
        }
    }

    fn saved(&mut self, result: store::Result<Saved>) -> Result<RoomEvent, Refusal> {
        self.save = None;
        let Saved { news, earned } = match result {
            Ok(saved) => saved,
            Err(error) if error.is_from_disk() => {
                return Ok(RoomEvent::Saved(Err(error.to_string())));
            }
            // Trying again would only fail again.
            Err(error) => {
                tracing::error!(room = %self.code, %error, "a room cannot be saved, and goes back to its last save");
                return Err(fault());
            }
        };
        for (player, achievement) in earned {
            let sessions = self.recipients.values().map(|recipient| &recipient.session);
            for session in sessions.filter(|session| session.belongs_to(player)) {
                session.tell(Notice::Earned(achievement.announcement()));
            }
        }
        for record in news.iter().flat_map(|(_, news)| &news.records) {
            let _ = self.rooms.0.records.send(record.clone());
        }
        Ok(RoomEvent::Saved(Ok(news)))
    }

    fn receive(&mut self, message: RoomMessage) -> RoomEvent {
        match message {
            RoomMessage::Request(asking) => {
                let Asking { request, recipient, reply } = *asking;
                if let (Request::Enter(viewer, _), Some(recipient)) = (&request, recipient) {
                    self.recipients.insert(*viewer, recipient);
                }
                self.requests += 1;
                self.replies.insert(RequestId(self.requests), reply);
                RoomEvent::Request(RequestId(self.requests), request)
            }
            RoomMessage::Departed(viewer) => {
                self.recipients.remove(&viewer);
                RoomEvent::Departed(viewer)
            }
            RoomMessage::RoundTrip(viewer, ms) => RoomEvent::RoundTrip(viewer, ms),
            RoomMessage::Thought(thought) => RoomEvent::Thought(thought),
            RoomMessage::OpponentElsewhere => RoomEvent::OpponentElsewhere,
        }
    }

    fn handle(&mut self, event: RoomEvent) -> Result<(), Refusal> {
        let now = Now {
            instant: Instant::now(),
            date: self.rooms.0.store.clock().now(),
            is_strained: self.rooms.0.metrics.lateness.is_strained(),
        };
        let effects = catch_unwind(AssertUnwindSafe(|| self.room.handle(now, event)));
        let Ok(effects) = effects else {
            self.rooms.0.metrics.panics.inc();
            tracing::error!(room = %self.code, "a room panicked");
            return Err(fault());
        };
        let lateness = &self.rooms.0.metrics.lateness;
        self.wake_at = effects.wake_at.map(|due| lateness.next_beat(due));
        effects.list.into_iter().for_each(|effect| self.carry_out(effect));
        Ok(())
    }

    fn carry_out(&mut self, effect: Effect) {
        let shared = &self.rooms.0;
        match effect {
            Effect::Save(save, urgency) => {
                self.save =
                    Some(shared.store.write_with(urgency, move |db| store::rooms::save(db, *save)));
                self.save_is_awaited = urgency == Urgency::Now;
            }
            Effect::HurrySave => {
                // An urgent write takes the waiting ones with it.
                drop(shared.store.write(|_| Ok(())));
                self.save_is_awaited = true;
            }
            Effect::Prepare(preparing) => {
                self.preparation = Some(Box::pin(prepare(shared.clone(), self.code, preparing)));
            }
            Effect::Show { viewer, view, not_before } => {
                if let Some(recipient) = self.recipients.get(&viewer) {
                    recipient.mailbox.post(not_before, Ok(view));
                }
            }
            Effect::Think(turn) => self.rooms.think(self.code, turn),
            Effect::Dismiss(viewer, why) => {
                if let Some(recipient) = self.recipients.remove(&viewer) {
                    recipient.mailbox.post(Instant::now(), Err(why));
                }
            }
            Effect::Reply(request, result) => {
                if let Some(reply) = self.replies.remove(&request) {
                    let _ = reply.send(result);
                }
            }
            Effect::Alert(player, viewer, alert) => {
                let notice = Notice::Alert(alert);
                match viewer.and_then(|id| self.recipients.get(&id)) {
                    Some(recipient) => recipient.session.tell(notice),
                    None => _ = shared.presence.tell(|session| session.belongs_to(player), &notice),
                }
            }
            Effect::Tell(viewer, text) => {
                if let Some(recipient) = self.recipients.get(&viewer) {
                    recipient.session.tell(Notice::Text(text));
                }
            }
            Effect::List(listing) => {
                if let Some(meeting_point) = self.room.config().access.meeting_point() {
                    self.rooms.list(meeting_point, listing);
                }
            }
            Effect::Finished => {
                shared.metrics.matches_finished.inc();
                shared.store.announce_standings();
            }
            Effect::Fault(id) => {
                shared.metrics.panics.inc();
                tracing::error!(r#match = %id, "a game panicked");
            }
        }
    }

    /// Returns whether the room has left the directory.
    async fn try_to_sleep(&mut self) -> bool {
        if self.room.is_spent() && !self.rooms.is_stopping() {
            let code = self.code;
            let _ = self.rooms.0.store.write(move |db| store::rooms::delete(db, code)).await;
        }
        self.rooms.close_door(self.code)
    }

    /// The room's state cannot be trusted, so it is dropped for the stored one.
    async fn give_up(self, why: Refusal) -> Refusal {
        OptionFuture::from(self.save).await;
        for recipient in self.recipients.values() {
            recipient.mailbox.post(Instant::now(), Err(why.clone()));
        }
        why
    }
}
