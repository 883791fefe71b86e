mod stage;
mod wording;

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{
    battle::{self, Battle},
    bot,
    grid::{Cell, Direction, Direction::*, Snake},
    pit::{Pit, WIDTH},
    solo::{Action, Arena, Level, Phase, Solo},
};
use crate::{
    engine::{
        Budget, Change, Game, Input, MatchTime, Opening, PlayerKind, Seat, Seed, SeedOrigin, Timing,
    },
    testing::seeded,
};

fn run(seed: u64, level: Level, arena: Arena) -> Solo {
    Solo::start(Some((level, arena)), &Opening::numbered(seed, &[PlayerKind::Account])).unwrap()
}

fn act(solo: &mut Solo, action: Action) -> Change {
    let now = solo.deadline().map_or(0, |due| due.0 - 1);
    solo.apply(MatchTime(now), Input::Act(Seat(0), action)).unwrap()
}

fn turn(solo: &mut Solo, turns: &[Direction]) {
    turns.iter().for_each(|&to| _ = act(solo, Action::Turn(to)));
}

fn steps(game: &mut impl Game, count: usize) {
    (0..count).for_each(|_| _ = game.apply(game.deadline().unwrap(), Input::Tick).unwrap());
}

/// Heading right from 5,5 in the smallest box, with no food in the way.
fn small_run(arena: Arena) -> Solo {
    let mut solo = run(0, Level::Hard, arena);
    solo.run.food = Some(Cell(0, 0));
    turn(&mut solo, &[Right]);
    solo
}

#[test]
fn quick_turns_queue_and_repeats_and_reversals_do_not() {
    let mut solo = small_run(Arena::Bounded);
    let due = solo.deadline();
    turn(&mut solo, &[Right, Left, Up, Up, Down, Left, Up, Right]);
    assert_eq!(solo.deadline(), due);
    let heads = [(); 4].map(|()| {
        steps(&mut solo, 1);
        solo.run.snake.head()
    });
    assert_eq!(heads, [Cell(5, 4), Cell(4, 4), Cell(4, 3), Cell(4, 2)]);
}

#[test]
fn a_fatal_step_waits_one_more_for_a_turn() {
    let mut solo = small_run(Arena::Bounded);
    steps(&mut solo, 5);
    assert_eq!((solo.run.phase, solo.run.snake.head()), (Phase::Teetering, Cell(9, 5)));
    let mut saved = solo.clone();
    turn(&mut saved, &[Up]);
    steps(&mut saved, 1);
    assert_eq!((saved.run.lives, saved.run.snake.head()), (3, Cell(9, 4)));
    steps(&mut solo, 1);
    assert_eq!(
        (solo.run.lives, solo.run.phase, solo.run.snake.body.len(), solo.deadline()),
        (2, Phase::Ready, 5, None)
    );
}

#[test]
fn the_cell_that_the_tail_is_leaving_is_safe_and_the_body_is_not() {
    for (length, phase) in [(4, Phase::Running), (5, Phase::Teetering)] {
        let mut solo = small_run(Arena::Bounded);
        solo.run.snake = Snake::straight(Cell(5, 5), Right, length);
        turn(&mut solo, &[Up, Left, Down]);
        steps(&mut solo, 3);
        assert_eq!(solo.run.phase, phase);
    }
}

#[test]
fn a_wrap_comes_out_opposite_and_can_hit_the_body() {
    let mut solo = small_run(Arena::Unbounded);
    steps(&mut solo, 5);
    assert_eq!(solo.run.snake.head(), Cell(0, 5));
    solo.run.snake = Snake::straight(Cell(9, 5), Right, 10);
    solo.run.snake.body = [&solo.run.snake.body[..], &[Cell(0, 6)]].concat().into();
    steps(&mut solo, 2);
    assert_eq!(solo.run.lives, 2);
}

#[test]
fn leaving_pauses_and_resuming_counts_down() {
    let mut solo = small_run(Arena::Bounded);
    assert_eq!(solo.apply(MatchTime(1), Input::Away(Seat(0))), Ok(Change::Durable));
    assert_eq!(solo.deadline(), None);
    act(&mut solo, Action::Pause);
    steps(&mut solo, 3);
    assert_eq!((solo.run.phase, solo.run.step), (Phase::Running, 0));
}

