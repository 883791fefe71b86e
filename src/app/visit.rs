//! The loop of a visit: wait for something, let the top page deal with it, draw what changed.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc, time::Duration};

use futures::{FutureExt, future::FusedFuture};
use ratatui::layout::{Position, Size};
use tokio::time::Instant;

use super::{
    browser,
    cells::Cells,
    chrome::{AlertKind, ToastKind},
    reminder::Reminder,
    stack::{Entrance, Stack},
    surface::{Medium, Surface},
};
use crate::{
    base::LONGEST_LIST,
    engine::Scene,
    hub::{Destination, Farewell, Visitor, challenges, farewell, news},
    pages::{Beat, Step, StepResult, find},
    render::view::{PageView, ViewState},
    rooms::Notice,
    term::{Abilities, Decoder, InputEvent, Key, Link, Message, Pace, Received},
    ui::{
        Controls,
        Press::{self, Action},
        keys::*,
    },
};

const DOUBLE_CLICK: Duration = Duration::from_millis(500);

/// Runs a visit, and gives the client its terminal back however that ends.
pub async fn run(
    visitor: Arc<Visitor>,
    entrance: Entrance,
    link: &mut Link,
    size: Size,
    detected: Abilities,
) -> Farewell {
    let cells = Cells::new(&visitor, size, detected);
    let mut visit = Visit::new(visitor, Medium::Terminal(cells));
    let session = async {
        Box::pin(visit.stack.enter(entrance, &mut visit.surface)).await;
        visit.serve(link).await
    };
    let farewell = AssertUnwindSafe(session)
        .catch_unwind()
        .await
        .unwrap_or_else(|_| farewell::fault(&visit.visitor));
    drop(visit.stack);
    if let Medium::Terminal(cells) = visit.surface.medium {
        let _ = link.output.draw(cells.terminal.leave()).await;
    }
    farewell
}

pub(super) struct Visit {
    pub visitor: Arc<Visitor>,
    pub stack: Stack,
    pub surface: Surface,
    /// Whether they have been told that accepting an invitation would leave a match.
    is_warned: bool,
    /// Whether the match that an alert is about was going on at the last frame.
    had_alerted_match: bool,
    /// An achievement from an evening, which would give its winner away if told before the finale does.
    earned: Option<String>,
    farewell: Option<Farewell>,
    last_input: Instant,
    /// Where the mouse was last clicked, and when.
    last_click: Option<(Position, Instant)>,
}

impl Visit {
    pub fn new(visitor: Arc<Visitor>, medium: Medium) -> Self {
        Self {
            stack: Stack::new(visitor.clone()),
            surface: Surface::new(visitor.clone(), medium),
            visitor,
            is_warned: false,
            had_alerted_match: false,
            earned: None,
            farewell: None,
            last_input: Instant::now(),
            last_click: None,
        }
    }

