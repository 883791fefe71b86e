//! The usual page: its blocks from the top down, then its list, then the current row's detail.

use super::{
    list::{draw_lines, draw_list, draw_table, height_of, label},
    podium,
};
use crate::{
    pages::{Block, DataTable, Facts, Page, Row, TextLine, Tone},
    render::view::ListCursor,
    ui::{Canvas, Hue, Ink, width_of},
};

const LARGEST: (i32, i32) = (110, 42);
const MENU_WIDTHS: (i32, i32) = (56, 78);
const SIDE_BY_SIDE_FROM: i32 = 76;
/// Panels above the list must leave it this many rows.
const FEWEST_LIST_ROWS: i32 = 7;

/// A bar for each of the last values that fit.
fn graph(values: &[u32], width: i32) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values = &values[values.len().saturating_sub(width.max(0) as usize)..];
    let (low, high) = (values.iter().min().unwrap_or(&0), values.iter().max().unwrap_or(&0));
    values.iter().map(|value| BARS[((value - low) * 7 / (high - low).max(1)) as usize]).collect()
}

fn draw_facts(panel: &mut Canvas, Facts { facts, graphs, .. }: &Facts) {
    let indent = facts.iter().map(|(label, _)| width_of(label) + 1).max().unwrap_or(0);
    for (y, (label, figures)) in (0..).zip(facts) {
        panel.text(0, y, label, Ink::QUIET);
        panel.text(indent, y, figures, Ink::PLAIN);
    }
    for (y, (label, values)) in (facts.len() as i32..).zip(graphs) {
        let x = panel.text(0, y, &format!("{label} {} ", values.last().unwrap_or(&0)), Ink::BOLD);
        panel.text(x, y, &graph(values, panel.width - x), Hue::Violet.ink());
    }
}

fn is_panel(block: &Block) -> bool {
    matches!(block, Block::Facts(_) | Block::Table(_))
}

/// The rows that a block would like, on a screen of this size.
fn height(block: &Block, (width, height): (i32, i32)) -> i32 {
    match block {
        Block::Headline(..) if height >= 20 => 4,
        Block::Podium(_) if height >= 30 => 10,
        Block::Podium(_) if height >= 20 => 5,
        Block::Text(line) => height_of(std::slice::from_ref(line), width - 2).min(2),
        Block::Tabs(tabs) if tabs.action.is_none() => 1,
        Block::Facts(it) => (it.facts.len() + it.graphs.len()) as i32 + 2,
        Block::Table(table) => table.rows.len().max(1) as i32 + 3,
        _ => 0,
    }
}

fn draw_block(place: &mut Canvas, block: &Block, tabs_above: &mut usize) {
    match block {
        _ if place.height < if is_panel(block) { 3 } else { 1 } => {}
        Block::Headline(words, hue) => place.large(words, hue.ink().bold()),
        Block::Podium(steps) => podium::draw(place, steps),
        Block::Text(line) => {
            let mut inside = place.part(1, 0, place.width - 2, place.height);
            draw_lines(&mut inside, 0, std::slice::from_ref(line));
        }
        Block::Tabs(tabs) => {
            super::tabs::draw(place, &tabs.tabs, *tabs_above);
            *tabs_above += tabs.tabs.len();
        }
        Block::Facts(facts) => draw_facts(&mut place.panel(&facts.heading), facts),
        Block::Table(table) => draw_table(&mut place.panel(&table.heading), table),
        _ => {}
    }
}

/// Returns the row after them.
fn draw_above_list(area: &mut Canvas, blocks: &[Block], size: (i32, i32)) -> i32 {
    let (mut y, mut tabs_above, width) = (0, 0, area.width);
    let are_side_by_side =
        |a: &Block, b: &Block| width >= SIDE_BY_SIDE_FROM && is_panel(a) && is_panel(b);
    for band in blocks.chunk_by(are_side_by_side) {
        let mut rows = band.iter().map(|block| height(block, size)).max().unwrap_or(0);
        if is_panel(&band[0]) {
            rows = rows.min(area.height - y - FEWEST_LIST_ROWS).max(0);
        }
        let count = band.len() as i32;
        for (at, block) in (0..).zip(band) {
            let (left, right) = (width * at / count, width * (at + 1) / count);
            draw_block(&mut area.part(left, y, right - left, rows), block, &mut tabs_above);
        }
        y += if is_panel(&band[0]) && rows < 3 { 0 } else { rows };
    }
    y
}

/// A table has the whole width, and a menu only what it needs.
fn width(list: &DataTable) -> i32 {
    if !list.columns.is_empty() {
        return LARGEST.0;
    }
    let widest = list.rows.iter().map(|row| width_of(&label(row))).max().unwrap_or(0);
    (widest + 8).clamp(MENU_WIDTHS.0, MENU_WIDTHS.1)
}

/// A menu's row that is too long for it is given whole here.
fn detail(row: &Row, width: i32) -> Vec<TextLine> {
    let is_cut = row.cells.len() == 1 && width_of(&label(row)) > width - 6;
    is_cut.then(|| Tone::Plain.line(&row.cells[0])).into_iter().chain(row.detail.clone()).collect()
}

pub fn draw(canvas: &mut Canvas, page: &Page, cursor: &ListCursor) {
    let blocks = &page.blocks;
    let Some(list) = page.list() else { return };
    let above = &blocks[..blocks.iter().take_while(|it| !matches!(it, Block::List(_))).count()];
    let size = (width(list).min(canvas.width), canvas.height);
    let details = list.rows.iter().map(|row| height_of(&detail(row, size.0), size.0 - 4));
    let detail_rows = details.max().unwrap_or(0).min(canvas.height / 3);
    let colour_rows = if matches!(blocks.last(), Some(Block::Colours)) { 2 } else { 0 };
    let below = detail_rows + colour_rows;
    let rows_above: i32 = above.iter().map(|block| height(block, size)).sum();
    let menu_rows = rows_above + list.rows.len() as i32 + 4 + below;
    let rows = if list.columns.is_empty() { menu_rows } else { LARGEST.1 };

    let mut area = canvas.middle(size.0, rows);
    let (top, bottom) = (draw_above_list(&mut area, above, size), area.height - below);
    draw_list(&mut area.rows(top, bottom - top).panel(&list.heading), list, cursor);
    if let Some(row) = cursor.row(page) {
        draw_lines(&mut area.part(2, bottom, area.width - 4, detail_rows), 0, &detail(row, size.0));
    }
    for (x, hue) in (2..).step_by(6).zip(Hue::RAINBOW).filter(|_| colour_rows > 0) {
        area.spans(x, area.height - 1, &[(" 7 ", hue.fill()), ("●", hue.ink())]);
    }
}
