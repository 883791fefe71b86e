//! A visitor's time in a room.

use std::sync::Arc;

use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::{
    Visitor, account, clubs, leaderboards, people, saves,
    seating::{self, Entered, lost_on_the_way},
    speech,
};
use crate::{
    base::{Appointment, Player, PlayerId, Refusal, RoomCode, refuse, round_trip::RoundTrip},
    engine::{MatchId, RoomConfig, Scene, Targets, Work},
    kit::Variant,
    rooms::{
        Argument, ClientMode, Command, Ghost, Play, RoomHandle, RoomView, Verb, Whereabouts,
        find_by_name,
    },
    store,
};

/// A round trip that changes by less is not worth showing the room again for.
const LEAST_NEWS_MS: u32 = 30;

pub struct RoomSession {
    pub(super) visitor: Arc<Visitor>,
    mode: ClientMode,
    handle: RoomHandle,
    /// Where the player still waits for a stranger, while they play something else here.
    queue: Option<RoomHandle>,
    /// The match that was on show there when they began to.
    queued_after: Option<MatchId>,
    /// On the way from a room where the player waited to one where an opponent does.
    moving: Option<AbortOnDropHandle<Result<Entered, Refusal>>>,
    rival: Option<Box<Ghost>>,
    targets: Option<Arc<Targets>>,
    view: RoomView,
    step_due: Option<Instant>,
    /// As the room was last told.
    is_covered: bool,
    /// Only among friends, with what the room was last told of it.
    round_trip: Option<(Arc<RoundTrip>, u32)>,
}

impl RoomSession {
    pub(super) async fn new(
        visitor: Arc<Visitor>,
        mode: ClientMode,
        handle: RoomHandle,
        view: RoomView,
    ) -> Self {
        let rival =
            Box::pin(visitor.hub.rooms.ghost(&view.room.config, visitor.id())).await.map(Box::new);
        let is_among_friends = view.room.config.access.is_private() && !view.spectator;
        let round_trip = visitor.round_trip.lock().clone().filter(|_| is_among_friends);
        let mut session = Self {
            round_trip: round_trip.inspect(|it| it.want()).map(|it| (it, 0)),
            visitor,
            mode,
            handle,
            queue: None,
            queued_after: None,
            moving: None,
            rival,
            targets: None,
            view: view.clone(),
            step_due: None,
            is_covered: false,
        };
        if view.requeue {
            session.begin_moving(&view);
        }
        session.take_in(view);
        session.announce();
        session
    }

    /// Tells the lobby what this player is doing.
    pub fn announce(&self) {
        if self.view.display.is_some() {
            return self.visitor.vanish();
        }
        let room = &self.view.room;
        let (game, watching) = (room.config.game.as_str().into(), self.view.spectator);
        let whereabouts = Whereabouts::Room {
            game,
            watching,
            room: room.config.access.is_public().then_some(room.code),
            private_room: room.config.access.is_private().then_some(room.code),
        };
        self.visitor.hub.presence.set_whereabouts(&self.visitor.session, Some(whereabouts));
    }

    /// Returns the view that this one replaces.
    fn take_in(&mut self, mut view: RoomView) -> RoomView {
        if let (Some(rival), Some(play)) = (&mut self.rival, &mut view.play) {
            let replay = &mut rival.replay;
            if replay.game().progress() > play.progress {
                let _ = replay.rewind();
            }
            while replay.game().progress() < play.progress && replay.step() == Ok(true) {}
            play.scene.rival = Some(replay.game().public());
        }
        if let Some(play) = &mut view.play {
            play.scene.targets = self.targets.clone();
            if play.rules.properties.is_moderated() {
                play.scene.ignored = self.visitor.ignored_among(&play.scene.roster);
            }
        }
        let old = std::mem::replace(&mut self.view, view);
        self.step_due = self.view.step_since(&old).or(self.step_due);
        if !Arc::ptr_eq(&old.room.config, &self.view.room.config) {
            self.announce();
        }
        if old.you != self.view.you {
            account::keep_nickname(&self.visitor, &self.view.you);
        }
        old
    }

    /// The newest view has been sent to the client, which is when a step in real time has arrived.
    pub fn note_shown(&mut self) {
        if let Some(due) = self.step_due.take() {
            self.visitor.lateness().note_frame(due);
        }
    }

