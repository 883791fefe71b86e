//! A host's text art, in the colours that it was saved with.

use ratatui::style::Color;
use unicode_segmentation::UnicodeSegmentation;

use super::{Canvas, Hue, Ink, ink::Paint, width_of};
use crate::base::text;

const MOST_COLUMNS: i32 = 200;
const MOST_ROWS: usize = 12;
const TAB_STOP: i32 = 8;
const ESCAPE: char = '\x1b';

#[derive(Clone, Debug, PartialEq)]
struct Glyph {
    symbol: String,
    ink: Ink,
}

impl Glyph {
    fn is_blank(&self) -> bool {
        self.symbol == " " && self.ink.ground.is_none() && !self.ink.reversed
    }
}

fn row_width(row: &[Glyph]) -> i32 {
    row.iter().map(|glyph| width_of(&glyph.symbol)).sum()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Banner {
    rows: Vec<Vec<Glyph>>,
    width: i32,
    has_own_colours: bool,
    is_ascii: bool,
}

impl Banner {
    /// Follows colour codes, tabs and moves to the right, and drops every other escape sequence.
    pub fn parse(art: &str) -> Self {
        let mut ink = Ink::PLAIN;
        let art = art.replace("\r\n", "\n");
        let rows = art.split(['\n', '\r']).map(|line| parse_row(line, &mut ink));
        let mut rows: Vec<_> = rows.skip_while(Vec::is_empty).take(MOST_ROWS).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        let glyphs = || rows.iter().flatten();
        Self {
            width: rows.iter().map(|row| row_width(row)).max().unwrap_or(0),
            has_own_colours: glyphs().any(|glyph| glyph.ink.text.or(glyph.ink.ground).is_some()),
            is_ascii: glyphs().all(|glyph| glyph.symbol.is_ascii()),
            rows,
        }
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    /// Draws it in the middle, in bands of `hues` if it has no colours of its own. Returns false
    /// if it cannot be shown here.
    pub fn draw(&self, canvas: &mut Canvas, hues: &[Hue]) -> bool {
        let (width, height) = (self.width, self.height());
        let fits = width <= canvas.width && height <= canvas.height;
        if !fits || !(self.is_ascii || canvas.look().has_unicode()) {
            return false;
        }
        let mut place = canvas.middle(width, height);
        for (y, row) in (0..).zip(&self.rows) {
            row.iter().fold(0, |x, glyph| place.text(x, y, &glyph.symbol, glyph.ink));
        }
        if self.has_own_colours {
            return true;
        }
        let is_gap =
            |&x: &i32| self.rows.iter().all(|row| row.get(x as usize).is_none_or(Glyph::is_blank));
        let mut left = 0;
        for (band, hue) in (1..).zip(hues) {
            // A band ends between two letters where it can, so that each has one colour.
            let even = width * band / hues.len() as i32;
            let near = [0, 1, -1, 2, -2, 3, -3].map(|offset| even + offset);
            let right = near.into_iter().find(is_gap).unwrap_or(even).max(left);
            place.part(left, 0, right - left, height).tint(hue.ink().bold());
            left = right;
        }
        true
    }
}

fn parse_row(line: &str, ink: &mut Ink) -> Vec<Glyph> {
    let mut row = Vec::new();
    for (at, piece) in line.split(ESCAPE).enumerate() {
        let text = if at == 0 { piece } else { follow_escape(piece, ink, &mut row) };
        for (at, word) in text.split('\t').enumerate() {
            if at > 0 {
                let to_next_stop = TAB_STOP - row_width(&row) % TAB_STOP;
                add_spaces(&mut row, to_next_stop);
            }
            let word = text::clean(word, MOST_COLUMNS as usize);
            row.extend(
                word.graphemes(true).map(|symbol| Glyph { symbol: symbol.into(), ink: *ink }),
            );
            row.truncate(MOST_COLUMNS as usize);
        }
    }
    while row.pop_if(|glyph| glyph.is_blank()).is_some() {}
    row
}

fn add_spaces(row: &mut Vec<Glyph>, count: i32) {
    row.extend((0..count.min(MOST_COLUMNS)).map(|_| Glyph { symbol: " ".into(), ink: Ink::PLAIN }));
}

/// `piece` is what follows an escape character. Returns the text after the sequence.
fn follow_escape<'a>(piece: &'a str, ink: &mut Ink, row: &mut Vec<Glyph>) -> &'a str {
    if let Some(control) = piece.strip_prefix('[') {
        let Some(end) = control.find(|c| matches!(c, '@'..='~')) else { return "" };
        let parameters = &control[..end];
        match &control[end..=end] {
            "m" => select_graphics(parameters, ink),
            "C" => add_spaces(row, parameters.parse().unwrap_or(1)),
            _ => {}
        }
        return &control[end + 1..];
    }
    match piece.as_bytes() {
        // A title or a link, which ends at a bell or at the next escape character.
        [b']', ..] => piece.split_once('\x07').map_or("", |(_, rest)| rest),
        [b'(' | b')', b'0'..=b'~', ..] => &piece[2..],
        [b'\\' | b'7' | b'8', ..] => &piece[1..],
        _ => piece,
    }
}

/// Applies the parameters of an SGR sequence (ECMA-48, 8.3.117).
fn select_graphics(parameters: &str, ink: &mut Ink) {
    // In the form with colons, an empty colour space may come before red, green and blue.
    let parameters = parameters.replace("::", ":");
    let mut codes = parameters.split([';', ':']).map(|code| code.parse::<u8>().unwrap_or(0));
    let indexed = |index| Some(Paint::Exact(Color::Indexed(index)));
    while let Some(code) = codes.next() {
        match code {
            0 => *ink = Ink::PLAIN,
            1 | 22 => ink.bold = code == 1,
            4 | 24 => ink.underlined = code == 4,
            7 | 27 => ink.reversed = code == 7,
            30..=37 => ink.text = indexed(code - 30),
            90..=97 => ink.text = indexed(code - 82),
            40..=47 => ink.ground = indexed(code - 40),
            100..=107 => ink.ground = indexed(code - 92),
            38 => ink.text = extended_colour(&mut codes),
            48 => ink.ground = extended_colour(&mut codes),
            39 => ink.text = None,
            49 => ink.ground = None,
            _ => {}
        }
    }
}

fn extended_colour(codes: &mut impl Iterator<Item = u8>) -> Option<Paint> {
    Some(Paint::Exact(match codes.next()? {
        5 => Color::Indexed(codes.next()?),
        2 => Color::Rgb(codes.next()?, codes.next()?, codes.next()?),
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn lines(art: &str) -> Vec<String> {
        let rows = Banner::parse(art).rows;
        rows.iter().map(|row| row.iter().map(|glyph| &*glyph.symbol).collect()).collect()
    }

    #[test]
    fn only_the_art_is_left() {
        let art =
            "\x1b[?25l\x1b[2J  \r\n\x1b]0;title\x07a\tb\x1b[2Cc\x1b(B\x1b[m  \rd\n   \n\x1b[0m\n";
        assert_eq!(lines(art), ["a       b  c", "d"]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn no_file_leaves_a_control_character(art in "(\x1b|\\[|;|38|2|5|m|C|\t|\n|\\(|é|\\PC){0,60}") {
            for line in lines(&art) {
                prop_assert!(!line.contains(char::is_control));
            }
        }
    }
}