    /// Returns [`Farewell::Gone`] if the link is lost, and can then be called again with another.
    pub async fn serve(&mut self, link: &mut Link) -> Farewell {
        let (visitor, inbox) = (self.visitor.clone(), link.inbox.clone());
        let limits = &visitor.config().limits.clone();
        // One byte more than a list may have shows that it was longer.
        let mut decoder = Decoder::new((limits.paste_bytes.get() as usize).max(LONGEST_LIST + 1));
        let mut pace = Pace::new(limits.inputs_per_second);
        let mut last_bytes = Instant::now();
        let mut alarm = pin!(tokio::time::sleep(limits.idle()));
        // These wait on from one step to the next, which is cheaper than beginning again.
        let (mut next_notice, mut next_input) = (pin!(visitor.notice()), pin!(inbox.next().fuse()));
        loop {
            if let Some(farewell) =
                self.farewell.take().or(self.stack.has_quit.then_some(Farewell::Left))
            {
                return farewell;
            }
            if !self.surface.has_only_picture_changed() {
                Box::pin(self.mind_hidden_match()).await;
                self.announce_earned();
            }
            let was_cramped = self.surface.chrome.cramped;
            let bytes = self.paint();
            if !bytes.is_empty() && link.output.draw(bytes).await.is_err() {
                return Farewell::Gone;
            }
            self.stack.session().into_iter().for_each(|session| session.note_shown());
            if self.surface.chrome.cramped && !was_cramped {
                Box::pin(self.stack.look_away()).await;
            }
            let give_up_at = decoder.patience().map(|patience| last_bytes + patience);
            let last_call = self.stack.last_call();
            let soon = [give_up_at, last_call, self.surface.next_change()];
            let due =
                soon.into_iter().flatten().fold(self.last_input + limits.idle(), Instant::min);
            // Ringing early is harmless, and cheaper than moving the alarm at every key.
            if due < alarm.deadline() || alarm.is_elapsed() {
                alarm.as_mut().reset(due);
            }
            if next_input.is_terminated() {
                next_input.set(inbox.next().fuse());
            }
            let mut events = Vec::new();
            tokio::select! {
                change = self.stack.changed() => {
                    self.stack.follow_change(change, &mut self.surface).await;
                    if self.stack.session().is_some_and(|it| it.is_watching_live()) {
                        self.last_input = Instant::now();
                    }
                }
                notice = &mut next_notice => {
                    next_notice.set(visitor.notice());
                    Box::pin(self.notice(notice)).await;
                }
                received = &mut next_input => match received {
                    Received::Bytes(bytes) => {
                        last_bytes = Instant::now();
                        events = decoder.feed(&bytes);
                    }
                    Received::Messages(messages) => {
                        for message in messages {
                            if self.is_over() {
                                break;
                            } else if message != Message::LookAway {
                                self.last_input = Instant::now();
                            }
                            Box::pin(browser::obey(message, self)).await;
                        }
                    }
                    Received::Resize(size) => {
                        pace.admit().await;
                        self.resize(size);
                    }
                    Received::End if matches!(self.surface.medium, Medium::Browser(_)) => return Farewell::Gone,
                    Received::End => {}
                    Received::Flood => return Farewell::flooded(limits),
                },
                () = &mut alarm => {
                    let now = Instant::now();
                    if self.stack.session().is_some_and(|it| it.view().display.is_some()) {
                        self.last_input = now;
                    }
                    if now >= self.last_input + limits.idle() {
                        return Farewell::idle(limits);
                    }
                    if give_up_at.is_some_and(|at| at <= now) {
                        events = decoder.give_up();
                    }
                    if last_call.is_some_and(|at| at <= now) {
                        Box::pin(self.stack.call_time()).await;
                        self.surface.redraw();
                    }
                    self.surface.note_time(now);
                }
            }
            for event in events {
                pace.admit().await;
                self.last_input = last_bytes;
                Box::pin(self.handle(event)).await;
            }
        }
    }

    pub async fn follow(&mut self, next: StepResult) {
        self.stack.follow(next, &mut self.surface).await;
    }

    /// What is to be sent: nothing, if nothing has changed.
    pub fn paint(&mut self) -> Vec<u8> {
        let Surface { chrome, medium, .. } = &mut self.surface;
        match medium {
            Medium::Terminal(cells) => {
                cells.paint(self.stack.view(), chrome, &self.visitor);
                cells.terminal.take()
            }
            Medium::Browser(page) => {
                let (view, room) = self.stack.view_and_room();
                page.paint(view, || room.as_ref().and_then(browser::address), chrome, &self.visitor)
            }
        }
    }

    pub fn resize(&mut self, size: Size) {
        if let Medium::Terminal(cells) = &mut self.surface.medium {
            cells.resize(size);
        }
    }

    fn is_over(&self) -> bool {
        self.farewell.is_some() || self.stack.has_quit
    }

    /// Tells the room, and reminds the player, if something is in front of their match.
    async fn mind_hidden_match(&mut self) {
        let is_covered = self.stack.covers_room() || self.surface.chrome.covers_page();
        if let Some(session) = self.stack.session() {
            session.note_covered(is_covered).await;
        }
        self.update_reminder();
        self.drop_stale_alert();
    }

    fn announce_earned(&mut self) {
        if self.earned.is_none() {
            return;
        }
        // The notice comes before the view in which the evening has ended.
        let is_to_come = self.stack.session().is_some_and(|it| !it.view().room.evening.finished);
        let is_on = find!(self.stack.view().page, Finale).is_some_and(|it| it.beat != Beat::Winner);
        if let Some(text) = self.earned.take_if(|_| !is_to_come && !is_on) {
            self.surface.chrome.say(text, ToastKind::News);
            self.surface.redraw();
        }
    }

