//! Text in columns, as a spreadsheet saves it or as someone types a prompt and its truth.

use std::collections::{BTreeMap, HashSet};

use super::{
    Candidate, LeftOut, PackSource, Remarks, SheetRow, cell,
    doubts::is_question,
    headings::{Column, MOST_ROWS_ON_TOP, column_called, drop_top, is_heading},
    languages,
    lines::Line,
    lists::has_list_per_grade,
};
use crate::engine::PackKind;

/// If two delimiters fit a text equally well, the later is taken.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
/// Words in longer rows, with no heading, are only a list that has been wrapped.
const MOST_COLUMNS: usize = 8;
const TOTALS: [&str; 7] = ["total", "sum", "summe", "gesamt", "summa", "合計", "合计"];

fn is_punctuation(delimiter: char) -> bool {
    delimiter == ',' || delimiter == ';'
}

pub(super) fn leading_digits(text: &str) -> usize {
    text.chars().take_while(char::is_ascii_digit).count()
}

/// Whether the mark at that place is within a number, as in 1,000 or 4:30 but not Apollo 11,1969.
pub(super) fn is_in_number(text: &str, at: usize, mark: char) -> bool {
    let digits_after = leading_digits(&text[at + mark.len_utf8()..]);
    text[..at].ends_with(|c: char| c.is_ascii_digit()) && (1..=3).contains(&digits_after)
}

/// Whether it has that mark as no sentence would: with no space after it, and not inside a number.
pub(super) fn has_bare(text: &str, mark: char) -> bool {
    text.match_indices(mark).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + mark.len_utf8()..]);
        let is_spaced = after.is_empty() || after.starts_with(' ');
        before.ends_with('"') || !(is_spaced || is_in_number(text, at, mark))
    })
}

/// Under a line as wide as itself, a line such as `question, answer, book` is only more of a list.
fn has_heading(lines: &[Line], delimiter: char) -> bool {
    let mut widest_above = 0;
    for line in lines.iter().take(MOST_ROWS_ON_TOP) {
        let cells: Vec<_> = line.text.splitn(MOST_COLUMNS * 4, delimiter).map(cell).collect();
        let filled = || cells.iter().map(String::as_str).filter(|it| !it.is_empty());
        let (width, known) = (filled().count(), filled().filter_map(column_called).count());
        let is_on_top = line.follows_gap || widest_above < width || known == width;
        let names_columns = cells.len() > 1 && known * 4 >= width && is_heading(filled());
        if is_on_top && (names_columns || languages::is_heading(filled())) {
            return true;
        }
        widest_above = widest_above.max(width);
    }
    false
}

/// How likely it is that this delimiter parts the columns, for comparing. `None` if it does not.
fn evidence(
    kind: PackKind,
    source: PackSource,
    lines: &[Line],
    delimiter: char,
) -> Option<(bool, usize, usize)> {
    let count = |holds: &dyn Fn(&str) -> bool| lines.iter().filter(|it| holds(it.text)).count();
    let is_most = |count: usize| count * 2 > lines.len();
    let has_heading = has_heading(lines, delimiter);
    // The word alone, over lines that have commas, is a heading for the first of their columns.
    let has_lone_heading = !kind.has_truths() && is_heading([&*cell(lines[0].text)].into_iter());
    let parted = count(&|text| text.trim().contains(delimiter));
    let bare = count(&|text| has_bare(text, delimiter) && !is_question(text));
    let is_wide = count(&|text| text.matches(delimiter).count() >= MOST_COLUMNS) > 0;
    let is_spreadsheet = source == PackSource::Spreadsheet;
    let fits = match delimiter {
        _ if !kind.has_truths() && lines.len() == 1 && !is_spreadsheet => false,
        _ if has_heading => true,
        _ if kind.has_truths() && (is_spreadsheet || !is_punctuation(delimiter)) => parted > 0,
        _ if kind.has_truths() => bare * 2 >= lines.len(),
        _ if lines.len() == 1 || is_wide => false,
        '\t' => parted > 0,
        '|' => is_most(parted),
        _ if is_spreadsheet => is_most(parted),
        _ => has_lone_heading && bare + 1 == lines.len(),
    };
    fits.then_some((has_heading, if is_punctuation(delimiter) { bare } else { parted }, parted))
}

/// `None` if the text has no columns.
pub(super) fn delimiter(kind: PackKind, source: PackSource, lines: &[Line]) -> Option<char> {
    lines.first()?;
    if !kind.has_truths() && has_list_per_grade(lines) {
        return None;
    }
    let judged = DELIMITERS.map(|it| evidence(kind, source, lines, it).map(|sure| (sure, it)));
    judged.into_iter().flatten().max_by_key(|(sure, _)| *sure).map(|(_, delimiter)| delimiter)
}

