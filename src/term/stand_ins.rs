//! What stands for a character that a terminal cannot show.

use unicode_width::UnicodeWidthChar;

use super::Glyphs;

impl Glyphs {
    /// `None` for a character that is sent as it is.
    pub(super) fn stand_in(self, c: char) -> Option<char> {
        let is_drawing = ('\u{2010}'..='\u{2bff}').contains(&c);
        match self {
            _ if c.is_ascii() => None,
            Self::Unicode => None,
            Self::Cjk if !is_drawing && c.width() == c.width_cjk() => None,
            Self::Console if !is_drawing && c.width() == Some(1) => None,
            Self::Console => Some(on_console(c)),
            Self::Cjk | Self::Ascii => Some(in_ascii(c)),
        }
    }
}

fn on_console(c: char) -> char {
    match c {
        _ if "─│┌┐└┘├┤┬┴┼█░▒".contains(c) => c,
        '━' | '═' | '╌' => '─',
        '┃' | '║' => '│',
        '╭' | '┏' | '╔' => '┌',
        '╮' | '┓' | '╗' => '┐',
        '╰' | '┗' | '╚' => '└',
        '╯' | '┛' | '╝' => '┘',
        '▓' => '▒',
        _ => in_ascii(c),
    }
}

fn in_ascii(c: char) -> char {
    match c {
        ' '..='~' => c,
        '─' | '━' | '╌' => '-',
        '═' => '=',
        '│' | '┃' | '║' => '|',
        '╲' => '\\',
        '╱' => '/',
        '╳' | '×' => 'X',
        '\u{2500}'..='\u{257f}' => '+',
        '█' | '▓' | '■' | '▌' | '▐' | '▆' | '▇' => '#',
        '▁' | '▂' => '_',
        '▃' | '▅' => '=',
        '▀' => '"',
        '▄' => ',',
        '░' | '▒' => ':',
        '●' | '◆' => 'O',
        '○' | '◇' => 'o',
        '•' | '★' => '*',
        '·' | '…' => '.',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '◄' | '←' => '<',
        '►' | '→' => '>',
        '♥' => '@',
        _ => '?',
    }
}
