//! The bot and the hints of a game that has none of its own. They know only wins and losses.

use super::{Board, Ending, Level};
use crate::engine::{Budget, Rng};

/// Positions that are searched even with no budget, which bounds the time that a hint takes.
const FREE_STEPS: u32 = 3000;
const DEEPEST: i32 = 16;

pub fn choose<B: Board>(
    position: &B,
    level: Level,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Option<B::Move> {
    let depth = match level {
        Level::ExtremelyEasy => 0,
        Level::Easy => 1,
        Level::Medium => 2,
        Level::Hard => 5,
        Level::ExtremelyHard => DEEPEST,
    };
    rng.pick(&Search { free_steps: FREE_STEPS, budget }.best_moves(position, depth))
}

pub fn hint<B: Board>(position: &B) -> Vec<B::Move> {
    Search { free_steps: FREE_STEPS, budget: &mut Budget::none() }.best_moves(position, DEEPEST)
}

struct Search<'a, 'b> {
    free_steps: u32,
    budget: &'a mut Budget<'b>,
}

impl Search<'_, '_> {
    /// The best moves, by the deepest search that there was time to finish.
    fn best_moves<B: Board>(&mut self, position: &B, deepest: i32) -> Vec<B::Move> {
        let mut best = position.moves();
        for depth in 1..=deepest {
            let valued = best.iter().map(|&it| Some((it, self.value(position, it, depth)?)));
            let Some(valued) = valued.collect::<Option<Vec<_>>>() else { break };
            let highest = valued.iter().map(|&(_, value)| value).max();
            best = valued.iter().filter(|it| Some(it.1) == highest).map(|it| it.0).collect();
        }
        best
    }

    /// For the mover: above 0 wins, and higher sooner. `None` once the budget is spent.
    fn value<B: Board>(&mut self, position: &B, chosen: B::Move, depth: i32) -> Option<i32> {
        self.free_steps = self.free_steps.saturating_sub(1);
        if self.free_steps == 0 && !self.budget.spend() {
            return None;
        }
        let next = position.play(chosen).ok()?;
        Some(match next.ending() {
            Some(Ending::MoverWon) => depth,
            Some(Ending::MoverLost) => -depth,
            None if depth > 1 => {
                let mut best_reply = -depth;
                for reply in next.moves() {
                    best_reply = best_reply.max(self.value(&next, reply, depth - 1)?);
                }
                -best_reply
            }
            Some(Ending::Draw) | None => 0,
        })
    }
}
