use std::{collections::VecDeque, sync::Arc};

use crate::base::{Player, PlayerId, text};

const KEPT_LINES: usize = 60;

#[derive(Debug)]
pub struct ChatLine {
    /// Rises with each line, so that a reader knows what is new.
    pub number: u64,
    pub from: Player,
    /// Already cleaned.
    pub text: String,
}

impl ChatLine {
    pub fn mentions(&self, player: &Player) -> bool {
        self.from.id != player.id && text::mentions(&self.text, &player.name)
    }
}

/// The last lines said. Cheap to clone, and never stored.
#[derive(Clone, Debug, Default)]
pub struct Chat {
    lines: Arc<VecDeque<Arc<ChatLine>>>,
    last_number: u64,
}

impl Chat {
    pub(in crate::rooms) fn add(&mut self, from: Player, text: String) {
        self.last_number += 1;
        let lines = Arc::make_mut(&mut self.lines);
        if lines.len() == KEPT_LINES {
            lines.pop_front();
        }
        lines.push_back(Arc::new(ChatLine { number: self.last_number, from, text }));
    }

    /// Returns whether they had said any.
    pub(in crate::rooms) fn remove_lines_of(&mut self, speaker: PlayerId) -> bool {
        let has_spoken = self.lines().any(|line| line.from.id == speaker);
        if has_spoken {
            Arc::make_mut(&mut self.lines).retain(|line| line.from.id != speaker);
            self.last_number += 1;
        }
        has_spoken
    }

    /// Rises with every change, so that a screen knows when to draw the chat again.
    pub fn last_number(&self) -> u64 {
        self.last_number
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.lines.iter().map(|line| &**line)
    }
}
