use super::rules::{ANSWERS, FiveLetters, marks};
use crate::{
    engine::{Game, Overheard, Seat},
    kit::puzzle::{Level, Puzzle, testing::Sitting},
    testing::achievements::Trials,
};

fn hiding(word: &str) -> FiveLetters {
    FiveLetters { word: word.into(), guesses: Vec::new() }
}

/// `misses` wrong guesses, and then the word.
fn guessed_after(misses: usize) -> crate::engine::Outcome {
    let guesses = ["crane"].repeat(misses).into_iter().chain(["llama"]);
    Sitting::outcome(&hiding("llama"), Level::Medium, 1, guesses.map(String::from))
}

#[test]
fn right_letters_are_marked_first_and_the_rest_from_the_left() {
    for (guess, word, expected) in [
        ("crane", "crane", "====="),
        ("speed", "abide", "--+-+"),
        ("speed", "erase", "+-++-"),
        ("eerie", "there", "+-+-="),
        ("allay", "llama", "+=++-"),
        ("geese", "those", "---=="),
    ] {
        assert_eq!(marks(guess, word), expected, "{guess} for {word}");
    }
}

#[test]
fn every_answer_can_be_guessed_and_none_is_a_plural() {
    assert!(ANSWERS.len() >= 1000 && ANSWERS.is_sorted_by(|a, b| a < b));
    for &word in ANSWERS.iter() {
        hiding(word).play(word.into(), false).unwrap();
        assert!(!word.ends_with('s') || word.ends_with("ss"), "{word}");
    }
}

#[test]
fn what_is_not_a_word_costs_nothing_and_a_solved_word_scores_seven_less_the_guesses() {
    let mut run = Sitting::of(&hiding("llama"), Level::Medium, 1);
    for (typed, why) in
        [("xqzzy", "not in the word list"), ("cat", "five letters"), ("cafés", "five letters")]
    {
        assert!(run.play(0, 1, typed.into()).unwrap_err().to_string().contains(why), "{typed}");
    }
    assert_eq!([0, 2, 5, 6].map(|misses| guessed_after(misses).scores[0].value), [6, 4, 1, 0]);
    assert_eq!(guessed_after(6).scores[0].details["guesses"], "X");
}

#[test]
fn a_race_goes_to_fewer_guesses_and_its_word_is_kept_from_those_who_have_not_found_it() {
    let mut race = Sitting::of(&hiding("llama"), Level::Medium, 3);
    race.play(0, 1, "crane".into()).unwrap();
    race.play(0, 2, "llama".into()).unwrap();
    (0..6).for_each(|_| _ = race.play(2, 3, "crane".into()).unwrap());
    assert_eq!([0, 1, 2].map(|seat| race.sight(seat).word.is_some()), [true, false, false]);
    let is_stopped =
        |seat| matches!(race.0.overhear(Some(Seat(seat)), "it is LLAMA!"), Overheard::Spoiler);
    assert_eq!([0, 1].map(is_stopped), [true, false]);
    race.play(1, 100, "llama".into()).unwrap();
    assert_eq!(race.0.outcome().unwrap().places, [[Seat(1)], [Seat(0)], [Seat(2)]]);
    assert_eq!(race.sight(2).word.as_deref(), Some("llama"));
}

#[test]
fn each_achievement_is_earned_and_just_missed() {
    let mut trials = Trials::of(FiveLetters::ACHIEVEMENTS);
    trials.matches("letters-solved", &[guessed_after(5)], &[guessed_after(6)]);
    trials.matches("letters-two", &[guessed_after(1)], &[guessed_after(2)]);
    trials.repeated("letters-fifty", &guessed_after(3), 50);
    trials.assert_complete();
}
