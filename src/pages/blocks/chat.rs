//! The chat of the lobby or of a room, as one player hears it.

use std::sync::Arc;

use crate::{
    hub::Visitor,
    rooms::{Chat, ChatLine},
    ui::Hue,
};

pub struct ChatLog {
    chat: Chat,
    listener: Arc<Visitor>,
    /// Whether it is not worth any space until someone speaks, as in a game for one.
    pub is_unexpected: bool,
}

impl ChatLog {
    pub fn new(chat: Chat, listener: &Arc<Visitor>) -> Self {
        Self { chat, listener: listener.clone(), is_unexpected: false }
    }

    /// Oldest first.
    pub fn lines(&self) -> Vec<&ChatLine> {
        self.listener.hears(&self.chat)
    }

    pub fn last_number(&self) -> u64 {
        self.chat.last_number()
    }

    pub fn mentions_listener(&self, line: &ChatLine) -> bool {
        line.mentions(&self.listener.player())
    }

    /// In characters.
    pub fn longest_line(&self) -> usize {
        self.listener.config().limits.chat_characters.get() as usize
    }

    /// The colour of the speaker's name.
    pub fn hue(line: &ChatLine) -> Hue {
        Hue::RAINBOW[line.from.id.0 as usize % Hue::RAINBOW.len()]
    }
}
