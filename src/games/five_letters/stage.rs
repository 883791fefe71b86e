//! The guesses so far, and the alphabet.

use serde_json::{Value, json};

use super::rules::{ABSENT, ELSEWHERE, FiveLetters, Guess, LENGTH, MOST_GUESSES, RIGHT, Sight};
use crate::{
    base::text::listed,
    kit::{
        Reading,
        parts::squares::{Controller, Face, Keyboard, Motion, Square, Squares},
        puzzle::StagedPuzzle,
        stage::GameCommand,
    },
    ui::Hue,
};

const GUESS: GameCommand =
    GameCommand::new("guess WORD", "guess a word of five letters", |word, _| {
        Ok(Reading::act(word))
    })
    .by(Keyboard::KEYS);

fn letters(guess: &Guess) -> impl Iterator<Item = (char, char)> {
    guess.word.chars().map(|letter| letter.to_ascii_uppercase()).zip(guess.marks.chars())
}

/// "Guess 1, CRANE: C no, R right, A elsewhere, N no, E no."
fn describe((number, guess): (usize, &Guess)) -> String {
    let said = |(letter, mark)| match mark {
        RIGHT => format!("{letter} right"),
        ELSEWHERE => format!("{letter} elsewhere"),
        _ => format!("{letter} no"),
    };
    let marks = letters(guess).map(said).collect::<Vec<_>>().join(", ");
    format!("Guess {number}, {word}: {marks}.", word = guess.word.to_uppercase())
}

/// The letters that are ruled out, for those who cannot see the alphabet.
fn ruled_out(sight: &Sight) -> Option<String> {
    let tried: Vec<_> = sight.guesses.iter().flat_map(letters).collect();
    let is_out = |letter: &char| {
        tried.contains(&(*letter, ABSENT))
            && tried.iter().all(|(other, mark)| other != letter || *mark == ABSENT)
    };
    let out: Vec<_> = ('A'..='Z').filter(is_out).collect();
    (sight.word.is_none() && !out.is_empty())
        .then(|| format!("Ruled out: {letters}.", letters = listed(out)))
}

impl StagedPuzzle for FiveLetters {
    const HUE: Hue = Hue::Gold;
    const HELP: &'static str = "Find the word of five letters in six guesses. After each, a letter \
        in a green square is in the right place, and a round gold one belongs elsewhere.\n\n\
        A guess that is not a word costs nothing. A solved word scores 7 less the guesses. A race \
        goes to fewer guesses, and then to time.";
    const COMMANDS: &'static [GameCommand] = &[GUESS];
    const RECORD: &'static str = "Guesses you needed";

    fn board(sight: &Sight) -> Squares {
        let mut squares = Vec::new();
        for (number, guess) in (1..).zip(&sight.guesses) {
            let motion = if number == sight.guesses.len() { Motion::Turns } else { Motion::Still };
            for (letter, mark) in letters(guess) {
                let (face, hue) = match mark {
                    RIGHT => (Face::Boxed, Hue::Green),
                    ELSEWHERE => (Face::Ringed, Hue::Gold),
                    _ => (Face::Faded, Hue::Grey),
                };
                squares.push(Square { motion, ..Square::new(letter, face, hue) });
            }
        }
        squares.resize(LENGTH * MOST_GUESSES, Square::default());
        let lines = (1..).zip(&sight.guesses).map(describe).chain(ruled_out(sight));
        Squares::new(LENGTH, Self::HUE, squares).read_as(lines).at_step(sight.guesses.len() as u32)
    }

    fn controller(sight: &Sight) -> impl Controller {
        Keyboard::new(&GUESS, sight.guesses.len())
    }

    fn caption(sight: &Sight) -> String {
        match Self::answer(sight) {
            Some(answer) => answer,
            None if sight.guesses.len() == MOST_GUESSES => "No guess is left.".into(),
            None => "Find the word in six guesses.".into(),
        }
    }

    fn legend(sight: &Sight) -> Option<&'static str> {
        let is_under_way = sight.word.is_none() && (1..MOST_GUESSES).contains(&sight.guesses.len());
        is_under_way.then_some("Square is right. Round is elsewhere.")
    }

    fn answer(sight: &Sight) -> Option<String> {
        Some(format!("The word was {word}.", word = sight.word.as_ref()?.to_uppercase()))
    }

    fn json(sight: &Sight) -> Value {
        json!(sight)
    }
}
