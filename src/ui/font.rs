//! Large letters, five pixels high. Each is as wide as it needs to be told from every other.

use super::{Canvas, Ink};

/// Five rows, from the top.
fn picture(c: char) -> &'static str {
    match c.to_ascii_uppercase() {
        '0' => "### #.# #.# #.# ###",
        '1' => ".#. ##. .#. .#. ###",
        '2' => "### ..# ### #.. ###",
        '3' => "### ..# ### ..# ###",
        '4' => "#.# #.# ### ..# ..#",
        '5' => "### #.. ### ..# ###",
        '6' => "### #.. ### #.# ###",
        '7' => "### ..# ..# ..# ..#",
        '8' => "### #.# ### #.# ###",
        '9' => "### #.# ### ..# ###",
        'A' => ".##. #..# #### #..# #..#",
        'B' => "###. #..# ###. #..# ###.",
        'C' => ".### #... #... #... .###",
        'D' => "###. #..# #..# #..# ###.",
        'E' => "#### #... ###. #... ####",
        'F' => "#### #... ###. #... #...",
        'G' => ".#### #.... #..## #...# .###.",
        'H' => "#..# #..# #### #..# #..#",
        'I' => "### .#. .#. .#. ###",
        'J' => "..## ...# ...# #..# .##.",
        'K' => "#..# #.#. ##.. #.#. #..#",
        'L' => "#... #... #... #... ####",
        'M' => "#...# ##.## #.#.# #...# #...#",
        'N' => "#...# ##..# #.#.# #..## #...#",
        'O' => ".##. #..# #..# #..# .##.",
        'P' => "###. #..# ###. #... #...",
        'Q' => ".###. #...# #.#.# #..#. .##.#",
        'R' => "###. #..# ###. #.#. #..#",
        'S' => ".### #... .##. ...# ###.",
        'T' => "##### ..#.. ..#.. ..#.. ..#..",
        'U' => "#..# #..# #..# #..# .##.",
        'V' => "#...# #...# #...# .#.#. ..#..",
        'W' => "#...# #...# #.#.# ##.## #...#",
        'X' => "#...# .#.#. ..#.. .#.#. #...#",
        'Y' => "#...# .#.#. ..#.. ..#.. ..#..",
        'Z' => "#### ...# .##. #... ####",
        '\'' => "# # . . .",
        '!' => "# # # . #",
        '?' => "###. ...# .##. .... .#..",
        '.' => ". . . . #",
        ',' => ". . . # #",
        ':' => ". # . # .",
        ';' => ". # . # #",
        '"' => "#.# #.# ... ... ...",
        '(' => ".# #. #. #. .#",
        ')' => "#. .# .# .# #.",
        '+' => "... .#. ### .#. ...",
        '-' => ".. .. ## .. ..",
        '_' => "... ... ... ... ###",
        '~' => ".... .#.# #.#. .... ....",
        _ => ". . . . .",
    }
}

fn letter_width(c: char) -> usize {
    picture(c).len() / 5
}

/// The columns that a text takes at the smaller size, where it is 3 rows high.
pub fn width(text: &str) -> i32 {
    text.chars().map(|c| letter_width(c) as i32 + 1).sum::<i32>() - 1
}

/// The text in lines that fit at the smaller size, if the font has all of its characters.
fn lines(text: &str, columns: i32) -> Option<Vec<String>> {
    if text.chars().any(|c| c != ' ' && !picture(c).contains('#')) {
        return None;
    }
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}")) <= columns => {
                *line += &format!(" {word}")
            }
            _ if width(word) <= columns => lines.push(word.into()),
            _ => return None,
        }
    }
    Some(lines)
}

/// A text in lines of large letters.
pub struct Lettering {
    lines: Vec<String>,
    /// 2 for the larger size.
    scale: i32,
}

