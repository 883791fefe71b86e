//! What people wrote or drew that is shown to nobody again. The match keeps it, so that it plays
//! and replays to the same result, and it is left out of every view.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Input, Recording, Replay, Seat};
use crate::base::Refusal;

#[derive(Clone, Debug, Default)]
pub struct Censor {
    /// The seats whose player is deleted or banned. All of their work is hidden.
    pub seats: BTreeSet<Seat>,
    /// Work that the host took away, by round and author. The author is `None` for the pack's own.
    pieces: BTreeSet<(usize, Option<Seat>)>,
}

impl Censor {
    /// For a match that is being played, which hides by itself what the host takes away.
    pub fn of_seats(seats: BTreeSet<Seat>) -> Self {
        Self { seats, pieces: BTreeSet::new() }
    }

    /// A replay shows moments from before a piece was taken away, so this looks ahead to the end.
    pub fn of_replay(recording: &Recording, seats: BTreeSet<Seat>) -> Result<Self, Refusal> {
        let mut censor = Self::of_seats(seats);
        if recording.rules.properties.is_moderated() {
            let mut replay = Replay::new(recording.clone())?;
            while replay.advance()?.is_some() {
                censor.pieces.extend(replay.game().round().removed);
            }
        }
        Ok(censor)
    }

    pub fn is_empty(&self) -> bool {
        self.seats.is_empty() && self.pieces.is_empty()
    }

    pub fn hides(&self, round: usize, author: Option<Seat>) -> bool {
        author.is_some_and(|seat| self.seats.contains(&seat))
            || self.pieces.contains(&(round, author))
    }
}

/// The moves in which a seat wrote or drew, in order, without those that were taken away.
pub fn work_of(seat: Seat, recording: Recording) -> Result<Vec<Value>, Refusal> {
    let censor = Censor::of_replay(&recording, BTreeSet::new())?;
    let work_in = recording.rules.work_in;
    let (mut replay, mut moves) = (Replay::new(recording)?, Vec::new());
    loop {
        if let Some(Input::Act(mover, action)) = replay.next_input()
            && *mover == seat
            && work_in(action).is_some()
            && !censor.hides(replay.game().round().number, Some(seat))
        {
            moves.push(action.clone());
        }
        if replay.advance()?.is_none() {
            return Ok(moves);
        }
    }
}
