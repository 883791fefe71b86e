//! Remembers where a page's parts were drawn, so that a change redraws only those.

use ratatui::layout::Rect;

use crate::{
    pages::{Block, Page},
    render::view::PageView,
};

/// Where things were last drawn.
#[derive(Default)]
pub struct Areas {
    /// The top row, or a column beside a page that needs every row.
    pub header: Rect,
    pub(super) chat: Rect,
    /// A room's people.
    pub(super) panels: Rect,
    pub(super) status: Rect,
    /// Whether a board is in front, with nothing of the page drawn over it.
    pub is_board_clear: bool,
    /// In the lobby: the cabinet of the game that has the focus, if only that one is shown.
    pub preview: Rect,
}

impl Areas {
    pub fn shows_chat(&self) -> bool {
        !self.chat.is_empty()
    }

    /// The parts that differ since the board's last scene. `None` if they could be anywhere.
    pub fn changes_of_board<'a>(&self, view: &'a PageView) -> Option<&'a [Rect]> {
        match view.match_view()?.game_in_front(&view.page) {
            Some(game) => game.changes(),
            None => Some(&[]),
        }
    }

    /// The parts that differ from `old`, such as the chat. `None` if they could be anywhere.
    pub fn changes(&self, view: &PageView, old: &Page) -> Option<Vec<Rect>> {
        let new = &view.page;
        if (old.layout, &old.title, &old.offers, old.blocks.len())
            != (new.layout, &new.title, &new.offers, new.blocks.len())
        {
            return None;
        }
        let is_beside_match = new.board_in_front().is_some_and(|it| it.scene.outcome.is_none());
        let mut parts = Vec::from_iter((old.status != new.status).then_some(self.header));
        for pair in old.blocks.iter().zip(&new.blocks) {
            match pair {
                (Block::Chat(old), Block::Chat(new)) if old.is_unexpected == new.is_unexpected => {
                    parts.extend((old.last_number() != new.last_number()).then_some(self.chat));
                }
                (Block::Lobby(old), Block::Lobby(new)) if old.is_same(new) => {}
                (Block::People(old), Block::People(new)) if is_beside_match => {
                    parts.extend((old != new).then_some(self.panels));
                }
                (Block::Status(old), Block::Status(new))
                    if (old.is_halt, &old.result) == (new.is_halt, &new.result) =>
                {
                    parts.extend((old != new).then_some(self.status));
                }
                (Block::Board(old), Block::Board(new))
                    if (old.id, old.scene.seat()) == (new.id, new.scene.seat()) =>
                {
                    parts.extend(self.changes_of_board(view)?);
                }
                _ => return None,
            }
        }
        Some(parts)
    }
}
