//! Finding the move at which a match turned.

use super::{
    bot::whole_search,
    position::{Column, Position},
    search::{Search, is_decisive},
};
use crate::kit::duel::DuelView;

/// Shallow enough to search each position of a match as it is stepped through.
const DEPTH: u32 = 6;

/// What should have been played, if the move with this index gave the opponent a win by force and
/// others did not.
pub fn better_moves(table: &DuelView<Position>, index: usize) -> Option<Vec<Column>> {
    let (_, reply) = whole_search(&mut Search::default(), table.position_after(index + 1), DEPTH);
    if !is_decisive(reply) || reply < 0 {
        return None;
    }
    // One move deeper, so that the two searches end on the same move.
    let before = table.position_after(index);
    let (better, score) = whole_search(&mut Search::default(), before, DEPTH + 1);
    (!is_decisive(score) || score > 0).then_some(better)
}
