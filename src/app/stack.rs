//! The pages that a player has open, and how each step leads from one to another.

use std::sync::Arc;

use tokio::time::Instant;

use super::{chrome::ToastKind, surface::Surface};
use crate::{
    base::{Refusal, RoomCode},
    hub::{Destination, RoomSession, Visitor, joining, room_codes},
    kit::stage::Response,
    pages::{
        Intent, Model, Page, Step, StepResult,
        arrival::NicknamePage,
        find,
        lobby::LobbyPage,
        open,
        places::go_to,
        replay::ReplayPage,
        room::RoomPage,
        room_actions::TURN_PAGE,
        waiting::WaitingPage,
        welcome::{MembersOnlyPage, WelcomePage},
    },
    render::view::{PageView, Reaction, ViewState},
    rooms::{ClientMode, Command, Playback, RoomPreview},
    ui::{
        KeyAction, Press,
        keys::{CONFIRM, LOOK_AWAY, REFUSED, TIME_UP},
    },
};

/// The page that a visit starts on.
pub enum Entrance {
    FrontDoor,
    /// With no welcome, and on to somewhere else if that can be reached.
    Lobby(Option<Destination>),
    /// The page that has this name.
    Place(String),
    /// For a browser that must sign in first, at an invitation-only arcade.
    Gate,
    /// A guest on the way to a room, and who is there already.
    RoomPreview(Destination, Box<RoomPreview>),
    Room(Box<RoomSession>),
    Replay(Box<Playback>),
}

struct Layer {
    model: Box<dyn Model>,
    view: PageView,
}

impl Layer {
    /// Tells the page's game of something that no key has done, such as time running out.
    async fn tell_game(&mut self, action: KeyAction) {
        let PageView { page, state, .. } = &mut self.view;
        let (ViewState::Match(match_view), Some(session)) = (state, self.model.session()) else {
            return;
        };
        let command = match match_view.tell_game(Press::Action(action), page) {
            Response::Act(action) => Command::Act(action),
            Response::Draft(action) => Command::Draft(action),
            _ => return,
        };
        let _ = session.send(command).await;
    }
}

pub struct Stack {
    visitor: Arc<Visitor>,
    /// Never empty: the lobby is at the bottom. A room is always just above it.
    layers: Vec<Layer>,
    pub has_quit: bool,
}

/// Which page has changed by itself, and what that leads to.
pub enum PageChange {
    Top(StepResult),
    CoveredRoom(Step),
}

const ROOM: usize = 1;

