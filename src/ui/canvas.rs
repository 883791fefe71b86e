//! Drawing that cannot go out of bounds.

use std::{cell::RefCell, time::Duration};

use ratatui::{
    buffer::Cell,
    layout::{Position, Rect, Size},
    style::{Color, Modifier, Style},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Ink, KeyAction, Keymap, Look, Press, shortened, width_of};

thread_local! {
    /// Shared by every player drawn on this thread, because it is too large for each to have one.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

#[derive(Default)]
struct Scratch {
    /// Row by row. Outside `parts` they are left over from other frames, and are never read.
    cells: Vec<Cell>,
    /// What is being drawn.
    parts: Vec<Rect>,
}

/// A part of the screen that will look different after a time, though nothing happens.
#[derive(Clone, Copy, Debug)]
pub struct Repaint {
    pub after: Duration,
    pub area: Rect,
}

/// One frame being drawn, or only the parts of it that have changed.
pub struct FrameBuffer {
    scratch: Scratch,
    size: Size,
    look: Look,
    keymap: Keymap,
    click: Option<Position>,
    has_wide: bool,
    /// What a notice will be drawn over.
    covered: Rect,
    /// What the click landed on.
    pub clicked: Option<Press>,
    /// Where text is being typed.
    pub caret: Option<Position>,
    pub repaint: Option<Repaint>,
    /// Text that was cut off, or printed over other text.
    #[cfg(test)]
    pub faults: Vec<String>,
    #[cfg(test)]
    pub clickable: Vec<Press>,
}

impl FrameBuffer {
    /// Draws `parts` of a screen, in one pass. To find what was clicked, the screen is drawn
    /// with `click` set, and each widget tests the position.
    pub fn draw(
        size: Size,
        parts: &[Rect],
        look: Look,
        keymap: Keymap,
        click: Option<Position>,
        draw: impl FnOnce(&mut Canvas),
    ) -> Self {
        let (clip, mut scratch) = (Rect::from(size), SCRATCH.take());
        let width = usize::from(size.width);
        let length = scratch.cells.len().max(width * usize::from(size.height));
        scratch.cells.resize(length, Cell::EMPTY);
        let on_screen = parts.iter().map(|part| part.intersection(clip));
        scratch.parts.clear();
        scratch.parts.extend(on_screen.filter(|part| !part.is_empty()));
        for row in scratch.parts.iter().flat_map(|part| part.rows()) {
            let start = usize::from(row.y) * width + usize::from(row.x);
            scratch.cells[start..][..row.width.into()].fill(Cell::EMPTY);
        }
        let clip = scratch.around_parts_in(clip);
        let mut buffer = Self {
            scratch,
            size,
            look,
            keymap,
            click,
            has_wide: false,
            covered: Rect::ZERO,
            clicked: None,
            caret: None,
            repaint: None,
            #[cfg(test)]
            faults: Vec::new(),
            #[cfg(test)]
            clickable: Vec::new(),
        };
        let (width, height) = (size.width.into(), size.height.into());
        draw(&mut Canvas { buffer: &mut buffer, left: 0, top: 0, width, height, clip });
        buffer
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.size.width) + usize::from(x)
    }

    /// Each part's cells, row by row, with their columns and rows.
    pub fn cells(&self) -> impl Iterator<Item = (u16, u16, &Cell)> {
        self.scratch.parts.iter().flat_map(|part| part.rows()).flat_map(|row| {
            let cells = &self.scratch.cells[self.index(row.x, row.y)..][..row.width.into()];
            (row.x..).zip(cells).map(move |(x, cell)| (x, row.y, cell))
        })
    }

    #[cfg(any(test, fuzzing))]
    pub fn to_buffer(&self) -> ratatui::buffer::Buffer {
        let mut buffer = ratatui::buffer::Buffer::empty(Rect::from(self.size));
        for (x, y, cell) in self.cells() {
            buffer[(x, y)] = cell.clone();
        }
        buffer
    }
}

impl Scratch {
    /// The least rectangle that holds all of `area` that is being drawn.
    fn around_parts_in(&self, area: Rect) -> Rect {
        let overlapping = self.parts.iter().filter(|part| part.intersects(area));
        overlapping.map(|part| part.intersection(area)).reduce(Rect::union).unwrap_or_default()
    }
}

impl Drop for FrameBuffer {
    fn drop(&mut self) {
        SCRATCH.set(std::mem::take(&mut self.scratch));
    }
}

/// A rectangle of a frame, with its own coordinates. They are signed and whatever falls outside is
/// left out, so no size of terminal needs a check.
pub struct Canvas<'a> {
    buffer: &'a mut FrameBuffer,
    left: i32,
    top: i32,
    pub width: i32,
    pub height: i32,
    clip: Rect,
}

