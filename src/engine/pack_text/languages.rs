//! Columns that give the same words in several languages, under a heading such as `en,es,fr`.

use std::collections::BTreeSet;

use super::{
    Candidate, LeftOut, Remarks, SheetRow,
    headings::{MOST_ROWS_ON_TOP, column_called},
};
use crate::{base::Language, engine::PackKind};

/// Whether two or more cells name languages, and the rest name other columns.
pub(super) fn is_heading<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let (languages, others): (Vec<_>, Vec<_>) =
        cells.partition(|it| it.parse::<Language>().is_ok());
    languages.len() > 1 && others.iter().all(|cell| column_called(cell).is_some())
}

/// Which row is such a heading. Only titles, which are narrower, can be above it.
pub(super) fn find_heading(rows: &[SheetRow]) -> Option<usize> {
    let at = rows.iter().take(MOST_ROWS_ON_TOP).position(|row| is_heading(row.filled()))?;
    let width = rows[at].filled().count();
    let is_on_top = rows[..at].iter().all(|above| above.filled().count() < width);
    (is_on_top && !columns(&rows[at], &rows[at + 1..]).is_empty()).then_some(at)
}

/// Each language and its column. `id` and `no` are languages too, but not over numbers.
fn columns(heading: &SheetRow, rows: &[SheetRow]) -> Vec<(Language, usize)> {
    let has_words = |at: usize| {
        let mut cells = rows.iter().filter_map(|row| row.cells.get(at));
        cells.any(|cell| cell.contains(char::is_alphabetic))
    };
    let named = heading.cells.iter().zip(0..).filter(|(_, at)| has_words(*at));
    named.filter_map(|(cell, at)| Some((cell.parse().ok()?, at))).collect()
}

pub(super) fn read(
    kind: PackKind,
    rows: &[SheetRow],
    heading_at: usize,
    remarks: &mut Remarks,
) -> Vec<Candidate> {
    let (titles, heading, rows) = (&rows[..heading_at], &rows[heading_at], &rows[heading_at + 1..]);
    for title in titles {
        remarks.leave_out(title.line, &title.text(), LeftOut::Title);
    }
    let (mut columns, mut known) = (columns(heading, rows), BTreeSet::new());
    for (language, at) in columns.extract_if(.., |(language, _)| !known.insert(*language)) {
        let why = format!("column {} is left out, as a second one for {language}", at + 1);
        remarks.fault(heading.line, why);
    }
    if kind.has_truths() && columns.len() > 1 {
        remarks.fault(heading.line, "a prompt has one language, so only the first is read");
        columns.truncate(1);
    }
    let mut candidates = Vec::new();
    for row in rows {
        if row.cells.iter().skip(heading.cells.len()).any(|cell| !cell.is_empty()) {
            let why =
                "this has more cells than the heading: put quotes around one that has a comma";
            remarks.fault(row.line, why);
            continue;
        }
        let mut cells = columns
            .iter()
            .map(|&(language, at)| (language, row.cells.get(at).cloned().unwrap_or_default()));
        let text = cells.next().map(|(_, text)| text).unwrap_or_default();
        let translations = cells.filter(|(_, text)| !text.is_empty()).collect();
        let truth = kind.has_truths().then(String::new);
        candidates.push(Candidate { line: row.line, text, truth, translations });
    }
    candidates
}
