//! Follows a player from room to room while they wait for a stranger. The room may send them to where
//! an opponent is, and meanwhile they may play a bot in a room of their own.

use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;

use super::{
    Visitor,
    seating::{self, Entered, lost_on_the_way},
};
use crate::{
    base::{Refusal, RoomCode},
    engine::{MatchId, RoomConfig},
    rooms::{ClientMode, Command, RoomHandle, RoomView, Verb},
};

pub struct Matchmaking {
    mode: ClientMode,
    /// The room on show.
    pub handle: RoomHandle,
    /// Where the player still waits for a stranger, while they play something else.
    queue: Option<RoomHandle>,
    /// The match that was on show in the queue's room when they left it to play something else.
    queued_after: Option<MatchId>,
    /// On the way from a room where the player waited to one where an opponent does.
    moving: Option<AbortOnDropHandle<Result<Entered, Refusal>>>,
    /// Whether another page covers the room, as the room was last told.
    is_covered: bool,
}

impl Matchmaking {
    pub fn new(
        visitor: &Arc<Visitor>,
        mode: ClientMode,
        handle: RoomHandle,
        view: &RoomView,
    ) -> Self {
        let mut new =
            Self { mode, handle, queue: None, queued_after: None, moving: None, is_covered: false };
        if view.requeue {
            new.begin_moving(visitor, view);
        }
        new
    }

    fn begin_moving(&mut self, visitor: &Arc<Visitor>, view: &RoomView) {
        let (visitor, mode, config) =
            (visitor.clone(), self.mode, RoomConfig::clone(&view.room.config));
        let open = async move {
            seating::open(&visitor, config.into(), seating::arrival(&visitor, mode, false)).await
        };
        // A task, because a future that is no longer polled would keep the player's turn.
        self.moving = Some(AbortOnDropHandle::new(tokio::spawn(open)));
    }

    /// The next view to show. Safe to cancel.
    pub async fn next(&mut self, visitor: &Arc<Visitor>) -> Result<RoomView, Refusal> {
        loop {
            let (view, from_queue) = if let Some(moving) = &mut self.moving {
                let entered = moving.await;
                (self.moving, self.is_covered) = (None, false);
                let (handle, view) = entered.map_err(|_| lost_on_the_way())??;
                *self.queue.as_mut().unwrap_or(&mut self.handle) = handle;
                (view, self.queue.is_some())
            } else if let Some(queue) = &mut self.queue {
                tokio::select! {
                    view = self.handle.next() => (view?, false),
                    view = queue.next() => (view?, true),
                }
            } else {
                (self.handle.next().await?, false)
            };
            if view.requeue {
                self.begin_moving(visitor, &view);
                continue;
            } else if from_queue {
                let is_paired = view.play.as_ref().is_some_and(|play| {
                    play.scene.own.is_some() && Some(play.id) != self.queued_after
                });
                let Some(queue) = self.queue.take_if(|_| is_paired) else { continue };
                self.handle = queue;
            }
            return Ok(view);
        }
    }

    /// The next view, if there is no need to wait for it.
    pub fn ready(&mut self, visitor: &Arc<Visitor>) -> Option<Result<RoomView, Refusal>> {
        match self.handle.ready()? {
            Ok(view) if view.requeue => {
                if self.moving.is_none() {
                    self.begin_moving(visitor, &view);
                }
                None
            }
            delivery => Some(delivery),
        }
    }

    /// Whether the command asks for a match, which the player is on their way to already.
    pub fn makes_needless(&self, command: &Command) -> bool {
        self.moving.is_some() && matches!(command.verb(), Some(Verb::Start | Verb::Again))
    }

    /// Whether the player is in that room, or waiting in it while they play here.
    pub fn is_in(&self, code: RoomCode) -> bool {
        self.handle.code() == code || self.queue.as_ref().is_some_and(|queue| queue.code() == code)
    }

    pub fn is_queueing_elsewhere(&self) -> bool {
        self.queue.is_some()
    }

    /// Plays something else, until it gives way to the match that is being waited for in `view`.
    pub async fn pass_time(
        &mut self,
        visitor: &Arc<Visitor>,
        config: RoomConfig,
        view: &RoomView,
    ) -> Result<RoomView, Refusal> {
        let arrival = seating::arrival(visitor, self.mode, false);
        let (handle, first_view) = seating::open(visitor, config.into(), arrival).await?;
        self.queued_after = view.play.as_ref().map(|play| play.id);
        self.queue = Some(std::mem::replace(&mut self.handle, handle));
        Ok(first_view)
    }

    /// Tells the room whether another page covers it, so that no clock starts out of the player's sight.
    pub async fn note_covered(&mut self, is_covered: bool, view: &RoomView) {
        if std::mem::replace(&mut self.is_covered, is_covered) == is_covered {
            return;
        }
        let access = &view.room.config.access;
        let handle = match &mut self.queue {
            Some(queue) => queue,
            None if access.is_solo() || access.is_hall() || view.spectator => return,
            None => &mut self.handle,
        };
        let _ = Box::pin(handle.send(Command::OnAnotherPage(is_covered))).await;
    }
}
