//! Turns cells into the bytes that bring a client's screen up to date.

use std::{convert::Infallible, io::Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use ratatui::{
    backend::{Backend, ClearType, WindowSize},
    buffer::{Buffer, Cell, CellWidth},
    layout::{Position, Size},
};

use super::{Abilities, Glyphs, pen::Pen};

/// Alternate screen, no wrapping at the margin, marked pastes.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?7l\x1b[?2004h";
const LEAVE: &[u8] = b"\x1b[m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?1049l";
/// Draws a box character in the corner, and asks where that left the cursor.
const WIDTH_PROBE: &str = "\x1b[H─\x1b[6n";
const SHOW_CURSOR: &[u8] = b"\x1b[?25h";
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1000l";

/// Gives a client its terminal back, whatever state it was left in.
pub fn restore() -> Vec<u8> {
    [MOUSE_OFF, LEAVE, SHOW_CURSOR].concat()
}

/// A cell as the client shows it: a character in the low bits and a pen's index above them. At 4
/// bytes against ratatui's 48, this is what makes a player cheap.
type Shown = u32;
const CHARACTER_BITS: u32 = 21;
const BLANK: Shown = ' ' as Shown;
/// Clusters of several characters are numbered from just past Unicode's end.
const FIRST_CLUSTER: u32 = 0x11_0000;
const COVERED: Shown = (1 << CHARACTER_BITS) - 2;
const UNKNOWN: Shown = (1 << CHARACTER_BITS) - 1;
const MOST_PENS: usize = 256;
const MOST_CLUSTERS: usize = 256;

pub struct Terminal {
    size: Size,
    abilities: Abilities,
    shown: Vec<Shown>,
    pens: Vec<Pen>,
    /// Neighbouring cells mostly share a pen, so this one is tried first.
    last_packed_pen: u32,
    clusters: Vec<Box<str>>,
    pen: Pen,
    cursor: Option<Position>,
    /// Where the cursor is on show.
    caret: Option<Position>,
    out: Vec<u8>,
}

impl Terminal {
    /// Takes over the client's screen, until [`Self::leave`].
    pub fn enter(size: Size, abilities: Abilities) -> Self {
        let mut terminal = Self {
            size,
            abilities: Abilities { mouse: false, ..abilities },
            shown: Vec::new(),
            pens: Vec::new(),
            last_packed_pen: 0,
            clusters: Vec::new(),
            pen: Pen::default(),
            cursor: None,
            caret: None,
            out: ENTER.to_vec(),
        };
        let Ok(()) = terminal.hide_cursor();
        if abilities.glyphs == Glyphs::Unicode {
            terminal.out.extend(WIDTH_PROBE.bytes());
        }
        let Ok(()) = terminal.clear();
        terminal.set_abilities(abilities);
        terminal
    }

    /// The bytes that give the client its terminal back.
    pub fn leave(mut self) -> Vec<u8> {
        self.set_abilities(Abilities { mouse: false, ..self.abilities });
        self.out.extend(LEAVE);
        let Ok(()) = self.show_cursor();
        self.out
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
        let Ok(()) = self.clear();
    }

    pub fn set_abilities(&mut self, abilities: Abilities) {
        let old = std::mem::replace(&mut self.abilities, abilities);
        if old.mouse != abilities.mouse {
            self.out.extend(if abilities.mouse { MOUSE_ON } else { MOUSE_OFF });
        }
        if (old.colours, old.glyphs) != (abilities.colours, abilities.glyphs) {
            let Ok(()) = self.clear();
        }
    }

    /// Rests the terminal's own cursor where text is typed, or hides it. An input method draws there.
    pub fn set_caret(&mut self, caret: Option<Position>) {
        if let Some(at) = caret {
            self.move_to(at);
        }
        match (std::mem::replace(&mut self.caret, caret), caret) {
            (None, Some(_)) => self.out.extend(SHOW_CURSOR),
            (Some(_), None) => self.out.extend(HIDE_CURSOR),
            _ => {}
        }
    }

    pub fn ring(&mut self) {
        self.out.push(0x07);
    }

    /// Asks the terminal to put text on its clipboard (OSC 52). Not every terminal will.
    pub fn copy(&mut self, text: &str) {
        let _ = write!(self.out, "\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    }

    /// Updates the part of the screen that the buffer covers.
    pub fn present(&mut self, buffer: &Buffer) {
        let area = buffer.area;
        let rows = buffer.content.chunks(area.width.max(1).into()).zip(area.top()..);
        let cells = rows.flat_map(|(row, y)| (area.left()..).zip(row).map(move |(x, c)| (x, y, c)));
        let Ok(()) = self.draw(cells);
    }

    /// What is waiting to be sent: nothing, if no cell changed.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.out)
    }

    fn pack(&mut self, cell: &Cell) -> Shown {
        let pen = Pen::of(cell);
        let symbol = cell.symbol();
        let character = match symbol.as_bytes() {
            [b' '] if pen == Pen::default() => return BLANK,
            [ascii] => Some(u32::from(*ascii)),
            _ => match (symbol.chars().next(), symbol.chars().nth(1)) {
                (Some(only), None) => Some(only.into()),
                _ => intern(&mut self.clusters, symbol.into(), MOST_CLUSTERS)
                    .map(|index| FIRST_CLUSTER + index),
            },
        };
        if self.pens.get(self.last_packed_pen as usize) != Some(&pen) {
            let Some(index) = intern(&mut self.pens, pen, MOST_PENS) else { return UNKNOWN };
            self.last_packed_pen = index;
        }
        character.map_or(UNKNOWN, |code| code | (self.last_packed_pen << CHARACTER_BITS))
    }

    fn move_to(&mut self, to: Position) {
        let _ = match self.cursor.replace(to) {
            Some(at) if at == to => Ok(()),
            Some(at) if at.y == to.y && at.x < to.x => write!(self.out, "\x1b[{}C", to.x - at.x),
            _ => write!(self.out, "\x1b[{};{}H", to.y + 1, to.x + 1),
        };
    }

    /// Writes one cell. Returns whether terminals may disagree about how far it reaches.
    fn write(&mut self, at: Position, cell: &Cell, wide: bool) -> bool {
        self.move_to(at);
        let pen = Pen::of(cell);
        pen.select(std::mem::replace(&mut self.pen, pen), self.abilities.colours, &mut self.out);
        let symbol = cell.symbol();
        let first = symbol.chars().next().filter(|c| !c.is_control()).unwrap_or(' ');
        let columns = 1 + u16::from(wide);
        let mut unsure = false;
        let glyphs = self.abilities.glyphs;
        if let Some(stand_in) =
            glyphs.stand_in(first).or((glyphs == Glyphs::Ascii).then_some(first))
        {
            self.out.extend(stand_in.to_string().repeat(columns.into()).bytes());
        } else if wide
            || symbol.len() > first.len_utf8()
            || (glyphs == Glyphs::Cjk && !first.is_ascii())
        {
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
        self.cursor = (!unsure && next.x < self.size.width).then_some(next);
        unsure
    }
}

fn intern<T: PartialEq>(table: &mut Vec<T>, item: T, most: usize) -> Option<u32> {
    let index = table.iter().position(|known| *known == item).or_else(|| {
        (table.len() < most).then(|| {
            table.push(item);
            table.len() - 1
        })
    });
    index.map(|index| index as u32)
}

impl Backend for Terminal {
    type Error = Infallible;

    /// Cells that the client already shows are skipped, so `content` need not be a difference.
    fn draw<'a, I>(&mut self, content: I) -> Result<(), Infallible>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        if self.pens.len() == MOST_PENS || self.clusters.len() == MOST_CLUSTERS {
            self.pens.truncate(1);
            self.clusters.clear();
            self.shown.fill(UNKNOWN);
        }
        let Size { width, height } = self.size;
        let mut covered = usize::MAX;
        content.filter(|&(x, y, _)| x < width && y < height).for_each(|(x, y, cell)| {
            let index = usize::from(y) * usize::from(width) + usize::from(x);
            if index == covered {
                return;
            }
            let packed = self.pack(cell);
            let columns_left = usize::from(width - x) - 1;
            if packed != UNKNOWN && self.shown[index] == packed {
                if columns_left > 0 && self.shown[index + 1] == COVERED {
                    covered = index + 1;
                }
                return;
            }
            let wide = columns_left > 0 && cell.cell_width() > 1;
            self.shown[index] = packed;
            let unsure = self.write(Position::new(x, y), cell, wide);
            let rest = &mut self.shown[index + 1..][..columns_left];
            // The rest of the row is written again wherever this cell may have damaged it.
            if unsure {
                rest.fill(UNKNOWN);
            } else if let Some(orphan @ &mut COVERED) = rest.get_mut(usize::from(wide)) {
                *orphan = UNKNOWN;
            }
            if wide {
                rest[0] = COVERED;
                covered = index + 1;
            }
        });
        Ok(())
    }

    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        self.out.extend(HIDE_CURSOR);
        Ok(())
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        self.out.extend(SHOW_CURSOR);
        Ok(())
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> Result<(), Infallible> {
        self.move_to(position.into());
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.out.extend(b"\x1b[m\x1b[2J");
        self.pen = Pen::default();
        self.pens = vec![self.pen];
        self.clusters.clear();
        self.cursor = None;
        self.shown = vec![BLANK; usize::from(self.size.width) * usize::from(self.size.height)];
        Ok(())
    }

    /// Any region is the whole screen, which the next frame paints again.
    fn clear_region(&mut self, _: ClearType) -> Result<(), Infallible> {
        self.clear()
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    /// Sending is the caller's, with [`Self::take`].
    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
