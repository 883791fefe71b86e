//! Text with no columns: an entry a line, or entries with commas between them.

use std::collections::HashSet;

use super::{
    Candidate, LeftOut, Remarks, SheetRow, cell,
    columns::{has_bare, leading_digits},
    doubts::drop_laid_out_truths,
    headings::{MOST_ROWS_ON_TOP, drop_grades, drop_top, is_grade},
    lines::Line,
};
use crate::{base::text, engine::PackKind};

const QUOTES: [char; 2] = ['"', '\''];
/// What phones and word processors make of a typed quote.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

/// The commas and semicolons of every script.
pub(super) fn is_separator(c: char) -> bool {
    ",;，；、､﹐﹑﹔︐︑︔،؛՝߸፣፤၊᠂᠈꓾꘍꛵꛶".contains(c)
}

/// Whether a comma between these is that of 1,000 or of 1,5 Liter. In "100,200,300" and in
/// "cat,7,11", which are not `is_spaced`, each comma ends an entry.
fn joins_a_number(entry: &str, rest: &str, is_spaced: bool) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    match leading_digits(rest) {
        _ if !entry.ends_with(is_digit) => false,
        3 => is_spaced || rest.starts_with('0'),
        1 | 2 => is_spaced && entry.trim_start().chars().all(is_digit),
        _ => false,
    }
}

/// Splits a line into entries. One that is in quotes keeps its commas, and so does a number.
fn parts(line: &str) -> Vec<String> {
    let line = &*line.replace(CURLY_QUOTES, "\"");
    // A list that was made for a program is often in brackets.
    let line =
        line.strip_prefix('[').filter(|it| it.trim_start().starts_with(QUOTES)).unwrap_or(line);
    let line = line.strip_suffix(']').filter(|it| it.trim_end().ends_with(QUOTES)).unwrap_or(line);
    let has_pairs = line.matches('"').count().is_multiple_of(2);
    let is_spaced = line.contains(' ');
    let (mut parts, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, c) in line.char_indices() {
        is_quoted ^= has_pairs && c == '"';
        let is_kept =
            is_quoted || (c == ',' && joins_a_number(&line[start..at], &line[at + 1..], is_spaced));
        if !is_kept && (is_separator(c) || c == '\t' || c == '|') {
            parts.push(&line[start..at]);
            start = at + c.len_utf8();
        }
    }
    parts.push(&line[start..]);
    let unquoted = |part: &str| {
        cell(part.trim().strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(part))
    };
    parts.into_iter().map(unquoted).filter(|part| !part.is_empty()).collect()
}

/// Whether, under any title, it has columns such as Easy, Medium and Hard, each of which has words.
pub(super) fn has_list_per_grade(lines: &[Line]) -> bool {
    let mut on_top = lines.iter().take(MOST_ROWS_ON_TOP).map(|line| parts(line.text));
    let heading = on_top.find(|names| names.len() > 1);
    heading.is_some_and(|names| names.iter().all(|name| is_grade(name)))
}

/// Whether commas part the words: most of the text is in lines too long to be entries, or each line
/// runs on into the next.
fn is_run_together(kind: PackKind, lines: &[Line]) -> bool {
    let Some((_, all_but_last)) = lines.split_last() else { return false };
    if has_list_per_grade(lines) {
        return true;
    }
    let is_list = |line: &&Line| {
        text::length(line.text) > kind.row().longest_entry && parts(line.text).len() > 1
    };
    let size = |line: &Line| line.text.len();
    all_but_last.iter().all(|line| {
        line.text.ends_with(is_separator) && line.text.matches(is_separator).count() > 1
    }) || lines.iter().filter(is_list).map(size).sum::<usize>() * 2 > lines.iter().map(size).sum()
}

pub(super) fn read(kind: PackKind, lines: &[Line], remarks: &mut Remarks) -> Vec<Candidate> {
    let is_parted = !kind.has_truths() && is_run_together(kind, lines);
    let row = |line: &Line| {
        let whole = || vec![cell(line.text.trim_end().trim_end_matches(is_separator))];
        let cells = if is_parted { parts(line.text) } else { whole() };
        SheetRow { line: line.number, cells, follows_gap: line.follows_gap }
    };
    let mut rows: Vec<_> =
        lines.iter().map(row).filter(|row| row.filled().next().is_some()).collect();
    drop_top(kind, &mut rows, !is_parted, remarks);
    if kind.has_truths() {
        drop_laid_out_truths(&mut rows, lines, remarks);
    }

    let looks_like_columns = |row: &SheetRow| {
        let text = &row.cells[0];
        text.matches(is_separator).count() > 1
            || text.chars().any(|c| is_separator(c) && has_bare(text, c))
    };
    match &rows[..] {
        [first, _, ..] if is_parted => {
            let why = "commas are taken to part the words. If these are columns, put the heading Word over the words";
            remarks.note(first.line, why);
        }
        [first, _, ..] if !kind.has_truths() && rows.iter().all(looks_like_columns) => {
            let why = "each line is taken whole. If these are columns, put the heading Word over the words, and if all are words, put them on one line";
            remarks.note(first.line, why);
        }
        _ => {}
    }
    let is_quoted =
        |line: &&Line| line.text.starts_with('"') || line.text.starts_with(CURLY_QUOTES);
    let begin_with_quote: HashSet<_> = lines.iter().filter(is_quoted).map(|it| it.number).collect();
    let mut candidates = Vec::new();
    for SheetRow { line, mut cells, .. } in rows {
        // Such as "Pets: cat, dog".
        if let [first, _, ..] = &mut cells[..]
            && !begin_with_quote.contains(&line)
            && let Some((title, word)) = first.split_once(": ").or(first.split_once('：'))
            && !title.starts_with(char::is_numeric)
            && !word.is_empty()
        {
            remarks.leave_out(line, title, LeftOut::LikelyTitle);
            *first = cell(word);
        }
        for text in cells {
            if !kind.has_truths() && lines.len() > 1 && text.ends_with([':', '：']) {
                remarks.leave_out(line, &text, LeftOut::Title);
            } else {
                candidates.push(Candidate::new(line, text, None));
            }
        }
    }
    drop_grades(&mut candidates, remarks);
    candidates
}
