use super::{
    position::{Position, Square},
    theory::winning_moves,
};
use crate::{engine::Rng, kit::duel::Level};

/// The share of a level's moves that follow the theory. The rest are random.
fn percent_perfect(level: Level) -> usize {
    match level {
        Level::ExtremelyEasy => 0,
        Level::Easy => 35,
        Level::Medium => 65,
        Level::Hard => 90,
        Level::ExtremelyHard => 100,
    }
}

pub fn choose(level: Level, position: &Position, rng: &mut Rng) -> Option<Square> {
    let perfect = rng.percent(percent_perfect(level));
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
    let rated: Vec<_> =
        position.moves().into_iter().map(|square| (replies(square), square)).collect();
    let fewest = rated.iter().map(|(replies, _)| *replies).min();
    rated
        .into_iter()
        .filter(|(replies, _)| Some(*replies) == fewest)
        .map(|(_, square)| square)
        .collect()
}
