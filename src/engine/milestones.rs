//! The achievements that belong to no one game.

use super::{Achievement, Slot};

/// Every match is measured against these.
pub const FOR_ANY_GAME: &[Achievement] = &[
    Achievement::new("first-match", "First steps", "Finish a match").total(1, |_| 1),
    Achievement::new("company", "Better together", "Finish a match with another person")
        .total(1, |part| (part.people > 1).into()),
    Achievement::new("hundred-matches", "Regular", "Finish 100 matches")
        .total(100, |_| 1)
        .unlocks(Slot::Title, "Regular"),
    Achievement::new("streak-3", "Back again", "Finish a daily on 3 days in a row")
        .best(3, |part| part.streak)
        .unlocks(Slot::Mark, "star"),
    Achievement::new("streak-7", "A full week", "Finish a daily on 7 days in a row")
        .best(7, |part| part.streak)
        .unlocks(Slot::Skin, "hearts"),
    Achievement::new("streak-30", "Rain or shine", "Finish a daily on 30 days in a row")
        .best(30, |part| part.streak)
        .unlocks(Slot::Title, "Devoted"),
];

const NIGHT_OUT: Achievement =
    Achievement::new("night-out", "Night out", "Play in a game night with others, to its podium");
const NIGHT_WON: Achievement =
    Achievement::new("night-won", "Toast of the town", "Win a game night of four or more")
        .unlocks(Slot::Title, "Party animal");
const TOURNAMENT_WON: Achievement =
    Achievement::new("tournament-won", "Silverware", "Come top in a tournament")
        .unlocks(Slot::Title, "Cup winner");
pub const FOR_GAME_NIGHTS: &[Achievement] = &[NIGHT_OUT, NIGHT_WON, TOURNAMENT_WON];

/// One person's part in a game night so far.
#[derive(Clone, Copy)]
pub struct NightOut {
    pub is_finished: bool,
    /// How many have played in it.
    pub people: usize,
    pub rank: u32,
    /// Whether they won a match that was really played.
    pub has_real_win: bool,
    /// Whether they won a tournament, with at least one match that was really played.
    pub won_tournament: bool,
}

impl NightOut {
    /// Each is earned at one go, so it does no harm to count a night twice.
    pub fn achievements(self) -> Vec<&'static Achievement> {
        let mut earned = Vec::new();
        if self.is_finished && self.people > 1 {
            earned.push(&NIGHT_OUT);
        }
        if self.is_finished && self.people >= 4 && self.rank == 1 && self.has_real_win {
            earned.push(&NIGHT_WON);
        }
        if self.won_tournament {
            earned.push(&TOURNAMENT_WON);
        }
        earned
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{Outcome, Performance, Seat},
        testing::achievements::Trials,
    };

    #[test]
    fn each_for_any_game_is_earned_and_just_missed() {
        let outcome = Outcome::default();
        let alone = Performance {
            outcome: &outcome,
            seat: Seat(0),
            people: 1,
            streak: 0,
            someone_removed: false,
        };
        let mut trials = Trials::of(FOR_ANY_GAME);
        trials.performances("first-match", &[alone], &[]);
        trials.performances("company", &[Performance { people: 2, ..alone }], &[alone]);
        trials.performances("hundred-matches", &[alone; 100], &[alone; 99]);
        for (id, streak) in [("streak-3", 3), ("streak-7", 7), ("streak-30", 30)] {
            let short = Performance { streak: streak - 1, ..alone };
            trials.performances(id, &[Performance { streak, ..alone }], &[short, short]);
        }
        trials.assert_complete();
    }

    #[test]
    fn each_for_game_nights_is_earned_and_just_missed() {
        let night = NightOut {
            is_finished: true,
            people: 4,
            rank: 1,
            has_real_win: true,
            won_tournament: true,
        };
        let ids = |night: NightOut| {
            night.achievements().iter().map(|earned| earned.id).collect::<Vec<_>>()
        };
        assert_eq!(ids(night), FOR_GAME_NIGHTS.iter().map(|earned| earned.id).collect::<Vec<_>>());
        for (missed, id) in [
            (NightOut { is_finished: false, ..night }, "night-out"),
            (NightOut { people: 1, ..night }, "night-out"),
            (NightOut { people: 3, ..night }, "night-won"),
            (NightOut { rank: 2, ..night }, "night-won"),
            (NightOut { has_real_win: false, ..night }, "night-won"),
            (NightOut { won_tournament: false, ..night }, "tournament-won"),
        ] {
            assert!(!ids(missed).contains(&id), "{id}");
        }
    }
}
