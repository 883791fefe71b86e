//! The house's solo snake, which sets the daily game's bronze, silver and gold.

use std::cmp::Reverse;

use super::{
    grid::{Cell, Direction},
    solo::{Action, Level, Phase, Run},
};
use crate::engine::{Medal, SeedOrigin};

/// How much it eats before it stops. It differs a little from day to day.
fn appetite(run: &Run, medal: Medal) -> u32 {
    let variation = match run.origin {
        SeedOrigin::Daily(day) => (day.0 * 3).rem_euclid(5) as u32,
        SeedOrigin::Fresh | SeedOrigin::Borrowed => 0,
    };
    let usual = match (medal, run.level) {
        (Medal::Bronze, _) => 6,
        (Medal::Silver, Level::Hard) => 16,
        (Medal::Silver, _) => 20,
        (Medal::Gold, Level::Hard) => 32,
        (Medal::Gold, _) => 46,
    };
    usual + variation
}

/// How many free cells can be reached through `start`, up to as many as the snake needs.
fn room_from(run: &Run, start: Cell) -> usize {
    let side = run.level.side() as usize;
    let index = |Cell(x, y): Cell| y as usize * side + x as usize;
    let mut taken = vec![false; side * side];
    // The tail moves out of the way.
    for &cell in run.snake.body.iter().rev().skip(1) {
        taken[index(cell)] = true;
    }
    let (mut frontier, mut room) = (vec![start], 0);
    while room < run.snake.body.len()
        && let Some(cell) = frontier.pop()
    {
        if !std::mem::replace(&mut taken[index(cell)], true) {
            room += 1;
            frontier.extend(Direction::ALL.iter().filter_map(|&way| run.neighbour(cell, way)));
        }
    }
    room
}

/// Keeps out of dead ends, and otherwise goes straight for the food.
pub fn choose(run: &Run, medal: Medal) -> Option<Action> {
    if run.foods >= appetite(run, medal) {
        return Some(Action::End);
    }
    let side = run.level.side();
    let hungry_for = run.step - run.event.map_or(0, |(_, step)| step);
    let mut goal = run.bonus.map(|(cell, _)| cell).or(run.food)?;
    // It is going round in a circle, so now and then it heads somewhere else.
    if hungry_for > side as u32 * 4 && (hungry_for / 7).is_multiple_of(3) {
        let detour = |stride: u32| (hungry_for / 7 * stride % side as u32) as i8;
        goal = Cell(detour(7), detour(13));
    }
    let (head, heading) = (run.snake.head(), run.snake.heading);
    let merit = |way: &Direction| {
        let target = run.neighbour(head, *way)?;
        Some((room_from(run, target), Reverse(target.distance(goal)), *way == heading))
    };
    let ways = Direction::ALL.iter().copied().filter(|&way| way != heading.opposite());
    let way = ways.max_by_key(merit)?;
    (way != heading || run.phase == Phase::Ready).then_some(Action::Turn(way))
}

#[cfg(test)]
mod tests {
    use super::super::solo::Solo;
    use crate::{
        base::Day,
        engine::{HouseRival, HouseRun, Medal, Replay, Rules, Seed},
    };

    #[test]
    fn each_days_runs_rise_from_bronze_to_gold_and_replay_to_their_scores() {
        for day in 0..60 {
            let score = |medal| {
                let rival = HouseRival { day: Day(day), medal };
                let run = HouseRun::play(
                    Rules::of::<Solo>(),
                    &serde_json::Value::Null,
                    Seed::numbered(day as u64),
                    rival,
                )
                .unwrap();
                let mut replay = Replay::new(run.recording).unwrap();
                while replay.step().unwrap() {}
                assert_eq!(replay.game().outcome().unwrap().points, Some(run.score));
                run.score
            };
            let [bronze, silver, gold] = [Medal::Bronze, Medal::Silver, Medal::Gold].map(score);
            assert!(
                0 < bronze && bronze < silver && silver < gold,
                "{day}: {bronze} {silver} {gold}"
            );
        }
    }
}
