//! What a visit is shown on, and what each kind of change to a page means for that.

use std::sync::Arc;

use tokio::time::Instant;

use super::{
    cells::Cells,
    chrome::{AlertKind, Chrome, ToastKind},
    live::{Cue, LivePage, Outdated},
};
use crate::{
    engine::Scene,
    hub::Visitor,
    pages::{Page, find},
    render::view::{LobbyFocus, MatchView, PageView, ViewState},
};

pub enum Medium {
    Terminal(Cells),
    Browser(LivePage),
}

pub struct Surface {
    visitor: Arc<Visitor>,
    pub chrome: Chrome,
    pub medium: Medium,
}

impl Surface {
    pub fn new(visitor: Arc<Visitor>, medium: Medium) -> Self {
        Self { visitor, chrome: Chrome::default(), medium }
    }

    pub fn redraw(&mut self) {
        match &mut self.medium {
            Medium::Terminal(cells) => cells.outdate(None),
            Medium::Browser(page) => page.outdate(Outdated::All),
        }
    }

    pub fn say(&mut self, text: impl ToString, kind: ToastKind) {
        self.chrome.say(text, kind);
        self.redraw();
    }

    /// A browser has its own choice of whether to make a sound.
    pub fn ring(&mut self, alert: AlertKind) {
        match &mut self.medium {
            Medium::Terminal(cells) if self.visitor.settings().bell => {
                cells.terminal.ring(alert.words())
            }
            Medium::Terminal(_) => {}
            Medium::Browser(page) => page.cue(Cue::Alert { sound: alert, words: alert.words() }),
        }
    }

    pub fn copy(&mut self, text: &str) {
        match &mut self.medium {
            Medium::Terminal(cells) => {
                cells.terminal.copy(text);
                self.say("Copied, if your terminal allows it.", ToastKind::Done);
            }
            Medium::Browser(page) => page.cue(Cue::Copy(text.into())),
        }
    }

    /// Another page has come to the top.
    pub fn turn_page(&mut self) {
        if let Medium::Browser(page) = &mut self.medium {
            page.number = page.number.wrapping_add(1);
        }
        self.chrome.turn_page();
        self.redraw();
    }

    /// The terminal, if a part of it can be drawn again by itself.
    fn patchable(&mut self) -> Option<&mut Cells> {
        match &mut self.medium {
            Medium::Terminal(cells) if !self.chrome.covers_page() => Some(cells),
            _ => None,
        }
    }

    pub fn focus_moved(&mut self, view: &PageView, from: LobbyFocus) {
        let (ViewState::Lobby(cursor), Some(cells)) = (&view.state, self.patchable()) else {
            return self.redraw();
        };
        let parts =
            [cursor.place_of(from), cursor.place_of(cursor.focus), Some(cells.areas.preview)];
        cells.outdate(parts.into_iter().collect());
    }

    /// Rings if the match has begun to wait for the player, and tells a browser's screen reader what
    /// has happened in it.
    fn follow_match(&mut self, view: &PageView, before: Option<&Scene>) {
        let Some(game) = view.match_view().and_then(MatchView::game) else {
            return;
        };
        if game.is_newly_awaited() {
            self.chrome.clear_error();
            self.redraw();
            self.ring(AlertKind::Turn);
        }
        if let (Medium::Browser(page), Some(board)) = (&mut self.medium, view.page.board()) {
            let scene = &board.scene;
            // A replay can go backwards, which is no news.
            let before = before.filter(|before| before.now <= scene.now || !scene.replay);
            if let Some(before) = before.filter(|_| game.has_news()) {
                for line in board.ruleset.announce(before, scene) {
                    page.cue(Cue::Tell(line));
                }
            }
        }
    }

    pub fn board_changed(&mut self, view: &PageView, before: &Scene) {
        self.follow_match(view, Some(before));
        if let Medium::Browser(page) = &mut self.medium {
            return page.outdate(Outdated::Board);
        }
        match self.patchable() {
            Some(cells) => cells.outdate_board(view),
            None => self.redraw(),
        }
    }

    pub fn page_changed(&mut self, view: &PageView, old: &Page) {
        match self.patchable() {
            Some(cells) => cells.outdate(cells.areas.changes(view, old)),
            None => self.redraw(),
        }
        let shows_chat = match &self.medium {
            Medium::Terminal(cells) => cells.areas.shows_chat(),
            Medium::Browser(_) => true,
        };
        self.tell_news(view, old, shows_chat);
    }

    /// Rings for a turn or a mention, and gives a room's new line as a notice if its chat is hidden.
    pub fn tell_news(&mut self, view: &PageView, old: &Page, shows_chat: bool) {
        let same_match =
            old.board().filter(|old| view.page.board().is_some_and(|it| it.id == old.id));
        self.follow_match(view, same_match.map(|board| &board.scene));
        let Some((old, chat)) = find!(old, Chat).zip(find!(view.page, Chat)) else { return };
        if chat.last_number() <= old.last_number() {
            return;
        }
        let mut lines = chat.lines();
        lines.retain(|line| line.number > old.last_number());
        let is_mentioned = lines.iter().any(|line| chat.mentions_listener(line));
        if is_mentioned {
            self.ring(AlertKind::Mention);
        }
        if let Some(line) = lines.last().filter(|_| view.match_view().is_some() && !shows_chat) {
            let kind = if is_mentioned { ToastKind::Notice } else { ToastKind::Done };
            self.say(format!("{}: {}", line.from.name, line.text), kind);
        }
    }

    /// Whether all that has happened since the last frame is a step or a stroke.
    pub fn has_only_picture_changed(&self) -> bool {
        matches!(&self.medium, Medium::Terminal(cells) if cells.can_paint_picture_alone(&self.chrome))
    }

    /// When something on it will change by itself.
    pub fn next_change(&self) -> Option<Instant> {
        let own = match &self.medium {
            Medium::Terminal(cells) => cells.next_change(),
            Medium::Browser(page) => page.next_change(),
        };
        self.chrome.next_expiry().into_iter().chain(own).min()
    }

    pub fn note_time(&mut self, now: Instant) {
        match &mut self.medium {
            Medium::Terminal(cells) => cells.note_time(now),
            Medium::Browser(page) => page.note_time(now),
        }
        if self.chrome.expire() {
            self.redraw();
        }
    }
}
