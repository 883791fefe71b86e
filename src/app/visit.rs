//! The loop of a visit: wait for something, let the top screen deal with it, draw what changed.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc};

use futures::FutureExt;
use ratatui::{
    backend::Backend,
    layout::{Position, Rect, Size},
};
use tokio::time::Instant;

use super::{
    chrome::{ACCEPT, Chrome, DECLINE, EVERYWHERE, HELP, REDRAW},
    help,
    lobby::LobbyScreen,
    page_screen::show,
    replay::ReplayScreen,
    room::RoomScreen,
    screen::{Next, Screen, Step, open},
    status::status,
};
use crate::{
    hub::{Destination, Farewell, RoomSession, Visitor},
    pages::{
        arrival::Arrival,
        welcome::{Gate, Welcome},
    },
    rooms::{ClientMode, Doorstep, Notice, Playback},
    term::{Abilities, Browser, Decoder, Event, Glyphs, Key, Link, Pace, Received, Terminal},
    ui::{
        Controls, Hue,
        Press::{self, Action},
        Repaint, Sheet,
        keys::{BACK, DOWN, UP},
    },
};

const WHOLE: Rect = Rect::new(0, 0, u16::MAX, u16::MAX);

/// The screen that a visit starts on.
pub enum Entrance {
    FrontDoor,
    /// With no welcome, and on to somewhere else if that can be reached.
    Lobby(Option<Destination>),
    /// For a browser that must sign in first, at an invitation-only arcade.
    Gate,
    /// A guest on the way to a room, and who is there already.
    Doorstep(Destination, Box<Doorstep>),
    Room(Box<RoomSession>),
    Replay(Box<Playback>),
}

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
        Box::pin(visit.enter(entrance)).await;
        visit.serve(link).await
    };
    let farewell =
        AssertUnwindSafe(session).catch_unwind().await.unwrap_or_else(|_| visit.visitor.fault());
    drop(visit.screens);
    let last = visit.terminal.leave();
    if !last.is_empty() {
        let _ = link.output.draw(last).await;
    }
    farewell
}

/// Waits for the top screen, while the one that the lobby opened keeps up beneath it.
async fn wait_for(screens: &mut [Box<dyn Screen>]) -> Next {
    let (top, beneath) = screens.split_last_mut().expect("the lobby is never closed");
    if let Some(covered) = beneath.get_mut(1) {
        tokio::select! {
            next = top.wait() => return next,
            () = covered.keep_up() => {}
        }
    }
    top.wait().await
}

pub(super) struct Visit {
    visitor: Arc<Visitor>,
    /// Never empty: the lobby is at the bottom.
    screens: Vec<Box<dyn Screen>>,
    chrome: Chrome,
    pub(super) terminal: Terminal,
    detected: Abilities,
    /// Whether the terminal has said how wide it draws a box character.
    is_measured: bool,
    changed: Vec<Rect>,
    repaint: Option<(Instant, Rect)>,
    caret: Option<Position>,
    /// Whether they have been told that accepting an invitation would leave a match.
    is_warned: bool,
    /// Whether the match that an alert is about was going on at the last frame.
    had_alerted_match: bool,
    farewell: Option<Farewell>,
}

impl Visit {
    pub fn new(visitor: Arc<Visitor>, size: Size, detected: Abilities) -> Self {
        Self {
            screens: vec![Box::new(LobbyScreen::new(visitor.clone()))],
            chrome: Chrome::new(detected.browser != Some(Browser::Touch)),
            terminal: Terminal::enter(size, visitor.settings().abilities(detected)),
            visitor,
            detected,
            is_measured: false,
            changed: vec![WHOLE],
            repaint: None,
            caret: None,
            is_warned: false,
            had_alerted_match: false,
            farewell: None,
        }
    }

