//! Tables, lists and lines of text.

use crate::{
    base::TextTable,
    pages::{DataTable, Mark, RoomStatus, Row, TextLine},
    render::view::ListCursor,
    ui::{Canvas, Hue, Ink, Press, keys::CONFIRM, rows_of, shortened},
};

const BAR: u32 = 8;
/// A bar of progress goes after this many cells.
const BAR_COLUMN: usize = 2;

/// Each mark has a shape of its own, for screens with no colour.
pub fn sign(mark: Mark) -> (&'static str, Ink) {
    match mark {
        Mark::Done => ("●", Hue::Green.ink()),
        Mark::ToDo => ("○", Ink::WIN),
        Mark::Waiting => ("!", Hue::Orange.ink().bold()),
        Mark::News => ("•", Hue::Cyan.ink()),
        Mark::Star => ("★", Ink::WIN),
        Mark::Locked => ("·", Ink::QUIET),
    }
}

/// Returns the row after them.
pub fn draw_lines(canvas: &mut Canvas, mut y: i32, lines: &[TextLine]) -> i32 {
    for TextLine { text, tone, mark } in lines {
        let x = mark.map_or(0, |mark| canvas.spans(0, y, &[sign(mark), (" ", Ink::PLAIN)]));
        y = canvas.part(x, 0, canvas.width - x, canvas.height).paragraph(y, text, tone.ink());
    }
    y
}

pub fn height_of(lines: &[TextLine], width: i32) -> i32 {
    lines.iter().map(|line| rows_of(&line.text, width)).sum()
}

fn cells(row: &Row) -> Vec<String> {
    let mut cells = row.cells.clone();
    if let Some(mark) = row.mark {
        cells[0] = format!("{} {}", sign(mark).0, cells[0]);
    }
    if let Some((progress, goal)) = row.progress {
        let filled = (progress.min(goal) * BAR / goal) as usize;
        cells.insert(BAR_COLUMN, "■".repeat(filled) + &"·".repeat(BAR as usize - filled));
    }
    cells
}

/// A menu's row.
pub fn label(row: &Row) -> String {
    match &row.options[..] {
        [only] if row.game.is_none() => format!("{:12} ◄ {} ►", only.label, only.value()),
        _ => cells(row).join(" "),
    }
}

/// The columns' headings, and then each of the table's rows and of `more`.
pub fn aligned(table: &DataTable, more: &[&Row], width: i32) -> Vec<String> {
    let mut columns = table.columns.clone();
    if table.rows.iter().any(|row| row.progress.is_some()) {
        columns.insert(BAR_COLUMN, String::new());
    }
    let rows = table.rows.iter().chain(more.iter().copied());
    TextTable::new(columns).with_rows(rows.map(cells)).lines(width.max(0) as usize)
}

/// Short of rows, the headings go first.
pub fn draw_table(panel: &mut Canvas, table: &DataTable) {
    if table.rows.is_empty() {
        return panel.empty_state(&table.when_empty);
    }
    let lines = aligned(table, &[], panel.width);
    let top = if lines.len() as i32 > panel.height && panel.height < 4 { -1 } else { 0 };
    for (y, line) in (top..).zip(&lines) {
        panel.text(0, y, line, if y == top { Ink::QUIET } else { Ink::PLAIN });
    }
}

/// The viewer's row and those next to it, if the list may not show them.
fn pinned(list: &DataTable, height: i32) -> Vec<&Row> {
    let Some(own) = list.around_you.iter().position(|row| row.is_own) else { return Vec::new() };
    if list.rows.iter().position(|row| row.is_own).is_some_and(|at| at as i32 + 4 <= height) {
        return Vec::new();
    }
    let reach = if height >= 14 { 2 } else { 1 };
    let near = list.around_you.iter().enumerate().filter(|(at, _)| at.abs_diff(own) <= reach);
    near.map(|(_, row)| row).collect()
}

