//! Bytes to lines, for line mode.

use unicode_width::UnicodeWidthStr;

use super::{Decoder, InputEvent, Key};
use crate::base::LONGEST_LIST;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineError {
    /// Reported as the limit is passed. The rest of the line is thrown away.
    TooLong,
    /// A line that adds to a pack has passed its own, higher limit.
    ListTooLong,
    /// Another limit's worth of an overlong line was thrown away.
    StillTooLong,
    NotUtf8,
    /// Ctrl-C, or Ctrl-D on an empty line.
    Interrupted,
}

type LineOrError = Result<String, LineError>;

pub struct LineReader {
    line: Vec<u8>,
    limit: usize,
    /// Tells from the start of a line whether it may run to `LONGEST_LIST`.
    is_list: fn(&[u8]) -> bool,
    discarding: bool,
    /// A client with a terminal sends each key as it is pressed, and leaves echo and editing to us.
    keys: Option<Decoder>,
    echo: String,
}

impl LineReader {
    pub fn new(limit: usize, from_terminal: bool) -> Self {
        let keys = from_terminal.then(|| Decoder::new(limit));
        Self {
            line: Vec::new(),
            limit,
            is_list: |_| false,
            discarding: false,
            keys,
            echo: String::new(),
        }
    }

    pub fn with_lists(self, is_list: fn(&[u8]) -> bool) -> Self {
        Self { is_list, ..self }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<LineOrError> {
        match self.keys.as_mut().map(|keys| keys.feed(bytes)) {
            Some(events) => events.into_iter().filter_map(|event| self.edit(event)).collect(),
            None => bytes.iter().filter_map(|&byte| self.push(byte)).collect(),
        }
    }

    /// A last line that had no line end.
    pub fn finish(&mut self) -> Option<LineOrError> {
        self.push(b'\n')
    }

    pub fn take_echo(&mut self) -> String {
        std::mem::take(&mut self.echo)
    }

    fn push(&mut self, byte: u8) -> Option<LineOrError> {
        if byte == b'\n' || byte == b'\r' {
            let line = std::mem::take(&mut self.line);
            let wanted = !std::mem::take(&mut self.discarding) && !line.is_empty();
            return wanted.then(|| String::from_utf8(line).map_err(|_| LineError::NotUtf8));
        }
        let is_long_list = self.line.len() >= self.limit && (self.is_list)(&self.line);
        if self.line.len() < self.limit || (is_long_list && self.line.len() < LONGEST_LIST) {
            self.line.push(byte);
            return None;
        }
        self.line.clear();
        Some(Err(match std::mem::replace(&mut self.discarding, true) {
            true => LineError::StillTooLong,
            false if is_long_list => LineError::ListTooLong,
            false => LineError::TooLong,
        }))
    }

    fn erase(&mut self, key: Key) {
        let line = String::from_utf8_lossy(&self.line).into_owned();
        let kept = match key {
            Key::Backspace => line.char_indices().last().map_or(0, |(at, _)| at),
            Key::Ctrl('u') => 0,
            _ => line.trim_end().rfind(' ').map_or(0, |space| space + 1),
        };
        self.echo.push_str(&"\x08 \x08".repeat(line[kept..].width()));
        self.line = line[..kept].into();
    }

    fn edit(&mut self, event: InputEvent) -> Option<LineOrError> {
        match event {
            InputEvent::Key(Key::Ctrl('c')) => Some(Err(LineError::Interrupted)),
            InputEvent::Key(Key::Ctrl('d')) if self.line.is_empty() => {
                Some(Err(LineError::Interrupted))
            }
            InputEvent::Key(Key::Enter) => {
                self.echo.push('\n');
                self.push(b'\n')
            }
            InputEvent::Key(Key::Char(c)) if !c.is_control() => {
                self.echo.extend((!self.discarding).then_some(c));
                c.to_string().bytes().fold(None, |error, byte| self.push(byte).or(error))
            }
            InputEvent::Key(key @ (Key::Backspace | Key::WordBackspace | Key::Ctrl('w' | 'u'))) => {
                self.erase(key);
                None
            }
            InputEvent::Excess => Some(Err(LineError::StillTooLong)),
            _ => None,
        }
    }
}
