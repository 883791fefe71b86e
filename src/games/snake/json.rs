//! The `view` of a state in JSON. Every field is a public interface.

use std::collections::VecDeque;

use serde::Serialize;

use super::{
    battle::{self, Battle, Speed},
    grid::{Cell, Direction},
    pit::{HEIGHT, WIDTH},
    solo::{Arena, Level, Phase, Run, Solo},
};
use crate::engine::{Scene, Seat};

#[derive(Serialize)]
pub struct SoloView<'a> {
    width: i8,
    height: i8,
    level: Level,
    arena: Arena,
    snake: &'a VecDeque<Cell>,
    heading: Direction,
    food: Option<Cell>,
    bonus: Option<Cell>,
    bonus_steps: Option<u32>,
    score: u32,
    lives: u32,
    step: u32,
    phase: &'static str,
    pauses: u32,
    ranked_score: u32,
    paused: bool,
    ghost: Option<&'a VecDeque<Cell>>,
}

pub fn solo(scene: &Scene) -> SoloView<'_> {
    let run = scene.public::<Solo>();
    SoloView {
        width: run.level.side(),
        height: run.level.side(),
        level: run.level,
        arena: run.arena,
        snake: &run.snake.body,
        heading: run.snake.heading,
        food: run.food,
        bonus: run.bonus.map(|(cell, _)| cell),
        bonus_steps: run.bonus.map(|(_, steps)| steps),
        score: run.score(),
        lives: run.lives,
        step: run.step,
        phase: match run.phase {
            Phase::Ready => "ready",
            Phase::Running => "running",
            Phase::Teetering => "teetering",
            Phase::Paused { .. } => "paused",
            Phase::Countdown(_) => "countdown",
            Phase::Over { .. } => "over",
        },
        pauses: run.pauses,
        ranked_score: run.capped_score.unwrap_or(run.score()),
        paused: matches!(run.phase, Phase::Paused { .. }),
        ghost: scene.rival.as_ref().map(|ghost| &ghost.get::<Run>().snake.body),
    }
}

#[derive(Serialize)]
pub struct BattleView<'a> {
    width: i8,
    height: i8,
    margin: i8,
    snake: Option<&'a VecDeque<Cell>>,
    snakes: Vec<Fighter<'a>>,
    foods: &'a [Cell],
    step_ms: u64,
    rounds_to_win: u32,
    speed: Speed,
    crashes: Vec<Crash<'a>>,
    round: u32,
    step: u32,
    phase: &'static str,
}

#[derive(Serialize)]
struct Fighter<'a> {
    name: &'a str,
    alive: bool,
    body: Option<&'a VecDeque<Cell>>,
    heading: Option<Direction>,
    rounds: u32,
}

#[derive(Serialize)]
struct Crash<'a> {
    name: &'a str,
    into: Option<&'a str>,
}

pub fn battle(scene: &Scene) -> BattleView<'_> {
    let fight = scene.public::<Battle>();
    let snake_of = |seat: Seat| fight.pit.snakes.get(seat.index())?.as_ref();
    let snakes = (0..).map(Seat).zip(&fight.fighters).map(|(seat, fighter)| Fighter {
        name: scene.name(seat),
        alive: snake_of(seat).is_some(),
        body: snake_of(seat).map(|snake| &snake.body),
        heading: snake_of(seat).map(|snake| snake.heading),
        rounds: fighter.rounds,
    });
    let crashes = fight.pit.crashes.iter().map(|crash| Crash {
        name: scene.name(crash.seat),
        into: crash.into.map(|seat| scene.name(seat)),
    });
    BattleView {
        width: WIDTH,
        height: HEIGHT,
        margin: fight.pit.margin(),
        snake: scene.seat().and_then(snake_of).map(|snake| &snake.body),
        snakes: snakes.collect(),
        foods: &fight.pit.food,
        step_ms: scene.stretched(fight.settings.period()).as_millis() as u64,
        rounds_to_win: fight.settings.rounds_to_win,
        speed: fight.settings.speed,
        crashes: crashes.collect(),
        round: fight.round,
        step: fight.pit.step,
        phase: match fight.phase {
            battle::Phase::Countdown(_) => "countdown",
            battle::Phase::Running => "running",
            battle::Phase::Interval(_) => "interval",
            battle::Phase::Over(_) => "over",
        },
    }
}
