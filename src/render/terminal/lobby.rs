//! The lobby: the logo, the list of games, a row of panels and the chat.

use ratatui::symbols::border;

use super::{
    Areas, chat,
    game_list::GameListLayout,
    list::{draw_item, sign},
    logo::draw_logo,
};
use crate::{
    base::text::capitalised,
    hub::Visitor,
    pages::{LobbyContents, Page, Panel, PanelKind, find, lobby_actions::MENU},
    render::view::LobbyFocus,
    ui::{Canvas, Hue, Ink, Press::Action, TextField, shortened},
};

const MENU_WIDTH: i32 = 20;
const PANEL_ROWS: i32 = 9;
/// In a narrower lobby, today goes above the cabinets.
const TODAY_BESIDE_MENU_FROM: i32 = 76;

fn frame<'a>(canvas: &'a mut Canvas, title: &str, has_focus: bool) -> Canvas<'a> {
    if has_focus {
        canvas.frame(border::THICK, title, Ink::FOCUS)
    } else {
        canvas.quiet_frame(title)
    }
}

fn draw_menu(canvas: &mut Canvas, lobby: &LobbyContents, focus: LobbyFocus) {
    let mut inside = frame(canvas, "", matches!(focus, LobbyFocus::Menu(_)));
    let spacing = if inside.height >= 13 { 2 } else { 1 };
    for (index, &action) in MENU.iter().enumerate() {
        let mut row = inside.rows(index as i32 * spacing, 1);
        row.on_click(Some(Action(action)));
        let (mut label, key) = (capitalised(action.label), row.key_for(action));
        if let Some(game) = lobby.overview.to_continue.as_ref().filter(|_| index == 0) {
            label = format!("{label} {game}");
        }
        let initial = String::from_iter(label.chars().next());
        let is_initial = key.eq_ignore_ascii_case(&initial);
        let label = if is_initial { label } else { format!("{label} [{key}]") };
        draw_item(&mut row, &label, focus == LobbyFocus::Menu(index));
        if is_initial && focus != LobbyFocus::Menu(index) {
            row.text(2, 0, &initial, Ink::FOCUS);
        }
    }
}

/// Each entry's words begin `indent` columns in, after its mark.
fn draw_entries(canvas: &mut Canvas, panel: &Panel, indent: i32) {
    if canvas.is_hidden() {
        return;
    }
    let (mut y, mut has_gap) = (0, false);
    for entry in panel.entries(canvas.height as usize) {
        y += i32::from(entry.is_aside && !std::mem::replace(&mut has_gap, true));
        if let Some((sign, ink)) = entry.mark.map(sign) {
            canvas.text(0, y, sign, ink);
        }
        let mut x = indent;
        for part in &entry.parts {
            x = canvas.text(x, y, &part.text, part.tone.ink()) + 1;
        }
        if entry.count > 0 {
            canvas.right(y, &format!(" {} ", entry.count), Ink::BOLD);
        }
        if let Some(company) = &entry.company {
            y += 1;
            canvas.text(2, y, &shortened(company, canvas.width - 2), Hue::Green.ink());
        }
        y += 1;
    }
}

fn draw_today(canvas: &mut Canvas, lobby: &LobbyContents, focus: LobbyFocus) {
    if canvas.is_hidden() {
        return;
    }
    let (today, has_focus) = (&lobby.panel(PanelKind::Today), focus == LobbyFocus::Today);
    let remark = today.remark().map(|remark| format!(" · {remark}")).unwrap_or_default();
    let title = format!("{} [{}]{remark}", today.heading(), canvas.key_for(today.action()));
    canvas.on_click(Some(Action(today.action())));
    if canvas.height < 4 {
        draw_item(&mut canvas.rows(0, 1), &title, has_focus);
        return draw_entries(&mut canvas.rows(1, canvas.height - 1), today, 2);
    }
    let mut inside = frame(canvas, &title, has_focus);
    draw_entries(&mut inside.part(1, 0, inside.width - 1, inside.height), today, 2);
}

fn draw_panel(canvas: &mut Canvas, panel: &Panel, focus: LobbyFocus) {
    let has_focus = focus.action() == Some(panel.action());
    canvas.on_click(Some(Action(panel.action())));
    draw_entries(&mut frame(canvas, &panel.heading(), has_focus), panel, 1);
}

/// Side by side if there is the width, and otherwise with the rows shared by need.
fn draw_company(canvas: &mut Canvas, lobby: &LobbyContents, focus: LobbyFocus) {
    let (people, rooms) = (&lobby.panel(PanelKind::People), &lobby.panel(PanelKind::Rooms));
    let (width, rows) = (canvas.width, canvas.height);
    let for_people = (people.wanted() as i32 + 2).min(rows - rooms.wanted() as i32 - 2);
    let (split, top) = if width >= 54 { (width / 2, 0) } else { (0, for_people) };
    let size = if top == 0 { (split, rows) } else { (width, top) };
    draw_panel(&mut canvas.part(0, 0, size.0, size.1), people, focus);
    draw_panel(&mut canvas.part(split, top, width - split, rows - top), rooms, focus);
}

pub fn draw(
    canvas: &mut Canvas,
    page: &Page,
    focus: LobbyFocus,
    chat_draft: Option<&TextField>,
    areas: &mut Areas,
    visitor: &Visitor,
) {
    let Some((lobby, log)) = find!(page, Lobby).zip(find!(page, Chat)) else { return };
    let mut area = canvas.middle((lobby.game_count() as i32 * 32).clamp(132, 160), 46);
    let (width, height) = (area.width, area.height);
    let list_rows =
        GameListLayout::height((width, height), height - PANEL_ROWS - 5, lobby.game_count());
    let mut spare = height - list_rows - PANEL_ROWS - 1;
    let today_rows = if width < TODAY_BESIDE_MENU_FROM { (spare - 4).clamp(3, 7) } else { 0 };
    spare -= today_rows;
    let mut y = if spare > 1 { draw_logo(&mut area, visitor, (spare - 1).min(12)) } else { 0 };
    draw_today(&mut area.rows(y, today_rows), lobby, focus);
    y += today_rows;

    let game = if let LobbyFocus::Game(at) = focus { Some(at) } else { None };
    let has_cabinets = GameListLayout::has_cabinets((width, height));
    areas.game_list.draw(&mut area.rows(y, list_rows), has_cabinets, game, lobby);
    y += list_rows;

    let rows = ((height - y) * 3 / 5).clamp(PANEL_ROWS, 15);
    let mut panels = area.rows(y, rows);
    areas.panels = panels.area();
    if !panels.is_hidden() {
        let left = (width / 5).max(MENU_WIDTH);
        let middle = if today_rows == 0 { (width * 2 / 5).clamp(38, 48) } else { 0 };
        draw_menu(&mut panels.part(0, 0, left, rows), lobby, focus);
        draw_today(&mut panels.part(left, 0, middle, rows), lobby, focus);
        draw_company(&mut panels.part(left + middle, 0, width - left - middle, rows), lobby, focus);
    }

    let rows = (height - y - rows).max(chat_draft.is_some().into());
    let mut below = area.rows(height - rows, rows);
    let mut place = if rows >= 5 { below.panel("Chat") } else { below.part(1, 0, width - 2, rows) };
    areas.chat = place.area();
    chat::draw(&mut place, log, chat_draft);
}
