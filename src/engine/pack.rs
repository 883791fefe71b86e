//! Packs: the words and prompts that some games draw on, and how they are read from text.

use std::{collections::HashSet, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::base::{Refusal, refuse, text, word_enum};

const LONGEST_WORD: usize = 24;
const LONGEST_PROMPT: usize = 120;
/// Of a player's answer, and so of a true one, which must not stand out.
pub const LONGEST_ANSWER: usize = 70;
pub const LARGEST_PACK: usize = 5000;
/// The name of a room's own pack.
pub const ROOM_PACK: &str = "room";

word_enum! {
    pub enum PackKind {
        Words = "words",
        Tales = "tales",
    }
}

/// Which pack a match draws on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackName {
    pub name: String,
    pub kind: PackKind,
}

/// A word, or a prompt with its true answer if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackEntry {
    pub text: Arc<str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub truth: Option<Arc<str>>,
}

/// No two of its entries differ only in case, accents or punctuation.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pack(Vec<PackEntry>);

/// A line that was left out, counted from 1, and why.
pub type BadLine = (usize, Refusal);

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

fn within(cell: &str, longest: usize, what: &str) -> Result<Arc<str>, Refusal> {
    let length = text::length(cell);
    if length > longest {
        refuse!(Limit: "{what} has up to {longest} characters, and {} has {length}", text::quoted(cell));
    }
    Ok(cell.into())
}

/// What a spreadsheet's first row may call its columns.
const HEADINGS: [&str; 8] =
    ["word", "phrase", "prompt", "question", "meaning", "definition", "answer", "truth"];

fn read_line(kind: PackKind, line: &str) -> Result<Vec<PackEntry>, Refusal> {
    if line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        refuse!(Invalid: "this is not UTF-8 text: save the file as UTF-8");
    }
    let mut cells: Vec<_> =
        line.split(['\t', '|']).map(cell).filter(|cell| !cell.is_empty()).collect();
    let is_heading = |cell: &String| HEADINGS.contains(&cell.to_lowercase().trim_end_matches('s'));
    if cells.len() > 1 && cells.iter().all(is_heading) {
        return Ok(Vec::new());
    } else if cells.iter().any(|cell| cell.starts_with('"') && cell.matches('"').count() == 1) {
        refuse!(Invalid: "a quoted cell goes on in the next line: put each entry on one line");
    } else if cells.len() > 1 + usize::from(kind == PackKind::Tales)
        && cells[0].parse::<u32>().is_ok()
    {
        // A spreadsheet's column of row numbers.
        cells.remove(0);
    }
    let entry = |text, truth| PackEntry { text, truth };
    match (kind, &cells[..]) {
        (_, []) => Ok(Vec::new()),
        (_, [first, ..]) if first.starts_with('#') => Ok(Vec::new()),
        (PackKind::Words, words) => words
            .iter()
            .map(|word| Ok(entry(within(word, LONGEST_WORD, "a word")?, None)))
            .collect(),
        (PackKind::Tales, [prompt]) => {
            Ok(vec![entry(within(prompt, LONGEST_PROMPT, "a prompt")?, None)])
        }
        (PackKind::Tales, [prompt, truth]) => {
            let truth = within(truth, LONGEST_ANSWER, "a true answer")?;
            Ok(vec![entry(within(prompt, LONGEST_PROMPT, "a prompt")?, Some(truth))])
        }
        (PackKind::Tales, cells) => {
            refuse!(Invalid: "expected a prompt and its answer, but there are {} columns", cells.len())
        }
    }
}

impl Pack {
    /// Holds all that is good in the text, up to `most` entries.
    pub fn read(kind: PackKind, text: &str, most: usize) -> (Self, Vec<BadLine>) {
        let (mut entries, mut bad_lines, mut known) = (Vec::new(), Vec::new(), HashSet::new());
        let text = text.replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            match read_line(kind, line) {
                Ok(read) => {
                    entries
                        .extend(read.into_iter().filter(|it| known.insert(text::gist(&it.text))));
                }
                Err(why) => bad_lines.push((number, why)),
            }
            if entries.len() > most {
                entries.truncate(most);
                let why = format!("a pack holds {most} entries, so the rest do not fit");
                bad_lines.push((number, crate::base::RefusalKind::Limit.because(why)));
                break;
            }
        }
        (Self(entries), bad_lines)
    }

    pub fn entries(&self) -> &[PackEntry] {
        &self.0
    }

    /// This pack, followed by whatever is new in the other.
    pub fn joined(&self, other: &Self) -> Self {
        let mut known = HashSet::new();
        let all = self.0.iter().chain(&other.0);
        Self(all.filter(|entry| known.insert(text::gist(&entry.text))).cloned().collect())
    }
}

impl PackName {
    /// Refuses a pack of that many entries, if a game needs more.
    pub fn check_size(&self, entries: usize, needed: usize) -> Result<(), Refusal> {
        let Self { name, kind } = self;
        if entries >= needed {
            return Ok(());
        } else if name == ROOM_PACK {
            refuse!(
                "This game needs {needed} {kind}, and the room's own pack has {entries}: add more"
            );
        }
        refuse!("This game needs {needed} {kind}, and the pack {name} has {entries}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(kind: PackKind, text: &str) -> (Vec<String>, Vec<String>) {
        let (pack, bad_lines) = Pack::read(kind, text, 3);
        let entry = |it: &PackEntry| format!("{}={}", it.text, it.truth.as_deref().unwrap_or("-"));
        let bad_lines = bad_lines.iter().map(|(number, why)| format!("{number}: {why}"));
        (pack.entries().iter().map(entry).collect(), bad_lines.collect())
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        for text in [
            "zarf | a cup, \"held\"\nWhy? \n",
            "# mine\r\n\r\n  zarf\u{a0}|   a  cup, \"held\" \r\nWhy? |\r\nZARF | again\r\n",
            "zarf\t\"a cup, \"\"held\"\"\"\t\rWhy?\t\t\r\t\t",
        ] {
            let (entries, bad_lines) = read(PackKind::Tales, text);
            assert_eq!(entries, ["zarf=a cup, \"held\"", "Why?=-"], "{text:?}");
            assert_eq!(bad_lines, [""; 0]);
        }
    }

    #[test]
    fn a_bad_line_is_left_out_with_its_number() {
        let text = "cat\nan extraordinarily long phrase\ncaf\u{fffd}\ndog\x1b[2J\tfox\nhen\nowl";
        let (entries, bad_lines) = read(PackKind::Words, text);
        assert_eq!(entries, ["cat=-", "dog[2J=-", "fox=-"]);
        assert_eq!(
            bad_lines,
            [
                "2: a word has up to 24 characters, and 'an extraordinarily long phrase' has 30",
                "3: this is not UTF-8 text: save the file as UTF-8",
                "5: a pack holds 3 entries, so the rest do not fit",
            ]
        );
    }
}
