//! A visitor's time in a room.

use std::sync::Arc;

use tokio::time::Instant;

use super::{
    Visitor, account, club_limit, clubs, groups, leaderboards, matchmaking::Matchmaking, people,
    saves, speech,
};
use crate::{
    base::{Language, Player, PlayerId, Refusal, RoomCode, refuse},
    engine::{CatalogForRooms, PlannedGame, RoomConfig, Scene, Steer, Targets, Work},
    kit::Ruleset,
    recap::Recap,
    rooms::{
        Argument, ClientMode, Command, Ghost, Play, RoomHandle, RoomView, Verb, Whereabouts,
        find_by_name,
    },
};

pub struct RoomSession {
    visitor: Arc<Visitor>,
    rooms: Matchmaking,
    rival: Option<Box<Ghost>>,
    targets: Option<Arc<Targets>>,
    /// The evening that the room has finished, once that has been read.
    recap: Option<Arc<Recap>>,
    /// Whether the viewer was here as the evening ended.
    saw_it_end: bool,
    language: Language,
    view: RoomView,
    step_due: Option<Instant>,
    /// Worked out only when the room changes, and not at every move.
    is_watching_live: bool,
}

impl RoomSession {
    pub(super) async fn new(
        visitor: Arc<Visitor>,
        mode: ClientMode,
        mut handle: RoomHandle,
        view: RoomView,
    ) -> Self {
        let rival =
            Box::pin(visitor.hub.rooms.ghost(&view.room.config, visitor.id())).await.map(Box::new);
        let takes_late_turns =
            view.play.as_ref().is_some_and(|play| play.rules.properties.takes_late_turns);
        let link_matters = (view.room.is_private() || takes_late_turns) && !view.spectator;
        if let Some(round_trip) = visitor.round_trip.lock().clone().filter(|_| link_matters) {
            handle.report(round_trip);
        }
        let rooms = Matchmaking::new(&visitor, mode, handle, &view);
        let mut session = Self {
            language: visitor.language(),
            visitor,
            rooms,
            rival,
            targets: None,
            recap: None,
            saw_it_end: false,
            is_watching_live: view.is_watching_live(),
            view: view.clone(),
            step_due: None,
        };
        session.take_in(view);
        session.announce();
        session
    }

