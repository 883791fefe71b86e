//! A word that some know and others guess: how guesses are judged, and what is hinted of it.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::{VERSION, letters_of};
use crate::{
    base::Spelling,
    engine::{Phrase, Rng},
};

/// A shorter word is too often part of another by chance, or one letter away from another.
const LONG_WORD: usize = 5;
/// The longest run of a line's words that is joined up. It is enough for a word that is spelt out
/// letter by letter.
const MOST_PARTS: usize = 12;

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    Right,
    /// The guess would give the word away, so the others must not see it.
    Close,
    Wrong,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SecretWord {
    pub text: Phrase,
    /// The places of the letters that have been given away, among its characters in the first language.
    given: Vec<usize>,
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

fn compare(text: &str, guess: &str, version: u32) -> Nearness {
    let (word, whole) = (letters_of(text, version), letters_of(guess, version));
    if whole == word {
        return Nearness::Right;
    }
    let is_long = word.chars().count() >= LONG_WORD;
    let is_near = |run: &String| *run == word || (is_long && strsim::osa_distance(run, &word) == 1);
    let is_close = strsim::osa_distance(&whole, &word) == 1
        || runs(guess, version).iter().any(is_near)
        || (version > 1 && Spelling::of(guess).holds(&Spelling::of(text)));
    if is_close { Nearness::Close } else { Nearness::Wrong }
}

/// As German and the Nordic languages are typed on a keyboard without their letters: Loewe for Löwe.
fn with_two_vowels(text: &str) -> String {
    let (umlaut, ring) = ('\u{308}', '\u{30a}');
    text.nfd().collect::<String>().replace(umlaut, "e").replace(ring, "a").replace(['ø', 'Ø'], "oe")
}

/// The places of the characters that a hint hides.
fn letter_places(text: &str) -> Vec<usize> {
    let letters = text.graphemes(true).enumerate().filter(|(_, it)| is_hidden_at_first(it));
    letters.map(|(at, _)| at).collect()
}

fn judge(word: &str, guess: &str, version: u32) -> Nearness {
    let nearness = compare(word, guess, version);
    if version > 1 && !(word.is_ascii() && guess.is_ascii()) {
        nearness.min(compare(&with_two_vowels(word), &with_two_vowels(guess), version))
    } else {
        nearness
    }
}

impl SecretWord {
    pub fn new(text: Phrase) -> Self {
        Self { text, given: Vec::new() }
    }

    /// By whichever of its languages the guess is nearest to.
    pub fn judge(&self, guess: &str, version: u32) -> Nearness {
        self.text.all().map(|word| judge(word, guess, version)).min().unwrap_or(Nearness::Wrong)
    }

    /// Whether others must not see the line. It goes by today's rules, so that a match which began
    /// under older ones keeps its secret too.
    pub fn is_given_away(&self, line: &str, by_one_who_knows: bool) -> bool {
        self.judge(line, VERSION) != Nearness::Wrong
            || (by_one_who_knows && self.text.all().any(|word| is_hidden_in(word, line)))
    }

    /// Gives one more letter away, if that leaves half of them hidden.
    pub fn give_a_letter(&mut self, rng: &mut Rng) {
        let mut hidden = letter_places(self.text.first());
        hidden.retain(|at| !self.given.contains(at));
        if hidden.len() > self.given.len() + 1 {
            self.given.extend(rng.pick(&hidden));
        }
    }

    /// With `blank` for each hidden letter. Every language gives away the same places where it can,
    /// so that going through them all does not spell out a word such as "pizza".
    pub fn masked(&self, blank: &str) -> Phrase {
        self.text.map(|word, _| {
            let letters = letter_places(word);
            let own_place =
                |&at: &usize| if letters.contains(&at) { at } else { letters[at % letters.len()] };
            let given: Vec<_> = self.given.iter().take(letters.len() / 2).map(own_place).collect();
            let shown = |(at, character)| {
                if letters.contains(&at) && !given.contains(&at) { blank } else { character }
            };
            word.graphemes(true).enumerate().map(shown).collect()
        })
    }
}

/// Whether the word is anywhere in a line, even in the middle of another. Whoever knows the word
/// could hide it there.
fn is_hidden_in(word: &str, line: &str) -> bool {
    let letters = |text| Spelling::of(text).letters().replace(|c: char| !c.is_alphanumeric(), "");
    let word = letters(word);
    let is_distinctive = word.chars().count() >= LONG_WORD || !word.is_ascii();
    is_distinctive && letters(line).contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Seed;

    fn judge(word: &str, guess: &str) -> Nearness {
        SecretWord::new(word.into()).judge(guess, VERSION)
    }

    #[test]
    fn a_near_guess_is_kept_from_the_others_however_it_is_put() {
        for guess in ["tomaot", "is it two tomatos", "tomato,cat", "tomatoes?"] {
            assert_eq!(judge("tomato", guess), Nearness::Close, "{guess}");
        }
        assert_eq!(judge("tomato", "a potato"), Nearness::Wrong);
    }

    fn in_spanish_too(english: &str, spanish: &str) -> SecretWord {
        SecretWord::new(Phrase::new(
            english.into(),
            [("es".parse().unwrap(), spanish.into())].into(),
        ))
    }

    #[test]
    fn a_word_is_right_and_secret_in_each_of_its_languages() {
        let word = in_spanish_too("butterfly", "mariposa");
        assert_eq!(word.judge("Mariposa!", VERSION), Nearness::Right);
        assert!(word.is_given_away("dos mariposas", false));
        assert!(word.is_given_away("lamariposa", true) && !word.is_given_away("un pez", true));
    }

    #[test]
    fn hints_in_two_languages_give_the_same_places_and_leave_half_hidden() {
        for seed in 0..20 {
            let mut rng = Seed::numbered(seed).rng("hint", 0);
            let mut hints = |english, spanish| {
                let mut word = in_spanish_too(english, spanish);
                (0..2).for_each(|_| word.give_a_letter(&mut rng));
                word.masked("_").all().cloned().collect::<Vec<_>>()
            };
            let same = hints("pizza", "pizza");
            assert_eq!(same[0], same[1]);
            assert_eq!(hints("goldfish", "pez")[1].matches('_').count(), 2);
        }
    }

    #[test]
    fn a_short_word_is_not_found_inside_others() {
        assert!(["two ants", "a.n.t", "ANT!"].iter().all(|it| judge("ant", it) != Nearness::Wrong));
        assert_eq!(judge("ant", "I want it, and can't"), Nearness::Wrong);
        assert!(!is_hidden_in("ant", "I want it") && is_hidden_in("apple", "a pineap+ple"));
    }
}
