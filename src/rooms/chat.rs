use std::{collections::VecDeque, sync::Arc};

use crate::base::{Player, text};

const KEPT_LINES: usize = 60;

#[derive(Debug)]
pub struct ChatLine {
    /// Rises by one with each line, so that a reader knows what is new.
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
pub struct Chat(Arc<VecDeque<Arc<ChatLine>>>);

impl Chat {
    pub(super) fn add(&mut self, from: Player, text: String) {
        let number = self.last_number() + 1;
        let lines = Arc::make_mut(&mut self.0);
        if lines.len() == KEPT_LINES {
            lines.pop_front();
        }
        lines.push_back(Arc::new(ChatLine { number, from, text }));
    }

    pub fn last_number(&self) -> u64 {
        self.0.back().map_or(0, |line| line.number)
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.0.iter().map(|line| &**line)
    }
}