    /// Tells the lobby what this player is doing.
    pub fn announce(&self) {
        if self.view.display.is_some() {
            return self.visitor.vanish();
        }
        self.visitor.note_visit();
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
        if let Some(play) = &mut view.play {
            play.scene.rival = self.rival.as_mut().map(|rival| rival.view_at(play.progress));
            play.scene.targets = self.targets.clone();
            play.scene.language = self.language;
            if play.rules.properties.is_moderated() {
                play.scene.ignored = self.visitor.ignored_among(&play.scene.roster);
            }
        }
        let old = std::mem::replace(&mut self.view, view);
        self.step_due = self.view.step_since(&old).or(self.step_due);
        if !Arc::ptr_eq(&old.room, &self.view.room) {
            self.is_watching_live = self.view.is_watching_live();
            if old.room.evening != self.view.room.evening {
                (self.recap, self.saw_it_end) = (None, self.view.room.evening.finished);
            }
            if !Arc::ptr_eq(&old.room.config, &self.view.room.config) {
                self.announce();
            }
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

    /// Takes up a change to the player's language. Returns whether there was one.
    pub async fn follow_language(&mut self) -> bool {
        let language = self.visitor.language();
        if std::mem::replace(&mut self.language, language) == language {
            return false;
        }
        if let Some(play) = &mut self.view.play {
            play.scene.language = language;
        }
        // If the room has gone, its next view says so.
        let _ = self.rooms.handle.send(Command::Language(language)).await;
        true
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

    /// Reads the evening afresh, if the room is on its podium. A watcher sees the finale with the
    /// room, but what is kept afterwards is only for those with a place.
    pub async fn load_recap(&mut self) -> Result<(), Refusal> {
        let room = &self.view.room;
        let has_place = room.member(self.view.you.id).is_some();
        if room.evening.finished && (has_place || self.saw_it_end) {
            self.recap = Some(Box::pin(groups::finale(&self.visitor, &self.view.room)).await?);
        }
        Ok(())
    }

    pub fn whole_recap(&self) -> Option<&Recap> {
        self.recap.as_deref()
    }

    /// The evening as this viewer is shown it. Someone who has no place any more may have deleted
    /// their data since it was read, so they have only the name that the podium still gives them.
    pub fn recap(&self) -> Option<Recap> {
        let (room, mut recap) = (&self.view.room, self.whole_recap()?.clone());
        for (person, row) in recap.standings.iter_mut().enumerate() {
            let member = row.player.and_then(|id| room.member(id));
            let on_podium = room.standings.iter().find(|it| Some(it.player.id) == row.player);
            if let Some(player) = member.map(|it| &it.player).or(on_podium.map(|it| &it.player)) {
                row.name = player.name.clone();
            }
            if member.is_none() || row.player.is_some_and(|id| self.visitor.ignores(id)) {
                let own = recap.awards.iter_mut().filter(|award| award.person == person);
                own.for_each(|award| award.keepsake = None);
            }
        }
        Some(recap)
    }

    /// Waits for the room to change, and returns the view before. Safe to cancel.
    pub async fn changed(&mut self) -> Result<RoomView, Refusal> {
        let view = self.rooms.next(&self.visitor).await?;
        Ok(self.take_in(view))
    }

    /// Like [`Self::changed`], if there is no need to wait.
    pub fn changed_already(&mut self) -> Option<Result<RoomView, Refusal>> {
        Some(self.rooms.ready(&self.visitor)?.map(|view| self.take_in(view)))
    }

    /// Whether the player is in that room, or waiting in it while they play here.
    pub fn is_in(&self, code: RoomCode) -> bool {
        self.rooms.is_in(code)
    }

    /// Holds the command to the arcade's limits, which the room does not know.
    pub async fn send(&mut self, command: Command) -> Result<(), Refusal> {
        let (visitor, view) = (&self.visitor, &self.view);
        if self.rooms.makes_needless(&command) {
            return Ok(());
        }
        match (&command, &view.play) {
            (Command::Act(action), Some(play)) => match (play.rules.work_in)(action) {
                Some(Work::SealedText | Work::OpenText(_)) => speech::allow(visitor)?,
                Some(Work::Drawing) => speech::check_unmuted(visitor)?,
                None => {}
            },
            (Command::Draft(Some(_)), _) => speech::check_unmuted(visitor)?,
            // Boxed, so that a move need not allocate space for it.
            (Command::Verb(..), _) => return Box::pin(self.send_verb(command)).await,
            _ => {}
        }
        self.rooms.handle.send(command).await
    }

    /// While the match is stepping, its next view shows the turn soon enough, and no reply is needed.
    pub async fn steer(&mut self, steer: Steer) -> Result<(), Refusal> {
        let (handle, command) = (&mut self.rooms.handle, Command::Steer(steer));
        if self.view.play.as_ref().is_some_and(|play| play.is_stepping) {
            handle.send_without_waiting(command).await
        } else {
            handle.send(command).await
        }
    }

    async fn send_verb(&mut self, command: Command) -> Result<(), Refusal> {
        if let Command::Verb(Verb::Say, Argument::Text(line)) = &command
            && !self.view.room.is_private()
        {
            speech::check_spoils_no_daily(&self.visitor, line).await?;
        }
        let (visitor, before) = (&self.visitor, self.view.room.clone());
        let mut _turn = None;
        if command.may_begin_a_match() && self.is_between_matches() {
            _turn = Some(visitor.hub.turns.lock(visitor.id()).await);
            let mut saved = saves::list(visitor).await?;
            saved.retain(|game| game.room != before.code);
            saves::check_allowance(visitor, &saved).await?;
        }
        let _hold = club_limit::check_command(visitor, &self.view, &command).await?;
        self.rooms.handle.send(command.clone()).await?;
        if let Command::Verb(_, Argument::Appointment(new)) = &command {
            clubs::tell_of_new_date(visitor, &before, new.as_ref()).await?;
        }
        Ok(())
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
        self.rooms.handle.note_activity(&self.view).await;
    }

    pub async fn note_covered(&mut self, is_covered: bool) {
        self.rooms.note_covered(is_covered, &self.view).await;
    }

    pub fn is_watching_live(&self) -> bool {
        self.is_watching_live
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
        let runner = self.rival.as_ref().and_then(|rival| rival.runner.as_deref());
        self.visitor.catalog().title(&self.view.room.config, runner)
    }

    /// The race goes on, against a run with no name.
    pub fn forget_runner(&mut self, player: PlayerId) {
        if let Some(rival) = self.rival.as_mut().filter(|rival| rival.player == Some(player)) {
            rival.runner = None;
        }
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.view.play.as_ref().map(|play| &play.scene)
    }

    pub fn ruleset(&self, play: &Play) -> Ruleset {
        self.visitor.hub.catalog.ruleset(play.rules)
    }

    /// Roughly how long these take with those who are here.
    pub fn minutes(&self, planned_games: &[PlannedGame]) -> u64 {
        self.visitor.catalog().minutes(planned_games, self.view.room.players().count())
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
        self.rooms.is_queueing_elsewhere()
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
        let view = self.rooms.pass_time(&self.visitor, config, &self.view).await?;
        Ok(self.take_in(view))
    }
}
