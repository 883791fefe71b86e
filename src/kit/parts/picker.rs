//! The cursor of a part whose items are chosen by their number, a click, or the arrows and Enter.

use super::number::{Number, Typed};
use crate::{
    kit::stage::{GameCommand, Reply},
    ui::{Hint, Press, keys::PLAY},
};

#[derive(Clone, Copy, Default)]
pub struct Picker {
    pub cursor: Option<usize>,
    number: Number,
}

impl Picker {
    /// A digit that may be only the start of a number.
    pub fn begun(self) -> Option<usize> {
        self.number.begun()
    }

    /// The item after the cursor's, round and round.
    pub fn next(self, count: usize) -> usize {
        self.cursor.map_or(0, |at| (at + 1) % count)
    }

    pub fn previous(self, count: usize) -> usize {
        (self.cursor.unwrap_or(0) + count - 1) % count
    }

    pub fn point_at(&mut self, at: usize, count: usize) {
        if at < count {
            self.cursor = Some(at);
        }
    }

    /// `moved_to` is where the press takes the cursor, if it is one of the part's arrows. Choosing
    /// sends the `command` and the item's number, from 1.
    pub fn press(
        &mut self,
        press: Press,
        moved_to: Option<usize>,
        count: usize,
        command: &GameCommand,
    ) -> Reply {
        let (at, is_chosen) = match (self.number.press(press, count), press, self.cursor) {
            (Some(Typed::Whole(number)), ..) => (number.wrapping_sub(1), true),
            (Some(Typed::Begun(number)), ..) => (number - 1, false),
            _ if let Some(at) = moved_to => (at, false),
            (_, Press::Action(PLAY), Some(at)) | (_, Press::Pick(at), _) => (at, true),
            _ => return Reply::Ignored,
        };
        self.point_at(at, count);
        if is_chosen && at < count { Reply::Line(command.with(at + 1)) } else { Reply::Redraw }
    }

    pub fn hints(self, command: &GameCommand, arrows: Hint) -> Vec<Hint> {
        match self.begun() {
            Some(_) => vec![PLAY.labelled("or type the rest")],
            None => vec![PLAY.labelled(command.name()).or_typing("1 2 3"), arrows],
        }
    }
}