    pub async fn enter(&mut self, entrance: Entrance) {
        let visitor = self.visitor.clone();
        match entrance {
            Entrance::FrontDoor | Entrance::Doorstep(..) => visitor.appear_in_lobby(),
            // So that there is a lobby to see if the room has gone.
            Entrance::Lobby(Some(_)) => self.follow(Ok(Step::Refresh)).await,
            _ => {}
        }
        let first = match entrance {
            Entrance::FrontDoor if visitor.player().guest => {
                show(&visitor, Welcome(visitor.clone())).await
            }
            Entrance::FrontDoor | Entrance::Lobby(None) => Ok(Step::Refresh),
            Entrance::Lobby(Some(destination)) => Ok(Step::Go(destination)),
            Entrance::Gate => show(&visitor, Gate(visitor.clone())).await,
            Entrance::Doorstep(destination, doorstep) => {
                show(&visitor, Arrival::new(visitor.clone(), destination, *doorstep)).await
            }
            Entrance::Room(session) => open(RoomScreen::new(visitor, *session)),
            Entrance::Replay(playback) => open(ReplayScreen::new(visitor, *playback, true)),
        };
        self.follow(first).await;
    }

    pub fn top(&mut self) -> &mut dyn Screen {
        &mut **self.screens.last_mut().expect("the lobby is never closed")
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
            if let Some(farewell) = self.farewell.take() {
                return farewell;
            }
            self.drop_stale_alert();
            let was_cramped = self.chrome.cramped;
            self.paint();
            let bytes = self.terminal.take();
            if !bytes.is_empty() && link.output.draw(bytes).await.is_err() {
                return Farewell::Gone;
            }
            if let Some(due) = self.top().take_step_due() {
                visitor.lateness().note_frame(due);
            }
            if self.chrome.cramped && !was_cramped {
                self.top().look_away().await;
            }
            let give_up_at = decoder.patience().map(|patience| last_bytes + patience);
            let soon = [give_up_at, self.chrome.next_expiry(), self.repaint.map(|(at, _)| at)];
            let due = soon.into_iter().flatten().fold(last_input + limits.idle(), Instant::min);
            // Ringing early is harmless, and cheaper than moving the alarm at every key.
            if due < alarm.deadline() || alarm.is_elapsed() {
                alarm.as_mut().reset(due);
            }
            let mut events = Vec::new();
            tokio::select! {
                next = wait_for(&mut self.screens) => {
                    self.follow(next).await;
                    if self.top().is_watching_live() {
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
                        self.resize(size);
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
                    self.changed.extend(self.repaint.take_if(|(at, _)| *at <= now).map(|(_, part)| part));
                    self.changed.extend(self.chrome.expire().then_some(WHOLE));
                }
            }
            for event in events {
                pace.admit().await;
                last_input = last_bytes;
                Box::pin(self.handle(event)).await;
            }
        }
    }

    pub fn resize(&mut self, size: Size) {
        self.terminal.resize(size);
        self.changed.push(WHOLE);
    }

    fn sheet(&mut self, parts: &[Rect], click: Option<Position>) -> Sheet {
        let Ok(size) = self.terminal.size();
        let settings = self.visitor.settings();
        let mut look = settings.look(self.detected);
        if self.visitor.lateness().is_strained() {
            look.motion = false;
        }
        let screen = &mut **self.screens.last_mut().expect("the lobby is never closed");
        Sheet::draw(size, parts, look, settings.keys, click, |canvas| {
            self.chrome.draw(canvas, screen, &self.visitor)
        })
    }

    pub fn paint(&mut self) {
        if self.changed.is_empty() {
            return;
        }
        if self.changed.contains(&WHOLE) {
            self.changed.truncate(1);
            (self.changed[0], self.repaint) = (WHOLE, None);
            let mut abilities = self.visitor.settings().abilities(self.detected);
            if self.top().has_text_to_copy() {
                abilities.mouse = false;
            }
            self.terminal.set_abilities(abilities);
        }
        let mut parts = std::mem::take(&mut self.changed);
        let sheet = self.sheet(&parts, None);
        let Ok(()) = self.terminal.draw(sheet.cells());
        if parts == [WHOLE] {
            self.caret = sheet.caret;
            if self.detected.browser.is_some() {
                self.terminal.describe(&status(&self.screens, &self.chrome, sheet.is_secret));
            }
        }
        if let Some(Repaint { after, area }) = sheet.repaint {
            let (at, pending) = self.repaint.unwrap_or((Instant::now() + after, area));
            self.repaint = Some((at.min(Instant::now() + after), area.union(pending)));
        }
        parts.clear();
        self.changed = parts;
        self.terminal.set_caret(self.caret);
    }

