//! Bytes to keys. `termina` knows what each sequence means, but its buffer has no bound, so
//! sequences are cut out of the stream here and handed over one at a time.

use std::time::Duration;

use ratatui::layout::Position;
use termina::event::{KeyCode, Modifiers, MouseButton, MouseEventKind};

use super::Key;

const ESC: u8 = 0x1b;
/// How long an ESC may be the start of another key. Longer would make Esc itself feel slow.
const ESCAPE_PATIENCE: Duration = Duration::from_millis(150);
const LONGEST_SEQUENCE: usize = 32;
/// Reports of the mouse that arrive together are one event, up to this many.
const LONGEST_DRAG: usize = 64;
const BY_WORD: Modifiers = Modifiers::CONTROL.union(Modifiers::ALT).union(Modifiers::META);
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Key(Key),
    Click(Position),
    RightClick(Position),
    /// The cells that the mouse has gone over with its button down.
    Drag(Vec<Position>),
    /// The mouse's button has been let go.
    Release,
    /// The terminal says which column of the top row its cursor is in, counting from 0.
    CursorAt(u16),
    /// Cut to the limit, and not yet cleaned.
    Paste(String),
    /// Another limit's worth of a paste or a reply was thrown away.
    Excess,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Ground,
    AfterReturn,
    Letter,
    Escape,
    /// Esc twice, or how some terminals begin Alt and an arrow.
    TwoEscapes,
    Control,
    /// This many more bytes belong to the sequence, whatever they are.
    Fixed(u8),
    /// A terminal's reply, which ends with BEL or `ESC \`.
    Reply,
    Paste {
        end_matched: usize,
    },
}

pub struct Decoder {
    state: State,
    held: Vec<u8>,
    dropped: usize,
    paste_limit: usize,
    /// Whether an ESC came before the key that is being read.
    alt: bool,
    /// Whether the last thing read was an ESC that nothing followed in time.
    gave_up_on_escape: bool,
}

impl Decoder {
    pub fn new(paste_limit: usize) -> Self {
        Self {
            state: State::Ground,
            held: Vec::new(),
            dropped: 0,
            paste_limit,
            alt: false,
            gave_up_on_escape: false,
        }
    }

