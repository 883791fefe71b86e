//! The loop of a visit: wait for something, let the top page deal with it, draw what changed.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc};

use futures::FutureExt;
use ratatui::{backend::Backend, layout::Size};
use tokio::time::Instant;

use super::{
    display::Display,
    help,
    stack::{Entrance, Stack},
    status::status,
};
use crate::{
    engine::Scene,
    hub::{Destination, Farewell, Visitor},
    pages::{Next, Step},
    rooms::Notice,
    term::{Abilities, Decoder, Event, Key, Link, Pace, Received},
    ui::{
        Controls,
        Press::{self, Action},
        keys::*,
    },
};

/// Runs a visit, and gives the client its terminal back however that ends.
pub async fn run(
    visitor: Arc<Visitor>,
    entrance: Entrance,
    link: &mut Link,
    size: Size,
    detected: Abilities,
) -> Farewell {
    let mut visit = Visit::new(visitor, size, detected);
    let session = async {
        Box::pin(visit.stack.enter(entrance, &mut visit.display)).await;
        visit.serve(link).await
    };
    let farewell =
        AssertUnwindSafe(session).catch_unwind().await.unwrap_or_else(|_| visit.visitor.fault());
    drop(visit.stack);
    let last = visit.display.terminal.leave();
    if !last.is_empty() {
        let _ = link.output.draw(last).await;
    }
    farewell
}

pub(super) struct Visit {
    visitor: Arc<Visitor>,
    pub stack: Stack,
    pub display: Display,
    /// Whether they have been told that accepting an invitation would leave a match.
    is_warned: bool,
    /// Whether the match that an alert is about was going on at the last frame.
    had_alerted_match: bool,
    farewell: Option<Farewell>,
}

impl Visit {
    pub fn new(visitor: Arc<Visitor>, size: Size, detected: Abilities) -> Self {
        Self {
            stack: Stack::new(visitor.clone()),
            display: Display::new(visitor.clone(), size, detected),
            visitor,
            is_warned: false,
            had_alerted_match: false,
            farewell: None,
        }
    }

    async fn serve(&mut self, link: &mut Link) -> Farewell {
        let (visitor, inbox) = (self.visitor.clone(), link.inbox.clone());
        let limits = &visitor.house().limits.clone();
        let mut decoder = Decoder::new(limits.paste_bytes.get() as usize);
        let mut pace = Pace::new(limits.inputs_per_second);
        let mut last_input = Instant::now();
        let mut last_bytes = last_input;
        let mut alarm = pin!(tokio::time::sleep(limits.idle()));
        loop {
            if let Some(farewell) =
                self.farewell.take().or(self.stack.has_quit.then_some(Farewell::Left))
            {
                return farewell;
            }
            self.drop_stale_alert();
            let was_cramped = self.display.chrome.cramped;
            self.paint();
            let bytes = self.display.terminal.take();
            if !bytes.is_empty() && link.output.draw(bytes).await.is_err() {
                return Farewell::Gone;
            }
            self.stack.session().into_iter().for_each(|session| session.note_shown());
            if self.display.chrome.cramped && !was_cramped {
                Box::pin(self.stack.look_away()).await;
            }
            let give_up_at = decoder.patience().map(|patience| last_bytes + patience);
            let soon = [give_up_at, self.display.next_change()];
            let due = soon.into_iter().flatten().fold(last_input + limits.idle(), Instant::min);
            // Ringing early is harmless, and cheaper than moving the alarm at every key.
            if due < alarm.deadline() || alarm.is_elapsed() {
                alarm.as_mut().reset(due);
            }
            let mut events = Vec::new();
            tokio::select! {
                next = self.stack.changed() => {
                    self.follow(next).await;
                    if self.stack.session().is_some_and(|it| it.view().is_watching_live()) {
                        last_input = Instant::now();
                    }
                }
                notice = visitor.notice() => Box::pin(self.notice(notice)).await,
                received = inbox.next() => match received {
                    Received::Bytes(bytes) => {
                        last_bytes = Instant::now();
                        events = decoder.feed(&bytes);
                    }
                    Received::Events(pressed) => {
                        last_bytes = Instant::now();
                        events = pressed;
                    }
                    Received::Resize(size) => {
                        pace.admit().await;
                        self.display.resize(size);
                    }
                    Received::End => {}
                    Received::Flood => return Farewell::flooded(limits),
                },
                () = &mut alarm => {
                    let now = Instant::now();
                    if now >= last_input + limits.idle() {
                        return Farewell::idle(limits);
                    }
                    if give_up_at.is_some_and(|at| at <= now) {
                        events = decoder.give_up();
                    }
                    self.display.note_time(now);
                }
            }
            for event in events {
                pace.admit().await;
                last_input = last_bytes;
                Box::pin(self.handle(event)).await;
            }
        }
    }

