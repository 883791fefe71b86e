//! Large letters, three pixels wide and five high.

use super::{Canvas, Ink};

/// Rows from the top, an octal digit each, with the left pixel as the high bit.
fn pixels(c: char) -> u16 {
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    const LETTERS: [u16; 26] = [
        0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
        0o55655, 0o44447, 0o57755, 0o65555, 0o75557, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222,
        0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
    ];
    match c.to_ascii_uppercase() {
        c @ '0'..='9' => DIGITS[c as usize - '0' as usize],
        c @ 'A'..='Z' => LETTERS[c as usize - 'A' as usize],
        '!' => 0o22202,
        '-' => 0o00700,
        _ => 0,
    }
}

/// The columns that a text takes at the smaller size, where it is 3 rows high.
pub fn width(text: &str) -> i32 {
    text.chars().count() as i32 * 4 - 1
}

impl Canvas<'_> {
    /// Text as large as fits, in the middle: 5 rows high, 3 rows high, or ordinary.
    pub fn large(&mut self, text: &str, ink: Ink) {
        let lit = |x: i32, y: i32| {
            let letter = text.chars().nth(x as usize / 4).map_or(0, pixels);
            x % 4 < 3 && y >= 0 && (letter >> (14 - y * 3 - x % 4)) & 1 == 1
        };
        let width = width(text);
        let unicode = self.look().has_unicode();
        let (pixel_width, rows) = match (self.width, self.height) {
            _ if self.is_hidden() => return,
            (columns, 5..) if columns >= width * 2 => (2, 5),
            (columns, 5..) if columns >= width && !unicode => (1, 5),
            (columns, 3..) if columns >= width && unicode => (1, 3),
            _ => return self.centred((self.height - 1) / 2, text, ink.bold()),
        };
        let mut place = self.middle(width * pixel_width, rows);
        for y in 0..rows {
            let (upper, lower) = if rows == 5 { (y, y) } else { (y * 2 - 1, y * 2) };
            let cell = |x| half_block(lit(x / pixel_width, upper), lit(x / pixel_width, lower));
            place.text(0, y, &(0..place.width).map(cell).collect::<String>(), ink);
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