    /// How long to wait for the rest of what has begun, before calling [`Self::give_up`].
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Ground | State::AfterReturn => None,
            State::Escape | State::TwoEscapes => Some(ESCAPE_PATIENCE),
            State::Paste { .. } | State::Letter => Some(Duration::from_secs(1)),
            _ => Some(Duration::from_millis(250)),
        }
    }

    pub fn give_up(&mut self) -> Vec<InputEvent> {
        self.gave_up_on_escape = self.state == State::Escape;
        self.end_sequence()
    }

    fn end_sequence(&mut self) -> Vec<InputEvent> {
        let held = std::mem::take(&mut self.held);
        self.alt = false;
        match std::mem::take(&mut self.state) {
            State::Escape => vec![InputEvent::Key(Key::Esc)],
            State::TwoEscapes => vec![InputEvent::Key(Key::Esc); 2],
            State::Paste { .. } => vec![InputEvent::Paste(String::from_utf8_lossy(&held).into())],
            _ => Vec::new(),
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<InputEvent> {
        let mut events = Vec::new();
        // Over a slow link the rest of an arrow can come later still. It must not be read as letters.
        let is_late_rest =
            matches!(bytes, [b'[', b'0'..=b'9' | b'<' | b'A'..=b'H', ..] | [b'O', b'A'..=b'D', ..]);
        if std::mem::take(&mut self.gave_up_on_escape) && is_late_rest {
            self.take(ESC, &mut events);
        }
        bytes.iter().for_each(|&byte| self.take(byte, &mut events));
        events
    }

    fn take(&mut self, byte: u8, events: &mut Vec<InputEvent>) {
        match (self.state, byte) {
            (State::AfterReturn, b'\n' | 0) => self.state = State::Ground,
            (State::Ground | State::AfterReturn, _) => self.begin(byte, events),
            (State::Paste { end_matched }, _) => self.paste(end_matched, byte, events),
            (State::Letter, 0x80..0xc0) => self.letter(byte, events),
            (State::Escape, b'[') => self.hold(byte, State::Control, events),
            (State::Escape, b'O') => self.hold(byte, State::Fixed(1), events),
            (State::Escape, b']' | b'P' | b'_' | b'^') => self.state = State::Reply,
            (State::Escape, b'\\') | (State::Reply, 0x07) => self.state = State::Ground,
            (State::Escape, ESC) => self.state = State::TwoEscapes,
            (State::TwoEscapes, b'[' | b'O') => {
                (self.state, self.alt) = (State::Escape, true);
                self.take(byte, events);
            }
            (State::TwoEscapes, _) => {
                events.push(InputEvent::Key(Key::Esc));
                self.state = State::Escape;
                self.take(byte, events);
            }
            (State::Escape, _) => {
                self.alt = true;
                self.begin(byte, events);
            }
            (State::Reply, 0x20..) => self.hold(byte, State::Reply, events),
            // An old-style mouse report, and the Linux console's function keys.
            (State::Control, b'M') if self.held.len() == 2 => {
                self.hold(byte, State::Fixed(3), events);
            }
            (State::Control, b'[') => self.hold(byte, State::Fixed(1), events),
            (State::Control, 0x20..0x40) => self.hold(byte, State::Control, events),
            (State::Fixed(left @ 2..), 0x20..) => self.hold(byte, State::Fixed(left - 1), events),
            (State::Control | State::Fixed(_), 0x20..) => {
                self.hold(byte, State::Ground, events);
                if self.held == PASTE_START {
                    self.state = State::Paste { end_matched: 0 };
                } else {
                    match meaning(&self.held) {
                        Some(InputEvent::Key(key)) => self.press(key, events),
                        Some(InputEvent::Drag(more)) => match events.last_mut() {
                            Some(InputEvent::Drag(cells)) if cells.len() < LONGEST_DRAG => {
                                cells.extend(more)
                            }
                            _ => events.push(InputEvent::Drag(more)),
                        },
                        other => events.extend(other),
                    }
                }
                self.alt = false;
                self.held.clear();
            }
            // The byte cannot continue what had begun, so it starts afresh.
            _ => {
                events.extend(self.end_sequence());
                self.begin(byte, events);
            }
        }
    }

    fn begin(&mut self, byte: u8, events: &mut Vec<InputEvent>) {
        self.held.clear();
        self.state = if byte == b'\r' { State::AfterReturn } else { State::Ground };
        let key = match byte {
            b'\r' | b'\n' => Key::Enter,
            b'\t' => Key::Tab,
            0x08 | 0x7f => Key::Backspace,
            1..=26 => Key::Ctrl(char::from(b'a' + byte - 1)),
            b' '..=b'~' => Key::Char(char::from(byte)),
            ESC => return self.hold(byte, State::Escape, events),
            0xc2..=0xf4 => return self.hold(byte, State::Letter, events),
            _ => {
                self.alt = false;
                return self.drop_byte(events);
            }
        };
        self.press(key, events);
    }

    fn press(&mut self, key: Key, events: &mut Vec<InputEvent>) {
        let key = if std::mem::take(&mut self.alt) { with_alt(key) } else { Some(key) };
        events.extend(key.map(InputEvent::Key));
    }

    fn hold(&mut self, byte: u8, next: State, events: &mut Vec<InputEvent>) {
        self.state = next;
        if self.held.len() < LONGEST_SEQUENCE {
            self.held.push(byte);
        } else {
            self.drop_byte(events);
        }
    }

    fn drop_byte(&mut self, events: &mut Vec<InputEvent>) {
        self.dropped = (self.dropped + 1) % self.paste_limit;
        if self.dropped == 0 {
            events.push(InputEvent::Excess);
        }
    }

    fn letter(&mut self, byte: u8, events: &mut Vec<InputEvent>) {
        self.held.push(byte);
        match str::from_utf8(&self.held).map(|letter| letter.chars().next()) {
            Ok(Some(letter)) => self.press(Key::Char(letter), events),
            Err(error) if error.error_len().is_none() => return,
            Ok(None) | Err(_) => self.alt = false,
        }
        self.state = State::Ground;
    }

    fn paste(&mut self, end_matched: usize, byte: u8, events: &mut Vec<InputEvent>) {
        let continues = byte == PASTE_END[end_matched];
        let end_matched = if continues { end_matched + 1 } else { usize::from(byte == ESC) };
        self.state = State::Paste { end_matched };
        match end_matched {
            0 if self.held.len() < self.paste_limit => self.held.push(byte),
            0 => self.drop_byte(events),
            all if all == PASTE_END.len() => events.extend(self.end_sequence()),
            _ => {}
        }
    }
}

fn with_alt(key: Key) -> Option<Key> {
    match key {
        Key::Char(c) => Some(Key::Alt(c)),
        Key::Left => Some(Key::WordLeft),
        Key::Right => Some(Key::WordRight),
        Key::Backspace => Some(Key::WordBackspace),
        Key::Delete => Some(Key::WordDelete),
        Key::Up | Key::Down | Key::Ctrl('c') => Some(key),
        _ => None,
    }
}

/// The keys that `termina` does not know: the keypad in application mode, and rxvt's Ctrl-arrows.
fn after_escape_o(letter: u8) -> Option<Key> {
    match letter {
        b'M' => Some(Key::Enter),
        // `*+,-./` and the digits, in the order of ASCII.
        b'j'..=b'y' => Some(Key::Char((letter - b'j' + b'*').into())),
        b'X' => Some(Key::Char('=')),
        b'd' => Some(Key::WordLeft),
        b'c' => Some(Key::WordRight),
        _ => None,
    }
}

fn meaning(sequence: &[u8]) -> Option<InputEvent> {
    if let [ESC, b'O', letter] = sequence
        && let Some(key) = after_escape_o(*letter)
    {
        return Some(InputEvent::Key(key));
    }
    let parameters = sequence.get(2..sequence.len() - 1)?;
    if let (Some(b'R'), Some(&[column @ b'1'..=b'9'])) =
        (sequence.last(), parameters.strip_prefix(b"1;"))
    {
        return Some(InputEvent::CursorAt((column - b'1').into()));
    }
    let plain = parameters.iter().all(|byte| b"0123456789;<".contains(byte));
    let key_or_click = plain && b"ABCDFHMZm~".contains(sequence.last()?);
    if !key_or_click && !sequence.starts_with(b"\x1b[M") {
        return None;
    }
    let mut parser = termina::Parser::default();
    parser.parse(sequence, false);
    Some(InputEvent::Key(match parser.pop()? {
        termina::Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                return Some(InputEvent::Click(Position::new(mouse.column, mouse.row)));
            }
            MouseEventKind::Down(MouseButton::Right) => {
                return Some(InputEvent::RightClick(Position::new(mouse.column, mouse.row)));
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                return Some(InputEvent::Drag(vec![Position::new(mouse.column, mouse.row)]));
            }
            MouseEventKind::Up(MouseButton::Left) => return Some(InputEvent::Release),
            MouseEventKind::ScrollUp => Key::Up,
            MouseEventKind::ScrollDown => Key::Down,
            _ => return None,
        },
        termina::Event::Key(key) => match key.code {
            KeyCode::Left if key.modifiers.intersects(BY_WORD) => Key::WordLeft,
            KeyCode::Right if key.modifiers.intersects(BY_WORD) => Key::WordRight,
            KeyCode::Delete if key.modifiers.intersects(BY_WORD) => Key::WordDelete,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Delete => Key::Delete,
            KeyCode::BackTab => Key::BackTab,
            _ => return None,
        },
        _ => return None,
    }))
}
