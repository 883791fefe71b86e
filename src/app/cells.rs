//! What a terminal shows, and which parts of that are out of date.

use ratatui::layout::{Position, Rect, Size};
use tokio::time::Instant;

use super::chrome::Chrome;
use crate::{
    hub::Visitor,
    render::{
        terminal::{Areas, has_text_to_copy},
        view::PageView,
    },
    term::{Abilities, Glyphs, Terminal},
    ui::{FrameBuffer, Press, Repaint},
};

const WHOLE: Rect = Rect::new(0, 0, u16::MAX, u16::MAX);

pub struct Cells {
    pub terminal: Terminal,
    pub areas: Areas,
    detected: Abilities,
    /// Whether the terminal has said how wide it draws a box character.
    is_measured: bool,
    changed: Vec<Rect>,
    repaint: Option<(Instant, Rect)>,
    caret: Option<Position>,
}

impl Cells {
    pub fn new(visitor: &Visitor, size: Size, detected: Abilities) -> Self {
        let mut terminal = Terminal::enter(size, visitor.settings().abilities(detected));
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
            repaint: None,
            caret: None,
        }
    }

    /// `None` is the whole screen.
    pub fn outdate(&mut self, parts: Option<Vec<Rect>>) {
        match parts {
            Some(parts) => self.changed.extend(parts),
            None => self.changed.push(WHOLE),
        }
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
        self.changed.extend(self.repaint.take_if(|(at, _)| *at <= now).map(|(_, part)| part));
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
        FrameBuffer::draw(size, parts, look, settings.keys, click, |canvas| {
            chrome.draw(canvas, view, &mut self.areas, visitor)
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
        let buffer = self.buffer(view, chrome, visitor, &parts, None);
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
