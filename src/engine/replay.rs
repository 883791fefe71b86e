//! Plays a match again from its opening and its inputs.

use std::sync::Arc;

use serde_json::Value;

use super::{Change, Entry, Input, Log, Match, MatchTime, Opening, Rules, log::Cursor};
use crate::base::Refusal;

#[derive(Clone)]
pub struct Recording {
    pub rules: Rules,
    pub options: Value,
    pub opening: Opening,
    pub log: Arc<Log>,
    pub end: MatchTime,
}

pub struct Replay {
    recording: Recording,
    game: Box<dyn Match>,
    now: MatchTime,
    cursor: Cursor,
    frame: usize,
}

impl Replay {
    pub fn new(recording: Recording) -> Result<Self, Refusal> {
        let game = (recording.rules.start)(&recording.options, &recording.opening)?;
        Ok(Self { recording, game, now: MatchTime::default(), cursor: Cursor::default(), frame: 0 })
    }

    /// The match as it was at `end`, from an earlier state of it and the entries since.
    pub fn catch_up(
        game: &mut dyn Match,
        entries: &[Entry],
        end: MatchTime,
    ) -> Result<(), Refusal> {
        let tick_until = |game: &mut dyn Match, time: MatchTime| {
            while let Some(due) = game.deadline().filter(|&due| due <= time) {
                game.apply(due, &Input::Tick)?;
            }
            Ok(())
        };
        for Entry(time, input) in entries {
            tick_until(game, *time)?;
            game.apply(*time, input)?;
        }
        tick_until(game, end)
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

    /// When the next tick or input comes.
    pub fn next_time(&self) -> Option<MatchTime> {
        let next_entry = self.recording.log.read(self.cursor).map(|(_, after)| after.time);
        self.due_tick().or(next_entry)
    }

    /// What [`Self::advance`] will play, unless that is a tick.
    pub fn next_input(&self) -> Option<&Input<Value>> {
        let (input, _) = self.recording.log.read(self.cursor)?;
        self.due_tick().is_none().then_some(input)
    }

    /// The time of the tick that comes before the next input, if one does.
    fn due_tick(&self) -> Option<MatchTime> {
        let next_entry = self.recording.log.read(self.cursor);
        let horizon = next_entry.map_or(self.recording.end, |(_, after)| after.time);
        self.game.deadline().filter(|&deadline| deadline <= horizon)
    }

    /// Plays one tick or input. Returns whether it could be seen, or `None` at the end.
    pub fn advance(&mut self) -> Result<Option<bool>, Refusal> {
        let (time, input, cursor) = match (self.due_tick(), self.recording.log.read(self.cursor)) {
            (Some(deadline), _) => (deadline, &Input::Tick, self.cursor),
            (None, Some((input, after))) => (after.time, input, after),
            (None, None) => return Ok(None),
        };
        let visible = self.game.apply(time, input)? >= Change::Shown;
        (self.now, self.cursor) = (time, cursor);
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

    pub fn rewind(&mut self) -> Result<(), Refusal> {
        *self = Self::new(self.recording.clone())?;
        Ok(())
    }
}