/// Mends what people type and spreadsheets do not.
fn regular(text: &str, delimiter: char) -> String {
    if !text.contains(delimiter) {
        text.replace(['\t', '|'], &delimiter.to_string())
    } else if text.contains("\"\"") {
        text.into()
    } else {
        text.replace(&format!("{delimiter} \""), &format!("{delimiter}\""))
    }
}

/// Also returns, by line number, the first column whose cell begins with a space.
fn rows(
    delimiter: char,
    lines: &[Line],
    remarks: &mut Remarks,
) -> (Vec<SheetRow>, BTreeMap<usize, usize>) {
    let text: String = lines.iter().map(|line| regular(line.text, delimiter) + "\n").collect();
    let mut format = csv::ReaderBuilder::new();
    // No spreadsheet writes bars, so between those a quote is only a quote.
    format.has_headers(false).flexible(true).delimiter(delimiter as u8).quoting(delimiter != '|');
    let (mut rows, mut spaced) = (Vec::new(), BTreeMap::new());
    // Text that is in memory, and may have rows of any length, cannot fail to be read.
    for record in format.from_reader(text.as_bytes()).into_records().flatten() {
        let at = record.position().map_or(0, |position| position.line() as usize - 1);
        let Line { number, follows_gap, .. } = lines[at];
        let has_run_away =
            |raw: &&str| raw.contains('\n') && (raw.contains(delimiter) || raw.ends_with('\n'));
        if let Some(raw) = record.iter().find(has_run_away) {
            let last = lines[(at + raw.matches('\n').count()).min(lines.len() - 1)].number;
            let why =
                format!("a quote opens here and runs on to line {last}: close it on this line");
            remarks.fault(number, why);
            continue;
        }
        if let Some(column) = record.iter().position(|raw| raw.starts_with(' ')) {
            spaced.insert(number, column);
        }
        rows.push(SheetRow { line: number, cells: record.iter().map(cell).collect(), follows_gap });
    }
    (rows, spaced)
}

/// Which columns are read.
struct Places {
    text: usize,
    truth: Option<usize>,
}

fn places_under(heading: &SheetRow) -> Places {
    let columns: Vec<_> = heading.cells.iter().map(|cell| column_called(cell)).collect();
    let called = |wanted| columns.iter().position(|column| *column == Some(wanted));
    let unknown_from = |first| {
        (first..columns.len()).find(|&at| columns[at].is_none() && !heading.cells[at].is_empty())
    };
    let text = called(Column::Entry).or(unknown_from(0)).unwrap_or(0);
    let unheaded = Some(text + 1).filter(|&at| heading.cells.get(at).is_none_or(String::is_empty));
    let truth = called(Column::Truth).filter(|&at| at != text);
    Places { text, truth: truth.or(unknown_from(text + 1)).or(unheaded) }
}

/// A year may be a prompt, so beside truths the numbers must look like a count of the rows.
fn has_row_numbers(kind: PackKind, rows: &[SheetRow], at: usize) -> bool {
    let number =
        |row: &SheetRow| row.cells.get(at)?.trim_end_matches(['.', ')']).parse::<u32>().ok();
    let Some(numbers) = rows.iter().map(number).collect::<Option<Vec<_>>>() else { return false };
    let fewest_cells = rows.iter().map(|row| row.filled().count()).min().unwrap_or(0);
    let goes_by_ones = numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
    match fewest_cells {
        ..2 => false,
        _ if !kind.has_truths() => true,
        2 => numbers.len() > 1 && numbers[0] <= 1 && numbers.is_sorted(),
        _ => numbers[0] <= 1 || (numbers.len() > 1 && goes_by_ones),
    }
}

fn guess_places(kind: PackKind, rows: &[SheetRow]) -> Places {
    let filled_from = |first: usize| {
        let in_row =
            |row: &SheetRow| (first..row.cells.len()).find(|&at| !row.cells[at].is_empty());
        rows.iter().filter_map(in_row).min().unwrap_or(first)
    };
    let first = filled_from(0);
    let text = if has_row_numbers(kind, rows, first) { filled_from(first + 1) } else { first };
    Places { text, truth: Some(filled_from(text + 1)) }
}

/// Words seldom repeat, as grades do, and a truth is seldom shorter than a prompt that is no question.
fn may_be_out_of_order(kind: PackKind, rows: &[SheetRow], Places { text, truth }: &Places) -> bool {
    let column = |at: usize| rows.iter().filter_map(move |row| row.cells.get(at));
    let different = |at| column(at).collect::<HashSet<_>>().len();
    let length = |at| column(at).map(String::len).sum::<usize>();
    let Some(next) = *truth else { return false };
    if !kind.has_truths() {
        return different(next) > different(*text);
    }
    let is_full = column(next).filter(|it| !it.is_empty()).count() == rows.len();
    is_full && length(*text) > 2 * length(next) && !column(*text).any(|it| is_question(it))
}