#[test]
fn a_borrowed_seed_is_practice() {
    let boards = |origin| {
        let mut solo =
            Solo::start(None, &Opening { origin, ..Opening::numbered(0, &[PlayerKind::Account]) })
                .unwrap();
        act(&mut solo, Action::End);
        solo.outcome().unwrap().scores.into_iter().map(|score| score.board).collect::<String>()
    };
    assert_eq!(
        [SeedOrigin::Fresh, SeedOrigin::Daily(crate::base::Day(1)), SeedOrigin::Borrowed]
            .map(boards),
        ["solo", "daily", ""]
    );
}

/// A tour of every cell of a box with even sides.
fn touring(Cell(x, y): Cell, side: i8) -> Direction {
    match (x, y % 2) {
        (0, _) if y > 0 => Up,
        (0, _) => Right,
        (_, 0) if x < side - 1 => Right,
        (_, 1) if x > 1 || y == side - 1 => Left,
        _ => Down,
    }
}

fn mirrored(pit: &Pit) -> Pit {
    let cell = |Cell(x, y)| Cell(WIDTH - 1 - x, y);
    let snake = |original: &Snake| {
        let has_come = |way: &&Direction| original.body[1].next(**way) == original.head();
        let moved = Direction::ALL.iter().find(has_come).unwrap();
        let mut image = Snake::straight(original.head(), flipped(*moved), 1);
        image.heading = flipped(original.heading);
        image.body = original.body.iter().copied().map(cell).collect();
        image
    };
    let snakes = pit.snakes.iter().rev().map(|original| original.as_ref().map(snake)).collect();
    let mut held_at = pit.held_at;
    held_at[..pit.snakes.len()].reverse();
    Pit {
        snakes,
        held_at,
        food: pit.food.iter().copied().map(cell).collect(),
        step: pit.step,
        crashes: Vec::new(),
    }
}

fn flipped(way: Direction) -> Direction {
    if matches!(way, Left | Right) { way.opposite() } else { way }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_full_box_wins_with_the_bonus_and_the_speed_by_the_rules(seed: u64) {
        let mut solo = run(seed, Level::Hard, Arena::Bounded);
        solo.run.snake = Snake::straight(Cell(5, 0), Right, 5);
        solo.run.food = Some(Cell(7, 3));
        while solo.outcome().is_none() {
            let before = solo.run.clone();
            turn(&mut solo, &[touring(before.snake.head(), 10)]);
            steps(&mut solo, 1);
            let run = &solo.run;
            prop_assert_eq!(run.period().as_millis() as u32, 120 - 10 * (run.foods / 15));
            if run.foods > before.foods && run.foods.is_multiple_of(15) {
                prop_assert_eq!(run.bonus.map(|bonus| bonus.1), Some(20));
            }
            prop_assert_eq!(run.snake.body.len() as u32, 5 + run.foods);
        }
        prop_assert_eq!((solo.run.phase, solo.run.lives, solo.run.foods), (Phase::Over { filled: true }, 3, 95));
        prop_assert_eq!(solo.outcome().unwrap().points, Some(95 + 5 * solo.run.bonuses));
    }

    #[test]
    fn a_snake_stays_whole_and_inside_and_food_stays_free(seed: u64, wraps: bool, turns in prop::collection::vec(0..4usize, 600)) {
        let mut solo = run(seed, Level::Hard, if wraps { Arena::Unbounded } else { Arena::Bounded });
        for way in turns {
            turn(&mut solo, &[Direction::ALL[way]]);
            steps(&mut solo, 1);
            let (body, food) = (&solo.run.snake.body, solo.run.food.unwrap());
            prop_assert!(solo.is_sound() && !body.contains(&food));
            prop_assert_eq!(body.iter().collect::<BTreeSet<_>>().len(), body.len());
            prop_assert!(body.iter().zip(body.iter().skip(1)).all(|(a, &b)| a.distance(b) == 1 || wraps && a.distance(b) == 9));
            if solo.outcome().is_some() {
                break;
            }
        }
    }

    /// The image has its seats in reverse order too.
    #[test]
    fn a_mirrored_round_gives_the_mirrored_result(seed: u64, snakes in 2..=8usize) {
        let mut rng = Seed::numbered(seed).rng("pit", 0);
        let mut pit = Pit::laid_out(&vec![true; snakes], &mut rng);
        while pit.alive().count() > 1 {
            let mut image = mirrored(&pit);
            for seat in 0..snakes {
                let Some(way) = pit.snakes[seat].as_ref().and_then(|snake| bot::choose(bot::Level::Medium, &pit, snake, &mut rng)) else { continue };
                pit.snakes[seat].as_mut().unwrap().steer(way);
                image.snakes[snakes - 1 - seat].as_mut().unwrap().steer(flipped(way));
            }
            pit.advance(true);
            image.advance(true);
            pit.crashes.clear();
            image.crashes.clear();
            prop_assert_eq!(mirrored(&pit), image);
            let cells: Vec<_> = pit.alive().flat_map(|snake| snake.body.iter()).collect();
            prop_assert_eq!(cells.iter().collect::<BTreeSet<_>>().len(), cells.len());
            prop_assert!(pit.step <= 500, "the shrinking box ends the round");
            pit.restock(&mut rng);
        }
    }
}