    /// Reads the scores to beat afresh, for this scene and the later ones.
    pub async fn load_targets(&mut self) -> Result<(), Refusal> {
        if !self.view.spectator {
            let (config, played) =
                (&self.view.room.config, self.view.play.as_ref().map(|it| it.id));
            self.targets = Some(leaderboards::targets(&self.visitor, config, played).await?.into());
        }
        if let Some(play) = &mut self.view.play {
            play.scene.targets = self.targets.clone();
        }
        Ok(())
    }

    /// Waits for the room to change, and returns the view before. Safe to cancel.
    pub async fn changed(&mut self) -> Result<RoomView, Refusal> {
        loop {
            let (view, from_queue) = if let Some(moving) = &mut self.moving {
                let entered = moving.await;
                (self.moving, self.is_covered) = (None, false);
                let (handle, view) = entered.map_err(|_| lost_on_the_way())??;
                *self.queue.as_mut().unwrap_or(&mut self.handle) = handle;
                (view, self.queue.is_some())
            } else if let Some(queue) = &self.queue {
                tokio::select! {
                    view = self.handle.next() => (view?, false),
                    view = queue.next() => (view?, true),
                }
            } else if let Some((round_trip, told)) = &mut self.round_trip {
                tokio::select! {
                    view = self.handle.next() => (view?, false),
                    ms = round_trip.measured() => {
                        if ms.abs_diff(*told) >= LEAST_NEWS_MS {
                            *told = ms;
                            self.handle.note_round_trip(ms);
                        }
                        continue;
                    }
                }
            } else {
                (self.handle.next().await?, false)
            };
            if view.requeue {
                self.begin_moving(&view);
                continue;
            } else if from_queue {
                let paired = view.play.as_ref().is_some_and(|play| {
                    play.scene.own.is_some() && Some(play.id) != self.queued_after
                });
                let Some(queue) = self.queue.take_if(|_| paired) else { continue };
                self.handle = queue;
            }
            return Ok(self.take_in(view));
        }
    }

    fn begin_moving(&mut self, view: &RoomView) {
        let (visitor, mode, config) =
            (self.visitor.clone(), self.mode, RoomConfig::clone(&view.room.config));
        let open = async move {
            seating::open(&visitor, config.into(), seating::arrival(&visitor, mode, false)).await
        };
        // A task, because a future that is no longer polled would keep the player's turn.
        self.moving = Some(AbortOnDropHandle::new(tokio::spawn(open)));
    }

    /// Like [`Self::changed`], if there is no need to wait.
    pub fn changed_already(&mut self) -> Option<Result<RoomView, Refusal>> {
        match self.handle.ready()? {
            Ok(view) if view.requeue && self.moving.is_some() => None,
            Ok(view) if view.requeue => {
                self.begin_moving(&view);
                None
            }
            delivery => Some(delivery.map(|view| self.take_in(view))),
        }
    }

    /// Whether the player is in that room, or waiting in it while they play here.
    pub fn is_in(&self, code: RoomCode) -> bool {
        self.handle.code() == code || self.queue.as_ref().is_some_and(|queue| queue.code() == code)
    }

    pub async fn send(&mut self, command: Command) -> Result<(), Refusal> {
        if matches!(command.verb(), Some(Verb::Start | Verb::Again)) && self.moving.is_some() {
            return Ok(());
        }
        if let (Command::Act(action), Some(play)) = (&command, &self.view.play) {
            match (play.rules.work_in)(action) {
                Some(Work::SealedText | Work::OpenText(_)) => speech::allow(&self.visitor)?,
                Some(Work::Drawing) => speech::check_unmuted(&self.visitor)?,
                None => {}
            }
        }
        if matches!(command, Command::Draft(Some(_))) {
            speech::check_unmuted(&self.visitor)?;
        }
        let mut _turn = None;
        if command.may_begin_a_match() && self.is_between_matches() {
            _turn = Some(self.visitor.hub.turns.lock(self.visitor.id()).await);
            let mut saved = saves::list(&self.visitor).await?;
            saved.retain(|game| game.room != self.view.room.code);
            saves::check_allowance(&self.visitor, &saved).await?;
        }
        let mut _hold = None;
        if command.is_stored_first() {
            _hold = Box::pin(self.check_club_limit(&command)).await?;
        }
        if let Command::Verb(Verb::Schedule, Argument::Appointment(appointment)) = command {
            return Box::pin(self.schedule(appointment)).await;
        }
        self.handle.send(command).await
    }