impl Canvas<'_> {
    pub fn look(&self) -> Look {
        self.buffer.look
    }

    /// Where a rectangle of this canvas is on the screen.
    pub fn locate(&self, x: i32, y: i32, width: i32, height: i32) -> Rect {
        let within = |at: i32, most: u16| at.clamp(0, most.into()) as u16;
        let Size { width: columns, height: rows } = self.buffer.size;
        let (x, y) = (self.left + x, self.top + y);
        let (left, top) = (within(x, columns), within(y, rows));
        let (right, bottom) = (within(x + width, columns), within(y + height, rows));
        Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    pub fn part(&mut self, x: i32, y: i32, width: i32, height: i32) -> Canvas<'_> {
        let mut clip = Rect::ZERO;
        if !self.is_hidden() {
            let area = self.clip.intersection(self.locate(x, y, width, height));
            clip = self.buffer.scratch.around_parts_in(area);
        }
        let (left, top) = (self.left + x, self.top + y);
        Canvas { buffer: self.buffer, left, top, width: width.max(0), height: height.max(0), clip }
    }

    /// A part of at most this size, in the middle.
    pub fn middle(&mut self, width: i32, height: i32) -> Canvas<'_> {
        let (width, height) = (width.min(self.width), height.min(self.height));
        self.part((self.width - width) / 2, (self.height - height) / 2, width, height)
    }

    pub fn rows(&mut self, y: i32, height: i32) -> Canvas<'_> {
        self.part(0, y, self.width, height)
    }

    /// Whether nothing drawn here would be kept, so that working it out can be skipped.
    pub fn is_hidden(&self) -> bool {
        self.clip.is_empty()
    }

    /// Whether all that is being drawn of it is clear of its outermost cells.
    pub(super) fn is_edge_hidden(&self) -> bool {
        self.locate(1, 1, self.width - 2, self.height - 2).intersection(self.clip) == self.clip
    }

    fn shows_row(&self, y: i32) -> bool {
        (self.clip.top().into()..self.clip.bottom().into()).contains(&(self.top + y))
    }

    fn put(&mut self, x: i32, y: i32, symbol: &str, width: i32, style: Style) {
        let x = self.left + x;
        if x >= self.clip.left().into() && x + width <= self.clip.right().into() {
            let (x, y) = (x as u16, (self.top + y) as u16);
            let (index, cells) = (self.buffer.index(x, y), &mut self.buffer.scratch.cells);
            // A wide character on the left would hide this cell.
            if self.buffer.has_wide && x > 0 && cells[index - 1].symbol().width() > 1 {
                cells[index - 1].reset();
            }
            cells[index].set_symbol(symbol).set_style(style);
            if width > 1 {
                self.buffer.has_wide = true;
            }
        }
    }

    /// Only in a whole frame, in which nothing is left out on purpose.
    #[cfg(test)]
    fn note_faults(&mut self, x: i32, y: i32, text: &str) {
        if self.buffer.scratch.parts != [Rect::from(self.buffer.size)] {
            return;
        }
        for (at, _) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
            let cell = self.locate(x + width_of(&text[..at]), y, 1, 1);
            if cell.is_empty() || !self.clip.contains(cell.as_position()) {
                return self.buffer.faults.push(format!("{text} is cut"));
            }
            let under = self.buffer.scratch.cells[self.buffer.index(cell.x, cell.y)].symbol();
            if under.contains(char::is_alphanumeric) {
                return self.buffer.faults.push(format!("{text} is over other text"));
            }
        }
    }

    /// Returns the column after the text.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, ink: Ink) -> i32 {
        #[cfg(test)]
        self.note_faults(x, y, text);
        if self.is_hidden() || !self.shows_row(y) {
            return x + width_of(text);
        }
        // Words that do not fit say so. Pictures and lines are simply cut.
        let overflows = x >= 0
            && x + text.len() as i32 > self.width
            && x + width_of(text.trim_end()) > self.width;
        if overflows && x < self.width && text.contains(char::is_alphabetic) {
            self.text(x, y, &shortened(text, self.width - x), ink);
            return x + width_of(text);
        }
        let style = self.look().style(ink);
        // Finding clusters is slow, and the arcade's own text has only single characters.
        if text.chars().all(is_narrow_and_alone) {
            for c in text.chars() {
                self.put(x, y, c.encode_utf8(&mut [0; 4]), 1, style);
                x += 1;
            }
        } else {
            for cluster in text.graphemes(true).filter(|it| !it.contains(char::is_control)) {
                let width = cluster.width().min(2) as i32;
                if width > 0 {
                    self.put(x, y, cluster, width, style);
                }
                x += width;
            }
        }
        x
    }

    pub fn spans(&mut self, x: i32, y: i32, spans: &[(&str, Ink)]) -> i32 {
        spans.iter().fold(x, |x, (text, ink)| self.text(x, y, text, *ink))
    }

    pub fn centred(&mut self, y: i32, text: &str, ink: Ink) {
        self.centred_spans(y, &[(text, ink)]);
    }

    pub fn centred_spans(&mut self, y: i32, spans: &[(&str, Ink)]) {
        let width: i32 = spans.iter().map(|(text, _)| width_of(text)).sum();
        self.spans(((self.width - width) / 2).max(0), y, spans);
    }

    pub fn right(&mut self, y: i32, text: &str, ink: Ink) {
        self.text(self.width - width_of(text), y, text, ink);
    }

    /// Covers the canvas with one narrow symbol.
    pub fn fill(&mut self, symbol: &str, ink: Ink) {
        if self.is_hidden() {
            return;
        }
        let style = self.look().style(ink);
        for part in 0..self.buffer.scratch.parts.len() {
            let area = self.buffer.scratch.parts[part].intersection(self.clip);
            for y in area.top()..area.bottom() {
                for x in area.left()..area.right() {
                    self.put(i32::from(x) - self.left, i32::from(y) - self.top, symbol, 1, style);
                }
            }
        }
    }

    /// Whether nothing has been drawn in a cell, as far as this frame knows.
    pub fn is_blank(&self, x: i32, y: i32) -> bool {
        let at = self.locate(x, y, 1, 1).as_position();
        if !self.buffer.scratch.parts.iter().any(|part| part.contains(at)) {
            return true;
        }
        let cell = &self.buffer.scratch.cells[self.buffer.index(at.x, at.y)];
        cell.symbol() == " "
            && cell.bg == Color::Reset
            && !cell.modifier.contains(Modifier::REVERSED)
    }

    /// Changes the ink of what is already drawn.
    pub fn tint(&mut self, ink: Ink) {
        let style = self.look().style(ink);
        for at in self.clip.positions() {
            let index = self.buffer.index(at.x, at.y);
            self.buffer.scratch.cells[index].set_style(style);
        }
    }

    /// Where this canvas is on the screen.
    pub fn area(&self) -> Rect {
        self.locate(0, 0, self.width, self.height)
    }

    pub fn keymap(&self) -> &Keymap {
        &self.buffer.keymap
    }

    /// What this player presses for an action.
    pub fn key_for(&self, action: KeyAction) -> String {
        self.buffer.keymap.name(action)
    }

    /// Rests the terminal's own cursor on a cell.
    pub fn place_caret(&mut self, x: i32, y: i32) {
        let cell = self.locate(x, y, 1, 1);
        self.buffer.caret = (!cell.is_empty()).then(|| cell.as_position());
    }

    /// Says that this will be drawn over last of all.
    pub fn mark_as_covered(&mut self) {
        self.buffer.covered = self.area();
    }

    /// Its rows above any notice that covers its foot.
    pub fn rows_in_sight(&self) -> i32 {
        let (area, covered) = (self.area(), self.buffer.covered);
        let hides_foot = area.intersects(covered)
            && covered.bottom() >= area.bottom()
            && covered.top() > area.top();
        if hides_foot { i32::from(covered.top()) - self.top } else { self.height }
    }

    /// What a click anywhere on this canvas means.
    pub fn on_click(&mut self, press: Option<Press>) {
        #[cfg(test)]
        self.buffer.clickable.extend(press.filter(|_| !self.clip.is_empty()));
        if self.buffer.click.is_some_and(|at| self.clip.contains(at)) {
            self.buffer.clicked = press;
        }
    }

    /// Asks for this canvas to be drawn again after a time.
    pub fn repaint_after(&mut self, after: Duration) {
        self.ask_for_repaint(after, self.area());
    }

    /// Asks for the whole screen to be drawn again, for when the footer's keys will change too.
    pub fn repaint_screen_after(&mut self, after: Duration) {
        self.ask_for_repaint(after, Rect::from(self.buffer.size));
    }

    fn ask_for_repaint(&mut self, after: Duration, area: Rect) {
        let old = self.buffer.repaint.unwrap_or(Repaint { after, area });
        self.buffer.repaint =
            Some(Repaint { after: after.min(old.after), area: area.union(old.area) });
    }
}

fn is_narrow_and_alone(c: char) -> bool {
    matches!(c, ' '..='~' | '·' | '•' | '…' | '★' | '←'..='↓' | '\u{2500}'..='\u{25fc}')
}