#[test]
fn meeting_head_on_or_swapping_cells_kills_both() {
    for gap in [1, 2] {
        let snakes =
            [Snake::straight(Cell(9, 5), Right, 3), Snake::straight(Cell(9 + gap, 5), Left, 3)];
        let mut pit = Pit { snakes: snakes.map(Some).into(), ..Pit::default() };
        pit.advance(true);
        assert_eq!(pit.alive().count(), 0);
    }
}

#[test]
fn a_snake_holds_still_once_before_a_wall_and_again_only_after_five_more_steps() {
    let at_the_wall =
        |y| Pit { snakes: vec![Some(Snake::straight(Cell(0, y), Left, 3))], ..Pit::default() };
    let mut pit = at_the_wall(9);
    pit.advance(true);
    assert_eq!(pit.alive().next().unwrap().head(), Cell(0, 9));
    pit.advance(true);
    assert_eq!(pit.alive().count(), 0);

    for (steps_to_the_top, lives) in [(4, 0), (5, 1)] {
        let mut pit = at_the_wall(steps_to_the_top);
        pit.advance(true);
        pit.snakes[0].as_mut().unwrap().steer(Direction::Up);
        (0..=steps_to_the_top).for_each(|_| pit.advance(true));
        assert_eq!(pit.alive().count(), lives, "after {steps_to_the_top} steps");
    }
}

#[test]
fn the_tail_of_a_snake_that_holds_stops_the_one_behind() {
    let snakes = [Snake::straight(Cell(3, 9), Left, 3), Snake::straight(Cell(0, 9), Left, 3)];
    let mut pit = Pit { snakes: snakes.map(Some).into(), ..Pit::default() };
    pit.advance(true);
    assert_eq!(pit.alive().map(Snake::head).collect::<Vec<_>>(), [Cell(3, 9), Cell(0, 9)]);
}

#[test]
fn a_battle_slows_for_a_slow_link_unless_its_host_chose_the_speed() {
    let step_ms = |is_speed_chosen, link| {
        let settings = battle::Settings { is_speed_chosen, ..Default::default() };
        let opening = Opening::numbered(0, &[PlayerKind::Account; 2]);
        let battle =
            Battle::start(Some(settings), &Opening { slowest_link_ms: Some(link), ..opening });
        battle.unwrap().fight.settings.period().as_millis()
    };
    assert_eq!(
        [20, 90, 170, 300, u32::MAX].map(|link| step_ms(false, link)),
        [120, 120, 240, 320, 320]
    );
    assert_eq!(step_ms(true, 170), 120);
}