    fn update_reminder(&mut self) {
        let is_out_of_sight = self.stack.covers_room() || self.stack.has_turned_away();
        // Nothing should hurry anyone away from a code that they cannot see again.
        let is_shown_once = self.stack.view().page.is_shown_once();
        let session = self.stack.session().filter(|_| is_out_of_sight && !is_shown_once);
        let new = session.and_then(Reminder::of);
        let old = self.surface.chrome.reminder.take();
        if old.as_ref().map(|it| &it.text) != new.as_ref().map(|it| &it.text) {
            self.surface.redraw();
        }
        self.surface.chrome.reminder = new;
    }

    /// An alert calls the player to a match, so it goes once they see that or its reminder, or it has
    /// ended.
    fn drop_stale_alert(&mut self) {
        let Some(room) = self.surface.chrome.alert_for() else { return };
        let is_seen = self.stack.shows_match_in(room) && !self.surface.chrome.covers_page();
        // The alert may come before the view in which its match begins.
        let has_match = self.stack.session().is_some_and(|session| {
            session.view().room.code == room && session.scene().is_some_and(Scene::playing)
        });
        let has_ended = std::mem::replace(&mut self.had_alerted_match, has_match) && !has_match;
        if is_seen || has_ended || (has_match && self.surface.chrome.reminder.is_some()) {
            self.surface.chrome.drop_toast();
            self.surface.redraw();
        }
    }

    async fn notice(&mut self, notice: Notice) {
        let chrome = &mut self.surface.chrome;
        match notice {
            Notice::Text(text) => chrome.say(text, ToastKind::News),
            Notice::Earned(text) => self.earned = Some(text),
            Notice::Alert(alert)
                if !chrome.covers_page() && self.stack.shows_match_in(alert.room) =>
            {
                return;
            }
            Notice::Alert(alert) => {
                self.had_alerted_match = false;
                chrome
                    .say(news::describe_alert(&self.visitor, &alert), ToastKind::Alert(alert.room));
                self.surface.ring(AlertKind::Turn);
            }
            Notice::Invitation(invitation) => {
                chrome.invite(invitation);
                self.surface.ring(AlertKind::Invitation);
            }
            Notice::SettingsChanged => self.follow(Ok(Step::Reload)).await,
            Notice::AddressChanged { has_moved } => {
                let view = self.stack.session().map(|session| session.view());
                let party =
                    view.filter(|it| it.room.config.access.is_private() && it.display.is_none());
                let is_host =
                    party.is_some_and(|it| it.room.host == Some(self.visitor.player().id));
                if has_moved && is_host {
                    let advice = "The link has changed. Send it to anyone who is cut off.";
                    chrome.say(advice, ToastKind::News);
                }
                self.follow(Ok(Step::Stay)).await;
            }
            Notice::Withdrawn(player) => {
                chrome.invitation.take_if(|(invitation, _)| invitation.from.id == player.id);
                self.stack.session().into_iter().for_each(|it| it.forget_runner(player.id));
                // Guests are cheap to make and delete, so only a page that may name one is reloaded.
                let is_replay = self.stack.view().page.board().is_some_and(|it| it.scene.replay);
                if !player.guest || is_replay {
                    self.follow(Ok(Step::Reload)).await;
                }
            }
            Notice::Ended(ending) => self.farewell = Some(ending.into()),
        }
        self.surface.redraw();
    }

    pub fn controls(&mut self) -> Controls {
        self.surface.chrome.controls(self.stack.view())
    }

