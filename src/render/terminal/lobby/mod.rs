//! The lobby, from the top: the logo, what waits for the player, today, the games, the menu, and
//! whoever is about. A part with nothing in it takes no room.

mod cabinet;
mod games;
mod menu;
mod panels;

use ratatui::layout::Rect;

use self::{games::Shelving, menu::Menu};
use super::{Areas, chat, logo::draw_logo};
use crate::{
    hub::Visitor,
    pages::{ChatLog, LobbyContents, Page, Panel, PanelKind, find},
    render::view::LobbyCursor,
    ui::{Canvas, TextField},
};

const LARGEST: (i32, i32) = (168, 52);
const MOST_NEWS_ROWS: i32 = 3;
/// The least rows that the logo is worth.
const LOGO_ROWS: i32 = 3;
/// With fewer rows at the foot, each panel is a single line.
const FRAMED_FROM: i32 = 6;
const NARROWEST_PANEL: i32 = 32;
const ABOUT: &[PanelKind] = &[PanelKind::People, PanelKind::Rooms];

/// The panels and the chat. Returns where the chat is.
fn draw_foot(
    canvas: &mut Canvas,
    lobby: &LobbyContents,
    log: &ChatLog,
    draft: Option<&TextField>,
) -> Rect {
    let (width, height) = (canvas.width, canvas.height);
    let mut shown: Vec<Panel> = lobby.panels(ABOUT);
    let is_framed = height >= FRAMED_FROM && width >= 2 * NARROWEST_PANEL;
    if !is_framed {
        shown.truncate((height - 1).max(0) as usize);
        for (y, panel) in (0..).zip(&shown) {
            panels::draw_strip(&mut canvas.rows(y, 1), panel, false);
        }
        let top = shown.len() as i32;
        let mut place = canvas.part(1, top, width - 2, height - top);
        chat::draw(&mut place, log, draft);
        return place.area();
    }
    shown.extend(lobby.panels(&[PanelKind::Latest]));
    let chat_frames = usize::from(!log.is_unexpected);
    shown.truncate((width / NARROWEST_PANEL) as usize - chat_frames);
    let each = width / (shown.len() + chat_frames).max(1) as i32;
    // Until someone speaks, the chat is only a row under the panels.
    let panel_rows = height - i32::from(log.is_unexpected);
    for (at, panel) in (0..).zip(&shown) {
        panels::draw_framed(&mut canvas.part(at * each, 0, each, panel_rows), panel, false);
    }
    if log.is_unexpected {
        let mut place = canvas.part(1, panel_rows, width - 2, 1);
        chat::draw(&mut place, log, draft);
        return place.area();
    }
    let left = shown.len() as i32 * each;
    let mut frame = canvas.part(left, 0, width - left, height);
    let mut place = frame.panel("Chat");
    chat::draw(&mut place, log, draft);
    place.area()
}

pub fn draw(
    canvas: &mut Canvas,
    page: &Page,
    cursor: &mut LobbyCursor,
    chat_draft: Option<&TextField>,
    areas: &mut Areas,
    visitor: &Visitor,
) {
    let Some((lobby, log)) = find!(page, Lobby).zip(find!(page, Chat)) else { return };
    cursor.places.clear();
    let mut area = canvas.middle(LARGEST.0, LARGEST.1);
    let (width, menu) = (area.width, Menu::of(&area));
    let (news, today) = (lobby.panel(PanelKind::News), lobby.panel(PanelKind::Today));
    let continue_rows = i32::from(lobby.overview.to_continue.is_some());
    let mut today_rows = panels::strip_rows(&today, width);

    // The games have all but a row of news and one of chat, and the rest share what they leave.
    let mut spare = area.height - continue_rows - today_rows - menu.rows();
    let shelving = Shelving::fitting(lobby, width, spare - 1 - i32::from(news.wanted() > 0));
    if shelving.gap().is_some() {
        spare += std::mem::take(&mut today_rows);
    }
    spare -= shelving.rows;
    let news_rows = (news.wanted() as i32).min(MOST_NEWS_ROWS).min(spare - 1).max(0);
    spare -= news_rows;
    let for_foot = (lobby.panels(ABOUT).len() as i32 + 2).max(spare / 2);
    let mut y = 0;
    if spare - for_foot >= LOGO_ROWS {
        y = draw_logo(&mut area, visitor, (spare - for_foot).min(12));
    }

    // With nothing at the foot, its rows go around the games.
    let is_foot_empty = log.is_unexpected
        && lobby.panels(ABOUT).is_empty()
        && lobby.panel(PanelKind::Latest).wanted() == 0;
    let gap = if is_foot_empty { (spare - y - 1).max(0) / 3 } else { 0 };
    y += gap;

    let mut next = |rows: i32| {
        y += rows;
        (y - rows, rows)
    };
    let [continuing, for_you, dailies, games, _, choices] =
        [continue_rows, news_rows, today_rows, shelving.rows, gap, menu.rows()].map(&mut next);
    menu::draw_continue(&mut area.rows(continuing.0, continuing.1), lobby, cursor);
    panels::draw_lines(&mut area.part(1, for_you.0, width - 2, for_you.1), &news);
    let mut place = match shelving.gap() {
        Some((x, top, size)) => area.part(x, games.0 + top, size.width, size.height),
        None => area.rows(dailies.0, dailies.1),
    };
    panels::draw_today(&mut place, &today, cursor);
    areas.preview = shelving.draw(&mut area.rows(games.0, games.1), lobby, cursor);
    menu.draw(&mut area.rows(choices.0, choices.1), cursor);
    let rows = (area.height - y).max(chat_draft.is_some().into());
    areas.chat = draw_foot(&mut area.rows(area.height - rows, rows), lobby, log, chat_draft);
}
