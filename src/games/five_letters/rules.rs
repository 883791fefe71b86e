//! Six guesses at a word of five letters.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, Spelling, refuse, text},
    engine::{Achievement, Leaderboard, Luck, Ranking, Slot},
    kit::puzzle::{Level, Puzzle, Standing, State, daily_board, solved},
};

pub const LENGTH: usize = 5;
pub const MOST_GUESSES: usize = 6;
pub const RIGHT: char = '=';
pub const ELSEWHERE: char = '+';
pub const ABSENT: char = '-';

/// Both lists are in order, and come from SCOWL: see `docs/SCOWL-NOTICE`.
pub static ANSWERS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("answers.txt").split_whitespace().collect());
static GUESSES: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("guesses.txt").split_whitespace().collect());

const BOARD: Leaderboard = Leaderboard {
    tallied: Some("guesses"),
    ..Leaderboard::new("solo", "Points won", "Points", Ranking::Total)
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    pub word: String,
    pub marks: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FiveLetters {
    pub word: String,
    pub guesses: Vec<Guess>,
}

#[derive(PartialEq, Serialize)]
pub struct Sight {
    pub guesses: Vec<Guess>,
    pub word: Option<String>,
}

/// Letters in the right place come first. Then, from the left, a letter is elsewhere while the word
/// has more of it that are not accounted for.
pub fn marks(guess: &str, word: &str) -> String {
    let pairs = || guess.chars().zip(word.chars());
    let mut unmatched: Vec<_> = pairs().filter(|(a, b)| a != b).map(|(_, letter)| letter).collect();
    let mut marks = String::new();
    for (guessed, letter) in pairs() {
        if guessed == letter {
            marks.push(RIGHT);
        } else if let Some(at) = unmatched.iter().position(|&other| other == guessed) {
            unmatched.remove(at);
            marks.push(ELSEWHERE);
        } else {
            marks.push(ABSENT);
        }
    }
    marks
}

impl FiveLetters {
    fn is_solved(&self) -> bool {
        self.guesses.last().is_some_and(|guess| guess.marks.chars().all(|mark| mark == RIGHT))
    }
}

impl Puzzle for FiveLetters {
    const ID: &'static str = "five-letters";
    const NAME: &'static str = "Five Letters";
    const BOARDS: &'static [Leaderboard] = &[BOARD, daily_board(BOARD)];
    const HAS_TURNS: bool = true;
    const ACHIEVEMENTS: &'static [Achievement] = &[
        Achievement::new("letters-solved", "Word found", "Solve Five Letters")
            .total(1, |run| solved(run).into())
            .skilled(),
        Achievement::new(
            "letters-two",
            "Mind reader",
            "Solve Five Letters in two guesses or fewer",
        )
        .total(1, |run| (solved(run) && run.count("tally") <= 2).into())
        .skilled(),
        Achievement::new("letters-fifty", "Wordsmith", "Solve Five Letters 50 times")
            .total(50, |run| solved(run).into())
            .skilled()
            .unlocks(Slot::Title, "Wordsmith"),
    ];

    type Move = String;
    type Sight = Sight;

    fn deal(_: Level, luck: Luck) -> Self {
        Self { word: ANSWERS[luck.one_of(ANSWERS.len())].into(), guesses: Vec::new() }
    }

    fn play(&mut self, word: String, _: bool) -> Result<(), Refusal> {
        if word.len() != LENGTH || !word.bytes().all(|letter| letter.is_ascii_lowercase()) {
            refuse!(Invalid: "A guess is a word of five letters, from A to Z");
        } else if GUESSES.binary_search(&word.as_str()).is_err() {
            refuse!("{word} is not in the word list", word = text::quoted(&word.to_uppercase()));
        }
        self.guesses.push(Guess { marks: marks(&word, &self.word), word });
        Ok(())
    }

    /// Progress is by the best guess, in which a letter that is elsewhere is worth half.
    fn standing(&self) -> Standing {
        let worth = |guess: &Guess| {
            20 * guess.marks.matches(RIGHT).count() + 10 * guess.marks.matches(ELSEWHERE).count()
        };
        let progress = self.guesses.iter().map(worth).max().unwrap_or(0) as u32;
        let (state, points) = match self.guesses.len() {
            guesses if self.is_solved() => (State::Solved, MOST_GUESSES + 1 - guesses),
            MOST_GUESSES => (State::Failed, 0),
            _ => (State::Open, 0),
        };
        Standing {
            state,
            progress,
            points: points as u32,
            tally: self.guesses.len() as u32,
            ..Standing::default()
        }
    }

    fn sight(&self, shows_answer: bool) -> Sight {
        Sight {
            guesses: self.guesses.clone(),
            word: (shows_answer || self.is_solved()).then(|| self.word.clone()),
        }
    }

    fn is_sound(&self) -> bool {
        self.word.len() == LENGTH && self.guesses.len() <= MOST_GUESSES
    }

    fn figure(Standing { state, tally, progress, .. }: Standing) -> String {
        match state {
            State::Solved => format!("{tally}/{MOST_GUESSES}"),
            State::Open => format!("try {number}", number = tally + 1),
            State::OutOfTime => format!("{progress}%"),
            _ => format!("X/{MOST_GUESSES}"),
        }
    }

    fn picture(&self) -> Vec<String> {
        let row = |guess: &Guess| {
            guess.marks.replace(RIGHT, "🟩").replace(ELSEWHERE, "🟡").replace(ABSENT, "⬛")
        };
        self.guesses.iter().map(row).collect()
    }

    fn is_given_away_by(&self, text: &str) -> bool {
        Spelling::of(text).holds(&Spelling::of(&self.word))
    }

    #[cfg(test)]
    fn change_secret(&mut self, rng: &mut crate::engine::Rng) {
        self.word = rng.pick(&ANSWERS).unwrap().into();
    }
}
