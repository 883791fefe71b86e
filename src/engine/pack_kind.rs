//! The kinds of pack. Readers, verbs, pages and JSON all go by a kind's row here.

use crate::base::word_enum;

word_enum! {
    /// Its word is stored, names its files, and begins the lines that list and edit a room's own.
    pub enum PackKind {
        Words = "words",
        Tales = "tales",
    }
}

pub struct PackKindRow {
    /// What one of its entries is called.
    pub noun: &'static str,
    /// In characters.
    pub longest_entry: usize,
    /// Whether an entry may come with a true answer. If not, a line may hold several entries.
    pub has_truths: bool,
    /// Whether players guess its entries, so that listing a pack would give them away.
    pub is_guessed: bool,
    /// The heading that says which columns of a spreadsheet to read.
    pub heading: &'static str,
    pub menu_label: &'static str,
    pub add_label: &'static str,
    pub field_label: &'static str,
    /// What to type into that field.
    pub field_help: &'static str,
    /// How to add to it in plain lines.
    pub line_advice: &'static str,
    pub list_help: &'static str,
    pub edit_help: &'static str,
}

impl PackKind {
    pub fn row(self) -> &'static PackKindRow {
        match self {
            Self::Words => &PackKindRow {
                noun: "word",
                longest_entry: 32,
                has_truths: false,
                is_guessed: true,
                heading: "Word",
                menu_label: "Our own words",
                add_label: "add words",
                field_label: "Words",
                field_help: "Type words or short phrases with commas between them, or paste a list. \
                             Put quotes around a phrase that has a comma.",
                line_advice: "Type words add and then some, with commas between.",
                list_help: "the room's own words",
                edit_help: "add to them, parted by commas; also words remove TEXT, and as host, \
                            words clear",
            },
            Self::Tales => &PackKindRow {
                noun: "prompt",
                longest_entry: 120,
                has_truths: true,
                is_guessed: false,
                heading: "Prompt and Truth",
                menu_label: "Our own prompts",
                add_label: "add prompts",
                field_label: "Prompt",
                field_help: "Type a prompt, and if it has a true answer, a | and then that. Or paste \
                             a list. Nobody sees a truth until its round.",
                line_advice: "Type tales add and then a prompt.",
                list_help: "the room's own prompts, without their truths",
                edit_help: "add a PROMPT, or a PROMPT | TRUTH; also tales remove PROMPT, and as \
                            host, tales clear",
            },
        }
    }

    pub fn noun(self) -> &'static str {
        self.row().noun
    }

    pub fn has_truths(self) -> bool {
        self.row().has_truths
    }
}
