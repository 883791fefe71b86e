//! Text with no columns: an entry a line, or entries with commas between them.

use super::{
    Candidate, LONGEST_WORD, Remarks, Row, cell,
    columns::{has_bare, is_in_number},
    doubts::drop_laid_out_truths,
    headings::drop_top,
    lines::Line,
};
use crate::{base::text, engine::PackKind};

const QUOTES: [char; 2] = ['"', '\''];
const BULLETS: [&str; 5] = ["- ", "* ", "– ", "•", "・"];

/// The commas and semicolons of every script.
pub(super) fn is_separator(c: char) -> bool {
    ",;，；、､﹐﹑﹔︐︑︔،؛՝߸፣፤၊᠂᠈꓾꘍꛵꛶".contains(c)
}

/// One that is in quotes keeps its commas, and so does a number such as 1,000.
fn parts(line: &str) -> Vec<String> {
    // A list that was made for a program is often in brackets.
    let line =
        line.strip_prefix('[').filter(|it| it.trim_start().starts_with(QUOTES)).unwrap_or(line);
    let line = line.strip_suffix(']').filter(|it| it.trim_end().ends_with(QUOTES)).unwrap_or(line);
    let has_pairs = line.matches('"').count().is_multiple_of(2);
    // In "100,200,300" and in "cat,route 66,7 dwarfs", every comma ends an entry.
    let keeps_numbers = line.contains(char::is_alphabetic) && !has_bare(line, ',');
    let (mut parts, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, c) in line.char_indices() {
        is_quoted ^= has_pairs && c == '"';
        let is_kept = is_quoted || (keeps_numbers && c == ',' && is_in_number(line, at, c));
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

/// Whether commas part the words: most of the text is in lines too long to be entries, or each line
/// runs on into the next.
fn is_run_together(lines: &[Line]) -> bool {
    let Some((_, all_but_last)) = lines.split_last() else { return false };
    let is_list =
        |line: &&Line| text::length(line.text) > LONGEST_WORD && parts(line.text).len() > 1;
    let size = |line: &Line| line.text.len();
    all_but_last.iter().all(|line| {
        line.text.ends_with(is_separator) && line.text.matches(is_separator).count() > 1
    }) || lines.iter().filter(is_list).map(size).sum::<usize>() * 2 > lines.iter().map(size).sum()
}

pub(super) fn read(kind: PackKind, lines: &[Line], remarks: &mut Remarks) -> Vec<Candidate> {
    let is_parted = kind == PackKind::Words && is_run_together(lines);
    let row = |line: &Line| {
        let whole = || vec![cell(line.text.trim_end().trim_end_matches(is_separator))];
        let cells = if is_parted { parts(line.text) } else { whole() };
        Row { line: line.number, cells, follows_gap: line.follows_gap }
    };
    let mut rows: Vec<_> =
        lines.iter().map(row).filter(|row| row.filled().next().is_some()).collect();
    drop_top(kind, &mut rows, !is_parted, remarks);
    if kind == PackKind::Tales {
        drop_laid_out_truths(&mut rows, lines, remarks);
    }

    let looks_like_columns = |row: &Row| {
        let text = &row.cells[0];
        text.matches(is_separator).count() > 1
            || text.chars().any(|c| is_separator(c) && has_bare(text, c))
    };
    match &rows[..] {
        [first, _, ..] if is_parted => {
            let why = "commas are taken to part the words. If these are columns, put the heading Word over the words";
            remarks.note(first.line, why);
        }
        [first, _, ..] if kind == PackKind::Words && rows.iter().all(looks_like_columns) => {
            let why = "each line is taken whole. If these are columns, put the heading Word over the words, and if all are words, put them on one line";
            remarks.note(first.line, why);
        }
        _ => {}
    }
    let mut candidates = Vec::new();
    for Row { line, mut cells, .. } in rows {
        // Such as "Pets: cat, dog".
        if let [first, _, ..] = &mut cells[..]
            && let Some((title, word)) = first.split_once(": ").or(first.split_once('：'))
            && !title.starts_with(char::is_numeric)
            && !word.is_empty()
        {
            remarks.leave_out(line, title, "a title");
            *first = cell(word);
        }
        for text in cells {
            if kind == PackKind::Words && lines.len() > 1 && text.ends_with([':', '：']) {
                remarks.leave_out(line, &text, "a title");
            } else {
                candidates.push(Candidate { line, text, truth: None });
            }
        }
    }
    candidates
}

/// What follows the "12." or the bullet that it begins with.
fn after_numbering(text: &str) -> Option<&str> {
    if let Some(rest) = BULLETS.iter().find_map(|bullet| text.strip_prefix(bullet)) {
        return Some(rest.trim_start());
    }
    let number = text.trim_start_matches(['(', '（']);
    let mark = number.strip_prefix(char::is_numeric)?.trim_start_matches(char::is_numeric);
    let rest = mark.strip_prefix(['.', ')', ':', '．', '）', '、']).or(mark.strip_prefix(" - "))?;
    // Such as 1.5 or 4:30.
    (!rest.starts_with(char::is_numeric)).then(|| rest.trim_start())
}

/// Only where most have it, since "1. Mai" may be an entry among others.
pub(super) fn drop_numbering(candidates: &mut [Candidate], remarks: &mut Remarks) {
    let counts_up = candidates.len() > 2
        && (1..).zip(&*candidates).all(|(at, it)| it.text.starts_with(&format!("{at} ")));
    let unnumbered = |text: &str| {
        let plainly = || text.split_once(' ').filter(|_| counts_up).map(|(_, rest)| rest);
        after_numbering(text).or_else(plainly).filter(|rest| !rest.is_empty()).map(cell)
    };
    let texts: Vec<_> = candidates.iter().map(|it| unnumbered(&it.text)).collect();
    if texts.iter().flatten().count() * 2 <= candidates.len() {
        return;
    }
    remarks.note(candidates[0].line, "the list's numbers or bullets are left out");
    for (candidate, text) in candidates.iter_mut().zip(texts) {
        if let Some(text) = text {
            candidate.text = text;
        }
    }
}
