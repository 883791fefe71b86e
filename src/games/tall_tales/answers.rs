//! A round's answers, as they are put to the vote.

use std::sync::Arc;

use crate::{
    engine::{Rng, Seat},
    kit::party::{Answer, Answers, letters_of},
};

/// Capitals, full stops and a phone's curly quotes would each tell who wrote it, or that nobody did.
pub fn in_one_style(text: &str) -> String {
    let plain = text.to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    let trimmed = plain.trim_end_matches(['.', '!', '…', '。', ',', ';', ' ']);
    if trimmed.is_empty() { plain } else { trimmed.into() }
}

pub fn are_equal(a: &str, b: &str, version: u32) -> bool {
    let letters = |answer: &str| {
        let styled = in_one_style(answer);
        let without_article = ["a ", "an ", "the "].iter().find_map(|it| styled.strip_prefix(it));
        letters_of(without_article.unwrap_or(&styled), version)
    };
    letters(a) == letters(b)
}

/// The answers in random order. Equal ones are merged, and keep all their authors.
pub fn put_together<'a>(
    written: impl Iterator<Item = (Seat, &'a Arc<str>)>,
    truth: Option<&str>,
    version: u32,
    rng: &mut Rng,
) -> Answers {
    let answer = |text: &str, authors| Answer::new(in_one_style(text), authors);
    let mut answers = Vec::from_iter(truth.map(|truth| answer(truth, Vec::new())));
    for (seat, text) in written {
        let is_same = |other: &&mut Answer| {
            other.text.as_ref().is_some_and(|it| are_equal(it, text, version))
        };
        match answers.iter_mut().find(is_same) {
            Some(same) => same.authors.push(seat),
            None => answers.push(answer(text, vec![seat])),
        }
    }
    rng.shuffle(&mut answers);
    Answers(answers)
}
