use std::collections::HashMap;

use super::{
    achievements, bot,
    position::{CELLS, COLUMNS, Column, Position, ROWS, cell, lines_in},
    rules::{FourInARow, Settings},
};
use crate::{
    engine::{Budget, Game, Input, MatchTime, Opening, Outcome, PlayerKind, Rng, Seat, Seed},
    kit::duel::{Action, Board, Ending, First, Level, Opponent, Options},
    testing::achievements::Trials,
};

fn moves(position: Position) -> impl Iterator<Item = (Column, Position)> {
    Column::OUTWARDS
        .into_iter()
        .filter_map(move |column| Some((column, position.play(column).ok()?)))
}

#[test]
fn the_counts_of_positions_are_the_published_ones() {
    // John Tromp, OEIS A212693.
    let mut positions = vec![Position::default()];
    for expected in [7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275, 558_186, 1_662_623] {
        let next = positions
            .iter()
            .flat_map(|&position| moves(position))
            .map(|(_, after)| (after.key(), after));
        positions = next.collect::<HashMap<_, _>>().into_values().collect();
        assert_eq!(positions.len(), expected);
    }
}

/// One that is not over, after that many moves of which none wins.
fn random_position(moves_made: u32, rng: &mut Rng) -> Position {
    let mut position = Position::default();
    while position.moves_made() < moves_made {
        let quiet: Vec<_> = moves(position)
            .map(|(_, after)| after)
            .filter(|after| after.ending().is_none())
            .collect();
        position = rng.pick(&quiet).unwrap_or_default();
    }
    position
}

#[test]
fn lines_and_threats_agree_with_a_look_at_every_cell() {
    let mut rng = Seed::numbered(1).rng("positions", 0);
    let has_line = |discs: u64| {
        let has = |column: i32, row: i32| {
            (0..7).contains(&column)
                && (0..6).contains(&row)
                && discs & cell(column as usize, row as usize) != 0
        };
        (0..42).any(|at| {
            [(0, 1), (1, 0), (1, 1), (1, -1)]
                .iter()
                .any(|(dx, dy)| (0..4).all(|step| has(at / 6 + dx * step, at % 6 + dy * step)))
        })
    };
    for number in 0..200 {
        let position = random_position(number % 40, &mut rng);
        let cells = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| cell(column, row)));
        for free in cells.filter(|cell| cell & (position.own | position.other) == 0) {
            let completes = has_line(position.own | free);
            assert_eq!(
                (lines_in(position.own | free) != 0, position.threats_of(position.own) & free != 0),
                (completes, completes)
            );
        }
    }
}

/// Plain search, with no pruning but a win: 1 if the mover wins within `depth` moves, -1 if they lose.
fn fate(position: Position, depth: u32, known: &mut HashMap<(u64, u32), i8>) -> i8 {
    match position.ending() {
        Some(Ending::MoverWon) => return -1,
        Some(_) => return 0,
        None if depth == 0 => return 0,
        None => {}
    }
    if let Some(&fate) = known.get(&(position.key(), depth)) {
        return fate;
    }
    let mut best = -1;
    for (_, after) in moves(position) {
        best = best.max(-fate(after, depth - 1, known));
        if best == 1 {
            break;
        }
    }
    *known.entry((position.key(), depth)).or_insert(best)
}

/// Positions in which nobody can win at once, so that there is something to find.
fn assert_keeps_its_fate(moves_made: impl Iterator<Item = u32>, depth: u32) {
    let (mut rng, mut choices_that_mattered) =
        (Seed::numbered(2).rng("positions", depth.into()), 0);
    for moves_made in moves_made {
        let is_calm = |position: &Position| {
            (position.threats_of(position.own) | position.threats_of(position.other))
                & position.playable()
                == 0
        };
        let position =
            std::iter::repeat_with(|| random_position(moves_made, &mut rng)).find(is_calm).unwrap();
        let mut known = HashMap::new();
        let fates: Vec<_> = moves(position)
            .map(|(column, after)| (column, -fate(after, depth - 1, &mut known)))
            .collect();
        let best = fates.iter().map(|(_, fate)| *fate).max().unwrap();
        choices_that_mattered += usize::from(fates.iter().any(|(_, fate)| *fate < best));
        for column in bot::strongest_moves(position, &mut Budget::none()) {
            assert!(fates.contains(&(column, best)), "{column} in {:#?}", position.drawing());
        }
    }
    assert!(choices_that_mattered >= 10);
}

