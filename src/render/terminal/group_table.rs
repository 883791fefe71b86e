//! A group's table, with its smaller panels under it or, on a wide screen, beside it.

use super::{
    list::{aligned, draw_list, draw_table, note_rows},
    tabs,
};
use crate::{
    pages::{Block, DataTable, Page, Row},
    render::view::ListCursor,
    ui::{Canvas, shortened, width_of},
};

const LARGEST: (i32, i32) = (150, 36);
const PANEL_WIDTH: i32 = 36;
const NARROWEST_PANEL: i32 = 25;
/// A frame, the headings and a row.
const LOWEST_PANEL: i32 = 4;

/// Its two columns share the width, so that one long name cannot push the second out of sight.
fn draw_panel(place: &mut Canvas, table: &DataTable) {
    let mut panel = place.panel(&table.heading);
    let widest = table.rows.iter().map(|row| width_of(&row.cells[0])).max().unwrap_or(0);
    let first = widest.min(panel.width / 2);
    let fitted = |row: &Row| {
        Row::of([
            shortened(&row.cells[0], first),
            shortened(&row.cells[1], panel.width - first - 2),
        ])
    };
    let columns: Vec<_> = table.columns.iter().map(String::as_str).collect();
    let fitted = DataTable::new("", &columns, table.rows.iter().map(fitted));
    draw_table(&mut panel, &fitted.or_else(table.when_empty.clone()));
}

fn draw_side_by_side(area: &mut Canvas, panels: &[&DataTable]) {
    let (count, width, height) = (panels.len() as i32, area.width, area.height);
    for (at, panel) in (0..).zip(panels) {
        let (left, right) = (width * at / count, width * (at + 1) / count);
        draw_panel(&mut area.part(left, 0, right - left, height), panel);
    }
}

/// Short of rows, the last panels go.
fn draw_stacked(area: &mut Canvas, panels: &[&DataTable]) {
    let (count, height) = ((panels.len() as i32).min(area.height / LOWEST_PANEL), area.height);
    for (at, panel) in (0..count).zip(panels) {
        let (top, bottom) = (height * at / count, height * (at + 1) / count);
        draw_panel(&mut area.rows(top, bottom - top), panel);
    }
}

pub fn draw(canvas: &mut Canvas, page: &Page, cursor: &ListCursor) {
    let Some((list, groups)) = page.list().zip(page.tabs().next()) else { return };
    let panels =
        page.blocks.iter().filter_map(|it| if let Block::Table(it) = it { Some(it) } else { None });
    let panels: Vec<_> = panels.collect();
    let mut area = canvas.middle(LARGEST.0, LARGEST.1);
    tabs::draw(&mut area.rows(0, 1), &groups.tabs, 0);
    let (width, height) = (area.width, area.height - 1);
    let table_width =
        aligned(list, &[], i32::MAX).iter().map(|line| width_of(line)).max().unwrap_or(0) + 6;
    let (table, beside) = if width >= table_width.max(2 * PANEL_WIDTH) + PANEL_WIDTH {
        ((width - PANEL_WIDTH, height), true)
    } else {
        let wanted = list.rows.len().max(3) as i32 + 3 + note_rows(list, width - 6);
        ((width, if wanted + LOWEST_PANEL > height { height } else { wanted }), false)
    };
    draw_list(&mut area.part(0, 1, table.0, table.1).panel(&list.heading), list, cursor);
    if beside {
        draw_stacked(&mut area.part(table.0, 1, PANEL_WIDTH, height), &panels);
    } else if width < NARROWEST_PANEL * panels.len() as i32 {
        draw_stacked(&mut area.rows(1 + table.1, height - table.1), &panels);
    } else if table.1 < height {
        draw_side_by_side(&mut area.rows(1 + table.1, height - table.1), &panels);
    }
}