#[test]
fn a_slow_link_that_comes_during_a_round_slows_the_next() {
    let mut battle = Battle::start(None, &Opening::numbered(0, &[PlayerKind::Account; 2])).unwrap();
    steps(&mut battle, 5);
    let mut report = |ms| battle.apply(MatchTime(0), Input::Timing(Timing::SlowLink(ms))).unwrap();
    assert_eq!([report(170), report(150)], [Change::Shown, Change::Nothing]);
    while battle.fight.round == 1 {
        assert_eq!(battle.fight.settings.period().as_millis(), 120);
        steps(&mut battle, 1);
    }
    assert_eq!(battle.fight.settings.period().as_millis(), 240);
}

#[test]
fn a_round_that_is_resumed_counts_down_and_is_not_laid_out_again_for_a_latecomer() {
    let mut battle = Battle::start(None, &Opening::numbered(0, &[PlayerKind::Account; 2])).unwrap();
    steps(&mut battle, 5);
    let snakes = battle.fight.pit.snakes.clone();
    battle.apply(MatchTime(0), Input::Timing(Timing::Resumed)).unwrap();
    battle.apply(MatchTime(0), Input::Join(PlayerKind::Guest.into())).unwrap();
    assert_eq!(battle.fight.phase, battle::Phase::Countdown(3));
    steps(&mut battle, 3);
    assert_eq!(battle.fight.phase, battle::Phase::Running);
    assert_eq!(battle.fight.pit.snakes[..2], snakes);
}

#[test]
fn nobody_takes_a_round_in_which_the_last_die_together() {
    let mut battle = Battle::start(None, &Opening::numbered(0, &[PlayerKind::Account; 2])).unwrap();
    assert_eq!(battle.fight.pit.food.len(), 1);
    while !matches!(battle.fight.phase, battle::Phase::Interval(_)) {
        steps(&mut battle, 1);
    }
    assert_eq!(battle.fight.phase, battle::Phase::Interval(None));
}

#[test]
fn a_bot_eats_survives_and_takes_three_rounds_from_a_dropped_player() {
    let mut rng = Seed::numbered(0).rng("bot", 0);
    let mut battle =
        Battle::start(None, &Opening::numbered(1, &[PlayerKind::Account, PlayerKind::Bot]))
            .unwrap();
    while let Some(due) = battle.deadline() {
        if let Some(choice) = Battle::bot(
            &battle.public(),
            &battle.private(Seat(1)),
            Seat(1),
            &mut rng,
            &mut Budget::none(),
        ) {
            battle.apply(due, Input::Act(Seat(1), choice.action)).unwrap();
        }
        steps(&mut battle, 1);
    }
    assert_eq!((battle.fight.round, battle.outcome().unwrap().winners), (3, vec![Seat(1)]));
    let mut pit = Pit::laid_out(&[true], &mut rng);
    while pit.step < 240 {
        let way =
            bot::choose(bot::Level::Medium, &pit, pit.alive().next().unwrap(), &mut rng).unwrap();
        pit.snakes[0].as_mut().unwrap().steer(way);
        pit.advance(true);
        pit.restock(&mut rng);
    }
    assert!(pit.alive().next().unwrap().body.len() > 12);
}

#[test]
fn a_run_ranks_with_its_score_at_the_tenth_pause_unless_it_began_under_the_first_rules() {
    for (version, ranked) in [(2, 10), (1, 12)] {
        let mut solo = small_run(Arena::Unbounded);
        solo.follow_version(version);
        for pause in 0..12 {
            solo.run.foods += 1;
            let input = if pause % 2 == 0 {
                Input::Away(Seat(0))
            } else {
                Input::Act(Seat(0), Action::Hold)
            };
            solo.apply(MatchTime(0), input).unwrap();
            act(&mut solo, Action::Pause);
        }
        act(&mut solo, Action::End);
        let outcome = solo.outcome().unwrap();
        assert_eq!((outcome.points, outcome.scores[0].value), (Some(12), ranked));
    }
}

