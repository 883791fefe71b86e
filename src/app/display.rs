//! What a terminal shows, and which parts of that are out of date.

use std::sync::Arc;

use ratatui::{
    backend::Backend,
    layout::{Position, Rect, Size},
};
use tokio::time::Instant;

use super::chrome::Chrome;
use crate::{
    engine::Scene,
    hub::Visitor,
    pages::{Page, find},
    render::{
        terminal::{Frame, has_text_to_copy},
        view::{Focus, PageView, State},
    },
    term::{Abilities, Browser, Glyphs, Terminal},
    ui::{Hue, Press, Repaint, Sheet},
};

const WHOLE: Rect = Rect::new(0, 0, u16::MAX, u16::MAX);

pub struct Display {
    visitor: Arc<Visitor>,
    pub terminal: Terminal,
    pub chrome: Chrome,
    frame: Frame,
    pub detected: Abilities,
    /// Whether the terminal has said how wide it draws a box character.
    is_measured: bool,
    changed: Vec<Rect>,
    repaint: Option<(Instant, Rect)>,
    caret: Option<Position>,
}

impl Display {
    pub fn new(visitor: Arc<Visitor>, size: Size, detected: Abilities) -> Self {
        Self {
            terminal: Terminal::enter(size, visitor.settings().abilities(detected)),
            chrome: Chrome::new(detected.browser != Some(Browser::Touch)),
            frame: Frame::default(),
            visitor,
            detected,
            is_measured: false,
            changed: vec![WHOLE],
            repaint: None,
            caret: None,
        }
    }

    pub fn redraw(&mut self) {
        self.changed.push(WHOLE);
    }

    /// `None` is the whole screen.
    fn patch(&mut self, parts: Option<Vec<Rect>>) {
        match parts {
            Some(parts) if !self.chrome.covers_page() => self.changed.extend(parts),
            _ => self.redraw(),
        }
    }

    pub fn is_whole_screen_changed(&self) -> bool {
        self.changed.contains(&WHOLE)
    }

    pub fn say(&mut self, text: impl ToString, hue: Hue) {
        self.chrome.say(text, hue);
        self.redraw();
    }

    pub fn announce(&mut self, text: String) {
        self.chrome.announce(text);
        self.redraw();
    }

    pub fn ring(&mut self) {
        if self.visitor.settings().bell {
            self.terminal.ring();
        }
    }

    pub fn copy(&mut self, text: &str) {
        self.terminal.copy(text);
        self.say("Copied, if your terminal allows it.", Hue::Green);
    }

    /// Another page has come to the top.
    pub fn turn_page(&mut self) {
        self.chrome.turn_page();
        self.redraw();
    }

    pub fn focus_moved(&mut self, view: &PageView, from: Focus) {
        let State::Lobby(to) = view.state else { return };
        let areas = [from, to].map(|focus| self.frame.area_of(focus));
        let mut parts: Option<Vec<_>> = areas.into_iter().collect();
        parts.iter_mut().for_each(Vec::dedup);
        self.patch(parts);
    }

    /// Rings if the match has begun to wait for the player.
    fn call_to_match(&mut self, view: &PageView, before: Option<&Scene>) {
        if let Some((game, scene)) = view.table().and_then(|table| table.game(&view.page))
            && game.wants_attention(scene)
            && !before.is_some_and(|before| game.wants_attention(before))
        {
            self.chrome.clear_error();
            self.redraw();
            self.ring();
        }
    }

    pub fn board_changed(&mut self, view: &PageView, before: &Scene) {
        self.call_to_match(view, Some(before));
        self.patch(self.frame.changes_of_board(view, before));
    }

    pub fn page_changed(&mut self, view: &PageView, old: &Page) {
        let same_match =
            old.board().filter(|old| view.page.board().is_some_and(|it| it.id == old.id));
        self.call_to_match(view, same_match.map(|board| &board.scene));
        self.patch(self.frame.changes(view, old));
        let Some((old, chat)) = find!(old, Chat).zip(find!(view.page, Chat)) else { return };
        if chat.last_number() <= old.last_number() {
            return;
        }
        let mut lines = chat.lines();
        lines.retain(|line| line.number > old.last_number());
        let is_mentioned = lines.iter().any(|line| chat.mentions_listener(line));
        if is_mentioned {
            self.ring();
        }
        if let Some(line) =
            lines.last().filter(|_| view.table().is_some() && !self.frame.shows_chat())
        {
            let hue = if is_mentioned { Hue::Gold } else { Hue::Green };
            self.say(format!("{}: {}", line.from.name, line.text), hue);
        }
    }

    pub fn resize(&mut self, size: Size) {
        self.terminal.resize(size);
        self.redraw();
    }

    /// Only once, since F3 with a modifier is spelt like the terminal's answer.
    pub fn note_glyph_width(&mut self, columns: u16) {
        let is_first = !std::mem::replace(&mut self.is_measured, true);
        if is_first && Glyphs::measured(columns) != Glyphs::Unicode {
            self.detected.glyphs = Glyphs::measured(columns);
            self.redraw();
        }
    }

    /// When something on the screen will change by itself.
    pub fn next_change(&self) -> Option<Instant> {
        self.chrome.next_expiry().into_iter().chain(self.repaint.map(|(at, _)| at)).min()
    }

    pub fn note_time(&mut self, now: Instant) {
        self.changed.extend(self.repaint.take_if(|(at, _)| *at <= now).map(|(_, part)| part));
        self.changed.extend(self.chrome.expire().then_some(WHOLE));
    }

    fn sheet(&mut self, view: &mut PageView, parts: &[Rect], click: Option<Position>) -> Sheet {
        let Ok(size) = self.terminal.size();
        let settings = self.visitor.settings();
        let mut look = settings.look(self.detected);
        if self.visitor.lateness().is_strained() {
            look.motion = false;
        }
        Sheet::draw(size, parts, look, settings.keys, click, |canvas| {
            self.chrome.draw(canvas, view, &mut self.frame, &self.visitor)
        })
    }

    pub fn clicked(&mut self, view: &mut PageView, at: Position) -> Option<Press> {
        self.sheet(view, &[WHOLE], Some(at)).clicked
    }

    /// Returns whether what is being typed is a secret.
    pub fn paint(&mut self, view: &mut PageView) -> bool {
        if self.changed.is_empty() {
            return false;
        }
        if self.is_whole_screen_changed() {
            self.changed.truncate(1);
            (self.changed[0], self.repaint) = (WHOLE, None);
            let mut abilities = self.visitor.settings().abilities(self.detected);
            abilities.mouse &= !has_text_to_copy(&view.page);
            self.terminal.set_abilities(abilities);
        }
        let mut parts = std::mem::take(&mut self.changed);
        let sheet = self.sheet(view, &parts, None);
        let Ok(()) = self.terminal.draw(sheet.cells());
        if parts == [WHOLE] {
            self.caret = sheet.caret;
        }
        if let Some(Repaint { after, area }) = sheet.repaint {
            let (at, pending) = self.repaint.unwrap_or((Instant::now() + after, area));
            self.repaint = Some((at.min(Instant::now() + after), area.union(pending)));
        }
        parts.clear();
        self.changed = parts;
        self.terminal.set_caret(self.caret);
        sheet.is_secret
    }
}
