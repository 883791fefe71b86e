//! A word or a phrase, in each language that its pack gives.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::base::Language;

/// Cheap to clone. One with no translation is stored as a plain string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Phrase {
    Plain(Arc<str>),
    Translated { first: Arc<str>, others: Arc<BTreeMap<Language, Arc<str>>> },
}

impl Phrase {
    pub fn new(first: Arc<str>, others: BTreeMap<Language, Arc<str>>) -> Self {
        if others.is_empty() {
            return Self::Plain(first);
        }
        Self::Translated { first, others: others.into() }
    }

    /// In its pack's first language.
    pub fn first(&self) -> &Arc<str> {
        match self {
            Self::Plain(first) | Self::Translated { first, .. } => first,
        }
    }

    pub fn translations(&self) -> impl Iterator<Item = (Language, &Arc<str>)> {
        let others = match self {
            Self::Plain(_) => None,
            Self::Translated { others, .. } => Some(others.iter()),
        };
        others.into_iter().flatten().map(|(language, text)| (*language, text))
    }

    /// In that language, or else in the first.
    pub fn in_language(&self, language: Language) -> &Arc<str> {
        self.translations().find(|(it, _)| *it == language).map_or(self.first(), |(_, text)| text)
    }

    /// In every language.
    pub fn all(&self) -> impl Iterator<Item = &Arc<str>> {
        [self.first()].into_iter().chain(self.translations().map(|(_, text)| text))
    }

    /// Changes it in every language. The first has no code.
    pub fn map(&self, change: impl Fn(&str, Option<Language>) -> String) -> Self {
        let others = self.translations().map(|(it, text)| (it, change(text, Some(it)).into()));
        Self::new(change(self.first(), None).into(), others.collect())
    }
}

impl<T: Into<Arc<str>>> From<T> for Phrase {
    fn from(text: T) -> Self {
        Self::Plain(text.into())
    }
}