/// The last row of a table that adds its numbers up.
fn is_total(row: &SheetRow) -> bool {
    let mut cells = row.filled();
    let is_called_total = cells.next().is_some_and(|it| TOTALS.contains(&&*it.to_lowercase()));
    let rest: Vec<_> = cells.collect();
    is_called_total && !rest.is_empty() && rest.iter().all(|it| !it.contains(char::is_alphabetic))
}

fn usual_width(rows: &[SheetRow]) -> usize {
    let mut counts = BTreeMap::<usize, usize>::new();
    rows.iter().for_each(|row| *counts.entry(row.cells.len()).or_default() += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map_or(0, |(width, _)| width)
}

pub(super) fn read(
    kind: PackKind,
    delimiter: char,
    lines: &[Line],
    remarks: &mut Remarks,
) -> Vec<Candidate> {
    let (mut rows, spaced) = rows(delimiter, lines, remarks);
    rows.retain(|row| row.filled().next().is_some());
    if let Some(heading_at) = languages::find_heading(&rows) {
        return languages::read(kind, &rows, heading_at, remarks);
    }
    let is_spaced = |row: &SheetRow| is_punctuation(delimiter) && spaced.get(&row.line) == Some(&1);
    if let [title, first, ..] = &mut rows[..]
        && first.follows_gap
        && is_spaced(title)
        && !is_spaced(first)
    {
        // Its commas are a sentence's.
        title.cells = vec![title.text()];
    }
    let heading = drop_top(kind, &mut rows, true, remarks);
    if let Some(total) = rows.pop_if(|row| is_total(row)) {
        remarks.leave_out(total.line, &total.text(), LeftOut::Total);
    }
    let width = heading.as_ref().map_or_else(|| usual_width(&rows), |it| it.cells.len());
    if delimiter == '\t' && heading.is_none() && rows.iter().any(|row| row.cells.len() != width) {
        // Someone has lined the columns up with as many tabs as that took.
        rows.iter_mut().for_each(|row| {
            row.cells.dedup_by(|cell, before| cell.is_empty() && !before.is_empty())
        });
    }
    let places = heading.as_ref().map_or_else(|| guess_places(kind, &rows), places_under);
    if heading.is_none() && may_be_out_of_order(kind, &rows, &places) {
        let (noun, names) = (kind.noun(), kind.row().heading);
        let why = format!(
            "the {noun}s are taken to come first. If they do not, add a heading with {names}"
        );
        remarks.note(rows[0].line, why);
    }
    if kind.has_truths()
        && heading.is_none()
        && let Some(row) = rows.iter().find(|row| is_spaced(row))
    {
        let why = format!(
            "'{delimiter}' is taken to end the prompt. If it does not, put quotes around the prompt"
        );
        remarks.note(row.line, why);
    }
    let Places { text, truth } = places;
    let truth = truth.filter(|_| kind.has_truths());
    let last = truth.map_or(text, |truth| truth.max(text));

    let is_unread =
        |(at, cell): (usize, &String)| !cell.is_empty() && at != text && Some(at) != truth;
    if let Some(row) = rows.iter().find(|row| row.cells.iter().enumerate().any(is_unread)) {
        let first = text + 1;
        let why = match truth.map(|truth| truth + 1) {
            Some(second) => {
                format!("only columns {first} and {second} are read, and the others are left out")
            }
            None => format!("only column {first} is read, and the others are left out"),
        };
        if is_punctuation(delimiter) {
            remarks.note(row.line, format!("{why}. An entry with a comma in it needs quotes"));
        } else {
            remarks.note(row.line, why);
        }
    }
    // A mark with a space after it, where the others have none, is a part of its sentence.
    let has_stray_mark = |row: &SheetRow| {
        let Some(&at) = spaced.get(&row.line).filter(|_| is_punctuation(delimiter)) else {
            return false;
        };
        at <= last + 1
            && (row.cells.len() > width || (at == last + 1 && at > 1 && heading.is_none()))
    };
    let mut candidates = Vec::new();
    for row in &rows {
        if has_stray_mark(row) {
            let why = format!(
                "this has a '{delimiter}' too many: put quotes around the cell that it is in"
            );
            remarks.fault(row.line, why);
        } else {
            let cell = |at: usize| row.cells.get(at).cloned().unwrap_or_default();
            let truth = (kind.has_truths() && row.cells.len() > 1)
                .then(|| truth.map(cell).unwrap_or_default());
            candidates.push(Candidate::new(row.line, cell(text), truth));
        }
    }
    candidates
}
