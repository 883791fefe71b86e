use std::collections::BTreeSet;

use super::*;
use crate::games::GamesConfig;

fn catalog() -> Catalog {
    Catalog::new(&GamesConfig::default())
}

fn ids(playlist: &[PlannedGame]) -> Vec<String> {
    playlist.iter().map(|it| it.config.game.clone()).collect()
}

/// The first evenings of so many rooms.
fn of_rooms(rooms: u32, needs: EveningNeeds) -> Vec<Vec<PlannedGame>> {
    let catalog = catalog();
    let first = |lot| catalog.suggest(EveningNeeds { lot, ..needs }, &RecentGames::default());
    (0..rooms).map(first).collect()
}

fn assert_mostly_party_games(catalog: &Catalog, playlist: &[PlannedGame], what: &str) {
    let is_main = |it: &&PlannedGame| catalog.find(&it.config.game).unwrap().role == Role::Main;
    assert!(2 * playlist.iter().filter(is_main).count() > playlist.len(), "{what}");
}

#[test]
fn an_evening_seats_everyone_lasts_as_asked_and_is_mostly_party_games() {
    let catalog = catalog();
    for (people, minutes) in (2..=32).flat_map(|n| [10, 30, 75, 180].map(|it| (n, it))) {
        let needs = EveningNeeds { people, minutes, lot: people as u32, ..EveningNeeds::USUAL };
        let playlist = catalog.suggest(needs, &RecentGames::default());
        let (ids, what) = (ids(&playlist), format!("{people} for {minutes}: {:?}", ids(&playlist)));

        assert!(playlist.iter().all(|planned_game| planned_game.seats_all(people)), "{what}");
        assert!(catalog.minutes(&playlist, people).abs_diff(minutes.into()) <= 3, "{what}");
        assert!(!ids[1..].contains(&"bingo".into()), "{what}");
        assert!(ids.windows(2).all(|it| it[0] != it[1]), "{what}");
        assert!(playlist.iter().filter(|it| it.tournament.is_some()).count() <= 1, "{what}");
        if people >= 4 {
            assert_mostly_party_games(&catalog, &playlist, &what);
        }
    }
}

#[test]
fn week_after_week_at_most_half_repeats_the_last_evening() {
    let catalog = catalog();
    // Two can play only ten games, and an evening of theirs takes eight.
    for (people, is_all_english) in (3..=16).flat_map(|n| [(n, true), (n, false)]) {
        let mut recent = RecentGames::default();
        for variation in 0..6 {
            let needs = EveningNeeds {
                people,
                is_all_english,
                variation,
                lot: people as u32,
                ..EveningNeeds::USUAL
            };
            let playlist = catalog.suggest(needs, &recent);
            let (ids, what) =
                (ids(&playlist), format!("{people}: {:?} after {recent:?}", ids(&playlist)));
            let repeats = ids.iter().filter(|id| recent.last_evening.contains(id)).count();
            assert!(2 * repeats <= ids.len(), "{what}");
            if people >= 4 {
                assert_mostly_party_games(&catalog, &playlist, &what);
            }
            recent.last_evening = ids;
        }
    }
}

#[test]
fn rooms_open_with_different_games_and_between_them_have_every_one() {
    let evenings = of_rooms(40, EveningNeeds { people: 4, minutes: 45, ..EveningNeeds::USUAL });
    let openers = BTreeSet::from_iter(evenings.iter().map(|it| &it[0].config.game));
    assert!(openers.len() > 4 && openers.contains(&"bingo".to_string()), "{openers:?}");
    let all = BTreeSet::from_iter(evenings.iter().flat_map(|it| ids(it)));
    assert_eq!(all, catalog().games().iter().map(|info| info.id.into()).collect());
}

#[test]
fn nothing_is_suggested_that_would_keep_a_table_waiting_for_long() {
    let labels = |people| {
        let (catalog, evenings) =
            (catalog(), of_rooms(40, EveningNeeds { people, ..EveningNeeds::USUAL }));
        evenings.iter().flatten().map(|it| catalog.label(it)).collect::<String>()
    };
    assert!(labels(2).contains("Four in a Row") && !labels(4).contains("Four in a Row"));
    assert!(
        labels(13).contains("Impostor, 2 rounds") && !labels(13).contains("Impostor, 3 rounds")
    );
}

#[test]
fn nobody_is_shut_out_by_plain_lines_or_by_having_little_english() {
    let usual = EveningNeeds { people: 5, minutes: 90, ..EveningNeeds::USUAL };
    let has = |needs, wanted: &str| {
        let (catalog, evenings) = (catalog(), of_rooms(6, needs));
        evenings.iter().flatten().any(|it| catalog.label(it).contains(wanted))
    };
    let (in_lines, mixed) = (
        EveningNeeds { has_line_reader: true, ..usual },
        EveningNeeds { is_all_english: false, ..usual },
    );
    for (needs, left_out) in [(in_lines, "Snake"), (mixed, "rare words"), (mixed, "Five Letters")] {
        assert_eq!([has(usual, left_out), has(needs, left_out)], [true, false], "{left_out}");
    }
}

#[test]
fn a_game_that_no_longer_suits_everyone_has_a_stand_in() {
    let catalog = catalog();
    for (planned, come) in [(2, 3), (4, 2), (4, 14), (7, 7)] {
        let needs = EveningNeeds { people: come, ..EveningNeeds::USUAL };
        for planned_game in
            of_rooms(3, EveningNeeds { people: planned, minutes: 60, ..needs }).concat()
        {
            let other = catalog.stand_in(&planned_game, needs);
            assert!(planned != come || other.is_none());
            assert!(other.unwrap_or(planned_game).seats_all(come));
        }
    }
    let rare_words = catalog.planned_game("tall-tales", None, &[]).unwrap();
    let mixed = EveningNeeds { people: 5, is_all_english: false, ..EveningNeeds::USUAL };
    assert!(!catalog.label(&catalog.stand_in(&rare_words, mixed).unwrap()).contains("rare words"));
}

#[test]
fn the_alternatives_are_two_other_games_of_the_same_kind_that_are_not_yet_listed() {
    let (catalog, needs) = (catalog(), EveningNeeds { people: 6, ..EveningNeeds::USUAL });
    let playlist = ["doodle", "clues"].map(|game| catalog.planned_game(game, None, &[]).unwrap());
    let recent = RecentGames { tonight: vec!["impostor".into()], ..RecentGames::default() };
    let others = BTreeSet::from_iter(ids(&catalog.alternatives(&playlist, needs, &recent)));
    assert_eq!(others, ["tall-tales".into(), "telephone".into()].into());
}
