//! What Snake's runs and battles can earn.

use crate::engine::{Achievement, Performance, Slot};

pub const SOLO: &[Achievement] = &[
    Achievement::new("snake-10", "Peckish", "Score 10 in a run of Snake")
        .best(10, |run| run.score())
        .skilled()
        .unlocks(Slot::Skin, "scales"),
    Achievement::new("snake-50", "Well fed", "Score 50 in a run of Snake")
        .best(50, |run| run.score())
        .skilled()
        .unlocks(Slot::Skin, "spikes"),
    Achievement::new("snake-150", "Anaconda", "Score 150 in a run of Snake")
        .best(150, |run| run.score())
        .skilled()
        .unlocks(Slot::Title, "Anaconda"),
    Achievement::new("snake-mongooses", "Tables turned", "Eat 10 mongooses")
        .total(10, |run| run.count("bonuses")),
    Achievement::new("snake-apples", "An apple a day", "Eat 1,000 apples")
        .total(1000, |run| run.count("foods")),
    Achievement::new("snake-full-box", "Ouroboros", "Fill the whole box with your snake")
        .total(1, |run| (run.won() && run.outcome.points == Some(run.score())).into())
        .skilled()
        .unlocks(Slot::Title, "Ouroboros"),
];

pub const BATTLE: &[Achievement] = &[
    Achievement::new("battle-won", "Last snake standing", "Win a Snake battle").wins(1),
    Achievement::new("battles-25", "Pit boss", "Win 25 Snake battles")
        .wins(25)
        .unlocks(Slot::Skin, "coins"),
    Achievement::new(
        "battle-sweep",
        "Clean sweep",
        "Win a battle of four or more by three rounds to none",
    )
    .total(1, |battle| is_sweep(battle).into())
    .skilled(),
];

fn is_sweep(battle: &Performance) -> bool {
    let seats = battle.outcome.places.concat();
    let all_rounds: u32 =
        seats.iter().map(|&seat| Performance { seat, ..*battle }.count("rounds")).sum();
    battle.won() && seats.len() >= 4 && all_rounds >= 3 && all_rounds == battle.count("rounds")
}

#[cfg(test)]
mod tests {
    use super::{
        super::{
            battle::{self, Battle},
            solo::{self, Run, Solo},
        },
        *,
    };
    use crate::{
        engine::{Game, Opening, Outcome, PlayerKind, Seat, SeedOrigin},
        testing::achievements::Trials,
    };

    fn run(change: impl FnOnce(&mut Run)) -> Outcome {
        let mut solo = Solo::start(None, &Opening::numbered(0, &[PlayerKind::Account])).unwrap();
        solo.run.phase = solo::Phase::Over { filled: false };
        change(&mut solo.run);
        solo.outcome().unwrap()
    }

    /// The first seat wins. `rounds` is by seat.
    fn battle(rounds: &[u32], has_played: bool) -> Outcome {
        let opening = Opening::numbered(0, &vec![PlayerKind::Account; rounds.len()]);
        let mut battle = Battle::start(None, &opening).unwrap();
        for (fighter, &rounds) in battle.fight.fighters.iter_mut().zip(rounds) {
            (fighter.rounds, fighter.has_played) = (rounds, has_played);
        }
        battle.fight.phase = battle::Phase::Over(Some(Seat(0)));
        battle.outcome().unwrap()
    }

    #[test]
    fn each_for_runs_is_earned_and_just_missed() {
        let mut trials = Trials::of(SOLO);
        for (id, foods) in [("snake-10", 10), ("snake-50", 50), ("snake-150", 150)] {
            let missing = [
                run(|run| run.foods = foods - 1),
                run(|run| (run.foods, run.origin) = (foods, SeedOrigin::Borrowed)),
                run(|run| (run.foods, run.capped_score) = (foods, Some(foods - 1))),
            ];
            trials.matches(id, &[run(|run| run.foods = foods)], &missing);
        }
        trials.repeated("snake-mongooses", &run(|run| run.bonuses = 1), 10);
        trials.repeated("snake-apples", &run(|run| run.foods = 10), 100);
        let filled = |capped_score| {
            run(|run| {
                (run.foods, run.capped_score, run.phase) =
                    (95, capped_score, solo::Phase::Over { filled: true })
            })
        };
        trials.matches(
            "snake-full-box",
            &[filled(None)],
            &[filled(Some(94)), run(|run| run.foods = 94)],
        );
        trials.assert_complete();
    }

    #[test]
    fn each_for_battles_is_earned_and_just_missed() {
        let mut trials = Trials::of(BATTLE);
        trials.matches("battle-won", &[battle(&[3, 2], true)], &[battle(&[0, 0], false)]);
        trials.repeated("battles-25", &battle(&[3, 2], true), 25);
        let missing =
            [battle(&[3, 0, 0], true), battle(&[3, 0, 1, 0], true), battle(&[2, 0, 0, 0], true)];
        trials.matches("battle-sweep", &[battle(&[3, 0, 0, 0], true)], &missing);
        trials.assert_complete();
    }
}
