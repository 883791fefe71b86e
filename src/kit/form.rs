//! A game mode as a form: plain data for any front end to draw.

use super::{GameMode, Library, PlayRequest};

/// One thing to choose.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OptionField {
    /// What is typed for it in line mode. It also tells it from a game's other fields.
    pub word: String,
    /// A terminal has room for 11 characters.
    pub label: &'static str,
    pub long_label: Option<&'static str>,
    /// What a browser shows for 0, where that is no amount.
    pub zero_label: Option<&'static str>,
    /// As on a command line.
    pub values: Vec<String>,
    /// An index into `values`.
    pub chosen: usize,
}

impl OptionField {
    pub fn new(word: &str, label: &'static str) -> Self {
        Self { word: word.into(), label, ..Self::default() }
    }

    pub fn value(&self) -> &str {
        &self.values[self.chosen]
    }

    /// The index of the value that many places from the chosen one, going round at the ends.
    pub fn neighbour(&self, places: isize) -> usize {
        (self.chosen as isize + places).rem_euclid(self.values.len() as isize) as usize
    }
}

pub struct OptionForm {
    pub mode: GameMode,
    fields: Vec<OptionField>,
}

impl OptionForm {
    pub fn new(mode: GameMode, library: &Library) -> Self {
        Self { fields: mode.chosen.fields(library), mode }
    }

    pub fn fields(&self) -> &[OptionField] {
        &self.fields
    }

    /// Chooses one of a field's values. Both are indices, and one that is out of range does nothing.
    pub fn set(&mut self, field: usize, value: usize) {
        if let Some(field) = self.fields.get_mut(field).filter(|field| value < field.values.len()) {
            field.chosen = value;
        }
    }

    pub fn request(&self) -> PlayRequest {
        self.mode.chosen.filled_in(&self.fields)
    }
}