    async fn schedule(&mut self, appointment: Option<Appointment>) -> Result<(), Refusal> {
        let before = self.view.room.clone();
        let was_weekly = before.next_evening.as_ref().is_some_and(|it| it.appointment.is_weekly);
        // A club has one appointment, so a single evening calls off the weekly ones.
        let calls_off = appointment.as_ref().is_none_or(|new| was_weekly && !new.is_weekly);
        self.handle.send(Command::Verb(Verb::Schedule, Argument::Appointment(appointment))).await?;
        if calls_off {
            return clubs::tell_of_call_off(&self.visitor, &before).await;
        }
        Ok(self
            .visitor
            .hub
            .store
            .write(move |db| store::inbox::forget_call_off(db, before.code))
            .await?)
    }

    /// Goes from a finished match to one that is still being played. Returns whether there was one.
    pub async fn move_on(&mut self) -> bool {
        self.view.finished_match().is_some()
            && self.view.has_table_to_watch(true)
            && self.send(Verb::Watch.into()).await.is_ok()
    }

    pub async fn say(&mut self, typed: &str) -> Result<(), Refusal> {
        let text = speech::prepare(&self.visitor, typed)?;
        self.send(Command::Verb(Verb::Say, Argument::Text(text))).await
    }

    /// Someone here comes first, since a nickname is unique only in its room.
    pub async fn find_player(&self, name: &str) -> Result<Player, Refusal> {
        match find_by_name(self.view.room.everyone(), name) {
            Some(player) => Ok(player.clone()),
            None => people::find(&self.visitor, name).await,
        }
    }

    pub async fn note_activity(&mut self) {
        self.handle.note_activity(&self.view).await;
    }

    /// Tells the room whether another page covers it, so that no clock starts out of the player's sight.
    pub async fn note_covered(&mut self, is_covered: bool) {
        if std::mem::replace(&mut self.is_covered, is_covered) == is_covered {
            return;
        }
        let access = &self.view.room.config.access;
        let handle = match &mut self.queue {
            Some(queue) => queue,
            None if access.is_solo() || access.is_hall() || self.view.spectator => return,
            None => &mut self.handle,
        };
        let _ = Box::pin(handle.send(Command::OnAnotherPage(is_covered))).await;
    }

    pub fn view(&self) -> &RoomView {
        &self.view
    }

    /// Brings the scene's time up to the present.
    pub fn catch_up_clock(&mut self) {
        if let Some(play) = &mut self.view.play {
            play.catch_up();
        }
    }

    pub fn title(&self) -> String {
        match &self.rival {
            Some(rival) => format!("Racing {}", rival.runner),
            None => self.view.room.config.title.clone(),
        }
    }

    /// The race goes on, against a run with no name.
    pub fn forget_runner(&mut self, player: PlayerId) {
        if let Some(rival) = self.rival.as_mut().filter(|rival| rival.player == Some(player)) {
            rival.runner = "an earlier run".into();
        }
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.view.play.as_ref().map(|play| &play.scene)
    }

    pub fn variant(&self, play: &Play) -> Variant {
        self.visitor.hub.catalog.variant(play.rules)
    }

    pub fn is_between_matches(&self) -> bool {
        self.scene().is_none_or(|scene| scene.outcome.is_some())
    }

    /// What naturally follows the match that has just finished, in place of another like it.
    pub fn sequel(&self) -> Option<RoomConfig> {
        let config = &self.view.room.config;
        if self.view.finished_match().is_none() || self.view.spectator || !config.access.is_solo() {
            return None;
        }
        self.visitor.hub.catalog.find(&config.game).ok()?.sequel(config)
    }

    pub fn is_queueing_elsewhere(&self) -> bool {
        self.queue.is_some()
    }

    /// What could be played while waiting here for a stranger.
    pub fn pastime(&self) -> Option<RoomConfig> {
        let config = &self.view.room.config;
        if !self.view.allows(Verb::Bot) {
            return None;
        }
        self.visitor.hub.catalog.find(&config.game).ok()?.pastime()
    }

    /// Plays the pastime, until it gives way to the match that is being waited for.
    pub async fn pass_time(&mut self) -> Result<RoomView, Refusal> {
        let Some(config) = self.pastime() else { refuse!("You are not waiting for an opponent") };
        let arrival = seating::arrival(&self.visitor, self.mode, false);
        let (handle, view) = seating::open(&self.visitor, config.into(), arrival).await?;
        self.queued_after = self.view.play.as_ref().map(|play| play.id);
        self.queue = Some(std::mem::replace(&mut self.handle, handle));
        Ok(self.take_in(view))
    }
}
