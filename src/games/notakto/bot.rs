use super::{
    position::{Position, Square},
    theory::winning_moves,
};
use crate::{engine::Rng, kit::duel::Level};

pub fn choose(level: Level, position: &Position, rng: &mut Rng) -> Option<Square> {
    // The share of its moves that follow the theory. The rest are random.
    let perfect = rng.percent(match level {
        Level::ExtremelyEasy => 0,
        Level::Easy => 35,
        Level::Medium => 65,
        Level::Hard => 90,
        Level::ExtremelyHard => 100,
    });
    rng.pick(&if perfect { best_moves(position) } else { position.moves() })
}

/// The winning moves or, with none, those that leave the opponent the fewest.
fn best_moves(position: &Position) -> Vec<Square> {
    let winning = winning_moves(position);
    if !winning.is_empty() {
        return winning;
    }
    let replies = |square| match position.after(square) {
        next if next.is_over() => usize::MAX,
        next => winning_moves(&next).len(),
    };
    let mut moves = position.moves();
    let fewest = moves.iter().copied().map(replies).min();
    moves.retain(|&square| Some(replies(square)) == fewest);
    moves
}
