use super::rules::{Tray, Twenty48, Way};
use crate::{
    engine::{Game, Seed},
    kit::puzzle::{Level, Puzzle, State, testing::Sitting},
    testing::achievements::Trials,
};

fn with_tiles(first: &[u32]) -> Twenty48 {
    let mut tray = Tray::default();
    tray.tiles[..first.len()].copy_from_slice(first);
    Twenty48 { tray, seed: Seed::numbered(0) }
}

#[test]
fn equal_neighbours_join_once_each_from_the_side_that_is_moved_towards() {
    for (row, way, expected, score) in [
        ([2, 2, 2, 0], Way::Left, [4, 2, 0, 0], 4),
        ([2, 2, 2, 0], Way::Right, [0, 0, 2, 4], 4),
        ([2, 2, 4, 8], Way::Left, [4, 4, 8, 0], 4),
        ([4, 4, 4, 4], Way::Right, [0, 0, 8, 8], 16),
        ([2, 0, 0, 2], Way::Left, [4, 0, 0, 0], 4),
        ([2048, 2048, 0, 0], Way::Left, [4096, 0, 0, 0], 4096),
    ] {
        let slid = with_tiles(&row).tray.slid(way).unwrap();
        assert_eq!((&slid.tiles[..4], slid.score), (&expected[..], score), "{row:?} {way}");
    }
    let column = with_tiles(&[2, 0, 0, 0, 2, 0, 0, 0, 2]).tray;
    assert_eq!(column.slid(Way::Down).unwrap().tiles[8..], [2, 0, 0, 0, 4, 0, 0, 0]);
    assert_eq!(column.slid(Way::Up).unwrap().tiles[..5], [4, 0, 0, 0, 2]);
}

#[test]
fn a_move_that_changes_nothing_is_refused() {
    let mut run = Sitting::of(&with_tiles(&[2, 4]), Level::Medium, 1);
    assert_eq!(run.play(0, 1, Way::Left).unwrap_err().to_string(), "Nothing can slide left");
    assert!(run.0.outcome().is_none());
}

#[test]
fn one_new_tile_in_ten_is_a_four_and_a_game_ends_only_when_no_move_is_left() {
    let (mut moves, mut fours) = (0, 0);
    for seed in 0..30 {
        let mut game = Twenty48::deal(Level::Medium, Seed::numbered(seed).into());
        assert_eq!(game.tray.tiles.iter().filter(|&&tile| tile > 0).count(), 2);
        while game.standing().state == State::Open {
            let (before, way) =
                (game.tray.tiles.iter().sum::<u32>(), game.tray.open_ways().next().unwrap());
            game.play(way, false).unwrap();
            let added = game.tray.tiles.iter().sum::<u32>() - before;
            assert!([2, 4].contains(&added));
            (moves, fours) = (moves + 1, fours + u32::from(added == 4));
        }
        assert!(!game.tray.tiles.contains(&0));
    }
    assert!((8..=12).contains(&(100 * fours / moves)), "{fours} of {moves}");
}

#[test]
fn each_achievement_is_earned_and_just_missed() {
    let made = |tile: u32| {
        [Sitting::outcome(&with_tiles(&[tile / 2, tile / 2]), Level::Medium, 1, [Way::Left])]
    };
    let mut trials = Trials::of(Twenty48::ACHIEVEMENTS);
    for tile in [256, 1024, 2048] {
        trials.matches(&format!("2048-{tile}"), &made(tile), &made(tile / 2));
    }
    trials.assert_complete();
}
