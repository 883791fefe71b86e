//! The lobby's panels: each in a frame, or run together in a line where rows are short.

use ratatui::symbols::border;

use crate::{
    pages::{Panel, PanelEntry},
    render::{
        terminal::list::sign,
        view::{LobbyCursor, LobbyFocus},
    },
    ui::{Canvas, Hue, Ink, Press::Action, width_of},
};

/// Today's six dailies fit on one line from this width.
const ONE_LINE_FROM: i32 = 78;
const MOST_IN_A_STRIP: usize = 8;

fn title(panel: &Panel, canvas: &Canvas) -> String {
    format!("{} [{}]", panel.heading(), canvas.key_for(panel.action()))
}

fn spans(entry: &PanelEntry) -> Vec<(String, Ink)> {
    let mark = entry.mark.map(sign).map(|(sign, ink)| (sign.to_owned(), ink));
    let parts = entry.parts.iter().map(|part| (part.text.clone(), part.tone.ink()));
    let count = (entry.count > 0)
        .then(|| (format!("{count} playing", count = entry.count), Hue::Green.ink()));
    let company = entry.company.clone().map(|names| (names, Hue::Green.ink()));
    mark.into_iter().chain(parts).chain(count).chain(company).collect()
}

/// Returns the column after it.
fn draw_entry(canvas: &mut Canvas, x: i32, y: i32, entry: &PanelEntry) -> i32 {
    spans(entry).iter().fold(x, |x, (text, ink)| canvas.text(x, y, text, *ink) + 1)
}

/// One entry to a row, with no heading.
pub fn draw_lines(canvas: &mut Canvas, panel: &Panel) {
    canvas.on_click(Some(Action(panel.action())));
    if canvas.is_hidden() {
        return;
    }
    let entries = panel.entries(canvas.height as usize);
    let pitch =
        if 2 * entries.len() as i32 - 1 <= canvas.height && canvas.height > 8 { 2 } else { 1 };
    for (at, entry) in (0..).zip(&entries) {
        draw_entry(canvas, 0, at * pitch, entry);
    }
}

pub fn draw_framed(canvas: &mut Canvas, panel: &Panel, has_focus: bool) {
    canvas.on_click(Some(Action(panel.action())));
    if canvas.is_hidden() {
        return;
    }
    let remark = panel.remark().map(|remark| format!(" · {remark}")).unwrap_or_default();
    let title = title(panel, canvas) + &remark;
    let mut inside = if has_focus {
        canvas.frame(border::THICK, &title, Ink::FOCUS)
    } else {
        canvas.quiet_frame(&title)
    };
    draw_lines(&mut inside.part(1, 0, inside.width - 2, inside.height), panel);
}

pub fn strip_rows(today: &Panel, width: i32) -> i32 {
    match today.wanted() {
        0 => 0,
        _ if width >= ONE_LINE_FROM => 1,
        _ => 2,
    }
}

/// The heading, and after it as many whole entries as fit.
pub fn draw_strip(canvas: &mut Canvas, panel: &Panel, has_focus: bool) {
    canvas.on_click(Some(Action(panel.action())));
    if canvas.is_hidden() {
        return;
    }
    let ink = if has_focus { Hue::Cyan.fill().bold() } else { Ink::BOLD };
    let (mut x, mut y) = (canvas.text(1, 0, &title(panel, canvas), ink) + 1, 0);
    for (at, entry) in panel.brief_entries(MOST_IN_A_STRIP).iter().enumerate() {
        let width: i32 = spans(entry).iter().map(|(text, _)| width_of(text) + 1).sum();
        let parting = if at > 0 && entry.mark.is_none() { "· " } else { "" };
        if at > 0 && x + width_of(parting) + width - 1 > canvas.width {
            (x, y) = (1, y + 1);
        }
        x = canvas.text(x, y, parting, Ink::QUIET);
        if y < canvas.height {
            x = draw_entry(canvas, x, y, entry);
        }
    }
    if let Some(remark) = panel.remark().filter(|it| x + width_of(it) <= canvas.width) {
        canvas.text(x, y, &remark, Ink::WIN);
    }
}

pub fn draw_today(canvas: &mut Canvas, today: &Panel, cursor: &mut LobbyCursor) {
    let Some(focus) = LobbyFocus::on_action(today.action().name).filter(|_| canvas.height > 0)
    else {
        return;
    };
    cursor.places.push((focus, canvas.area()));
    if canvas.height > 2 {
        draw_framed(canvas, today, cursor.focus == focus);
    } else {
        draw_strip(canvas, today, cursor.focus == focus);
    }
}
