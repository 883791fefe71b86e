//! What passes between a screen and a browser, both ways as JSON. `web/assets/wire.js` is the other end.

use std::io::Write;

use ratatui::{
    buffer::Cell,
    layout::{Position, Size},
};
use serde::{Deserialize, Serialize};

use super::{Abilities, Key, pen::Pen, terminal::Encoder};
use crate::base::RoomCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Browser {
    Desktop,
    /// It has buttons in place of the footer.
    Touch,
}

/// From the page.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Message {
    Key(Key),
    /// Typed, or composed by an input method.
    Text(String),
    Paste(String),
    /// All that a phone's text box now holds.
    Field(String),
    Click(u16, u16),
    /// The name of an action.
    Button(String),
    Resize(u32, u32),
    Line(String),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Button {
    pub action: &'static str,
    pub label: String,
}

/// The room that a player is in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stay {
    pub room: RoomCode,
    pub is_watching: bool,
    pub is_playing: bool,
    pub is_own_turn: bool,
    /// What the match on show would like of an upright phone.
    pub columns: Option<i32>,
}

/// What a page needs to know besides the cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Status {
    pub title: String,
    pub stay: Option<Stay>,
    pub buttons: Vec<Button>,
    pub is_steering: bool,
    /// Whether the text that is being typed is a password.
    pub is_secret: bool,
}

/// A frame is an array of steps. Nearly all of them are plain strings: narrow cells, one after another.
#[derive(Default)]
pub(super) struct Cells {
    out: Vec<u8>,
    /// The string that is being added to.
    run: String,
    pen: Pen,
    cursor: Position,
    caret: Option<Position>,
    status: Status,
}

impl Cells {
    fn append(&mut self, step: &impl Serialize) {
        let _ = self.out.write_all(if self.out.is_empty() { b"[" } else { b"," });
        serde_json::to_writer(&mut self.out, step).expect("a step is plain data");
    }

    fn end_run(&mut self) {
        let mut run = std::mem::take(&mut self.run);
        if !run.is_empty() {
            self.append(&run);
            run.clear();
        }
        self.run = run;
    }

    fn step(&mut self, step: impl Serialize) {
        self.end_run();
        self.append(&step);
    }
}

impl Encoder for Cells {
    fn clear(&mut self, size: Size) {
        self.step(("clear", size.width, size.height));
        (self.pen, self.cursor) = (Pen::default(), Position::ORIGIN);
    }

    fn write(&mut self, at: Position, cell: &Cell, wide: bool, _: Abilities) -> bool {
        if at != self.cursor {
            self.step(("at", at.x, at.y));
        }
        let pen = Pen::of(cell);
        if std::mem::replace(&mut self.pen, pen) != pen {
            let (ink, ground, attributes) = pen.numbers();
            self.step(("pen", ink, ground, attributes));
        }
        let columns = 1 + u16::from(wide);
        if wide || cell.symbol().chars().count() != 1 {
            self.step(("cluster", cell.symbol(), columns));
        } else {
            self.run += cell.symbol();
        }
        self.cursor = Position::new(at.x + columns, at.y);
        false
    }

    fn set_caret(&mut self, caret: Option<Position>) {
        if std::mem::replace(&mut self.caret, caret) != caret {
            self.step(("caret", caret.map(|at| (at.x, at.y))));
        }
    }

    fn describe(&mut self, status: &Status) {
        if self.status != *status {
            self.step(("status", status));
            self.status = status.clone();
        }
    }

    fn ring(&mut self) {
        self.step(["ring"]);
    }

    fn copy(&mut self, text: &str) {
        self.step(("copy", text));
    }

    fn take(&mut self) -> Vec<u8> {
        self.end_run();
        if !self.out.is_empty() {
            self.out.push(b']');
        }
        std::mem::take(&mut self.out)
    }
}
