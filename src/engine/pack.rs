//! Packs: the words and prompts that some games draw on.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{PackKind, Phrase};
use crate::base::{Language, Refusal, refuse};

/// In characters. A true answer has the same limit as a player's, so that it does not stand out.
pub const LONGEST_ANSWER: usize = 70;
pub const LARGEST_PACK: usize = 5000;
/// The name of a room's own pack.
pub const ROOM_PACK: &str = "room";

/// Which pack a match draws on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackName {
    pub name: String,
    pub kind: PackKind,
}

/// A word, or a prompt with its true answer if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackEntry {
    pub text: Phrase,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub truth: Option<Arc<str>>,
}

/// No two of its entries differ only in case, spaces or hyphens.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pack(pub(super) Vec<PackEntry>);

/// Equal for texts that differ only in case, spaces or hyphens. A minus sign counts.
pub fn repeat_key(text: &str) -> String {
    let is_negative = text.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let counts = |c: &char| !c.is_whitespace() && !"-‐‑–".contains(*c);
    let rest: String = text.nfc().filter(counts).collect();
    format!("{}{}", if is_negative { "-" } else { "" }, rest.to_lowercase())
}

/// What became of the entries that were added to a pack, besides those that were new.
#[derive(Default)]
pub struct Joining {
    pub repeats: usize,
    pub new_truths: usize,
    pub new_translations: usize,
}

impl Pack {
    pub fn entries(&self) -> &[PackEntry] {
        &self.0
    }

    /// Its words or prompts, without their truths.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|entry| &**entry.text.first())
    }

    /// Those that it has besides its first.
    pub fn languages(&self) -> BTreeSet<Language> {
        self.0.iter().flat_map(|entry| entry.text.translations()).map(|(it, _)| it).collect()
    }

    /// Adds whatever is new in the other. An entry that it has takes the other's truth or translations,
    /// if that has any.
    pub fn join(&mut self, other: &Self) -> Joining {
        let places: HashMap<_, _> = self.texts().map(repeat_key).zip(0..).collect();
        let mut joining = Joining::default();
        for entry in &other.0 {
            match places.get(&repeat_key(entry.text.first())) {
                None => self.0.push(entry.clone()),
                Some(&at) if entry.text.translations().next().is_some() => {
                    self.0[at] = entry.clone();
                    joining.new_translations += 1;
                }
                Some(_) if entry.truth.is_none() => joining.repeats += 1,
                // Even an equal truth counts as new, or adding would be a way to test a guess at it.
                Some(&at) => {
                    self.0[at] = entry.clone();
                    joining.new_truths += 1;
                }
            }
        }
        joining
    }

    /// Returns the text as the pack had it.
    pub fn remove(&mut self, text: &str) -> Option<Arc<str>> {
        let key = repeat_key(text);
        let at = self.texts().position(|it| repeat_key(it) == key)?;
        Some(self.0.remove(at).text.first().clone())
    }
}

/// A pack for showing to players: it has no way to its truths.
#[derive(Clone, Debug, Default)]
pub struct PackListing(Arc<Pack>);

impl PackListing {
    pub fn of(pack: Arc<Pack>) -> Self {
        Self(pack)
    }

    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.texts()
    }

    pub fn languages(&self) -> BTreeSet<Language> {
        self.0.languages()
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
