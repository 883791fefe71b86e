//! The pieces that every screen is built from.

use std::time::Duration;

use ratatui::symbols::border;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, Hint, Hue, Ink, Press};
use crate::term::Key;

/// How many columns a text takes.
pub fn width_of(text: &str) -> i32 {
    (if text.is_ascii() { text.len() } else { text.width() }) as i32
}

impl Canvas<'_> {
    /// A border with a title, and the canvas inside it.
    pub fn frame(&mut self, set: border::Set, title: &str, ink: Ink) -> Canvas<'_> {
        self.border(set, ink, title, ink.bold())
    }

    /// A grey frame, whose title is in the usual colour so that it can still be read.
    pub fn quiet_frame(&mut self, title: &str) -> Canvas<'_> {
        self.border(border::ROUNDED, Ink::QUIET, title, Ink::BOLD)
    }

    fn border(&mut self, set: border::Set, ink: Ink, title: &str, title_ink: Ink) -> Canvas<'_> {
        let (right, bottom) = (self.width - 1, self.height - 1);
        if self.is_edge_hidden() {
            return self.part(1, 1, right - 1, bottom - 1);
        }
        self.part(1, 0, right - 1, 1).fill(set.horizontal_top, ink);
        self.part(1, bottom, right - 1, 1).fill(set.horizontal_bottom, ink);
        self.part(0, 1, 1, bottom - 1).fill(set.vertical_left, ink);
        self.part(right, 1, 1, bottom - 1).fill(set.vertical_right, ink);
        self.text(0, 0, set.top_left, ink);
        self.text(right, 0, set.top_right, ink);
        self.text(0, bottom, set.bottom_left, ink);
        self.text(right, bottom, set.bottom_right, ink);
        if !title.is_empty() && !self.is_hidden() {
            let spans = [(" ", ink), (title, title_ink), (" ", ink)];
            self.part(1, 0, right - 1, 1).spans(1, 0, &spans);
        }
        self.part(1, 1, right - 1, bottom - 1)
    }

    /// A quiet frame with a margin inside.
    pub fn panel(&mut self, title: &str) -> Canvas<'_> {
        self.quiet_frame(title);
        self.part(2, 1, self.width - 4, self.height - 2)
    }

    /// A box in the middle that covers what is under it, to the eye and to the mouse.
    pub fn dialog(&mut self, title: &str, width: i32, height: i32, hue: Hue) -> Canvas<'_> {
        let (width, height) = ((width + 4).min(self.width), (height + 2).min(self.height));
        let (x, y) = ((self.width - width) / 2, (self.height - height) / 2);
        let mut dialog = self.part(x, y, width, height);
        dialog.on_click(None);
        dialog.fill(" ", Ink::PLAIN);
        dialog.frame(border::ROUNDED, title, hue.ink());
        self.part(x + 2, y + 1, width - 4, height - 2)
    }

    /// Text that can be clicked. Returns the column after it.
    pub fn button(&mut self, x: i32, y: i32, label: &str, ink: Ink, press: Press) -> i32 {
        let mut place = self.part(x, y, width_of(label), 1);
        place.on_click(Some(press));
        x + place.text(0, 0, label, ink)
    }

    /// Wraps text from row `y` down. Returns the row after it.
    pub fn paragraph(&mut self, y: i32, text: &str, ink: Ink) -> i32 {
        wrapped(text, self.width).iter().fold(y, |y, line| {
            self.text(0, y, line, ink);
            y + 1
        })
    }

    pub fn centred_paragraph(&mut self, y: i32, text: &str, ink: Ink) -> i32 {
        wrapped(text, self.width).iter().fold(y, |y, line| {
            self.centred(y, line, ink);
            y + 1
        })
    }

    /// Says what to do about there being nothing to show.
    pub fn empty_state(&mut self, text: &str) {
        let width = self.width.min(56);
        let height = rows_of(text, width);
        self.middle(width, height).centred_paragraph(0, text, Ink::QUIET);
    }

    /// A row of keys and what they do. The last two always show. Short of room, the plain arrows
    /// go first, since anyone would try them, and then whatever does not fit in its turn.
    pub fn hints(&mut self, hints: &[Hint], is_text: bool) {
        let keymap = self.keymap().clone();
        let named: Vec<_> =
            hints.iter().map(|hint| (keymap.hint_keys(hint, is_text), hint)).collect();
        let width = |(keys, hint): &(String, &Hint)| width_of(keys) + width_of(hint.label) + 3;
        let (optional, always) = named.split_at(named.len().saturating_sub(2));
        let mut spare = self.width + 1 - always.iter().map(width).sum::<i32>();
        let crowded = optional.iter().map(width).sum::<i32>() > spare;
        let fitting = optional.iter().filter(|entry| {
            let keys = entry.1.actions.iter().map(|&action| keymap.main_key(action, is_text));
            let is_plain_arrows =
                keys.filter(|key| matches!(key, Some(Key::Up | Key::Down))).count() == 2;
            let shown = width(entry) <= spare && !(crowded && is_plain_arrows);
            spare -= if shown { width(entry) } else { 0 };
            shown
        });
        let mut x = 1;
        for entry @ (keys, hint) in fitting.chain(always) {
            self.part(x, 0, width(entry) - 2, 1).hint(keys, hint);
            x += width(entry);
        }
    }

    /// Keys and what they do, one to a row, ending at the bottom.
    pub fn hints_in_a_column(&mut self, hints: &[Hint]) {
        for (y, hint) in (self.height - hints.len() as i32..).zip(hints) {
            let keys = self.keymap().hint_keys(hint, false);
            self.rows(y, 1).hint(&keys, hint);
        }
    }

    fn hint(&mut self, keys: &str, hint: &Hint) {
        if let [only] = hint.actions {
            self.on_click(Some(Press::Action(*only)));
        }
        self.spans(0, 0, &[(keys, Ink::FOCUS), (" ", Ink::PLAIN), (hint.label, Ink::QUIET)]);
    }

    /// Confetti that falls for a moment after a win, and then asks for no more frames.
    pub fn flourish(&mut self, since: Duration) {
        const FRAME: Duration = Duration::from_millis(100);
        const FRAMES: i32 = 14;
        let frame = since.div_duration_f32(FRAME) as i32;
        if frame >= FRAMES || !self.look().motion {
            return;
        }
        for piece in 0..self.width / 3 {
            let scatter = (piece * 7919 + 13) % 97;
            let y = (frame * (3 + scatter % 3) - scatter % 16) * self.height / (3 * FRAMES);
            let hue = Hue::RAINBOW[scatter as usize % Hue::RAINBOW.len()];
            let symbol = ["★", "•", "◆", "*"][scatter as usize % 4];
            let x = piece * 3 + scatter % 3;
            // It falls behind words, and behind the spaces between them.
            if (x - 2..=x + 1).all(|x| self.is_blank(x, y)) {
                self.text(x, y, symbol, hue.ink().bold());
            }
        }
        self.repaint_after(FRAME);
    }

    /// The whole seconds in `left`, rounded up. Asks for a new frame when they will change.
    pub fn countdown(&mut self, left: Duration, ticking: bool) -> u64 {
        let milliseconds = left.as_millis() as u64;
        if ticking && milliseconds > 1000 {
            self.repaint_after(Duration::from_millis((milliseconds - 1) % 1000 + 2));
        }
        milliseconds.div_ceil(1000).max(1)
    }
}

/// The text, cut with an ellipsis if it is wider than this: between words, if it has several.
pub fn shortened(text: &str, width: i32) -> String {
    if width_of(text) <= width {
        return text.into();
    }
    let mut used = 1;
    let fitting = text.graphemes(true).take_while(|cluster| {
        used += width_of(cluster);
        used <= width
    });
    let fitting: String = fitting.collect();
    let is_mid_word = !text[fitting.len()..].starts_with(' ');
    let whole_words = fitting.trim_end_matches(|c| c != ' ');
    let cuts_at_a_word = is_mid_word && whole_words.contains(char::is_alphabetic);
    let kept = if cuts_at_a_word { whole_words } else { &fitting };
    format!("{}…", kept.trim_end_matches([' ', ',']))
}

/// How many rows the text is wrapped into. An empty one takes one.
pub fn rows_of(text: &str, width: i32) -> i32 {
    wrapped(text, width).len() as i32
}

pub fn wrapped(text: &str, width: i32) -> Vec<std::borrow::Cow<'_, str>> {
    let options = textwrap::Options::new(width.max(1) as usize);
    textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
