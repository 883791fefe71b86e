//! Changes to a screen, as the escape sequences of a real terminal.

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use ratatui::{
    buffer::Cell,
    layout::{Position, Size},
};

use super::{
    Abilities, Glyphs,
    pen::{CellStyle, write_number},
};

/// Alternate screen, no wrapping at the margin, marked pastes.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?7l\x1b[?2004h";
const LEAVE: &[u8] = b"\x1b[m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?1049l";
/// Draws a box character in the corner, and asks where that left the cursor.
const WIDTH_PROBE: &str = "\x1b[H─\x1b[6n";
const SHOW_CURSOR: &[u8] = b"\x1b[?25h";
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
/// Clicks, then drags where the terminal knows them, and positions of any size.
const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l";

/// Gives a client its terminal back, whatever state it was left in.
pub fn restore() -> Vec<u8> {
    [MOUSE_OFF, LEAVE, SHOW_CURSOR].concat()
}

const ROW_UP: &[u8] = b"\x1bM";
/// A line feed would also return the carriage, on a terminal that ssh has not made raw.
const ROW_DOWN: &[u8] = b"\x1b[B";
const BACKSPACE: u8 = 0x08;
/// More backspaces would be no shorter than naming the position.
const MOST_BACKSPACES: u16 = 4;

/// Room for a step of Snake, so that the buffer is not grown a few bytes at a time.
const USUAL_FRAME: usize = 96;

pub struct Ansi {
    out: Vec<u8>,
    pen: CellStyle,
    /// `None` when terminals may disagree about where it is.
    cursor: Option<Position>,
    is_cursor_shown: bool,
    width: u16,
}

impl Ansi {
    /// Takes over the client's screen.
    pub fn enter() -> Self {
        let out = [ENTER, HIDE_CURSOR].concat();
        Self { out, pen: CellStyle::default(), cursor: None, is_cursor_shown: false, width: 0 }
    }

    /// The screen must be cleared afterwards.
    pub fn ask_glyph_width(&mut self) {
        self.out.extend(WIDTH_PROBE.bytes());
    }

    fn move_to(&mut self, to: Position) {
        if self.out.is_empty() {
            self.out.reserve(USUAL_FRAME);
        }
        match self.cursor.replace(to) {
            Some(at) if at.y == to.y => self.move_across(at.x, to.x),
            Some(at) if at.y == to.y + 1 => {
                self.out.extend(ROW_UP);
                self.move_across(at.x, to.x);
            }

            Some(at) if at.y + 1 == to.y && (to.x..=to.x + MOST_BACKSPACES).contains(&at.x) => {
                self.out.extend(std::iter::repeat_n(BACKSPACE, (at.x - to.x).into()));
                self.out.extend(ROW_DOWN);
            }
            _ => {
                self.out.extend(b"\x1b[");
                write_number(to.y + 1, b';', &mut self.out);
                write_number(to.x + 1, b'H', &mut self.out);
            }
        }
    }

    fn move_across(&mut self, from: u16, to: u16) {
        let (columns, way) = (from.abs_diff(to), if from < to { b'C' } else { b'D' });
        match columns {
            0 => {}
            1 => self.out.extend([0x1b, b'[', way]),
            _ => {
                self.out.extend(b"\x1b[");
                write_number(columns, way, &mut self.out);
            }
        }
    }

    pub fn clear(&mut self, size: Size) {
        self.out.extend(b"\x1b[m\x1b[2J");
        (self.pen, self.cursor, self.width) = (CellStyle::default(), None, size.width);
    }

    /// Returns whether terminals may disagree about how far the cell reaches.
    pub fn write(&mut self, at: Position, cell: &Cell, wide: bool, abilities: Abilities) -> bool {
        self.move_to(at);
        let mut pen = CellStyle::of(cell);
        // A space looks the same in any ink, and the next frame is likely to want this one again.
        if cell.symbol() == " " && pen == CellStyle::default() {
            pen = self.pen.for_blanks();
        }
        pen.select(std::mem::replace(&mut self.pen, pen), abilities.colours, &mut self.out);

        let (symbol, glyphs) = (cell.symbol(), abilities.glyphs);
        let first = symbol.chars().next().filter(|c| !c.is_control()).unwrap_or(' ');
        let columns = 1 + u16::from(wide);
        let is_cluster = symbol.len() > first.len_utf8();
        let mut unsure = false;
        if let Some(stand_in) =
            glyphs.stand_in(first).or((glyphs == Glyphs::Ascii).then_some(first))
        {
            for _ in 0..columns {
                self.out.extend(stand_in.encode_utf8(&mut [0; 4]).bytes());
            }
        } else if wide || is_cluster || (glyphs == Glyphs::Cjk && !first.is_ascii()) {
            // Blanking first leaves nothing stale if the terminal thinks the glyph narrower.
            let _ = write!(self.out, "{:1$}", "", usize::from(columns));
            self.cursor = None;
            self.move_to(at);
            self.out.extend(symbol.chars().filter(|c| !c.is_control()).collect::<String>().bytes());
            unsure = true;
        } else {
            self.out.extend(first.encode_utf8(&mut [0; 4]).bytes());
        }
        let next = Position::new(at.x + columns, at.y);
        self.cursor = (!unsure && next.x < self.width).then_some(next);
        unsure
    }

    pub fn set_caret(&mut self, caret: Option<Position>) {
        if let Some(at) = caret {
            self.move_to(at);
        }
        if self.is_cursor_shown != caret.is_some() {
            self.is_cursor_shown = caret.is_some();
            self.out.extend(if self.is_cursor_shown { SHOW_CURSOR } else { HIDE_CURSOR });
        }
    }

    pub fn set_mouse(&mut self, on: bool) {
        self.out.extend(if on { MOUSE_ON } else { MOUSE_OFF });
    }

    /// The notification is OSC 9, which a terminal that does not know it ignores.
    pub fn ring(&mut self, notification: Option<&str>) {
        self.out.push(0x07);
        if let Some(words) = notification {
            let _ = write!(self.out, "\x1b]9;{words}\x1b\\");
        }
    }

    /// OSC 52, which not every terminal allows.
    pub fn copy(&mut self, text: &str) {
        let _ = write!(self.out, "\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    }

    pub fn leave(&mut self) {
        self.out.extend([LEAVE, SHOW_CURSOR].concat());
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.out)
    }
}