impl Stack {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        let model = Box::new(LobbyPage::new(visitor.clone()));
        let mut layers = Vec::with_capacity(ROOM + 1);
        layers.push(Layer { model, view: PageView::new(Page::default()) });
        Self { visitor, layers, has_quit: false }
    }

    pub async fn enter(&mut self, entrance: Entrance, surface: &mut Surface) {
        let visitor = self.visitor.clone();
        match entrance {
            Entrance::FrontDoor | Entrance::RoomPreview(..) => visitor.appear_in_lobby(),
            // So that there is a lobby to see if the room has gone.
            Entrance::Lobby(Some(_)) | Entrance::Place(_) => {
                self.follow(Ok(Step::Reload), surface).await
            }
            _ => {}
        }
        let first = match entrance {
            Entrance::FrontDoor if visitor.player().guest => open(WelcomePage(visitor)),
            Entrance::FrontDoor | Entrance::Lobby(None) => Ok(Step::Reload),
            Entrance::Lobby(Some(destination)) => Ok(Step::Go(destination)),
            Entrance::Place(place) => go_to(&place, visitor).await,
            Entrance::Gate => open(MembersOnlyPage(visitor)),
            Entrance::RoomPreview(destination, preview) => {
                open(NicknamePage::new(visitor, destination, *preview))
            }
            Entrance::Room(session) => open(RoomPage::new(visitor, *session)),
            Entrance::Replay(playback) => open(ReplayPage::new(&visitor, *playback)),
        };
        self.follow(first, surface).await;
    }

    fn top(&mut self) -> &mut Layer {
        self.layers.last_mut().expect("the lobby is never closed")
    }

    pub fn view(&mut self) -> &mut PageView {
        &mut self.top().view
    }

    /// The room that the player is in, even while another page covers it.
    pub fn session(&mut self) -> Option<&mut RoomSession> {
        self.layers.get_mut(ROOM)?.model.session()
    }

    /// The top page, and the room that the player is in.
    pub fn view_and_room(&mut self) -> (&mut PageView, Option<Destination>) {
        let view = self.session().map(|session| session.view());
        let room = view.map(|view| match view.display {
            Some(display) => Destination::Display(view.room.code, display),
            None => Destination::Room { code: view.room.code, watch: view.spectator },
        });
        (self.view(), room)
    }

    /// Lets go of the room and the lobby, as any client does that is cut off, and keeps the other
    /// pages. Returns the way back to the room.
    pub fn cut_off(&mut self) -> Option<Destination> {
        let (_, room) = self.view_and_room();
        if room.is_some() {
            self.layers.remove(ROOM);
        }
        self.layers[0].model.cover();
        self.layers[0].view.put_away();
        self.visitor.vanish();
        room
    }

    pub async fn come_back(&mut self, room: Option<Destination>, surface: &mut Surface) {
        let visitor = self.visitor.clone();
        if visitor.check_invited().is_ok() {
            visitor.appear_in_lobby();
        }
        let rejoin = async {
            if let Some(room) = room {
                let session = joining::join(&visitor, room, ClientMode::Screen).await?;
                let mut model = Box::new(RoomPage::new(visitor, session));
                let view = PageView::new(model.view().await?);
                self.layers.insert(ROOM, Layer { model, view });
            }
            Ok::<_, Refusal>(())
        };
        let step = match rejoin.await {
            Ok(()) => Step::Reload,
            // They may have gone to another app to keep the text on show, so it must stay.
            Err(why) if self.view().page.copyable().is_some() => Step::Say(why.to_string()),
            Err(why) => Step::Home(Some(why.to_string())),
        };
        self.follow(Ok(step), surface).await;
    }

    /// Sends the top page an intent that no key led to.
    pub async fn send(&mut self, intent: Intent, surface: &mut Surface) -> StepResult {
        if let Some(session) = self.session() {
            session.note_activity().await;
        }
        // A move redraws what it changes.
        if !matches!(&intent, Intent::Command(command) if command.is_move()) {
            surface.redraw();
        }
        self.top().model.update(intent).await
    }

    /// Whether the player can see their match in that room, or will when it begins.
    pub fn shows_match_in(&mut self, room: RoomCode) -> bool {
        !self.has_turned_away()
            && self.top().model.session().is_some_and(|session| session.is_in(room))
    }

    /// Whether the room's standings are in front of the player's own match.
    pub fn has_turned_away(&mut self) -> bool {
        let page = &self.view().page;
        !page.layout.has_board_in_front() && page.board().is_some_and(|it| it.scene.playing())
    }

    pub fn covers_room(&mut self) -> bool {
        self.layers.len() > ROOM + 1 && self.session().is_some()
    }

    pub async fn return_to_match(&mut self, surface: &mut Surface) -> StepResult {
        if self.covers_room() {
            self.follow(Ok(Step::ToRoom(None)), surface).await;
        }
        if self.has_turned_away() {
            return self.send(Intent::Act(TURN_PAGE, None), surface).await;
        }
        Ok(Step::Quiet)
    }

    /// Waits for the top page, or for a room beneath it. Safe to cancel.
    pub async fn changed(&mut self) -> PageChange {
        let (top, beneath) = self.layers.split_last_mut().expect("the lobby is never closed");
        if let Some(Layer { model: room, .. }) = beneath.get_mut(ROOM)
            && room.session().is_some()
        {
            let next = tokio::select! {
                next = top.model.changed() => return PageChange::Top(next),
                next = room.changed() => next,
            };
            match next {
                // A code that is shown once, or a form half filled in, outlasts the room.
                Ok(Step::Home(_)) if top.view.page.list().is_none() => {}
                Ok(Step::Home(_)) | Err(_) => return PageChange::Top(next),
                Ok(step) => return PageChange::CoveredRoom(step),
            }
        }
        PageChange::Top(top.model.changed().await)
    }

    pub async fn follow_change(&mut self, change: PageChange, surface: &mut Surface) {
        match change {
            PageChange::Top(next) => self.follow(next, surface).await,
            PageChange::CoveredRoom(step) => {
                if let Err(why) = Box::pin(self.follow_covered_room(step, surface)).await {
                    surface.say(why, ToastKind::Refusal);
                }
            }
        }
    }

    /// The room cannot be seen, but its turns, chat and news are still told.
    async fn follow_covered_room(&mut self, step: Step, surface: &mut Surface) -> StepResult {
        let Layer { model, view } = &mut self.layers[ROOM];
        if matches!(step, Step::Reload)
            && let Step::Announce(text) = model.load().await?
        {
            surface.say(text, ToastKind::News);
        }
        let old = view.replace(model.view().await?);
        surface.tell_news(view, &old, false);
        Ok(Step::Quiet)
    }

    /// The player can no longer see or steer any game on the top page.
    pub async fn look_away(&mut self) {
        self.top().tell_game(LOOK_AWAY).await;
    }

    /// When the room's game must hand in what has been typed, even if another page covers it.
    pub fn last_call(&self) -> Option<Instant> {
        let view = &self.layers.get(ROOM)?.view;
        let game = view.match_view()?.game_in_front(&view.page)?;
        view.page.board()?.instant_of(game.last_call()?)
    }

    pub async fn call_time(&mut self) {
        if let Some(room) = self.layers.get_mut(ROOM) {
            room.tell_game(TIME_UP).await;
        }
    }

    pub async fn press(&mut self, press: Press, surface: &mut Surface) -> StepResult {
        let game = self.view().match_view().and_then(|match_view| match_view.game());
        let may_send = matches!(press, Press::Action(CONFIRM) | Press::Pick(_));
        let sends_text = may_send && game.is_some_and(|it| it.is_typing());
        let next = self.react(press, surface).await;
        if sends_text && next.is_err() {
            surface.redraw();
            Box::pin(self.top().tell_game(REFUSED)).await;
        }
        next
    }

    async fn react(&mut self, press: Press, surface: &mut Surface) -> StepResult {
        if let Some(session) = self.session() {
            session.note_activity().await;
        }
        let Layer { model, view } = self.top();
        if view.has_overlay() {
            surface.redraw();
        }
        match view.press(press) {
            Reaction::Quiet => {}
            Reaction::Redraw => surface.redraw(),
            Reaction::LookAway => {
                surface.redraw();
                Box::pin(self.look_away()).await;
            }
            Reaction::Moved(from) => surface.focus_moved(view, from),
            Reaction::Copy(text) => surface.copy(&text),
            Reaction::Leave => return Ok(model.leave()),
            Reaction::Refuse(why) => return Err(why),
            Reaction::Send(intent) => {
                // The cursor may have moved too, which is no part of the page.
                if !matches!(intent, Intent::Command(_)) {
                    surface.redraw();
                }
                return model.update(intent).await;
            }
            Reaction::SendAndSay(intent, text) => {
                return model.update(intent).await.map(|_| Step::Say(text));
            }
        }
        Ok(Step::Quiet)
    }

    pub async fn follow(&mut self, next: StepResult, surface: &mut Surface) {
        match next {
            Ok(Step::Quiet) => {}
            Ok(Step::Scene(scene)) => {
                let view = self.view();
                if let Some(before) = view.show(scene) {
                    surface.board_changed(view, &before);
                }
            }
            // Boxed, so that a step of a game need not allocate space for it.
            next => Box::pin(self.navigate(next, surface)).await,
        }
    }

    async fn navigate(&mut self, mut next: StepResult, surface: &mut Surface) {
        // Whether the top page is as its model would now give it.
        let mut is_current = false;
        loop {
            let step = next.unwrap_or_else(|why| {
                surface.say(why, ToastKind::Refusal);
                Step::Stay
            });
            next = match step {
                Step::Quiet | Step::Scene(_) | Step::Stay => break,
                Step::Say(text) => break surface.say(text, ToastKind::Done),
                Step::Announce(text) => break surface.say(text, ToastKind::News),
                Step::Quit => {
                    self.has_quit = true;
                    return self.close_down_to(1, surface).await;
                }
                Step::Open(model) => self.open(model, false, &mut is_current, surface).await,
                Step::Replace(model) => self.open(model, true, &mut is_current, surface).await,
                step => {
                    is_current = false;
                    self.take(step, surface).await
                }
            };
        }
        if !is_current {
            let Layer { model, view } = self.top();
            match model.view().await {
                Ok(page) => {
                    let old = view.replace(page);
                    surface.page_changed(view, &old);
                }
                Err(why) => surface.say(why, ToastKind::Refusal),
            }
        }
    }

    /// A page that cannot be viewed is refused, and the player stays where they are.
    async fn open(
        &mut self,
        mut model: Box<dyn Model>,
        replaces: bool,
        is_current: &mut bool,
        surface: &mut Surface,
    ) -> StepResult {
        let next = model.load().await;
        let view = PageView::new(model.view().await?);
        if replaces {
            self.close_down_to(self.layers.len() - 1, surface).await;
        }
        self.look_away().await;
        self.top().model.cover();
        self.view().put_away();
        surface.turn_page();
        if let Some(copyable) = find!(view.page, Copyable).filter(|it| it.copies_at_once) {
            surface.copy(&copyable.text);
        }
        self.layers.push(Layer { model, view });
        *is_current = true;
        next
    }

    /// Any step that leaves the top page, or loads it again. Returns the step that follows.
    async fn take(&mut self, step: Step, surface: &mut Surface) -> StepResult {
        let (visitor, beneath) = (self.visitor.clone(), self.layers.len() - 1);
        match step {
            Step::Back => self.close_down_to(beneath, surface).await,
            Step::BackThen(next) => {
                self.close_down_to(beneath, surface).await;
                self.top().model.load().await?;
                return *next;
            }
            Step::Done(text) => {
                self.close_down_to(beneath, surface).await;
                surface.say(text, ToastKind::Done);
            }
            Step::Home(text) => {
                self.close_down_to(1, surface).await;
                text.into_iter().for_each(|text| surface.say(text, ToastKind::Notice));
            }
            Step::ToRoom(command) => {
                let step = match (command, self.layers.get_mut(ROOM)) {
                    (Some(command), Some(room)) => {
                        room.model.update(Intent::Command(command)).await?
                    }
                    _ => Step::Quiet,
                };
                self.close_down_to(ROOM + 1, surface).await;
                if matches!(step, Step::Open(_)) {
                    return Ok(step);
                }
            }
            Step::Replay(id) => {
                return open(ReplayPage::new(&visitor, visitor.playback(id).await?));
            }
            Step::Go(destination) => {
                if let Some(code) = destination.typed_code()
                    && !room_codes::try_code_at_once(&visitor, code).await?
                {
                    return open(WaitingPage { visitor, destination });
                }
                if let Some(preview) = joining::preview(&visitor, &destination).await? {
                    return open(NicknamePage::new(visitor, destination, preview));
                }
                let session = joining::join(&visitor, destination, ClientMode::Screen).await?;
                return self.enter_room(session, surface).await;
            }
            Step::GoAs(destination, nickname) => {
                let join =
                    joining::join_as(&visitor, destination, ClientMode::Screen, Some(nickname));
                return self.enter_room(join.await?, surface).await;
            }
            _ => surface.redraw(),
        }
        self.top().model.load().await
    }

    async fn enter_room(&mut self, session: RoomSession, surface: &mut Surface) -> StepResult {
        self.close_down_to(1, surface).await;
        open(RoomPage::new(self.visitor.clone(), session))
    }

    async fn close_down_to(&mut self, depth: usize, surface: &mut Surface) {
        for mut layer in self.layers.split_off(depth.clamp(1, self.layers.len())) {
            surface.turn_page();
            if let Some(session) = layer.model.session() {
                let _ = session.send(Command::Part).await;
            }
        }
    }
}
