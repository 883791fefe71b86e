//! Snake in line mode, which is for programs only.

use serde_json::{Value, json};

use super::{
    battle::{self, Battle},
    grid::Direction,
    pit::{HEIGHT, WIDTH},
    solo::{Action, Phase, Solo},
};
use crate::{
    base::Refusal,
    engine::{Scene, Seat},
    games::{Narrator, Reading},
};

pub const TOO_FAST: &str = "Snake moves too fast for plain lines. \
    Use ssh -t for the full screen, or --json for a program";
const TURNS: [(&str, &str); 4] =
    [("up", "turn up"), ("down", "turn down"), ("left", "turn left"), ("right", "turn right")];

pub struct SoloNarrator;

impl Narrator for SoloNarrator {
    fn json(&self, scene: &Scene) -> Value {
        let run = scene.public::<Solo>();
        let phase = match run.phase {
            Phase::Ready => "ready",
            Phase::Running => "running",
            Phase::Teetering => "teetering",
            Phase::Paused { .. } => "paused",
            Phase::Countdown(_) => "countdown",
            Phase::Over { .. } => "over",
        };
        json!({
            "width": run.level.side(),
            "height": run.level.side(),
            "level": run.level,
            "arena": run.arena,
            "snake": run.snake.body,
            "heading": run.snake.heading,
            "food": run.food,
            "bonus": run.bonus.map(|(cell, _)| cell),
            "bonus_steps": run.bonus.map(|(_, steps)| steps),
            "score": run.score(),
            "lives": run.lives,
            "step": run.step,
            "phase": phase,
            "pauses": run.pauses,
            "ranked_score": run.capped_score.unwrap_or(run.score()),
            "paused": phase == "paused",
            "ghost": scene.rival.as_ref().map(|ghost| &ghost.get::<super::solo::Run>().snake.body),
        })
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        Some(Ok(Reading::act(match line {
            "pause" | "p" => Action::Pause,
            "x" => Action::End,
            _ => Action::Turn(line.parse().ok()?),
        })))
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        const OWN: [(&str, &str); 2] = [("pause", "pause or resume"), ("x", "end the run")];
        &[TURNS[0], TURNS[1], TURNS[2], TURNS[3], OWN[0], OWN[1]]
    }
}

pub struct BattleNarrator;

impl Narrator for BattleNarrator {
    fn json(&self, scene: &Scene) -> Value {
        let fight = scene.public::<Battle>();
        let body =
            |seat: Seat| fight.pit.snakes.get(seat.index())?.as_ref().map(|snake| &snake.body);
        let snakes = fight.fighters.iter().zip(&fight.pit.snakes).zip((0..).map(Seat));
        let snakes = snakes.map(|((fighter, snake), seat)| {
            json!({
                "name": scene.name(seat),
                "alive": snake.is_some(),
                "body": body(seat),
                "heading": snake.as_ref().map(|snake| snake.heading),
                "rounds": fighter.rounds,
            })
        });
        json!({
            "width": WIDTH,
            "height": HEIGHT,
            "margin": fight.pit.margin(),
            "snake": scene.seat().and_then(body),
            "snakes": snakes.collect::<Vec<_>>(),
            "foods": fight.pit.food,
            "rounds_to_win": fight.settings.rounds_to_win,
            "speed": fight.settings.speed,
            "crashes": fight.pit.crashes.iter().map(|crash| {
                json!({"name": scene.name(crash.seat), "into": crash.into.map(|seat| scene.name(seat))})
            }).collect::<Vec<_>>(),
            "round": fight.round,
            "step": fight.pit.step,
            "phase": match fight.phase {
                battle::Phase::Countdown(_) => "countdown",
                battle::Phase::Running => "running",
                battle::Phase::Interval(_) => "interval",
                battle::Phase::Over(_) => "over",
            },
        })
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        Some(Ok(Reading::act(line.parse::<Direction>().ok()?)))
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &TURNS
    }
}
