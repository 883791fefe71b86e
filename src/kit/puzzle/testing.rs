//! Plays a puzzle for a game's own tests.

use super::{Level, Options, Puzzle, PuzzleGame};
use crate::{
    base::Refusal,
    engine::{Change, Deal, Game, Input, MatchTime, Opening, Outcome, PlayerKind, Seat, erased},
};

pub struct Sitting<P>(pub PuzzleGame<P>);

impl<P: Puzzle> Sitting<P> {
    /// With more than one player it is a race.
    pub fn of(puzzle: &P, level: Level, players: usize) -> Self {
        let deal = Some(Deal { puzzle: erased(puzzle), is_retry: false });
        let opening = Opening { deal, ..Opening::numbered(0, &vec![PlayerKind::Account; players]) };
        Self(PuzzleGame::start(Options { level, is_race: players > 1 }, &opening).unwrap())
    }

    /// A refused move must leave no trace.
    pub fn play(&mut self, seat: u16, seconds: u64, play: P::Move) -> Result<Change, Refusal> {
        let before = erased(&self.0);
        let answer = self.0.apply(MatchTime(1000 * seconds), Input::Act(Seat(seat), play));
        assert!(answer.is_ok() || erased(&self.0) == before);
        answer
    }

    pub fn sight(&self, seat: u16) -> P::Sight {
        self.0.private(Seat(seat)).unwrap()
    }

    /// How a run alone ends, with all of those moves made at that time. It is given up if they do not end it.
    pub fn outcome(
        puzzle: &P,
        level: Level,
        seconds: u64,
        moves: impl IntoIterator<Item = P::Move>,
    ) -> Outcome {
        let mut sitting = Self::of(puzzle, level, 1);
        for play in moves {
            if sitting.0.outcome().is_none() {
                let _ = sitting.play(0, seconds, play);
            }
        }
        if sitting.0.outcome().is_none() {
            sitting.0.apply(MatchTime(1000 * seconds), Input::Leave(Seat(0))).unwrap();
        }
        sitting.0.outcome().unwrap()
    }
}
