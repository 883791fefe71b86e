//! What a run and a battle tell their players.

use ratatui::layout::Size;

use super::{super::moment::Moment, *};
use crate::{
    engine::{Scene, Targets, View},
    games::snake::solo::Event,
    testing::viewer::Viewer,
};

const SIZE: Size = Size::new(120, 30);

/// What the first seat is shown of a battle of three, once it has been changed.
fn shown(options: &str, change: impl FnOnce(&mut Battle)) -> String {
    let mut viewer = Viewer::of(&format!("snake --friend {options}"), 3);
    let mut battle: Battle = serde_json::from_str(&viewer.game.snapshot()).unwrap();
    change(&mut battle);
    let (public, outcome) = (View::of(battle.public()), battle.outcome().map(Into::into));
    viewer.scene = Scene { public, outcome, ..viewer.scene };
    viewer.screen.follow(&viewer.scene);
    viewer.text(SIZE)
}

#[track_caller]
fn assert_says(screen: String, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| screen.contains(phrase)), "{screen}");
}

#[test]
fn a_battle_says_how_it_will_end() {
    assert_says(shown("--rounds 3", |_| {}), &["Round 1  ", "first to 3"]);
    assert_says(shown("--most-rounds 3", |_| {}), &["Round 1 of 3", "most rounds wins"]);
    assert_says(shown("--rounds 2 --most-rounds 6", |_| {}), &["Round 1 of 6", "first to 2"]);
}

#[test]
fn a_battle_says_what_broke_a_tie() {
    let ending = |scores: [(u32, u32); 3], winner| {
        shown("--most-rounds 2", |battle| {
            for (fighter, score) in battle.fight.fighters.iter_mut().zip(scores) {
                (fighter.rounds, fighter.lasted) = score;
            }
            battle.fight.phase = battle::Phase::Over(Some(Seat(winner)));
        })
    };
    let close = ending([(1, 180), (1, 212), (0, 40)], 1);
    assert_says(close, &["level on rounds. p1 stayed alive longer: 212 steps to 180."]);
    // The winner of a clear match is not told about two who lost it.
    assert!(!ending([(2, 180), (0, 90), (0, 40)], 0).contains("level"));
}

#[test]
fn a_latecomer_is_told_when_they_get_in() {
    let in_round = |round| {
        shown("--most-rounds 3", |battle| {
            (battle.fight.round, battle.fight.pit.snakes[0]) = (round, None)
        })
    };
    assert_says(in_round(2), &["You join in round 3"]);
    assert_says(in_round(3), &["Last round"]);
}

#[test]
fn the_apple_that_passes_a_best_or_a_rival_has_a_moment() {
    let targets =
        Targets { own_best: Some(7), others: vec![(4, "bob".into())], ..Targets::default() };
    let words = |foods, event, steps_ago: u32| {
        let mut run = small_run(Arena::Bounded).run;
        (run.foods, run.step, run.event) = (foods, 100, Some((event, 100 - steps_ago)));
        Moment::of(&run, Some(&targets)).map(|moment| moment.words).unwrap_or_default()
    };
    let after_apples = [4, 5, 7, 8, 9].map(|foods| words(foods, Event::Ate, 0));
    assert_eq!(after_apples, ["", "Past bob!", "", "New best!", ""]);
    assert_eq!([words(15, Event::MongooseCame, 11), words(8, Event::Ate, 12)], ["Mongoose!", ""]);
}
