//! The daily: a won position, to be played out against the perfect bot.

use serde::{Deserialize, Serialize};

use super::{
    position::{Position, Square},
    puzzle::generate,
    reasons::{best_defence, simplest_win, why_it_loses},
    theory::winning_moves,
};
use crate::{base::Refusal, engine::Seed, kit::duel::Board};

const BOARDS: usize = 3;
/// However it is won, it has this many moves in which most choices lose.
pub const FEWEST_TESTS: u32 = 3;
/// This bounds the time that a deal can take.
const MOST_POSITIONS: u32 = 200;

/// Whether most moves lose.
pub fn is_test(position: &Position) -> bool {
    2 * winning_moves(position).len() < position.moves().len()
}

/// Whether every way to win from here has that many tests.
fn has_tests(position: &Position, wanted: u32) -> bool {
    if wanted == 0 || position.is_over() {
        return wanted == 0;
    }
    let wanted = wanted - u32::from(is_test(position));
    winning_moves(position).into_iter().all(|square| {
        let after = position.after(square);
        best_defence(&after).is_some_and(|reply| has_tests(&after.after(reply), wanted))
    })
}

pub fn deal(seed: Seed) -> Option<Position> {
    let mut positions = (0..MOST_POSITIONS).map(|number| generate(seed, number, BOARDS));
    positions.find(|position| has_tests(position, FEWEST_TESTS))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Playout {
    start: Position,
    /// The player's and the bot's, in turn.
    moves: Vec<Square>,
    /// A move that threw the win away, which ends it.
    pub slip: Option<Square>,
}

impl Playout {
    pub fn new(start: Position) -> Self {
        Self { start, moves: Vec::new(), slip: None }
    }

    /// Before any slip.
    pub fn position(&self) -> Position {
        self.moves.iter().fold(self.start.clone(), |position, &square| position.after(square))
    }

    /// The player's moves that kept the win.
    pub fn right_moves(&self) -> u32 {
        self.moves.len().div_ceil(2) as u32
    }

    pub fn last(&self) -> Option<Square> {
        self.slip.or(self.moves.last().copied())
    }

    pub fn is_won(&self) -> bool {
        self.position().is_over()
    }

    pub fn mark(&mut self, square: Square) -> Result<(), Refusal> {
        let position = self.position();
        position.check(square)?;
        if winning_moves(&position).contains(&square) {
            self.moves.push(square);
            self.moves.extend(best_defence(&position.after(square)));
        } else {
            self.slip = Some(square);
        }
        Ok(())
    }

    /// What to say now, and once it is lost, why.
    pub fn commentary(&self, is_over: bool) -> (String, Option<String>) {
        let position = self.position();
        match (self.slip, self.moves.last(), simplest_win(&position)) {
            (_, _, None) => ("You win: the bot had to kill the last board.".into(), None),
            (Some(slip), _, Some(right)) => (
                format!("That lets the win go. {right} would have kept it."),
                Some(why_it_loses(&position, slip)),
            ),
            (None, _, Some(right)) if is_over => {
                (format!("{right} would have kept the win."), None)
            }
            (None, Some(reply), _) => (format!("Still winning. The bot played {reply}."), None),
            (None, None, _) => {
                ("Find the winning move. Whoever kills the last board loses.".into(), None)
            }
        }
    }

    pub fn is_sound(&self) -> bool {
        let mut moves = self.moves.iter().chain(&self.slip);
        moves.try_fold(self.start.clone(), |position, &square| position.play(square)).is_ok()
    }
}
