//! A list's numbers and bullets, which are no part of its entries.

use super::{Candidate, LeftOut, Remarks, cell};

const BULLETS: [&str; 5] = ["- ", "* ", "– ", "•", "・"];
/// The bullets that a word processor copies. The last two are Word's own.
const BULLETS_BEFORE_A_TAB: [&str; 9] = ["•", "◦", "▪", "·", "-", "*", "o", "\u{f0b7}", "\u{f0a7}"];

/// A word processor copies a list with a tab after each number or bullet, which parts no columns.
/// Gives such a list with plain bullets, and `None` for any other text.
pub(super) fn without_tabbed_marks(text: &str) -> Option<String> {
    let mut plain = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let Some((mark, rest)) = line.split_once('\t') else {
            plain += line;
            continue;
        };
        let mark = mark.trim_start_matches([' ', '\u{feff}']);
        if !BULLETS_BEFORE_A_TAB.contains(&mark) && after_number(mark) != Some("") {
            return None;
        }
        // An empty item is an empty line.
        plain += if rest.trim().is_empty() { "" } else { "• " };
        plain += rest;
    }
    Some(plain)
}

/// What follows the "12." that it begins with.
fn after_number(text: &str) -> Option<&str> {
    let number = text.trim_start_matches(['(', '（']);
    let mark = number.strip_prefix(char::is_numeric)?.trim_start_matches(char::is_numeric);
    let rest = mark.strip_prefix(['.', ')', ':', '．', '）', '、']).or(mark.strip_prefix(" - "))?;
    // Such as 1.5 or 4:30.
    (!rest.starts_with(char::is_numeric)).then(|| rest.trim_start())
}

/// Drops numbers or bullets only if most entries have one, since "1. Mai" may itself be an entry.
pub(super) fn drop_numbering(candidates: &mut Vec<Candidate>, remarks: &mut Remarks) {
    let counts_up = candidates.len() > 2
        && (1..).zip(&*candidates).all(|(at, it)| it.text.starts_with(&format!("{at} ")));
    let unnumbered = |text: &str| {
        let numbered = || after_number(text).filter(|_| candidates.len() > 1);
        let plainly = || text.split_once(' ').filter(|_| counts_up).map(|(_, rest)| rest);
        let bulleted = BULLETS.iter().find_map(|bullet| text.strip_prefix(bullet));
        bulleted.or_else(numbered).or_else(plainly).filter(|rest| !rest.is_empty()).map(cell)
    };
    let texts: Vec<_> = candidates.iter().map(|it| unnumbered(&it.text)).collect();
    if texts.iter().flatten().count() * 2 <= candidates.len() {
        return;
    }
    remarks.note(candidates[0].line, "the list's numbers or bullets are left out");
    let has_title = texts[0].is_none() && texts[1..].iter().all(Option::is_some);
    for (candidate, text) in candidates.iter_mut().zip(texts) {
        if let Some(text) = text {
            candidate.text = text;
        }
    }
    if has_title {
        let title = candidates.remove(0);
        remarks.leave_out(title.line, &title.text, LeftOut::Title);
    }
}
