use std::{
    io::Write,
    process::{Command, Stdio},
};

use super::{
    dealer::{SURE_SEED, try_to_deal},
    grid::{SQUARES, Skill, can_be_solved, clashes},
    rules::{Move, Sudoku},
};
use crate::{
    engine::{Game, Outcome, Seed},
    kit::{
        parts::squares::Spot,
        puzzle::{Level, Puzzle, testing::Sitting},
    },
    testing::achievements::Trials,
};

fn easy() -> Sudoku {
    Sudoku::deal(Level::Easy, Seed::numbered(1).into())
}

fn empty_squares(sudoku: &Sudoku) -> Vec<usize> {
    let givens = sudoku.sight(false).sheet.givens;
    (0..SQUARES).filter(|&at| givens[at] == 0).collect()
}

fn in_text(grid: &[u8]) -> String {
    grid.iter().map(|&digit| if digit == 0 { '.' } else { char::from(b'0' + digit) }).collect()
}

#[test]
fn only_a_hard_puzzle_needs_more_than_singles() {
    for &level in Sudoku::LEVELS {
        for seed in (0..5).map(Seed::numbered).chain([SURE_SEED]) {
            let dealt = try_to_deal(level, seed).unwrap();
            assert!((0..SQUARES).all(|at| dealt.solution[at] > 0 && !clashes(&dealt.solution, at)));
            assert!(can_be_solved(&dealt.givens, Skill::PairsAndPointing));
            assert_eq!(can_be_solved(&dealt.givens, Skill::Singles), level != Level::Hard);
        }
    }
}

#[test]
#[ignore = "needs Debian's qqwing"]
fn qqwing_agrees_that_200_puzzles_have_one_solution_and_need_no_guess() {
    for seed in 0..200 {
        let level = Sudoku::LEVELS[seed as usize % 3];
        let dealt = try_to_deal(level, Seed::numbered(seed)).unwrap();
        let mut qqwing = Command::new("qqwing");
        qqwing.args(["--solve", "--count-solutions", "--stats", "--one-line"]);
        let mut qqwing = qqwing.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(qqwing.stdin.take().unwrap(), "{}", in_text(&dealt.givens)).unwrap();
        let said = String::from_utf8(qqwing.wait_with_output().unwrap().stdout).unwrap();
        assert!(said.contains(&in_text(&dealt.solution)) && said.contains("is unique"), "{said}");
        assert!(said.contains("Number of Guesses: 0"), "{said}");
        assert_eq!(said.contains("Difficulty: Intermediate"), level == Level::Hard, "{said}");
    }
}

#[test]
fn a_digit_rubs_out_its_peers_notes_and_undo_brings_them_back() {
    let sudoku = easy();
    let empty = empty_squares(&sudoku);
    let [a, b] = *empty.array_windows().find(|[a, b]| a / 9 == b / 9).unwrap();
    let mut run = Sitting::of(&sudoku, Level::Easy, 1);
    run.play(0, 1, Move::Undo).unwrap_err();
    for (at, digit) in [(a, 3), (b, 3), (b, 4)] {
        run.play(0, 1, Move::Note(Spot::at(at, 9), digit)).unwrap();
    }
    let noted = run.sight(0).sheet;
    run.play(0, 1, Move::Set(Spot::at(a, 9), 3)).unwrap();
    assert_eq!([a, b].map(|at| run.sight(0).sheet.notes[at]), [0, 1 << 4]);
    run.play(0, 1, Move::Note(Spot::at(a, 9), 5)).unwrap_err();
    run.play(0, 1, Move::Undo).unwrap();
    assert!(run.sight(0).sheet == noted);

    let given = Spot::at((0..SQUARES).find(|at| !empty.contains(at)).unwrap(), 9);
    for refused in
        [Move::Set(given, 1), Move::Set(Spot::at(a, 9), 10), Move::Set(Spot { x: 9, y: 0 }, 1)]
    {
        run.play(0, 1, refused).unwrap_err();
    }
}

#[test]
fn progress_does_not_tell_a_wrong_digit_from_a_right_one_until_the_race_is_over() {
    let sudoku = easy();
    let givens = sudoku.sight(false).sheet.givens;
    let wrong_digits =
        |at: usize| super::grid::candidates(&givens, at) & !(1 << sudoku.solution[at]);
    let at = empty_squares(&sudoku).into_iter().find(|&at| wrong_digits(at) != 0).unwrap();
    let mut race = Sitting::of(&sudoku, Level::Easy, 2);
    race.play(0, 1, Move::Set(Spot::at(at, 9), wrong_digits(at).trailing_zeros() as u8)).unwrap();
    race.play(1, 1, Move::Set(Spot::at(at, 9), sudoku.solution[at])).unwrap();
    let standings = race.0.public().standings;
    assert_eq!(standings[0], standings[1]);
    race.0.apply(race.0.deadline().unwrap(), crate::engine::Input::Tick).unwrap();
    assert_eq!(race.0.outcome().unwrap().winners, [crate::engine::Seat(1)]);
}

#[test]
fn each_achievement_is_earned_and_just_missed() {
    let sudoku = easy();
    let run = |level, seconds, left_out| -> [Outcome; 1] {
        let fill = |&at: &usize| Move::Set(Spot::at(at, 9), sudoku.solution[at]);
        [Sitting::outcome(
            &sudoku,
            level,
            seconds,
            empty_squares(&sudoku)[left_out..].iter().map(fill),
        )]
    };
    let mut trials = Trials::of(Sudoku::ACHIEVEMENTS);
    trials.matches("sudoku-solved", &run(Level::Easy, 1, 0), &run(Level::Easy, 1, 1));
    trials.matches("sudoku-quick", &run(Level::Medium, 300, 0), &run(Level::Medium, 301, 0));
    trials.matches("sudoku-hard", &run(Level::Hard, 900, 0), &run(Level::Medium, 900, 0));
    trials.assert_complete();
}
