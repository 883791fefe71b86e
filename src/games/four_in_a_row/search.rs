//! Alpha-beta search, with a table of the positions that it has seen.

use super::position::{BOTTOM_ROW, CELLS, COLUMNS, Cells, Column, Position};
use crate::engine::Budget;

/// A win is worth this, less the discs on the grid when it comes. Estimates are far smaller.
const WIN: i32 = 10_000;
/// A prime, so that keys spread evenly over the table.
const TABLE_SIZE: usize = 65_521;
/// A shallower search is quicker without a table.
const TABLE_FROM_DEPTH: u32 = 7;
/// Rows 1, 3 and 5. A threat there serves the first player when the grid fills, and a threat in an
/// even row serves the second.
const ODD_ROWS: Cells = BOTTOM_ROW * 0b010101;

pub fn is_decisive(score: i32) -> bool {
    score.abs() >= WIN - CELLS as i32 - 2
}

/// What is known of a position's score.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    depth: u8,
    lowest: i16,
    highest: i16,
    best: Option<Column>,
}

/// How good a position looks for the player to move.
fn estimate(position: Position) -> i32 {
    let worth = |discs: Cells, good_rows: Cells| {
        let threats = position.threats_of(discs);
        let middle = Column::OUTWARDS[..3].iter().fold(0, |cells, column| cells | column.cells());
        let placement =
            2 * (discs & Column::MIDDLE.cells()).count_ones() + (discs & middle).count_ones();
        (4 * threats.count_ones() + 8 * (threats & good_rows).count_ones() + placement) as i32
    };
    let own_rows = if position.moves_made().is_multiple_of(2) { ODD_ROWS } else { !ODD_ROWS };
    worth(position.own, own_rows) - worth(position.other, !own_rows)
}

/// The moves after which the opponent cannot win at once.
fn safe_moves(position: Position) -> Cells {
    let (playable, threats) = (position.playable(), position.threats_of(position.other));
    let candidates = match (playable & threats).count_ones() {
        0 => playable,
        1 => playable & threats,
        _ => 0,
    };
    candidates & !(threats >> 1)
}

/// The moves, most promising first: the best from an earlier search, then by the threats that they
/// make.
fn ordered(position: Position, moves: Cells, best: Option<Column>) -> impl Iterator<Item = Column> {
    let mut rated = [(0, Column::MIDDLE); COLUMNS];
    let mut count = 0;
    for column in Column::OUTWARDS {
        let landing = moves & column.cells();
        if landing != 0 {
            let threats = position.threats_of(position.own | landing).count_ones();
            rated[count] = (if best == Some(column) { u32::MAX } else { threats }, column);
            count += 1;
        }
    }
    rated[..count].sort_by_key(|(promise, _)| std::cmp::Reverse(*promise));
    rated.into_iter().take(count).map(|(_, column)| column)
}

#[derive(Default)]
pub struct Search {
    table: Vec<Entry>,
}

impl Search {
    /// The moves that are equally best, looking `depth` moves ahead, and their score. A win or a
    /// loss is also seen two moves beyond that. `None` if the budget ran out.
    pub fn best_moves(
        &mut self,
        position: Position,
        depth: u32,
        budget: &mut Budget,
    ) -> Option<(Vec<Column>, i32)> {
        if depth >= TABLE_FROM_DEPTH && self.table.is_empty() {
            self.table = vec![Entry::default(); TABLE_SIZE];
        }
        let (mut best, mut best_score) = (Vec::new(), -WIN);
        for column in ordered(position, position.playable(), None) {
            let landing = position.playable() & column.cells();
            let score = if position.threats_of(position.own) & landing != 0 {
                WIN - position.moves_made() as i32 - 1
            } else {
                // One below the best, so that an equal move is told from a worse one.
                -self.score(position.after(landing), depth - 1, -WIN, 1 - best_score, budget)?
            };
            if score > best_score {
                (best, best_score) = (Vec::new(), score);
            }
            if score == best_score {
                best.push(column);
            }
        }
        Some((best, best_score))
    }

    /// Exact if it is between `alpha` and `beta`, and otherwise a bound.
    fn score(
        &mut self,
        position: Position,
        depth: u32,
        mut alpha: i32,
        beta: i32,
        budget: &mut Budget,
    ) -> Option<i32> {
        let (made, moves) = (position.moves_made(), safe_moves(position));
        if !budget.spend() {
            return None;
        } else if made == CELLS {
            return Some(0);
        } else if position.threats_of(position.own) & position.playable() != 0 {
            return Some(WIN - made as i32 - 1);
        } else if moves == 0 {
            return Some(made as i32 + 2 - WIN);
        } else if depth == 0 {
            return Some(estimate(position));
        }

        let (key, asked) = (position.key(), alpha);
        let slot = key as usize % TABLE_SIZE;
        let known = self.table.get(slot).copied().filter(|entry| entry.key == key);
        match known.filter(|entry| u32::from(entry.depth) >= depth) {
            Some(entry) if i32::from(entry.lowest) >= beta || entry.lowest == entry.highest => {
                return Some(entry.lowest.into());
            }
            Some(entry) if i32::from(entry.highest) <= alpha => return Some(entry.highest.into()),
            _ => {}
        }

        let (mut best, mut best_score) = (None, -WIN);
        for column in ordered(position, moves, known.and_then(|entry| entry.best)) {
            let next = position.after(moves & column.cells());
            let score = -self.score(next, depth - 1, -beta, -alpha, budget)?;
            if score > best_score {
                (best, best_score, alpha) = (Some(column), score, alpha.max(score));
            }
            if alpha >= beta {
                break;
            }
        }
        if let Some(entry) = self.table.get_mut(slot) {
            let lowest = if best_score > asked { best_score } else { -WIN } as i16;
            let highest = if best_score < beta { best_score } else { WIN } as i16;
            *entry = Entry { key, depth: depth as u8, lowest, highest, best };
        }
        Some(best_score)
    }
}