impl Lettering {
    /// At the larger size if that fits.
    pub fn fitting(text: &str, columns: i32, rows: i32) -> Option<Self> {
        let sized = |scale: i32| Some(Self { lines: lines(text, columns / scale)?, scale });
        [2, 1].into_iter().filter(|_| rows >= 3).filter_map(sized).find(|it| it.height() <= rows)
    }

    pub fn width(&self) -> i32 {
        self.lines.iter().map(|line| width(line) * self.scale).max().unwrap_or(0)
    }

    /// With half a row or a whole one between its lines, and after the last.
    pub fn height(&self) -> i32 {
        self.lines.len() as i32 * 3 * self.scale
    }

    /// From the top of the canvas, with each line in the middle.
    pub fn draw(&self, canvas: &mut Canvas, ink: Ink) {
        for (at, line) in (0..).zip(&self.lines) {
            canvas.rows(at * 3 * self.scale, 1 + 2 * self.scale).large(line, ink);
        }
    }
}

fn is_lit(text: &str, x: i32, y: i32) -> bool {
    let (mut x, Ok(y)) = (x as usize, usize::try_from(y)) else { return false };
    for c in text.chars() {
        let stride = letter_width(c) + 1;
        if x < stride {
            return picture(c).as_bytes().get(y * stride + x) == Some(&b'#');
        }
        x -= stride;
    }
    false
}

impl Canvas<'_> {
    /// Text as large as fits, in the middle: 5 rows high, 3 rows high, or ordinary.
    pub fn large(&mut self, text: &str, ink: Ink) {
        let width = width(text);
        let unicode = self.look().has_unicode();
        let (pixel_width, rows) = match (self.width, self.height) {
            _ if self.is_hidden() => return,
            (columns, 5..) if columns >= width * 2 => (2, 5),
            (columns, 5..) if columns >= width && !unicode => (1, 5),
            (columns, 3..) if columns >= width && unicode => (1, 3),
            _ => return self.centred((self.height - 1) / 2, text, ink.bold()),
        };
        // Five pixels are either as many rows, or five halves under a blank one.
        let row_of = |half: i32| if rows == 5 { half / 2 } else { half - 1 };
        let mut place = self.middle(width * pixel_width, rows);
        place.pixels(ink, |x, half| is_lit(text, x / pixel_width, row_of(half)));
    }

    /// A piece for a board. From five rows up, the font's X would look like a chequerboard.
    pub fn cross(&mut self, ink: Ink) {
        if self.height < 5 || !self.look().has_unicode() {
            return self.large("X", ink);
        }
        let (side, height) = (self.height + 2, self.height);
        self.middle(side, height).pixels(ink, |x, y| {
            // From the middle, in half pixels.
            let (across, down) = ((2 * x + 1 - side).abs(), (2 * y + 1 - 2 * height).abs());
            down <= side && (across - down).abs() == 1
        });
    }

    /// Fills the canvas with pixels, two to a cell, one above the other.
    pub fn pixels(&mut self, ink: Ink, is_lit: impl Fn(i32, i32) -> bool) {
        for y in 0..self.height {
            let cell = |x| half_block(is_lit(x, 2 * y), is_lit(x, 2 * y + 1));
            self.text(0, y, &(0..self.width).map(cell).collect::<String>(), ink);
        }
    }
}

pub fn half_block(upper: bool, lower: bool) -> &'static str {
    match (upper, lower) {
        (true, true) => "█",
        (true, false) => "▀",
        (false, true) => "▄",
        (false, false) => " ",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_two_characters_of_a_code_or_a_call_differ_clearly() {
        let characters = "34679ACDEFGHJKMNPQRTWXYBIO";
        for (a, b) in characters.chars().flat_map(|a| characters.chars().map(move |b| (a, b))) {
            let (first, second) = (picture(a), picture(b));
            let differences = first.bytes().zip(second.bytes()).filter(|(a, b)| a != b).count();
            let are_digits = a.is_ascii_digit() && b.is_ascii_digit();
            assert!(
                a == b || are_digits || first.len() != second.len() || differences >= 2,
                "{a} {b}"
            );
        }
    }
}