    /// From a terminal.
    pub async fn handle(&mut self, event: InputEvent) {
        let is_over = self.is_over();
        let Surface { chrome, medium: Medium::Terminal(cells), .. } = &mut self.surface else {
            return;
        };
        match event {
            _ if is_over => {}
            InputEvent::Key(Key::Ctrl('c')) => self.follow(Ok(Step::Quit)).await,
            InputEvent::Key(key) => self.take_key(key).await,
            InputEvent::Click(at) => {
                let (view, now) = (self.stack.view(), self.last_input);
                let last_click = self.last_click.replace((at, now));
                let is_double = last_click
                    .is_some_and(|(place, then)| place == at && now < then + DOUBLE_CLICK);
                match cells.clicked(view, chrome, &self.visitor, at) {
                    // The next turn may come at once, and at a shared screen it is the other person's.
                    Some(Press::Pick(_)) if is_double && view.takes_single_clicks() => {
                        self.last_click = None
                    }
                    Some(press) => self.take_press(press).await,
                    None => self.drag(&[at], true).await,
                }
            }
            InputEvent::RightClick(at) => {
                let view = self.stack.view();
                if let Some(Press::Pick(number)) = cells.clicked(view, chrome, &self.visitor, at)
                    && view.match_view().is_some()
                {
                    self.take_press(Press::Hold(number)).await;
                }
            }
            InputEvent::Drag(cells) => self.drag(&cells, false).await,
            InputEvent::Release => self.drag(&[], false).await,
            InputEvent::Paste(text) => {
                let most_bytes = self.visitor.config().limits.paste_bytes.get() as usize;
                let pasted = self.stack.view().paste(&text, most_bytes);
                self.surface.redraw();
                self.follow(pasted.map(|()| Step::Quiet)).await;
            }
            InputEvent::CursorAt(column) => cells.note_glyph_width(column),
            InputEvent::Excess => {}
        }
    }

    async fn drag(&mut self, cells: &[Position], begins: bool) {
        let PageView { page, state: ViewState::Match(match_view), .. } = self.stack.view() else {
            return;
        };
        if !self.surface.chrome.covers_page()
            && let Some(intent) = match_view.drag(cells, begins, page)
        {
            let next = self.stack.send(intent, &mut self.surface).await;
            self.follow(next).await;
        }
    }

    pub async fn take_key(&mut self, key: Key) {
        let press = self.visitor.settings().keys.press(key, &self.controls());
        self.take_press(press).await;
    }

    pub async fn take_press(&mut self, press: Press) {
        if self.surface.chrome.clear_error() {
            self.surface.redraw();
        }
        let next = self.press(press).await;
        self.follow(next).await;
    }

    /// The help, an invitation and a reminder get a key before the page does.
    async fn press(&mut self, press: Press) -> StepResult {
        let (chrome, view) = (&mut self.surface.chrome, self.stack.view());
        let was_warned = std::mem::take(&mut self.is_warned);
        if press == Action(ACCEPT)
            && chrome.invitation.is_some()
            && !was_warned
            && view.match_view().is_some_and(|match_view| match_view.is_at_stake())
        {
            self.is_warned = true;
            return Err("That would leave your match. Accept again if you mean it.".into());
        }
        let answered = chrome.invitation.take_if(|_| matches!(press, Action(ACCEPT | DECLINE)));
        match (press, answered, chrome.help) {
            (Action(REDRAW), ..) => {
                if let Medium::Terminal(cells) = &mut self.surface.medium {
                    cells.terminal.clear();
                }
            }
            (Action(RETURN), ..) => {
                chrome.help = None;
                self.surface.redraw();
                return self.stack.return_to_match(&mut self.surface).await;
            }
            (Action(ACCEPT), Some((invitation, _)), _) => {
                return Ok(Step::Go(Destination::Room { code: invitation.room, watch: false }));
            }
            (_, Some((invitation, _)), _) => {
                self.surface.redraw();
                challenges::decline_invitation(&self.visitor, &invitation).await?;
            }
            (Action(DOWN), _, Some(scroll)) => chrome.help = Some(scroll + 1),
            (Action(UP), _, Some(scroll)) => chrome.help = Some(scroll.saturating_sub(1)),
            (_, _, Some(_)) => chrome.help = None,
            (Action(HELP), ..) => {
                chrome.help = Some(0);
                self.stack.look_away().await;
            }
            // Nobody should play a game that they cannot see.
            _ if chrome.cramped && press != Action(BACK) => return Ok(Step::Quiet),
            _ => return self.stack.press(press, &mut self.surface).await,
        }
        self.surface.redraw();
        Ok(Step::Quiet)
    }
}
