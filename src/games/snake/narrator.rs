//! Snake in line mode, which is for programs only.

use serde_json::Value;

use super::{grid::Direction, json, solo::Action};
use crate::{
    base::Refusal,
    engine::{Scene, erased},
    kit::{Narrator, Reading},
};

pub const TOO_FAST: &str = "Snake moves too fast for plain lines. \
    Use ssh -t for the full screen, or --json for a program";
const TURNS: [(&str, &str); 4] =
    [("up", "turn up"), ("down", "turn down"), ("left", "turn left"), ("right", "turn right")];

pub struct SoloNarrator;

impl Narrator for SoloNarrator {
    fn json(&self, scene: &Scene) -> Value {
        erased(&json::solo(scene))
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        Some(Ok(Reading::act(match line {
            "pause" | "p" => Action::Pause,
            "x" => Action::End,
            _ => Action::Turn(line.parse().ok()?),
        })))
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        const OWN: [(&str, &str); 2] = [("pause", "pause or resume"), ("x", "end the run")];
        vec![TURNS[0], TURNS[1], TURNS[2], TURNS[3], OWN[0], OWN[1]]
    }
}

pub struct BattleNarrator;

impl Narrator for BattleNarrator {
    fn json(&self, scene: &Scene) -> Value {
        erased(&json::battle(scene))
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        Some(Ok(Reading::act(line.parse::<Direction>().ok()?)))
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        TURNS.to_vec()
    }
}
