use super::{
    field::Field,
    rules::{Mines, Move},
};
use crate::{
    engine::{Game, Input, MatchTime, Outcome, Seat, Seed},
    kit::{
        parts::squares::Spot,
        puzzle::{Level, Puzzle, State, testing::Sitting},
    },
    testing::achievements::Trials,
};

/// It shares nothing with the dealer, and knows only the rows that a player sees.
mod brute_force {
    /// A number, as its closed neighbours and how many of them are mines.
    type Rule = (Vec<(usize, usize)>, usize);

    fn rules(rows: &[Vec<char>]) -> Vec<Rule> {
        let all = || (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
        let mut rules = Vec::new();
        for (x, y) in all() {
            let Some(number) = rows[y][x].to_digit(10) else { continue };
            let with = |sign| {
                let near = (y.max(1) - 1..=y + 1)
                    .flat_map(|y| (x.max(1) - 1..=x + 1).map(move |x| (x, y)));
                near.filter(|&(x, y)| rows.get(y).and_then(|row| row.get(x)) == Some(&sign))
                    .collect::<Vec<_>>()
            };
            rules.push((with('#'), number as usize - with('F').len()));
        }
        rules.retain(|(closed, _)| !closed.is_empty());
        rules
    }

    /// Each closed square that is the same in every way to put mines around a number and around those
    /// that overlap it, and whether it is a mine.
    pub fn certain(rows: &[String]) -> Vec<((usize, usize), bool)> {
        let rules = rules(&rows.iter().map(|row| row.chars().collect()).collect::<Vec<_>>());
        let mut certain = Vec::new();
        for first in &rules {
            for second in rules.iter().filter(|other| other.0.iter().any(|it| first.0.contains(it)))
            {
                let mut squares = first.0.clone();
                squares.extend(second.0.iter().filter(|it| !first.0.contains(it)));
                let holds = |mines: u32, (closed, count): &Rule| {
                    let is_mine = |it: &&_| {
                        mines >> squares.iter().position(|other| other == *it).unwrap() & 1 == 1
                    };
                    closed.iter().filter(is_mine).count() == *count
                };
                let ways: Vec<u32> = (0..1 << squares.len())
                    .filter(|&it| holds(it, first) && holds(it, second))
                    .collect();
                for (bit, &square) in squares.iter().enumerate() {
                    if ways.iter().all(|way| way >> bit & 1 == ways[0] >> bit & 1) {
                        certain.push((square, ways[0] >> bit & 1 == 1));
                    }
                }
            }
        }
        certain.sort();
        certain.dedup();
        certain
    }
}

/// Returns whether reasoning alone clears it.
fn is_cleared_without_guessing(mut mines: Mines) -> bool {
    while mines.standing().state == State::Open {
        let certain = brute_force::certain(&mines.sight(false).rows);
        if certain.is_empty() {
            return false;
        }
        for ((x, y), is_mine) in certain {
            // A clearing may have opened it meanwhile.
            let _ = mines.play(
                if is_mine { Move::Flag(Spot { x, y }) } else { Move::Open(Spot { x, y }) },
                false,
            );
        }
    }
    mines.standing().state == State::Solved
}

fn drawn(rows: &[&str], start: usize) -> Mines {
    let mines = rows.concat().chars().map(|sign| sign == '*').collect();
    Mines::on(Field { columns: rows[0].len(), mines, start })
}

#[test]
fn a_brute_force_checker_clears_200_fields_with_no_guess() {
    let sizes = [(9, 9, 10), (10, 14, 26), (16, 16, 40), (30, 16, 99)];
    for (&level, size) in Level::ALL.iter().zip(sizes) {
        assert!(Field::try_to_lay(level, Field::SURE_SEED).is_some());
        for seed in 0..50 {
            let mines = Mines::on(Field::try_to_lay(level, Seed::numbered(seed)).unwrap());
            let sight = mines.sight(false);
            assert_eq!((sight.rows[0].len(), sight.rows.len(), sight.mines), size);
            assert!(sight.rows.concat().contains('0') && mines.standing().state == State::Open);
            assert!(is_cleared_without_guessing(mines), "{level} {seed}");
        }
    }
}

#[test]
fn the_checker_is_stuck_where_a_guess_is_needed() {
    assert!(!is_cleared_without_guessing(drawn(&["...*", "...."], 0)));
}

fn corner() -> Mines {
    drawn(&["...*.", ".....", "...*."], 0)
}

fn at(text: &str) -> Spot {
    text.parse().unwrap()
}

#[test]
fn a_number_opens_its_neighbours_only_once_it_has_all_its_flags() {
    let mut run = Sitting::of(&corner(), Level::Easy, 1);
    assert_eq!(run.sight(0).rows, ["001##", "002##", "001##"]);
    for refused in
        [Move::Open(at("2,0")), Move::Open(at("0,0")), Move::Flag(at("0,0")), Move::Open(at("5,0"))]
    {
        run.play(0, 1, refused).unwrap_err();
    }
    run.play(0, 1, Move::Flag(at("3,0"))).unwrap();
    run.play(0, 1, Move::Open(at("3,0"))).unwrap_err();
    run.play(0, 1, Move::Open(at("2,0"))).unwrap();
    assert_eq!(run.sight(0).rows, ["001F#", "0022#", "001##"]);
}

#[test]
fn a_mine_ends_a_run_but_costs_a_racer_15_seconds() {
    let mut run = Sitting::of(&corner(), Level::Easy, 1);
    run.play(0, 1, Move::Open(at("3,0"))).unwrap();
    assert_eq!(run.sight(0).rows, ["001*#", "002##", "001*#"]);
    assert_eq!(run.0.outcome().map(|it| (it.winners, it.scores)), Some((vec![], vec![])));

    let mut race = Sitting::of(&corner(), Level::Easy, 2);
    for spot in ["3,0", "3,1", "4,0", "4,1", "4,2"] {
        race.play(0, 10, Move::Open(at(spot))).unwrap();
    }
    assert_eq!(race.sight(0).rows, ["001F1", "00222", "001#1"]);
    let standing = race.0.public().standings[0];
    assert_eq!((standing.state, standing.time_ms), (State::Solved, Some(25_000)));
}

#[test]
fn of_two_unfinished_racers_with_the_same_squares_the_one_who_hit_no_mine_wins() {
    let mut race = Sitting::of(&corner(), Level::Easy, 2);
    for (seat, spot) in [(0, "3,0"), (0, "3,1"), (1, "3,1")] {
        race.play(seat, 10, Move::Open(at(spot))).unwrap();
    }
    race.0.apply(MatchTime(180_000), Input::Tick).unwrap();
    assert_eq!(race.0.outcome().unwrap().winners, [Seat(1)]);
}

#[test]
fn each_achievement_is_earned_and_just_missed() {
    let run = |level, seconds, last| -> [Outcome; 1] {
        let moves = ["3,1", "4,0", "4,1", last].map(|spot| Move::Open(at(spot)));
        [Sitting::outcome(&corner(), level, seconds, moves)]
    };
    let mut trials = Trials::of(Mines::ACHIEVEMENTS);
    trials.matches("mines-cleared", &run(Level::Easy, 1, "4,2"), &run(Level::Easy, 1, "3,2"));
    trials.matches("mines-quick", &run(Level::Medium, 90, "4,2"), &run(Level::Medium, 91, "4,2"));
    trials.matches("mines-expert", &run(Level::Expert, 900, "4,2"), &run(Level::Hard, 900, "4,2"));
    trials.assert_complete();
}
