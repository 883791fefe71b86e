//! Lines that could be one prompt, or a prompt and its truth. Guessing wrong would give the truth away.

use std::collections::HashSet;

use super::{
    Candidate, Remarks, SheetRow,
    columns::{has_bare, is_in_number},
    lines::Line,
    lists::is_separator,
};

/// What a glossary or a quiz puts before the answer, besides a comma or a semicolon.
const MARKS: [&str; 12] = [":", "：", " - ", "--", "–", "—", "=", ".) ", "? ", "？", "؟ ", "|"];
const DOUBT: &str = "this could be a prompt and its truth: put | between them, or at its end if it is all one prompt";
/// With fewer lines, their all having a comma says nothing.
const ENOUGH_TO_TELL: usize = 3;

/// Whether it ends by asking for something, and so not with an answer.
pub(super) fn is_question(text: &str) -> bool {
    let text = text.trim_end_matches(['"', '”', '\'', ' ']);
    text.ends_with(['?', '？', '؟', '…', ':']) || text.ends_with("...") || text.contains("__")
}

/// What stands before the first mark that a truth could follow.
fn head(text: &str) -> Option<&str> {
    let is_mark = |&(at, c): &(usize, char)| {
        let is_gloss = text[at..].starts_with(" (") && text.ends_with(')');
        let is_listed = is_separator(c) || MARKS.iter().any(|it| text[at..].starts_with(it));
        is_gloss || (is_listed && !is_in_number(text, at, c))
    };
    text.char_indices().find(is_mark).filter(|_| !is_question(text)).map(|(at, _)| &text[..at])
}

/// Such as "zarf, a cup holder" or "Which river? The Nile".
fn reads_as_definition(text: &str) -> bool {
    head(text).is_some_and(|head| {
        let is_term = head.split(' ').count() <= 2 && head.len() <= 24;
        is_term || is_question(head) || text[head.len()..].starts_with(['?', '？', '؟'])
    })
}

/// Such as a glossary whose columns are lined up with spaces. Some type two after a sentence.
fn has_wide_gap(line: &Line) -> bool {
    let parts = line.text.trim().split_once("  ");
    parts.is_some_and(|(before, _)| !before.ends_with(['.', '!', '?', ',', ':']))
}

/// Such as a quiz with each question over its answer, or a glossary with each term over its meaning
/// and an empty line before the next.
fn are_in_pairs(lines: &[Line]) -> bool {
    let is_quiz = lines.chunks(2).all(|pair| match pair {
        [question, answer] => is_question(question.text) && !is_question(answer.text),
        _ => false,
    });
    let mut groups = lines.chunk_by(|_, next| !next.follows_gap);
    lines.len() >= 2 * ENOUGH_TO_TELL && (is_quiz || groups.all(|group| group.len() == 2))
}

/// Leaves out the lines whose layout alone parts a prompt from its truth.
pub(super) fn drop_laid_out_truths(
    rows: &mut Vec<SheetRow>,
    lines: &[Line],
    remarks: &mut Remarks,
) {
    let are_paired = are_in_pairs(lines);
    let doubtful: HashSet<_> =
        lines.iter().filter(|it| are_paired || has_wide_gap(it)).map(|it| it.number).collect();
    for row in rows.extract_if(.., |row| doubtful.contains(&row.line)) {
        remarks.fault(row.line, DOUBT);
    }
}

pub(super) fn drop_unmarked_truths(candidates: &mut Vec<Candidate>, remarks: &mut Remarks) {
    let unmarked = || candidates.iter().filter(|it| it.truth.is_none());
    let is_most = |count: usize| count * 2 >= unmarked().count();
    let is_long = unmarked().count() >= ENOUGH_TO_TELL;
    let is_glossary = is_long && is_most(unmarked().filter(|it| head(&it.text).is_some()).count());
    // Among many prompts that have no truth, one that has a comma is most likely another.
    let are_open = is_long && unmarked().count() == candidates.len();
    candidates.retain(|Candidate { line, text, truth, .. }| {
        let is_doubtful = match head(text) {
            _ if text.contains('|') => true,
            None => false,
            Some(_) if truth.is_some() => false,
            Some(_) if is_glossary || has_bare(text, ',') || has_bare(text, ';') => true,
            Some(_) => !are_open && reads_as_definition(text),
        };
        if is_doubtful {
            remarks.fault(*line, DOUBT);
        }
        !is_doubtful
    });
}