/// A menu's rows. One that has been chosen once, and must be again, says so.
pub fn labels(panel: &Canvas, list: &DataTable, cursor: &ListCursor) -> Vec<String> {
    let indent = (panel.width / 4).min(17) as usize;
    // Several settings have their values in a column.
    let settings = list.rows.iter().filter(|row| !row.options.is_empty()).count();
    let label = |(at, row): (usize, &Row)| match &row.cells[..] {
        _ if at == cursor.at && cursor.asked_once == Some(CONFIRM) => {
            format!("{action}? {key} again", action = label(row), key = panel.key_for(CONFIRM))
        }
        _ if let ([only], 1) = (&row.options[..], settings) => {
            format!("{} ◄ {} ►", only.label, only.value())
        }
        [first, second] => format!("{:indent$} {second}", shortened(first, indent as i32)),
        _ => label(row),
    };
    list.rows.iter().enumerate().map(label).collect()
}

pub fn draw_item(row: &mut Canvas, label: &str, is_current: bool) {
    if is_current {
        row.fill(" ", Hue::Cyan.fill());
        row.spans(0, 0, &[("► ", Hue::Cyan.fill()), (label, Hue::Cyan.fill())]);
    } else {
        row.text(2, 0, label, Ink::PLAIN);
    }
}

/// A list's items from number `offset` on, scrolled to keep the cursor in sight.
pub fn draw_items(canvas: &mut Canvas, items: &[String], offset: usize, cursor: &ListCursor) {
    let rows = canvas.height.max(1) as usize;
    let at = cursor.at.checked_sub(offset).filter(|&at| at < items.len());
    let first = at.unwrap_or(0).saturating_sub(rows / 2).min(items.len().saturating_sub(rows));
    for (y, (index, item)) in (0..).zip(items.iter().enumerate().skip(first).take(rows)) {
        let mut row = canvas.rows(y, 1);
        row.on_click(Some(Press::Pick(offset + index)));
        draw_item(&mut row, item, Some(index) == at);
    }
    if first + rows < items.len() {
        canvas.right(canvas.height - 1, " ↓", Ink::QUIET);
    }
}

pub fn note_rows(list: &DataTable, width: i32) -> i32 {
    list.note.as_ref().map_or(0, |note| rows_of(note, width).min(3))
}

pub fn draw_list(panel: &mut Canvas, list: &DataTable, cursor: &ListCursor) {
    if list.rows.is_empty() {
        return panel.empty_state(&list.when_empty);
    } else if list.columns.is_empty() {
        let margin = i32::from(panel.height >= list.rows.len() as i32 + 2);
        let labels = labels(panel, list, cursor);
        return draw_items(&mut panel.rows(margin, panel.height - margin), &labels, 0, cursor);
    }
    let pinned = pinned(list, panel.height);
    let lines = aligned(list, &pinned, panel.width - 2);
    let (listed, around) = lines[1..].split_at(list.rows.len());
    let mut bottom = panel.height;
    if let Some(note) = &list.note {
        let rows = note_rows(list, panel.width - 2);
        bottom -= rows;
        let mut place = panel.part(2, bottom, panel.width - 2, rows);
        match rows_of(note, place.width) > rows {
            true => place.text(0, rows - 1, &shortened(note, place.width), Hue::Gold.ink()),
            false => place.paragraph(0, note, Hue::Gold.ink()),
        };
    }
    for (line, row) in around.iter().zip(&pinned).rev() {
        bottom -= 1;
        panel.text(2, bottom, line, if row.is_own { Ink::FOCUS } else { Ink::PLAIN });
    }
    if !pinned.is_empty() {
        bottom -= 1;
        panel.rows(bottom, 1).fill("─", Ink::QUIET);
    }
    panel.text(2, 0, &lines[0], Ink::QUIET);
    draw_items(&mut panel.rows(1, bottom - 1), listed, 0, cursor);
}

/// Asks for `row` to be drawn again whenever a countdown in the text changes.
pub fn status_text(row: &mut Canvas, status: &RoomStatus) -> Option<String> {
    let Some((before, left, after)) = status.countdown() else {
        return status.text.as_ref().map(ToString::to_string);
    };
    let seconds = row.countdown(left, true);
    Some(format!("{before}{seconds}{after}"))
}
