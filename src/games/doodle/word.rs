//! The word that is being drawn: how guesses are judged, and what is hinted of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::{base::text::gist, engine::Rng};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    /// Shown to the others, it would give the word away.
    Close,
    Wrong,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Word {
    pub text: Arc<str>,
    /// The places of the letters that have been given away, among its characters.
    pub given: Vec<usize>,
}

fn is_hidden_at_first(character: &str) -> bool {
    !matches!(character, " " | "-" | "'" | "’" | "?" | "!" | "." | ",")
}

impl Word {
    pub fn new(text: Arc<str>) -> Self {
        Self { text, given: Vec::new() }
    }

    pub fn judge(&self, guess: &str) -> Verdict {
        let (word, whole) = (gist(&self.text), gist(guess));
        if whole == word {
            return Verdict::Right;
        }
        let parts: Vec<_> = guess.split_whitespace().map(gist).collect();
        let begins_with_it = |from: usize| {
            (from..parts.len()).take(word.len()).any(|to| parts[from..=to].concat() == word)
        };
        let is_close =
            strsim::levenshtein(&whole, &word) == 1 || (0..parts.len()).any(begins_with_it);
        if is_close { Verdict::Close } else { Verdict::Wrong }
    }

    /// Gives one more letter away, if that leaves half of them hidden.
    pub fn give_a_letter(&mut self, rng: &mut Rng) {
        let letters =
            self.text.graphemes(true).enumerate().filter(|(_, it)| is_hidden_at_first(it));
        let hidden: Vec<_> =
            letters.map(|(at, _)| at).filter(|at| !self.given.contains(at)).collect();
        if hidden.len() > self.given.len() + 1 {
            self.given.extend(rng.pick(&hidden));
        }
    }

    /// With `blank` for each hidden letter.
    pub fn masked(&self, blank: &str) -> String {
        let shown = |(at, character)| {
            if is_hidden_at_first(character) && !self.given.contains(&at) {
                blank
            } else {
                character
            }
        };
        self.text.graphemes(true).enumerate().map(shown).collect()
    }
}

/// Whether a line of chat has the word in it, however it is spaced.
pub fn is_in(word: &str, line: &str) -> bool {
    gist(line).contains(&gist(word))
}
