//! Finding the move at which a match turned.

use super::{
    position::{Column, Position},
    search::{Search, is_decisive},
};
use crate::{engine::Budget, kit::duel::DuelView};

/// Shallow enough to search each position of a match as it is stepped through.
const DEPTH: u32 = 6;

/// A move that gave the opponent a win by force, where others did not.
pub struct Blunder {
    /// Its number in the match, from 0.
    pub index: usize,
    pub better: Vec<Column>,
}

fn search(position: Position, depth: u32) -> Option<(Vec<Column>, i32)> {
    Search::default().best_moves(position, depth, &mut Budget::until(&|_| false))
}

/// The last move, if it was one.
pub fn last_blunder(table: &DuelView<Position>) -> Option<Blunder> {
    let index = table.moves.len().checked_sub(1).filter(|_| table.turn().is_some())?;
    let (_, reply) = search(table.position(), DEPTH)?;
    if !is_decisive(reply) || reply < 0 {
        return None;
    }
    // One move deeper, so that the two searches end on the same move.
    let (better, score) = search(table.position_after(index), DEPTH + 1)?;
    (!is_decisive(score) || score > 0).then_some(Blunder { index, better })
}