    pub async fn follow(&mut self, next: Next) {
        self.stack.follow(next, &mut self.display).await;
    }

    pub fn paint(&mut self) {
        let is_whole = self.display.is_whole_screen_changed();
        let is_secret = self.display.paint(self.stack.view());
        if is_whole && self.display.detected.browser.is_some() {
            let status = status(&mut self.stack, &self.display.chrome, is_secret);
            self.display.terminal.describe(&status);
        }
    }

    /// An alert calls the player to a match, so it goes once they see that, or it has ended.
    fn drop_stale_alert(&mut self) {
        let Some(room) = self.display.chrome.alert_for() else { return };
        let is_seen = self.stack.shows_match_in(room) && !self.display.chrome.covers_page();
        // The alert may come before the view in which its match begins.
        let has_match = self.stack.session().is_some_and(|session| {
            session.view().room.code == room && session.scene().is_some_and(Scene::playing)
        });
        let has_ended = std::mem::replace(&mut self.had_alerted_match, has_match) && !has_match;
        if is_seen || has_ended {
            self.display.chrome.drop_alert();
            self.display.redraw();
        }
    }

    async fn notice(&mut self, notice: Notice) {
        let chrome = &mut self.display.chrome;
        match notice {
            Notice::Text(text) | Notice::Earned(text) => chrome.announce(text),
            Notice::Alert(alert)
                if !chrome.covers_page() && self.stack.shows_match_in(alert.room) =>
            {
                return;
            }
            Notice::Alert(alert) => {
                self.had_alerted_match = false;
                chrome.alert(alert.room, self.visitor.social().describe_alert(&alert));
                self.display.ring();
            }
            Notice::Invitation(invitation) => {
                chrome.invite(invitation);
                self.display.ring();
            }
            Notice::SettingsChanged => self.follow(Ok(Step::Reload)).await,
            Notice::Ended(ending) => self.farewell = Some(ending.into()),
        }
        self.display.redraw();
    }

    pub fn controls(&mut self) -> Controls {
        let is_on_help = self.display.chrome.help.is_some();
        if is_on_help { help::controls() } else { self.stack.view().controls() }.with(EVERYWHERE)
    }

    pub async fn handle(&mut self, event: Event) {
        let press = match event {
            _ if self.farewell.is_some() || self.stack.has_quit => None,
            Event::Key(Key::Ctrl('c')) => return self.follow(Ok(Step::Quit)).await,
            Event::Key(key) => Some(self.visitor.settings().keys.press(key, &self.controls())),
            Event::Click(at) => self.display.clicked(self.stack.view(), at),
            Event::Button(name) => {
                self.controls().actions.into_iter().find(|action| action.name == name).map(Action)
            }
            Event::Paste(text) => {
                self.stack.view().paste(&text);
                return self.display.redraw();
            }
            Event::CursorAt(column) => return self.display.note_glyph_width(column),
            Event::Excess => None,
        };
        if let Some(press) = press {
            if self.display.chrome.clear_error() {
                self.display.redraw();
            }
            let next = self.press(press).await;
            self.follow(next).await;
        }
    }

    /// What is around the page has its keys first.
    async fn press(&mut self, press: Press) -> Next {
        let (chrome, view) = (&mut self.display.chrome, self.stack.view());
        let was_warned = std::mem::take(&mut self.is_warned);
        if press == Action(ACCEPT)
            && chrome.invitation.is_some()
            && !was_warned
            && view.table().is_some_and(|table| table.is_at_stake(&view.page))
        {
            self.is_warned = true;
            return Err("That would leave your match. Accept again if you mean it.".into());
        }
        let answered = chrome.invitation.take_if(|_| matches!(press, Action(ACCEPT | DECLINE)));
        match (press, answered, chrome.help) {
            (Action(REDRAW), ..) => _ = self.display.terminal.clear(),
            (Action(ACCEPT), Some((invitation, _)), _) => {
                return Ok(Step::Go(Destination::Room { code: invitation.room, watch: false }));
            }
            (_, Some((invitation, _)), _) => self.visitor.social().decline(&invitation),
            (Action(DOWN), _, Some(scroll)) => chrome.help = Some(scroll + 1),
            (Action(UP), _, Some(scroll)) => chrome.help = Some(scroll.saturating_sub(1)),
            (_, _, Some(_)) => chrome.help = None,
            (Action(HELP), ..) => {
                chrome.help = Some(0);
                self.stack.look_away().await;
            }
            // Nobody should play a game that they cannot see.
            _ if chrome.cramped && press != Action(BACK) => return Ok(Step::Quiet),
            _ => return self.stack.press(press, &mut self.display).await,
        }
        self.display.redraw();
        Ok(Step::Quiet)
    }
}
