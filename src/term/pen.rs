use anstyle::RgbColor;
use anstyle_lossy::{palette::VGA, rgb_to_ansi, rgb_to_xterm, xterm_to_rgb};
use ratatui::{
    buffer::Cell,
    style::{Color, Modifier},
};

use super::Colours;

const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;
const ATTRIBUTES: [(Modifier, u8); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

/// The colours and attributes that a cell is written with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellStyle {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl CellStyle {
    pub fn of(cell: &Cell) -> Self {
        Self { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
    }

    /// As much of it as can be kept while a blank is written.
    pub fn for_blanks(self) -> Self {
        let kept = Self { modifier: self.modifier - Modifier::REVERSED, ..self };
        if kept.bg == Color::Reset && kept.modifier.is_empty() { kept } else { Self::default() }
    }

    /// Writes a short sequence that turns `from` into this pen.
    pub fn select(self, from: Self, colours: Colours, out: &mut Vec<u8>) {
        if self == from {
            return;
        }
        // Any terminal with colours can turn reverse off alone, which spares naming the colour again.
        if self.fg != Color::Reset
            && from == (Self { modifier: self.modifier | Modifier::REVERSED, ..self })
        {
            return out.extend(b"\x1b[27m");
        }
        let drops_colour = |old, new| old != new && new == Color::Reset;
        let reset = !self.modifier.contains(from.modifier)
            || drops_colour(from.fg, self.fg)
            || drops_colour(from.bg, self.bg);
        let from = if reset { Self::default() } else { from };
        let start = out.len();
        out.extend(if reset { b"\x1b[;".as_slice() } else { b"\x1b[" });
        for (attribute, code) in ATTRIBUTES {
            if (self.modifier - from.modifier).contains(attribute) {
                out.extend([b'0' + code, b';']);
            }
        }
        for (old, new, base) in [(from.fg, self.fg, FOREGROUND), (from.bg, self.bg, BACKGROUND)] {
            if old != new {
                write_colour(new, base, colours, out);
            }
        }
        match out.last_mut() {
            Some(last @ b';') => *last = b'm',
            _ => out.truncate(start),
        }
    }
}

fn palette_index(colour: Color) -> Option<u8> {
    use Color::*;
    const NAMED: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    match colour {
        Indexed(index) => Some(index),
        named => NAMED.iter().position(|&candidate| candidate == named).map(|index| index as u8),
    }
}

fn write_colour(colour: Color, base: u8, colours: Colours, out: &mut Vec<u8>) {
    let nearest_of_16 = |rgb| anstyle::Ansi256Color::from_ansi(rgb_to_ansi(rgb, VGA)).0;
    let index = match (colour, colours, palette_index(colour)) {
        (_, Colours::None, _) => return,
        (Color::Rgb(r, g, b), Colours::True, _) => {
            return write_parameters(&[base + 8, 2, r, g, b], out);
        }
        (Color::Rgb(r, g, b), Colours::Ansi256, _) => rgb_to_xterm(RgbColor(r, g, b)).0,
        (Color::Rgb(r, g, b), Colours::Ansi16, _) => nearest_of_16(RgbColor(r, g, b)),
        (_, Colours::Ansi16, Some(index @ 16..)) => nearest_of_16(xterm_to_rgb(index.into(), VGA)),
        (_, _, Some(index)) => index,
        (_, _, None) => return,
    };
    // The Linux console, and others with 16 colours, have only the first eight as backgrounds.
    let index = match index {
        8 if base == BACKGROUND && colours == Colours::Ansi16 => 7,
        9..16 if base == BACKGROUND && colours == Colours::Ansi16 => index - 8,
        _ => index,
    };
    match index {
        0..8 => write_parameters(&[base + index], out),
        8..16 => write_parameters(&[base + 52 + index], out),
        _ => write_parameters(&[base + 8, 5, index], out),
    }
}

fn write_parameters(parameters: &[u8], out: &mut Vec<u8>) {
    for &parameter in parameters {
        write_number(parameter.into(), b';', out);
    }
}

/// A number in an escape sequence, and what ends it. `write!` is too slow for every cell.
pub(super) fn write_number(number: u16, end: u8, out: &mut Vec<u8>) {
    out.extend(itoa::Buffer::new().format(number).as_bytes());
    out.push(end);
}
