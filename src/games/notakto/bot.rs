use super::{
    position::{Position, Square},
    theory::winning_moves,
};
use crate::{base::word_enum, engine::Dice};

word_enum! {
    #[derive(Default)]
    pub enum Level {
        ExtremelyEasy = "extremely-easy",
        Easy = "easy",
        #[default]
        Medium = "medium",
        Hard = "hard",
        ExtremelyHard = "extremely-hard",
    }
}

impl Level {
    /// The share of its moves that follow the theory. The rest are random.
    pub fn percent_perfect(self) -> usize {
        match self {
            Self::ExtremelyEasy => 0,
            Self::Easy => 35,
            Self::Medium => 65,
            Self::Hard => 90,
            Self::ExtremelyHard => 100,
        }
    }

    pub fn choose(self, position: &Position, dice: &mut Dice) -> Option<Square> {
        let perfect = dice.percent(self.percent_perfect());
        dice.pick(&if perfect { best_moves(position) } else { position.moves() })
    }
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
