//! Reads a pack from text, as people and spreadsheets lay it out. Files and pastes both come here.
//!
//! The text is cut into lines, those into rows of cells, and the rows into entries. Each stage says
//! what it leaves out.

mod columns;
mod doubts;
mod headings;
mod languages;
mod lines;
mod lists;
mod numbering;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    fmt,
    sync::Arc,
};

use super::{LONGEST_ANSWER, Pack, PackEntry, PackKind, Phrase, repeat_key};
use crate::base::{Language, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PackSource {
    TextFile,
    /// A file that is named as one.
    Spreadsheet,
    /// Typed or pasted.
    Player,
}

/// What was left out of a line, or how it was read where it could have been read another way.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Counted from 1.
    pub line: usize,
    pub text: String,
    /// Whether an entry was lost. Leaving out a heading or a repeat is no fault.
    pub is_fault: bool,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {line}: {problem}", line = self.line, problem = self.text)
    }
}

#[derive(Clone, Debug)]
pub struct PackReading {
    pub pack: Pack,
    /// Faults come first.
    pub remarks: Vec<Remark>,
    /// Whether there were more entries than it may hold.
    pub overflows: bool,
}

impl PackReading {
    /// The first few remarks, and a count of the rest.
    pub fn summary(&self, most: usize) -> Vec<String> {
        let rest = self.remarks.len().saturating_sub(most);
        let rest = (rest > 0).then(|| format!("and {rest} more"));
        self.remarks.iter().take(most).map(Remark::to_string).chain(rest).collect()
    }
}

/// Why a line is not an entry.
enum LeftOut {
    Title,
    LikelyTitle,
    Heading,
    Total,
    Repeat,
    SpreadsheetNote,
}

#[derive(Default)]
struct Remarks(Vec<Remark>);

impl Remarks {
    fn note(&mut self, line: usize, text: impl Into<String>) {
        self.0.push(Remark { line, text: text.into(), is_fault: false });
    }

    fn fault(&mut self, line: usize, text: impl Into<String>) {
        self.0.push(Remark { line, text: text.into(), is_fault: true });
    }

    fn leave_out(&mut self, line: usize, text: &str, why: LeftOut) {
        let entry = text::quoted(text);
        self.note(
            line,
            match why {
                LeftOut::Title => format!("{entry} is left out, as a title"),
                LeftOut::LikelyTitle => format!(
                    "{entry} is left out, as a title. If it is not, put quotes around the entry"
                ),
                LeftOut::Heading => format!("{entry} is left out, as a heading"),
                LeftOut::Total => format!("{entry} is left out, as a total"),
                LeftOut::Repeat => format!("{entry} is left out, as a repeat"),
                LeftOut::SpreadsheetNote => {
                    format!("{entry} is left out, as a spreadsheet's note to itself")
                }
            },
        );
    }
}

struct SheetRow {
    line: usize,
    /// Never empty.
    cells: Vec<String>,
    /// Whether there is a blank line above it.
    follows_gap: bool,
}

impl SheetRow {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(", ")
    }
}

/// An entry that has yet to be checked.
struct Candidate {
    line: usize,
    text: String,
    /// `None` if its line had no cell for a truth, and empty if that cell was empty.
    truth: Option<String>,
    translations: BTreeMap<Language, String>,
}

impl Candidate {
    fn new(line: usize, text: String, truth: Option<String>) -> Self {
        Self { line, text, truth, translations: BTreeMap::new() }
    }
}

/// Without stray spaces, or the quotes that a spreadsheet puts around it.
fn cell(raw: &str) -> String {
    let tidy = text::tidy(raw);
    match tidy.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if !inside.replace("\"\"", "").contains('"') => {
            inside.replace("\"\"", "\"").trim().into()
        }
        _ => tidy,
    }
}

fn check(kind: PackKind, candidate: &Candidate) -> Result<PackEntry, String> {
    let Candidate { text, truth, translations, .. } = candidate;
    let (noun, longest) = (kind.noun(), kind.row().longest_entry);
    let truth = truth.as_deref().filter(|truth| !truth.is_empty());
    let truth_length = truth.map_or(0, text::length);
    let too_long =
        [text].into_iter().chain(translations.values()).find(|it| text::length(it) > longest);
    if text.is_empty() {
        Err(format!("the column that should have a {noun} is empty"))
    } else if let Some(text) = too_long {
        let is_list = !kind.has_truths() && text.contains(lists::is_separator);
        let (length, text) = (text::length(text), text::quoted(text));
        let why = format!("a {noun} has up to {longest} characters, and {text} has {length}");
        Err(if is_list { format!("{why}. If it is several, give each a line") } else { why })
    } else if truth_length > LONGEST_ANSWER {
        let text = text::quoted(text);
        Err(format!(
            "a true answer has up to {LONGEST_ANSWER} characters, and that of {text} has {truth_length}"
        ))
    } else {
        let others = translations.iter().map(|(language, it)| (*language, it.as_str().into()));
        let text = Phrase::new(text.as_str().into(), others.collect());
        Ok(PackEntry { text, truth: truth.map(Arc::from) })
    }
}

/// The entries so far, as the speakers of each language will see them.
struct Known {
    languages: BTreeSet<Language>,
    keys: HashSet<(Option<Language>, String)>,
}

impl Known {
    /// Refuses an entry that anyone would see twice, and returns what they would see.
    fn add(&mut self, phrase: &Phrase) -> Result<(), Arc<str>> {
        let translated = self.languages.iter().map(|&it| (Some(it), phrase.in_language(it)));
        let mut keys = Vec::new();
        for (language, text) in [(None, phrase.first())].into_iter().chain(translated) {
            let key = (language, repeat_key(text));
            if self.keys.contains(&key) {
                return Err(text.clone());
            }
            keys.push(key);
        }
        self.keys.extend(keys);
        Ok(())
    }
}

impl Pack {
    /// Holds all that is good in the text, up to `most` entries.
    pub fn read(kind: PackKind, source: PackSource, text: &str, most: usize) -> PackReading {
        let (text, mut remarks) = (text.replace("\r\n", "\n"), Remarks::default());
        let text = numbering::without_tabbed_marks(&text).unwrap_or(text);
        let lines = lines::of(&text, source, &mut remarks);
        let mut candidates = match columns::delimiter(kind, source, &lines) {
            Some(delimiter) => columns::read(kind, delimiter, &lines, &mut remarks),
            None => lists::read(kind, &lines, &mut remarks),
        };
        numbering::drop_numbering(&mut candidates, &mut remarks);
        if kind.has_truths() {
            doubts::drop_unmarked_truths(&mut candidates, &mut remarks);
        }

        let languages = candidates.iter().flat_map(|it| it.translations.keys().copied()).collect();
        let mut known = Known { languages, keys: HashSet::new() };
        let (mut entries, mut overflows) = (Vec::new(), false);
        for candidate in &candidates {
            match check(kind, candidate) {
                Err(why) => remarks.fault(candidate.line, why),
                Ok(entry) if let Err(repeated) = known.add(&entry.text) => {
                    remarks.leave_out(candidate.line, &repeated, LeftOut::Repeat);
                }
                Ok(entry) if entries.len() < most => entries.push(entry),
                Ok(entry) => {
                    let first = text::quoted(entry.text.first());
                    let why =
                        format!("a pack holds {most} entries, so {first} and the rest do not fit");
                    remarks.fault(candidate.line, why);
                    overflows = true;
                    break;
                }
            }
        }
        remarks.0.sort_by_key(|remark| (!remark.is_fault, remark.line));
        PackReading { pack: Self(entries), remarks: remarks.0, overflows }
    }
}
