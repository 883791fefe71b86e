//! A match's inputs, as they are stored and as a replay holds them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::{Input, MatchTime};

/// One line of a match's log. Ticks are not logged: each happens exactly at its deadline, before
/// any input of that time or later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry(pub MatchTime, pub Input<Value>);

/// A whole log at two or three bytes an entry. A long match repeats a few inputs, so each is kept
/// once, and an entry is two varints: the time since the last, and the number of its input.
#[derive(Default)]
pub struct Log {
    inputs: Vec<Input<Value>>,
    entries: Vec<u8>,
}

/// A position in a log, and the time of the entry before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    offset: usize,
    pub time: MatchTime,
}

impl Log {
    pub fn of(entries: &[Entry]) -> Self {
        let mut builder = LogBuilder::default();
        let json = serde_json::to_string(entries).expect("entries are plain data");
        builder.add(&json).expect("entries are read as they are written");
        builder.finish()
    }

    pub fn has_a_move(&self) -> bool {
        self.inputs.iter().any(|input| matches!(input, Input::Act(..)))
    }

    /// The input at the cursor, and the cursor after it.
    pub(super) fn read(&self, cursor: Cursor) -> Option<(&Input<Value>, Cursor)> {
        let mut offset = cursor.offset;
        let time = MatchTime(cursor.time.0.wrapping_add(self.read_varint(&mut offset)?));
        let input = self.inputs.get(self.read_varint(&mut offset)? as usize)?;
        Some((input, Cursor { offset, time }))
    }

    /// Seven bits to a byte, lowest first. The top bit says that more follow.
    fn write_varint(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.entries.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.entries.push(number as u8);
    }

    fn read_varint(&self, offset: &mut usize) -> Option<u64> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = *self.entries.get(*offset)?;
            *offset += 1;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
            shift += 7;
        }
    }
}

#[derive(Default)]
pub struct LogBuilder {
    log: Log,
    numbers: HashMap<String, u64>,
    last_time: MatchTime,
}

impl LogBuilder {
    /// Adds a JSON array of [`Entry`].
    pub fn add(&mut self, entries: &str) -> serde_json::Result<()> {
        for (time, input) in serde_json::from_str::<Vec<(MatchTime, &RawValue)>>(entries)? {
            if !self.numbers.contains_key(input.get()) {
                self.numbers.insert(input.get().into(), self.log.inputs.len() as u64);
                self.log.inputs.push(serde_json::from_str(input.get())?);
            }
            self.log.write_varint(time.0.wrapping_sub(self.last_time.0));
            self.log.write_varint(self.numbers[input.get()]);
            self.last_time = time;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Log {
        self.log.entries.shrink_to_fit();
        self.log
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Seat;

    #[test]
    fn entries_come_back_as_they_went_in() {
        let times = [0, 0, 127, 255, 70_000, u64::MAX, 5].into_iter().cycle().map(MatchTime);
        let inputs = (0..600).map(|at| Input::Act(Seat(at % 300), "up".into()));
        let entries: Vec<_> = times.zip(inputs).map(|(time, input)| Entry(time, input)).collect();
        let (log, mut cursor, mut read) = (Log::of(&entries), Cursor::default(), Vec::new());
        while let Some((input, next)) = log.read(cursor) {
            read.push(Entry(next.time, input.clone()));
            cursor = next;
        }
        assert_eq!((read, log.inputs.len()), (entries, 300));
    }
}
