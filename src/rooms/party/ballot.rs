//! The vote between an evening's games, on which is next.

use std::cmp::Reverse;

use super::members::Members;
use crate::engine::PlannedGame;

/// Each game and its votes. The first is the playlist's own. It is empty when there is no vote.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ballot(pub Vec<(PlannedGame, usize)>);

impl Ballot {
    /// Only the votes of those who are here count.
    pub fn count(games: Vec<PlannedGame>, members: &Members) -> Self {
        let votes_for =
            |game: &String| members.present().filter(|it| it.vote.as_ref() == Some(game)).count();
        let counted = |planned_game: PlannedGame| {
            let votes = votes_for(&planned_game.config.game);
            (planned_game, votes)
        };
        Self(if games.len() > 1 { games.into_iter().map(counted).collect() } else { Vec::new() })
    }

    /// A tie goes to the earlier.
    pub fn leader(&self) -> Option<&PlannedGame> {
        self.0.iter().min_by_key(|(_, votes)| Reverse(*votes)).map(|(planned_game, _)| planned_game)
    }
}
