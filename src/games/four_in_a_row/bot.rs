//! The five levels.

use super::{
    position::{CELLS, Column, Position},
    search::{Search, is_decisive},
};
use crate::{
    engine::{Budget, Rng},
    kit::duel::Level,
};

/// The top level looks at least this far, whatever its budget.
const LEAST_DEPTH: u32 = 8;
/// With this few free cells the top level looks to the end, whatever its budget.
pub const EXACT_FROM: u32 = 16;
const HINT_DEPTH: u32 = 4;

pub fn whole_search(search: &mut Search, position: Position, depth: u32) -> (Vec<Column>, i32) {
    search.best_moves(position, depth, &mut Budget::until(&|_| false)).unwrap_or_default()
}

pub fn hint(position: Position) -> Vec<Column> {
    whole_search(&mut Search::default(), position, HINT_DEPTH).0
}

/// Searches deeper for as long as the budget lasts.
pub fn strongest_moves(position: Position, budget: &mut Budget) -> Vec<Column> {
    let (mut search, free) = (Search::default(), CELLS - position.moves_made());
    let least = if free <= EXACT_FROM { free.max(1) } else { LEAST_DEPTH };
    let (mut best, mut score) = whole_search(&mut search, position, least);
    for depth in (least + 2..=free + 1).step_by(2) {
        if is_decisive(score) {
            break;
        }
        let Some(deeper) = search.best_moves(position, depth, budget) else { break };
        (best, score) = deeper;
    }
    best
}

pub fn choose(
    level: Level,
    position: Position,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Option<Column> {
    // How far it looks, and the share of its moves that are random.
    let (depth, percent_random) = match level {
        Level::ExtremelyEasy => (1, 85),
        Level::Easy => (1, 45),
        Level::Medium => (2, 18),
        Level::Hard => (4, 2),
        Level::ExtremelyHard => return rng.pick(&strongest_moves(position, budget)),
    };
    if rng.percent(percent_random) {
        let open =
            Column::OUTWARDS.into_iter().filter(|column| position.playable() & column.cells() != 0);
        return rng.pick(&open.collect::<Vec<_>>());
    }
    rng.pick(&whole_search(&mut Search::default(), position, depth).0)
}
