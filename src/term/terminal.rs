//! Remembers what a client's screen shows, so that only changes are sent.

use std::ops::RangeInclusive;

use ratatui::{
    buffer::{Cell, CellWidth},
    layout::{Position, Size},
};

use super::{Abilities, Glyphs, ansi::Ansi, pen::CellStyle};

/// A cell as the client shows it: a symbol's code in the low bits and a pen's index above them. At 2
/// bytes against ratatui's 48, this is what makes a player cheap.
type ShownCell = u16;
const SYMBOL_BITS: u32 = 9;
const BLANK: ShownCell = b' ' as ShownCell;
/// The codes go to ASCII, then to the lines and blocks, and then to other symbols as they appear.
const LINES_AND_BLOCKS: RangeInclusive<char> = '\u{2500}'..='\u{259f}';
const FIRST_LINE: ShownCell = 128;
const FIRST_OTHER: ShownCell = FIRST_LINE + 160;
const COVERED: ShownCell = (1 << SYMBOL_BITS) - 2;
const UNKNOWN: ShownCell = (1 << SYMBOL_BITS) - 1;
const MOST_PENS: usize = 1 << (ShownCell::BITS - SYMBOL_BITS);
const MOST_OTHERS: usize = (COVERED - FIRST_OTHER) as usize;

pub struct Terminal {
    size: Size,
    abilities: Abilities,
    shown: Vec<ShownCell>,
    pens: Vec<CellStyle>,
    /// Neighbouring cells mostly share a pen, so this one is tried first.
    last_packed_pen: ShownCell,
    others: Vec<String>,
    encoder: Ansi,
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
            others: Vec::new(),
            encoder: Ansi::enter(),
        };
        terminal.clear();
        terminal.set_abilities(abilities);
        terminal
    }

    /// Has the client report how wide it draws a box character. This clears the screen.
    pub fn ask_glyph_width(&mut self) {
        if self.abilities.glyphs == Glyphs::Unicode {
            self.encoder.ask_glyph_width();
            self.clear();
        }
    }

    /// The bytes that give the client its terminal back.
    pub fn leave(mut self) -> Vec<u8> {
        self.set_abilities(Abilities { mouse: false, ..self.abilities });
        self.encoder.leave();
        self.take()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn clear(&mut self) {
        self.encoder.clear(self.size);
        self.pens = vec![CellStyle::default()];
        self.others.clear();
        self.shown = vec![BLANK; usize::from(self.size.width) * usize::from(self.size.height)];
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
        self.clear();
    }

    pub fn set_abilities(&mut self, abilities: Abilities) {
        let old = std::mem::replace(&mut self.abilities, abilities);
        if old.mouse != abilities.mouse {
            self.encoder.set_mouse(abilities.mouse);
        }
        if (old.colours, old.glyphs) != (abilities.colours, abilities.glyphs) {
            self.clear();
        }
    }

    /// Rests the terminal's own cursor where text is typed, or hides it. An input method draws there.
    pub fn set_caret(&mut self, caret: Option<Position>) {
        self.encoder.set_caret(caret);
    }

    /// Rings the bell, and asks for a desktop notification with these words.
    pub fn ring(&mut self, words: &'static str) {
        // The Linux console and hardware terminals would print the request.
        self.encoder.ring(Some(words).filter(|_| self.abilities.glyphs == Glyphs::Unicode));
    }

    /// Asks the client to put text on its clipboard.
    pub fn copy(&mut self, text: &str) {
        self.encoder.copy(text);
    }

    /// Cells that the client already shows are skipped, so `content` need not be a difference.
    pub fn draw<'a>(&mut self, content: impl Iterator<Item = (u16, u16, &'a Cell)>) {
        if self.pens.len() == MOST_PENS || self.others.len() == MOST_OTHERS {
            self.pens.truncate(1);
            self.others.clear();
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
            let unsure = self.encoder.write(Position::new(x, y), cell, wide, self.abilities);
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
    }

    /// Updates the part of the screen that the buffer covers.
    #[cfg(test)]
    pub fn present(&mut self, buffer: &ratatui::buffer::Buffer) {
        let area = buffer.area;
        let rows = buffer.content.chunks(area.width.max(1).into()).zip(area.top()..);
        let cells = rows.flat_map(|(row, y)| (area.left()..).zip(row).map(move |(x, c)| (x, y, c)));
        self.draw(cells);
    }

    /// What is waiting to be sent: nothing, if no cell changed.
    pub fn take(&mut self) -> Vec<u8> {
        self.encoder.take()
    }

    fn pack(&mut self, cell: &Cell) -> ShownCell {
        let pen = CellStyle::of(cell);
        let symbol = cell.symbol();
        let code = match symbol.as_bytes() {
            [b' '] if pen == CellStyle::default() => return BLANK,
            [ascii] => Some(ShownCell::from(*ascii)),
            _ => match symbol.parse::<char>() {
                Ok(line) if LINES_AND_BLOCKS.contains(&line) => {
                    Some(FIRST_LINE + (line as u32 - *LINES_AND_BLOCKS.start() as u32) as ShownCell)
                }
                _ => intern(&mut self.others, symbol, MOST_OTHERS).map(|at| FIRST_OTHER + at),
            },
        };
        if self.pens.get(usize::from(self.last_packed_pen)) != Some(&pen) {
            let Some(index) = intern(&mut self.pens, pen, MOST_PENS) else { return UNKNOWN };
            self.last_packed_pen = index;
        }
        code.map_or(UNKNOWN, |code| code | (self.last_packed_pen << SYMBOL_BITS))
    }
}

/// Its index in the table, unless it is new and the table is full.
fn intern<T: PartialEq<I> + From<I>, I>(
    table: &mut Vec<T>,
    item: I,
    most: usize,
) -> Option<ShownCell> {
    let index = table.iter().position(|known| *known == item).or_else(|| {
        (table.len() < most).then(|| {
            table.push(item.into());
            table.len() - 1
        })
    });
    index.map(|index| index as ShownCell)
}
