//! The family's own rules, on a toy puzzle: count to three.

use serde::{Deserialize, Serialize};

use super::{testing::Sitting, *};
use crate::engine::{Change, Game, Input, MatchTime, Rng, Scale, Seat, Timing};

/// A move of true counts one. A move of false is a mistake, which costs a racer a minute.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Count {
    count: u32,
    mistakes: u32,
}

impl Puzzle for Count {
    const ID: &'static str = "count";
    const NAME: &'static str = "Count";
    const BOARDS: &'static [Leaderboard] = &[timed_board(Level::Medium)];
    const ACHIEVEMENTS: &'static [Achievement] = &[];

    type Move = bool;
    type Sight = u32;

    fn deal(_: Level, _: Luck) -> Self {
        Self::default()
    }

    fn play(&mut self, is_right: bool, _: bool) -> Result<(), Refusal> {
        *(if is_right { &mut self.count } else { &mut self.mistakes }) += 1;
        Ok(())
    }

    fn standing(&self) -> Standing {
        let state = if self.count == 3 { State::Solved } else { State::Open };
        Standing {
            state,
            progress: self.count,
            penalty_ms: 60_000 * self.mistakes,
            ..Standing::default()
        }
    }

    fn sight(&self, _: bool) -> u32 {
        self.count
    }

    fn is_sound(&self) -> bool {
        true
    }

    fn change_secret(&mut self, _: &mut Rng) {}
}

fn sitting(players: usize) -> Sitting<Count> {
    Sitting::of(&Count::default(), Level::Medium, players)
}

fn count(sitting: &mut Sitting<Count>, seat: u16, seconds: u64, times: u32) {
    (0..times).for_each(|_| _ = sitting.play(seat, seconds, true).unwrap());
}

/// The seconds that rank, for a run that is solved after 40 and has had those inputs at those times.
fn ranked_time(inputs: Vec<(u64, Input<bool>)>) -> Result<u64, &'static str> {
    let mut run = sitting(1);
    for (seconds, input) in inputs {
        run.0.apply(MatchTime(1000 * seconds), input).unwrap();
    }
    count(&mut run, 0, 40, 3);
    let outcome = run.0.outcome().unwrap();
    assert_eq!(outcome.winners, [Seat(0)]);
    let score = outcome.scores.first().ok_or_else(|| outcome.unranked.unwrap())?;
    Ok(Scale::time_of_score(score.value).as_secs())
}

#[test]
fn a_short_break_counts_towards_the_time_and_a_long_one_or_a_pause_does_not_rank() {
    let stood = |ms| (5, Input::Timing(Timing::StoodStill(ms)));
    let away_until = |seconds| vec![(5, Input::Away(Seat(0))), (seconds, Input::Back(Seat(0)))];
    assert_eq!(ranked_time(Vec::new()), Ok(40));
    assert_eq!(ranked_time(vec![stood(10_000), stood(7000)]), Ok(57));
    assert_eq!(ranked_time(away_until(15)), Ok(40));
    assert!(ranked_time(vec![stood(10_001)]).unwrap_err().contains("left for over 10 seconds"));
    assert!(ranked_time(away_until(16)).unwrap_err().contains("left for over 10 seconds"));
    assert!(ranked_time(vec![(5, Input::Timing(Timing::Paused))]).unwrap_err().contains("paused"));
}

#[test]
fn only_the_move_that_ends_a_run_waits_for_the_disk() {
    let mut run = sitting(1);
    let changes = [(); 3].map(|()| run.play(0, 1, true).unwrap());
    assert_eq!(changes, [Change::Shown, Change::Shown, Change::Durable]);
}

#[test]
fn a_race_places_solvers_by_time_with_penalties_and_the_rest_by_progress() {
    let mut race = sitting(6);
    race.play(0, 1, false).unwrap();
    count(&mut race, 0, 10, 3);
    count(&mut race, 1, 50, 3);
    count(&mut race, 2, 50, 3);
    count(&mut race, 3, 60, 1);
    count(&mut race, 4, 60, 2);
    count(&mut race, 5, 60, 2);
    race.0.apply(MatchTime(61_000), Input::Leave(Seat(5))).unwrap();
    assert!(race.play(1, 70, true).is_err());
    assert_eq!((race.0.deadline(), race.0.public().board), (Some(MatchTime(180_000)), None));
    race.0.apply(MatchTime(180_000), Input::Tick).unwrap();
    let outcome = race.0.outcome().unwrap();
    assert_eq!(outcome.places, [1, 2, 0, 4, 3, 5].map(|seat| vec![Seat(seat)]));
    assert_eq!((outcome.winners, outcome.scores), (vec![Seat(1)], Vec::new()));
}

#[test]
fn penalties_use_up_a_racers_own_time_and_a_race_ends_when_all_have_finished() {
    let mut race = sitting(3);
    race.play(0, 1, false).unwrap();
    assert_eq!(race.0.deadline(), Some(MatchTime(120_000)));
    (0..3).for_each(|_| _ = race.play(1, 2, false).unwrap());
    assert!(race.play(1, 3, true).is_err());
    race.0.apply(MatchTime(120_000), Input::Tick).unwrap();
    assert_eq!(race.0.awaited(), [Seat(2)]);
    count(&mut race, 2, 130, 3);
    assert_eq!(race.0.outcome().unwrap().winners, [Seat(2)]);
}

#[test]
fn if_every_racer_resigns_the_furthest_wins() {
    let mut race = sitting(2);
    count(&mut race, 1, 5, 2);
    for seat in [0, 1] {
        race.0.apply(MatchTime(9000), Input::Leave(Seat(seat))).unwrap();
    }
    assert_eq!(race.0.outcome().unwrap().winners, [Seat(1)]);
}