#[test]
fn with_no_budget_the_top_level_misses_no_win_or_defence_within_eight_moves() {
    assert_keeps_its_fate((8..26).chain(14..26), 8);
}

#[test]
fn with_no_budget_the_top_level_is_exact_near_the_end() {
    assert_keeps_its_fate((CELLS - bot::EXACT_FROM..CELLS - 6).cycle().take(40), bot::EXACT_FROM);
}

#[test]
fn each_level_beats_the_one_below() {
    const GAMES: usize = 100;
    let mut rng = Seed::numbered(3).rng("duels", 0);
    for pair in Level::ALL.windows(2) {
        let mut wins = 0;
        for game in 0..GAMES {
            // Two random moves, so that the games differ.
            let (mut position, mut turn) = (random_position(2, &mut rng), game % 2);
            while position.ending().is_none() {
                position = position
                    .play(position.choose(pair[turn], &mut rng, &mut Budget::none()).unwrap())
                    .unwrap();
                turn ^= 1;
            }
            wins += usize::from(position.ending() == Some(Ending::MoverWon) && turn == 0);
        }
        println!("{} won {wins} of {GAMES} against {}", pair[1], pair[0]);
        assert!(wins * 3 >= GAMES * 2);
    }
}

/// Each digit is a column. `h` asks for a hint.
fn played(opponent: Opponent, moves: &str) -> FourInARow {
    let options =
        Options { settings: Settings {}, first: First::Me, opponent, move_seconds: Some(30) };
    let mut game =
        FourInARow::start(options, &Opening::numbered(0, &[PlayerKind::Account; 2])).unwrap();
    for word in moves.chars().map(String::from) {
        game.apply(
            MatchTime(0),
            Input::Act(game.awaited()[0], word.parse().map_or(Action::Hint, Action::Mark)),
        )
        .unwrap();
    }
    game
}

#[test]
fn a_full_column_is_refused_and_a_full_grid_is_a_draw() {
    let mut game = played(Opponent::Friend, "111111");
    let refused = game.apply(MatchTime(0), Input::Act(Seat(0), Action::Mark("1".parse().unwrap())));
    assert_eq!(refused.unwrap_err().to_string(), "Column 1 is full");
    assert!(["0", "8", "-1", "256"].iter().all(|text| text.parse::<Column>().is_err()));

    let drawn = played(Opponent::Stranger, "121212212121343434434343565656656565777777");
    let outcome = drawn.outcome().unwrap();
    assert!(outcome.is_draw() && outcome.scores.is_empty() && drawn.deadline().is_none());
}

#[test]
fn each_achievement_is_earned_and_just_missed() {
    let against =
        |level, moves| -> [Outcome; 1] { [played(Opponent::Bot(level), moves).outcome().unwrap()] };
    let (four, five) = ("1212121", "112244553");
    let mut trials = Trials::of(achievements::ALL);
    trials.matches("four-won", &against(Level::Easy, four), &against(Level::Easy, "121212h1"));
    trials.matches("four-long-line", &against(Level::Easy, five), &against(Level::Easy, four));
    trials.matches("four-hard", &against(Level::Hard, four), &against(Level::Medium, four));
    trials.matches("four-top", &against(Level::ExtremelyHard, four), &against(Level::Hard, four));
    trials.assert_complete();
}
