//! Holds a list of achievements to a case that earns each, and one that just misses it.

use crate::engine::{Achievement, Outcome, Performance, Seat};

pub struct Trials {
    untried: Vec<&'static Achievement>,
    all: &'static [Achievement],
}

fn first_seats(outcomes: &[Outcome]) -> Vec<Performance<'_>> {
    let first_seat = |outcome| Performance {
        outcome,
        seat: Seat(0),
        people: 1,
        streak: 0,
        someone_removed: false,
    };
    outcomes.iter().map(first_seat).collect()
}

impl Trials {
    pub fn of(all: &'static [Achievement]) -> Self {
        Self { untried: all.iter().collect(), all }
    }

    #[track_caller]
    pub fn performances(&mut self, id: &str, earning: &[Performance], missing: &[Performance]) {
        let achievement = self.all.iter().find(|achievement| achievement.id == id).expect(id);
        let progress = |parts: &[Performance]| {
            parts
                .iter()
                .fold(0, |so_far, part| achievement.advance(so_far, achievement.measure(part)))
        };
        assert_eq!(progress(earning), achievement.goal, "{id} is not earned");
        assert!(progress(missing) < achievement.goal, "{id} is earned too soon");
        self.untried.retain(|achievement| achievement.id != id);
    }

    /// Each list is one player's matches, all played in the first seat.
    #[track_caller]
    pub fn matches(&mut self, id: &str, earning: &[Outcome], missing: &[Outcome]) {
        self.performances(id, &first_seats(earning), &first_seats(missing));
    }

    /// For one that takes exactly this many such matches.
    #[track_caller]
    pub fn repeated(&mut self, id: &str, outcome: &Outcome, times: usize) {
        let matches = vec![outcome.clone(); times];
        self.matches(id, &matches, &matches[1..]);
    }

    #[track_caller]
    pub fn assert_complete(self) {
        assert!(self.untried.is_empty(), "untried: {:?}", self.untried);
    }
}
