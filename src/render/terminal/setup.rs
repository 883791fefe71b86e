//! A list of ways to play, beside the options and a picture of the current one.

use super::list::{draw_items, draw_lines, label};
use crate::{
    kit::{Catalog, GameInfo},
    pages::{Page, Row},
    render::view::ListCursor,
    ui::{Canvas, Hue, Ink, Press},
};

fn draw_details(place: &mut Canvas, row: &Row, info: &GameInfo, focus: usize) {
    let Some(game) = &row.game else { return };
    let mut panel = place.panel(&game.name);
    let mut y = i32::from(panel.height >= 20);
    for (index, option) in row.options.iter().enumerate() {
        let (label_ink, value_ink) =
            if index == focus { (Ink::FOCUS, Hue::Cyan.fill()) } else { (Ink::PLAIN, Ink::BOLD) };
        panel.text(0, y, option.label, label_ink);
        panel.rows(y, 1).on_click(Some(Press::Turn { option: index, by: 1 }));
        panel.part(11, y, 3, 1).on_click(Some(Press::Turn { option: index, by: -1 }));
        panel.text(12, y, &format!("◄ {} ►", option.value()), value_ink);
        y += 1;
    }
    let gap = i32::from(panel.height >= 11 && !row.options.is_empty());
    let y = draw_lines(&mut panel, y + gap, &row.detail);
    let rows = panel.height - y;
    if rows >= 5 {
        info.draw_preview(&mut panel.rows(y, rows), &game.config);
    }
}

pub fn draw(canvas: &mut Canvas, page: &Page, cursor: &ListCursor, catalog: &Catalog) {
    let Some((list, row)) = page.list().zip(cursor.row(page)) else { return };
    let Some(Ok(info)) = row.game.as_ref().map(|it| catalog.find(&it.config.game)) else { return };
    let labels: Vec<_> = list.rows.iter().map(label).collect();
    if canvas.width < 72 || canvas.height < 19 {
        let rows = (labels.len() as i32).min(canvas.height - 9);
        draw_items(&mut canvas.rows(0, rows), &labels, 0, cursor);
        let mut below = canvas.rows(rows, canvas.height - rows);
        return draw_details(&mut below, row, info, cursor.part);
    }
    let mut area = canvas.middle(110, 36);
    let sign = (area.height - 21).clamp(4, 7);
    area.rows(0, sign).large(info.name, info.hue.ink());
    let (split, rows) = (area.width * 2 / 5, area.height - sign);
    let mut left = area.part(0, sign, split, rows);
    let mut panel = left.panel(&list.heading);
    let spare = panel.height - labels.len() as i32 - 1;
    draw_items(&mut panel.rows(1, panel.height - 1), &labels, 0, cursor);
    if spare >= 6 {
        info.draw_picture(&mut panel.rows(panel.height - spare, spare));
    }
    draw_details(&mut area.part(split, sign, area.width - split, rows), row, info, cursor.part);
}
