//! What a terminal shows, and which parts of that are out of date.

use ratatui::layout::{Position, Rect, Size};
use tokio::time::Instant;

use super::chrome::Chrome;
use crate::{
    hub::Visitor,
    kit::stage::Screen,
    render::{
        terminal::{Areas, has_text_to_copy},
        view::{MatchView, PageView, ViewState},
    },
    term::{Abilities, Glyphs, Terminal},
    ui::{FrameBuffer, Keymap, Look, Press, Repaint},
};

const WHOLE: Rect = Rect::new(0, 0, u16::MAX, u16::MAX);

pub struct Cells {
    pub terminal: Terminal,
    pub areas: Areas,
    detected: Abilities,
    /// Whether the terminal has said how wide it draws a box character.
    is_measured: bool,
    changed: Vec<Rect>,
    /// Whether all of those are in a game's picture.
    is_only_picture: bool,
    /// As the last frame was drawn. A change of either redraws the whole screen.
    style: (Look, Keymap),
    repaint: Option<(Instant, Rect)>,
    caret: Option<Position>,
}

impl Cells {
    pub fn new(visitor: &Visitor, size: Size, detected: Abilities) -> Self {
        let settings = visitor.settings();
        let mut terminal = Terminal::enter(size, settings.abilities(detected));
        // An answer comes back in the same way as a click.
        if detected.mouse {
            terminal.ask_glyph_width();
        }
        Self {
            terminal,
            areas: Areas::default(),
            detected,
            is_measured: false,
            changed: vec![WHOLE],
            is_only_picture: false,
            style: (settings.look(detected), settings.keys),
            repaint: None,
            caret: None,
        }
    }

    /// `None` is the whole screen.
    pub fn outdate(&mut self, parts: Option<Vec<Rect>>) {
        self.is_only_picture = false;
        match parts {
            Some(parts) => self.changed.extend(parts),
            None => self.changed.push(WHOLE),
        }
    }

    pub fn outdate_board(&mut self, view: &PageView) {
        let parts = self.areas.changes_of_board(view).unwrap_or(&[WHOLE]);
        let game = view.match_view().and_then(MatchView::game);
        self.is_only_picture = (self.is_only_picture || self.changed.is_empty())
            && game.is_some_and(Screen::has_only_picture_changed)
            && !parts.contains(&WHOLE);
        self.changed.extend(parts);
    }

    pub fn can_paint_picture_alone(&self, chrome: &Chrome) -> bool {
        self.is_only_picture && self.areas.is_board_clear && chrome.leaves_page_clear()
    }

    pub fn is_whole_screen_changed(&self) -> bool {
        self.changed.contains(&WHOLE)
    }

    pub fn resize(&mut self, size: Size) {
        self.terminal.resize(size);
        self.outdate(None);
    }

    /// Only the first answer counts, since F3 with a modifier sends the same bytes as one.
    pub fn note_glyph_width(&mut self, columns: u16) {
        let is_first = !std::mem::replace(&mut self.is_measured, true);
        if is_first && Glyphs::measured(columns) != Glyphs::Unicode {
            self.detected.glyphs = Glyphs::measured(columns);
            self.outdate(None);
        }
    }

    pub fn next_change(&self) -> Option<Instant> {
        self.repaint.map(|(at, _)| at)
    }

    pub fn note_time(&mut self, now: Instant) {
        if let Some((_, part)) = self.repaint.take_if(|(at, _)| *at <= now) {
            self.outdate(Some(vec![part]));
        }
    }

    fn buffer(
        &mut self,
        view: &mut PageView,
        chrome: &mut Chrome,
        visitor: &Visitor,
        parts: &[Rect],
        click: Option<Position>,
    ) -> FrameBuffer {
        let size = self.terminal.size();
        let settings = visitor.settings();
        let mut look = settings.look(self.detected);
        if visitor.lateness().is_strained() {
            look.motion = false;
        }
        self.style = (look, settings.keys.clone());
        FrameBuffer::draw(size, parts, look, settings.keys, click, |canvas| {
            chrome.draw(canvas, view, &mut self.areas, visitor)
        })
    }

    /// Goes round the header, the footer and the layout, none of which a step can have changed.
    fn buffer_of_picture(&self, view: &mut PageView, parts: &[Rect]) -> FrameBuffer {
        let (look, keymap) = self.style.clone();
        FrameBuffer::draw(self.terminal.size(), parts, look, keymap, None, |screen| {
            if let (ViewState::Match(match_view), Some(board)) =
                (&mut view.state, view.page.board())
                && let Some((_, game)) = &mut match_view.game
            {
                game.draw_picture(screen, &board.scene);
            }
        })
    }

    pub fn clicked(
        &mut self,
        view: &mut PageView,
        chrome: &mut Chrome,
        visitor: &Visitor,
        at: Position,
    ) -> Option<Press> {
        self.buffer(view, chrome, visitor, &[WHOLE], Some(at)).clicked
    }

    pub fn paint(&mut self, view: &mut PageView, chrome: &mut Chrome, visitor: &Visitor) {
        let is_picture = self.can_paint_picture_alone(chrome);
        self.is_only_picture = false;
        if self.changed.is_empty() {
            return;
        }
        if self.is_whole_screen_changed() {
            self.changed.clear();
            self.changed.push(WHOLE);
            self.repaint = None;
            let mut abilities = visitor.settings().abilities(self.detected);
            abilities.mouse &= !has_text_to_copy(&view.page);
            self.terminal.set_abilities(abilities);
        }
        let mut parts = std::mem::take(&mut self.changed);
        let buffer = if is_picture {
            self.buffer_of_picture(view, &parts)
        } else {
            self.buffer(view, chrome, visitor, &parts, None)
        };
        self.terminal.draw(buffer.cells());
        if parts == [WHOLE] {
            self.caret = buffer.caret;
        }
        if let Some(Repaint { after, area }) = buffer.repaint {
            let (at, pending) = self.repaint.unwrap_or((Instant::now() + after, area));
            self.repaint = Some((at.min(Instant::now() + after), area.union(pending)));
        }
        parts.clear();
        self.changed = parts;
        self.terminal.set_caret(self.caret);
    }
}
