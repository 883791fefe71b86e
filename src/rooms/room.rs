//! The room's loop. The other files of this module add its commands, seating, saving and views.

use std::{collections::BTreeMap, panic::AssertUnwindSafe, pin::pin, sync::Arc};

use futures::FutureExt;
use tokio::{sync::mpsc, time::Instant};

use super::{
    Chat, ClientMode, Halt, Rooms,
    handle::{Mailbox, Message, Order, ViewerId},
    live::Live,
    party::Party,
    publishing::Publishing,
    saving::Saving,
};
use crate::{
    base::{Player, Refusal, RoomCode},
    engine::{Access, Change, Seat},
};

pub(super) struct Viewer {
    pub player: Player,
    pub mode: ClientMode,
    pub spectator: bool,
    pub seat: Option<Seat>,
    pub benched: bool,
    pub mailbox: Arc<Mailbox>,
}

pub(super) struct Room {
    pub rooms: Rooms,
    pub code: RoomCode,
    pub party: Party,
    pub live: Option<Live>,
    pub viewers: BTreeMap<ViewerId, Viewer>,
    pub chat: Chat,
    pub starts_at: Option<Instant>,
    /// Until when a woken match waits for its absent players.
    pub grace_until: Option<Instant>,
    pub saving: Saving,
    pub publishing: Publishing,
    /// Panics in the current match.
    pub faults: u32,
}

impl Room {
    pub fn new(rooms: Rooms, code: RoomCode, party: Party) -> Self {
        Self {
            rooms,
            code,
            party,
            live: None,
            viewers: BTreeMap::new(),
            chat: Chat::default(),
            starts_at: None,
            grace_until: None,
            saving: Saving::default(),
            publishing: Publishing::default(),
            faults: 0,
        }
    }

    pub async fn run(&mut self, inbox: &mut mpsc::UnboundedReceiver<Message>) {
        let mut alarm = pin!(tokio::time::sleep_until(Instant::now()));
        loop {
            let wake_at = self.wake_at();
            if let Some(at) = wake_at.filter(|&at| at != alarm.deadline()) {
                alarm.as_mut().reset(at);
            }
            let message = tokio::select! {
                message = inbox.recv() => message,
                () = &mut alarm, if wake_at.is_some() => None,
            };
            if AssertUnwindSafe(self.turn(message)).catch_unwind().await.is_err() {
                Box::pin(self.recover()).await;
            }
            if self.viewers.is_empty() && Box::pin(self.try_to_sleep()).await {
                return;
            }
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        let starts_at = self.starts_at.filter(|_| self.saving.trouble.is_none());
        let own = [starts_at, self.grace_until, self.publishing.due()];
        let playing = self.live.as_ref().and_then(Live::wake_at);
        own.into_iter().chain([playing, self.saving.due(playing)]).flatten().min()
    }

    async fn turn(&mut self, message: Option<Message>) {
        self.do_what_is_due().await;
        let Some(Message { from, order, reply }) = message else { return };
        let result = Box::pin(self.obey(from, order)).await;
        self.do_what_is_due().await;
        if let Some(reply) = reply {
            let _ = reply.send(result);
        }
    }

    async fn obey(&mut self, from: ViewerId, order: Order) -> Result<(), Refusal> {
        match order {
            Order::Enter(arrival, mailbox) => self.admit(from, *arrival, mailbox).await,
            Order::Command(command) => self.command(from, command).await,
            Order::Abandon(player) => self.abandon(player).await,
            Order::Flush => self.flush().await,
            Order::Depart => {
                self.see_out(from).await;
                Ok(())
            }
        }
    }

    async fn do_what_is_due(&mut self) {
        self.check_save();
        if self.is_time_to_start() {
            Box::pin(self.start_match()).await;
        }
        self.regulate_clock();
        if let Some(change) = self.live.as_mut().and_then(Live::tick) {
            self.publishing.hurry();
            self.commit(change, None).await;
        }
        let hurry = self.party.config.access == Access::Solo
            && self.viewers.values().any(|it| !it.spectator && it.mode != ClientMode::Screen);
        while let Some(change) = self.live.as_mut().and_then(|live| live.move_bot(hurry)) {
            self.commit(change, None).await;
        }
        self.save_if_due().await;
        self.publish_if_due();
    }

    /// Saves and shows a change as far as its kind requires.
    pub async fn commit(&mut self, change: Change, by: Option<ViewerId>) {
        match change {
            Change::Nothing => return,
            Change::Hidden | Change::Own => self.saving.note_change(),
            Change::Shown => {
                self.saving.note_change();
                self.publishing.match_changed();
            }
            Change::Durable => Box::pin(self.save_now()).await,
        }
        if !self.publish_if_due() && change >= Change::Own {
            by.into_iter().for_each(|viewer| self.publish_to(viewer));
        }
    }

    pub fn unfinished(&self) -> Option<&Live> {
        self.live.as_ref().filter(|live| !live.is_settled())
    }

    pub fn halt(&self) -> Option<Halt> {
        let timed = || self.unfinished().is_some_and(|live| live.game.deadline().is_some());
        match &self.saving.trouble {
            Some(why) => Some(Halt::CannotSave(why.clone())),
            None if self.party.paused => Some(Halt::Paused),
            None => (self.grace_until.is_some() && timed()).then_some(Halt::AwaitingPlayers),
        }
    }

    pub fn regulate_clock(&mut self) {
        if self.grace_until.is_some_and(|until| until <= Instant::now() || self.everyone_is_back())
        {
            self.grace_until = None;
            self.publishing.room_changed();
        }
        let ticking = self.halt().is_none() && !self.viewers.is_empty();
        if let Some(live) = self.live.as_mut().filter(|live| live.is_ticking() != ticking) {
            live.set_ticking(ticking);
            self.publishing.room_changed();
        }
    }

    fn everyone_is_back(&self) -> bool {
        let seats = self.unfinished().into_iter().flat_map(|live| &live.seats);
        let mut people = seats.filter(|row| row.playing).filter_map(|row| row.occupant.id());
        people.all(|id| self.party.member(id).is_some_and(|member| member.is_present()))
    }
}