    /// An alert calls the player to a match, so it goes once they see that, or it has ended.
    fn drop_stale_alert(&mut self) {
        let Some(room) = self.chrome.alert_for() else { return };
        let is_covered = self.chrome.help.is_some() || self.chrome.cramped;
        let is_seen = self.top().shows_match_in(room) && !is_covered;
        // The alert may come before the view in which its match begins.
        let has_match = self.screens.iter().any(|screen| screen.has_match_in(room));
        let has_ended = std::mem::replace(&mut self.had_alerted_match, has_match) && !has_match;
        if is_seen || has_ended {
            self.chrome.drop_alert();
            self.changed.push(WHOLE);
        }
    }

    async fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Text(text) | Notice::Earned(text) => self.chrome.announce(text),
            Notice::Alert(alert) => {
                let covered = self.chrome.help.is_some() || self.chrome.cramped;
                if self.top().shows_match_in(alert.room) && !covered {
                    return;
                }
                self.had_alerted_match = false;
                self.chrome.alert(alert.room, self.visitor.social().describe_alert(&alert));
                self.ring();
            }
            Notice::Invitation(invitation) => {
                self.chrome.invite(invitation);
                self.ring();
            }
            Notice::SettingsChanged => self.follow(Ok(Step::Refresh)).await,
            Notice::Ended(ending) => self.farewell = Some(ending.into()),
        }
        self.changed.push(WHOLE);
    }

    fn ring(&mut self) {
        if self.visitor.settings().bell {
            self.terminal.ring();
        }
    }

    pub fn controls(&mut self) -> Controls {
        let own = if self.chrome.help.is_some() { help::controls() } else { self.top().controls() };
        own.with(EVERYWHERE)
    }

    pub async fn handle(&mut self, event: Event) {
        let press = match event {
            _ if self.farewell.is_some() => None,
            Event::Key(Key::Ctrl('c')) => return self.follow(Ok(Step::Quit)).await,
            Event::Key(key) => Some(self.visitor.settings().keys.press(key, &self.controls())),
            Event::Click(at) => self.sheet(&[WHOLE], Some(at)).clicked,
            Event::Button(name) => {
                self.controls().actions.into_iter().find(|action| action.name == name).map(Action)
            }
            Event::Paste(text) => {
                self.top().paste(&text);
                self.changed.push(WHOLE);
                None
            }
            Event::CursorAt(column) => {
                self.note_glyph_width(column);
                None
            }
            Event::Excess => None,
        };
        if let Some(press) = press {
            self.changed.extend(self.chrome.clear_error().then_some(WHOLE));
            let next = self.press(press).await;
            self.follow(next).await;
        }
    }

    /// Only once, since F3 with a modifier is spelt like the terminal's answer.
    fn note_glyph_width(&mut self, columns: u16) {
        let is_first = !std::mem::replace(&mut self.is_measured, true);
        if is_first && Glyphs::measured(columns) != Glyphs::Unicode {
            self.detected.glyphs = Glyphs::measured(columns);
            self.changed.push(WHOLE);
        }
    }

    async fn press(&mut self, press: Press) -> Next {
        let was_warned = std::mem::take(&mut self.is_warned);
        let is_invited = self.chrome.invitation.is_some();
        if press == Action(ACCEPT) && is_invited && !was_warned && self.top().is_at_stake() {
            self.is_warned = true;
            return Err("That would leave your match. Accept again if you mean it.".into());
        }
        let answered =
            self.chrome.invitation.take_if(|_| matches!(press, Action(ACCEPT | DECLINE)));
        match (press, answered, &mut self.chrome.help) {
            (Action(REDRAW), ..) => {
                let Ok(()) = self.terminal.clear();
                Ok(Step::Redraw)
            }
            (Action(ACCEPT), Some((invitation, _)), _) => {
                Ok(Step::Go(Destination::Room { code: invitation.room, watch: false }))
            }
            (_, Some((invitation, _)), _) => {
                self.visitor.social().decline(&invitation);
                Ok(Step::Redraw)
            }
            (_, _, help @ Some(_)) => {
                *help = help.and_then(|scroll| match press {
                    Action(DOWN) => Some(scroll + 1),
                    Action(UP) => Some(scroll.saturating_sub(1)),
                    _ => None,
                });
                Ok(Step::Redraw)
            }
            (Action(HELP), _, help) => {
                *help = Some(0);
                self.top().look_away().await;
                Ok(Step::Refresh)
            }
            // Nobody should play a game that they cannot see.
            _ if self.chrome.cramped && press != Action(BACK) => Ok(Step::Quiet),
            _ => self.top().press(press).await,
        }
    }

    pub async fn follow(&mut self, next: Next) {
        let covered = self.chrome.help.is_some() || self.chrome.cramped;
        match next {
            Ok(Step::Quiet) => {}
            Ok(Step::Patch(parts)) if !covered => self.changed.extend(parts),
            Ok(Step::Patch(_) | Step::Redraw) => self.changed.push(WHOLE),
            next => {
                self.changed.push(WHOLE);
                Box::pin(self.navigate(next)).await;
            }
        }
    }

    async fn navigate(&mut self, mut next: Next) {
        loop {
            if matches!(next, Ok(Step::Open(_) | Step::Replace(_) | Step::Back | Step::Home(_))) {
                self.chrome.change_screen();
            }
            match next {
                Ok(Step::Quiet | Step::Redraw | Step::Patch(_)) => return,
                Ok(Step::Ring) => {
                    self.chrome.clear_error();
                    return self.ring();
                }
                Ok(Step::Say(text)) => return self.chrome.say(text, Hue::Green),
                Ok(Step::Announce(text)) => return self.chrome.announce(text),
                Ok(Step::Alert(text)) => {
                    self.chrome.say(text, Hue::Gold);
                    return self.ring();
                }
                Ok(Step::Copy(text)) => {
                    self.terminal.copy(&text);
                    return self.chrome.say("Copied, if your terminal allows it.", Hue::Green);
                }
                Err(refusal) => return self.chrome.say(refusal, Hue::Red),
                Ok(Step::Quit) => {
                    self.close_down_to(1).await;
                    self.farewell = Some(Farewell::Left);
                    return;
                }
                Ok(Step::Refresh) => {}
                Ok(Step::Open(screen)) => {
                    self.top().look_away().await;
                    self.screens.push(screen);
                }
                Ok(Step::Replace(screen)) => {
                    self.close_down_to(self.screens.len() - 1).await;
                    self.screens.push(screen);
                }
                Ok(Step::Back) => self.close_down_to(self.screens.len() - 1).await,
                Ok(Step::Done(text)) => {
                    self.chrome.say(text, Hue::Green);
                    self.close_down_to(self.screens.len() - 1).await;
                }
                Ok(Step::Home(text)) => {
                    text.into_iter().for_each(|text| self.chrome.say(text, Hue::Gold));
                    self.close_down_to(1).await;
                }
                Ok(Step::Go(destination)) => {
                    next = self.go(destination).await;
                    continue;
                }
                Ok(Step::Enter(session)) => {
                    self.close_down_to(1).await;
                    next = open(RoomScreen::new(self.visitor.clone(), *session));
                    continue;
                }
            }
            next = self.top().refresh().await;
        }
    }

    async fn go(&mut self, destination: Destination) -> Next {
        match self.visitor.play().doorstep(&destination).await? {
            Some(doorstep) => {
                show(&self.visitor, Arrival::new(self.visitor.clone(), destination, doorstep)).await
            }
            None => Ok(Step::Enter(
                self.visitor.play().join(destination, ClientMode::Screen).await?.into(),
            )),
        }
    }

    async fn close_down_to(&mut self, depth: usize) {
        self.chrome.help = None;
        for mut screen in self.screens.split_off(depth.max(1)) {
            screen.close().await;
        }
    }
}
