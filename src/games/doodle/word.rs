//! The word that is being drawn: how guesses are judged, and what is hinted of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{base::Spelling, engine::Rng, kit::party::letters_of};

/// A shorter word is too often part of another by chance, or one letter away from another.
const LONG_WORD: usize = 5;
/// The longest run of a line's words that is joined up. It is enough for a word that is spelt out
/// letter by letter.
const MOST_PARTS: usize = 12;

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    /// The guess would give the word away, so the others must not see it.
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

/// Each run of a line's words, put together, so that no spacing hides what it spells.
fn runs(line: &str, version: u32) -> Vec<String> {
    let parts = line
        .split(|it: char| it.is_whitespace() || it.is_ascii_punctuation())
        .filter(|it| !it.is_empty());
    let parts: Vec<_> = parts.map(|part| letters_of(part, version)).collect();
    let run_lengths = 1..=parts.len().min(MOST_PARTS);
    run_lengths.flat_map(|length| parts.windows(length).map(<[String]>::concat)).collect()
}

fn compare(text: &str, guess: &str, version: u32) -> Verdict {
    let (word, whole) = (letters_of(text, version), letters_of(guess, version));
    if whole == word {
        return Verdict::Right;
    }
    let is_long = word.chars().count() >= LONG_WORD;
    let is_near = |run: &String| *run == word || (is_long && strsim::osa_distance(run, &word) == 1);
    let is_close = strsim::osa_distance(&whole, &word) == 1
        || runs(guess, version).iter().any(is_near)
        || (version > 1 && Spelling::of(guess).holds(&Spelling::of(text)));
    if is_close { Verdict::Close } else { Verdict::Wrong }
}

/// As German and the Nordic languages are typed on a keyboard without their letters: Loewe for Löwe.
fn with_two_vowels(text: &str) -> String {
    let (umlaut, ring) = ('\u{308}', '\u{30a}');
    text.nfd().collect::<String>().replace(umlaut, "e").replace(ring, "a").replace(['ø', 'Ø'], "oe")
}

impl Word {
    pub fn new(text: Arc<str>) -> Self {
        Self { text, given: Vec::new() }
    }

    pub fn judge(&self, guess: &str, version: u32) -> Verdict {
        let verdict = compare(&self.text, guess, version);
        if version > 1 && !(self.text.is_ascii() && guess.is_ascii()) {
            verdict.min(compare(&with_two_vowels(&self.text), &with_two_vowels(guess), version))
        } else {
            verdict
        }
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
            let is_hidden = is_hidden_at_first(character) && !self.given.contains(&at);
            if is_hidden { blank } else { character }
        };
        self.text.graphemes(true).enumerate().map(shown).collect()
    }
}

/// Whether the word is anywhere in a line, even in the middle of another. Whoever knows the word
/// could hide it there.
pub fn is_hidden_in(word: &str, line: &str) -> bool {
    let letters = |text| Spelling::of(text).letters().replace(|c: char| !c.is_alphanumeric(), "");
    let word = letters(word);
    let is_distinctive = word.chars().count() >= LONG_WORD || !word.is_ascii();
    is_distinctive && letters(line).contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::Game, games::doodle::rules::Doodle};

    fn judge(word: &str, guess: &str) -> Verdict {
        Word::new(word.into()).judge(guess, Doodle::VERSION)
    }

    #[test]
    fn a_near_guess_is_kept_from_the_others_however_it_is_put() {
        for guess in ["tomaot", "is it two tomatos", "tomato,cat", "tomatoes?"] {
            assert_eq!(judge("tomato", guess), Verdict::Close, "{guess}");
        }
        assert_eq!(judge("tomato", "a potato"), Verdict::Wrong);
    }

    #[test]
    fn a_short_word_is_not_found_inside_others() {
        assert!(["two ants", "a.n.t", "ANT!"].iter().all(|it| judge("ant", it) != Verdict::Wrong));
        assert_eq!(judge("ant", "I want it, and can't"), Verdict::Wrong);
        assert!(!is_hidden_in("ant", "I want it") && is_hidden_in("apple", "a pineap+ple"));
    }
}
