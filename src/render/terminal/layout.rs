//! Draws a page in the layout that it names.

use super::{Areas, column, form, group_table, lobby, menu, room, setup};
use crate::{
    hub::Visitor,
    pages::{Layout, Page},
    render::view::{PageView, ViewState},
    ui::{Canvas, Needs},
};

pub fn needs(view: &PageView, width: i32) -> Needs {
    let game = view.match_view().and_then(|match_view| match_view.game_in_front(&view.page));
    let needs = game.map_or(Needs::USUAL, |game| game.needs(width));
    Needs { tall_size: needs.tall_size.filter(|_| view.page.layout != Layout::ScoreCard), ..needs }
}

/// Such a page takes no clicks, since that would stop the terminal from selecting text.
pub fn has_text_to_copy(page: &Page) -> bool {
    matches!(page.layout, Layout::Copy | Layout::RoomMenu | Layout::Standings)
        && page.board().is_none()
}

pub fn draw(canvas: &mut Canvas, view: &mut PageView, areas: &mut Areas, visitor: &Visitor) {
    let PageView { page, state, chat_draft, .. } = view;
    areas.is_board_clear = false;
    let cursor = match state {
        ViewState::Lobby(cursor) => {
            return lobby::draw(canvas, page, cursor, chat_draft.as_deref(), areas, visitor);
        }
        ViewState::Match(match_view) => {
            page.board_mut().into_iter().for_each(|board| board.catch_up());
            return room::draw(canvas, page, match_view, chat_draft.as_deref(), areas, visitor);
        }
        ViewState::List(cursor) => cursor,
    };
    match page.layout {
        Layout::Form => form::draw_form(canvas, page, cursor),
        Layout::Copy => form::draw_copyable(canvas, page),
        Layout::Welcome => form::draw_welcome(canvas, page, cursor, visitor),
        Layout::GroupTable => group_table::draw(canvas, page, cursor),
        Layout::RoomMenu => menu::draw(canvas, page, cursor),
        Layout::Setup => setup::draw(canvas, page, cursor, visitor.catalog()),
        _ => column::draw(canvas, page, cursor),
    }
}
