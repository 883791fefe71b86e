use super::*;
use crate::{
    engine::{FeatKind, Seat, Seed},
    store::LegTally,
};

const LIE: FeatKind =
    FeatKind { id: "lie", best_title: "Best lie", title: "Smooth talker", is_headline: true };

/// An evening in which each person got those points from each game.
fn evening(gains: &[Vec<u32>]) -> (Vec<PastStanding>, Vec<PlayedGame>) {
    let total = |gains: &Vec<u32>| gains.iter().sum::<u32>();
    let row = |(person, own): (usize, &Vec<u32>)| PastStanding {
        rank: 1 + gains.iter().filter(|other| total(other) > total(own)).count() as u32,
        name: format!("player{person}").into(),
        points: total(own),
        wins: 0,
        player: None,
        is_gone: false,
        person: None,
        legs: (0..).zip(own).map(|(leg, &points)| LegTally { leg, points, wins: 0 }).collect(),
    };
    let standings: Vec<_> = gains.iter().enumerate().map(row).collect();
    let catalog = Catalog::of(Vec::new(), &[]);
    let leg = |number| Leg {
        number,
        game: format!("game{number}"),
        tournament: None,
        matches: Vec::new(),
    };
    let games = (0..gains[0].len() as u32)
        .map(|it| PlayedGame::of(&leg(it), &standings, &catalog))
        .collect();
    (standings, games)
}

fn lie(person: usize, votes: u32) -> PersonsFeat {
    PersonsFeat { person, feat: LIE.by(Seat(0), 0, votes, format!("Fooled {votes}")) }
}

#[test]
fn the_best_of_each_kind_is_named_so_only_if_nobody_equalled_it() {
    let (standings, games) = evening(&[vec![0, 9], vec![4, 1], vec![2, 0]]);
    let awards = |feats: &[PersonsFeat]| {
        let given = awards::one_each(&standings, &games, feats).into_iter().rev();
        given.map(|award| format!("{}: {}", award.title, award.detail)).collect::<Vec<_>>()
    };
    assert_eq!(
        awards(&[lie(1, 1), lie(2, 3)]),
        [
            "Best comeback: Rose from 3rd after game0 to finish 1st",
            "Flying start: Led after game0",
            "Best lie: Fooled 3"
        ]
    );
    assert!(awards(&[lie(1, 3), lie(2, 3)]).iter().all(|award| !award.starts_with("Best lie")));
}

#[test]
fn everyone_has_one_award_and_the_race_ends_on_the_standings() {
    for seed in 0..300 {
        let mut rng = Seed::numbered(seed).rng("evening", 0);
        let (people, count) = (1 + rng.below(20), rng.below(6));
        let gains: Vec<Vec<u32>> =
            (0..people).map(|_| (0..count).map(|_| rng.below(3) as u32).collect()).collect();
        let feats: Vec<_> =
            (0..rng.below(8)).map(|_| lie(rng.below(people), rng.below(4) as u32)).collect();
        let (standings, games) = evening(&gains);
        let awards = awards::one_each(&standings, &games, &feats);
        assert!(awards.iter().rev().map(|award| award.person).eq(0..people), "seed {seed}");
        assert!(awards.iter().all(|it| !it.detail.contains(" 0")), "seed {seed}");
        for (at, game) in games.iter().enumerate() {
            let so_far: Vec<u32> = gains.iter().map(|own| own[..=at].iter().sum()).collect();
            assert_eq!(game.totals, so_far, "seed {seed}");
        }
    }
}

#[test]
fn a_tie_says_what_broke_it_or_that_nothing_did() {
    let rows = [("ada", 9, 1), ("bob", 9, 2), ("cyd", 5, 3), ("dee", 2, 4), ("eve", 2, 4)];
    assert_eq!(
        ties(rows.into_iter()),
        [
            "ada and bob are level on points: more wins comes first.",
            "dee and eve are level on points and wins, and share a place."
        ]
    );
}
