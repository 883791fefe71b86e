//! The lines of a text that could have entries in them.

use super::{LeftOut, PackSource, Remarks};
use crate::base::text::counted;

pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// It keeps any tabs at its ends, which stand for empty cells.
    pub text: &'a str,
    /// Whether there is a blank line above it.
    pub follows_gap: bool,
}

/// Also a spreadsheet's empty row, a rule under a heading, or the fence that a chat puts around a list.
fn is_blank(text: &str) -> bool {
    let is_rule = |c| "-=_".contains(c);
    let has_rule = text.matches(is_rule).count() >= 3;
    let is_nothing = |c: char| c.is_whitespace() || ",;|\"[]\x1a".contains(c);
    text.starts_with("```")
        || text.chars().all(|c| is_nothing(c) || (has_rule && (is_rule(c) || ":+".contains(c))))
}

fn is_comment(text: &str, source: PackSource) -> bool {
    match text.trim_start().trim_start_matches('"').strip_prefix('#') {
        // The heading of a column of numbers.
        Some(rest) if rest.trim_start_matches('"').starts_with(['\t', ',', ';']) => false,
        // A player is more likely to mean a hashtag.
        Some(rest) => source != PackSource::Player || rest.starts_with([' ', '#']),
        None => false,
    }
}

pub(super) fn of<'a>(text: &'a str, source: PackSource, remarks: &mut Remarks) -> Vec<Line<'a>> {
    let (mut lines, mut comments, mut follows_gap) = (Vec::new(), Vec::new(), false);
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let text = line.trim_matches(|c: char| c == '\u{feff}' || (c.is_whitespace() && c != '\t'));
        if is_blank(text) {
            follows_gap = true;
        } else if is_comment(text, source) {
            comments.push(number);
        } else if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            remarks.fault(number, "this is not UTF-8 text: save the file as UTF-8");
        } else if number == 1 && text.trim_start_matches('"').starts_with("sep=") {
            remarks.leave_out(number, text, LeftOut::SpreadsheetNote);
        } else {
            lines.push(Line { number, text, follows_gap: std::mem::take(&mut follows_gap) });
        }
    }
    if let Some(&first) = comments.first() {
        let all = counted(comments.len(), "line");
        remarks.note(first, format!("what starts with # is left out, as a comment ({all})"));
    }
    lines
}
