//! Plays a match again from its opening and its inputs.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Change, Input, Match, MatchTime, Opening, Rules};
use crate::base::Refusal;

/// One line of a match's log. Ticks are not logged: each happens exactly at its deadline, before
/// any input of that time or later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry(pub MatchTime, pub Input<Value>);

pub struct Recording {
    pub rules: Rules,
    pub options: Value,
    pub opening: Opening,
    pub log: Vec<Entry>,
    pub end: MatchTime,
}

pub struct Replay {
    recording: Recording,
    game: Box<dyn Match>,
    now: MatchTime,
    next_entry: usize,
    frame: usize,
}

impl Replay {
    pub fn new(recording: Recording) -> Result<Self, Refusal> {
        let game = (recording.rules.start)(&recording.options, &recording.opening)?;
        Ok(Self { recording, game, now: MatchTime::default(), next_entry: 0, frame: 0 })
    }

    pub fn game(&self) -> &dyn Match {
        &*self.game
    }

    pub fn now(&self) -> MatchTime {
        self.now
    }

    /// How many visible changes have been played.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// When the next tick or input comes, and the input's place in the log if it is one.
    fn upcoming(&self) -> Option<(MatchTime, Option<usize>)> {
        let entry = self.recording.log.get(self.next_entry);
        let horizon = entry.map_or(self.recording.end, |entry| entry.0);
        match self.game.deadline() {
            Some(deadline) if deadline <= horizon => Some((deadline, None)),
            _ => entry.map(|entry| (entry.0, Some(self.next_entry))),
        }
    }

    pub fn next_time(&self) -> Option<MatchTime> {
        self.upcoming().map(|(time, _)| time)
    }

    /// Plays one tick or input. Returns whether it could be seen, or nothing at the end.
    pub fn advance(&mut self) -> Result<Option<bool>, Refusal> {
        let Some((time, entry)) = self.upcoming() else { return Ok(None) };
        let input = entry.map_or(&Input::Tick, |entry| &self.recording.log[entry].1);
        let visible = self.game.apply(time, input)? >= Change::Shown;
        self.now = time;
        self.next_entry += usize::from(entry.is_some());
        self.frame += usize::from(visible);
        Ok(Some(visible))
    }

    /// Plays up to the next visible change. Returns false at the end.
    pub fn step(&mut self) -> Result<bool, Refusal> {
        while let Some(visible) = self.advance()? {
            if visible {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes to a frame, or to the end if there are fewer.
    pub fn seek(&mut self, frame: usize) -> Result<(), Refusal> {
        if frame < self.frame {
            let Recording { rules, options, opening, .. } = &self.recording;
            self.game = (rules.start)(options, opening)?;
            (self.now, self.next_entry, self.frame) = (MatchTime::default(), 0, 0);
        }
        while self.frame < frame && self.step()? {}
        Ok(())
    }
}