#[test]
fn bots_left_alone_settle_the_round_within_two_seconds() {
    let kinds = [PlayerKind::Account, PlayerKind::Bot, PlayerKind::Bot, PlayerKind::Bot];
    let mut battle = Battle::start(None, &Opening::numbered(1, &kinds)).unwrap();
    steps(&mut battle, 3);
    battle.fight.pit.snakes[0] = None;
    let alone_since = battle.deadline().unwrap();
    while battle.fight.phase == battle::Phase::Running {
        assert!(battle.deadline().unwrap().since(alone_since).as_secs() < 2);
        steps(&mut battle, 1);
    }
    assert!(matches!(battle.fight.phase, battle::Phase::Interval(Some(Seat(1..)))));
}

#[test]
fn a_battle_is_placed_by_rounds_and_then_by_who_lasted() {
    let mut battle = Battle::start(None, &Opening::numbered(1, &[PlayerKind::Account; 4])).unwrap();
    battle.fight.fighters[1].rounds = 1;
    steps(&mut battle, 3);
    for seat in 0..3 {
        steps(&mut battle, 1);
        battle.apply(MatchTime(0), Input::Leave(Seat(seat))).unwrap();
    }
    let outcome = battle.outcome().unwrap();
    assert_eq!(outcome.places, [[Seat(3)], [Seat(1)], [Seat(2)], [Seat(0)]]);
    assert_eq!(outcome.barely_played, [0, 1, 2].map(Seat));
}

/// Takes the safe cell that is nearest to food, and thinks no further.
fn greedy(pit: &Pit, me: &Snake) -> Option<Direction> {
    let is_safe = |cell: Cell| {
        Pit::within(pit.margin(), cell) && pit.alive().all(|snake| !snake.body.contains(&cell))
    };
    let safe = Direction::ALL.iter().copied().filter(|&way| is_safe(me.head().next(way)));
    safe.min_by_key(|&way| pit.food.iter().map(|food| food.distance(me.head().next(way))).min())
}

/// How many each of the two won.
fn rounds_against_greedy(level: bot::Level, rounds: u64) -> [u32; 2] {
    let mut won = [0, 0];
    for seed in 0..rounds {
        let mut rng = Seed::numbered(seed).rng("duel", 0);
        let mut pit = Pit::laid_out(&[true, true], &mut rng);
        while let [Some(house), Some(rival)] = &pit.snakes[..] {
            let ways = [bot::choose(level, &pit, house, &mut rng), greedy(&pit, rival)];
            for (snake, way) in pit.snakes.iter_mut().flatten().zip(ways) {
                way.into_iter().for_each(|way| _ = snake.steer(way));
            }
            pit.advance(true);
            pit.restock(&mut rng);
        }
        if let Some(winner) = pit.snakes.iter().position(Option::is_some) {
            won[winner] += 1;
        }
    }
    won
}

#[test]
fn each_level_of_bot_does_better_against_a_greedy_one() {
    let [easy, medium, hard] =
        [0, 1, 2].map(|level| rounds_against_greedy(bot::Level::ALL[level], 12)[0]);
    assert!(easy < medium && medium < hard, "{easy} {medium} {hard}");
}

#[test]
#[ignore = "takes over a minute"]
fn the_bots_fare_against_a_greedy_one_as_the_guide_says() {
    let figures = bot::Level::ALL.iter().map(|&level| {
        let [won, lost] = rounds_against_greedy(level, 100);
        format!("| `{level}` | {won} | {lost} |\n")
    });
    let figures: String = figures.collect();
    assert!(include_str!("../../../../docs/reference.md").contains(&figures), "{figures}");
}

#[test]
fn a_crash_names_what_was_hit() {
    let snake = |x, y, heading| Some(Snake::straight(Cell(x, y), heading, 4));
    let snakes = vec![
        snake(5, 5, Direction::Right),
        snake(6, 6, Direction::Down),
        snake(0, 12, Direction::Left),
    ];
    let mut pit = Pit { snakes, ..Pit::default() };
    pit.advance(false);
    let crashes: Vec<_> = pit.crashes.iter().map(|crash| (crash.seat, crash.into)).collect();
    assert_eq!(crashes, [(Seat(0), Some(Seat(1))), (Seat(2), None)]);
}
