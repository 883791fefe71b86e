//! What has happened in a match since it was last stored.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    engine::{Entry, Seat},
    store::MatchStart,
};

/// Other saves add only to the log. This bounds what must be played again on waking.
const SAVES_TO_A_SNAPSHOT: u8 = 64;

#[derive(Default)]
pub struct Batch {
    pub start: Option<Arc<MatchStart>>,
    pub entries: Vec<Entry>,
    /// The seats whose rows have changed.
    pub seats: BTreeSet<Seat>,
    /// Something in it must be stored before it is seen.
    pub is_durable: bool,
}

#[derive(Default)]
pub struct Journal {
    unsaved: Batch,
    /// What the save that is under way holds.
    saving: Option<Batch>,
    /// How many entries are known to be stored.
    logged: u32,
    saves_until_snapshot: u8,
}

impl Journal {
    pub fn of_new_match(start: MatchStart, seats: usize) -> Self {
        let (start, seats) = (Some(start.into()), (0..seats).map(Seat::at).collect());
        let unsaved = Batch { start, entries: Vec::new(), seats, is_durable: true };
        Self { unsaved, ..Self::default() }
    }

    pub fn of_stored_match(logged: u32) -> Self {
        Self { logged, ..Self::default() }
    }

    pub fn logged(&self) -> u32 {
        self.logged
    }

    /// How many entries there are, stored or not.
    pub fn entries(&self) -> u32 {
        let saving = self.saving.as_ref().map_or(0, |batch| batch.entries.len());
        self.logged + (saving + self.unsaved.entries.len()) as u32
    }

    /// Whether something has happened that must be stored before it is seen.
    pub fn is_ahead(&self) -> bool {
        self.unsaved.is_durable || self.saving.as_ref().is_some_and(|batch| batch.is_durable)
    }

    pub fn add(&mut self, entry: Entry) {
        self.unsaved.entries.push(entry);
    }

    pub fn note_seat(&mut self, seat: Seat) {
        self.unsaved.seats.insert(seat);
    }

    pub fn note_durable_change(&mut self) {
        self.unsaved.is_durable = true;
    }

    pub fn ask_for_snapshot(&mut self) {
        self.saves_until_snapshot = 0;
    }

    /// Whether the save that is beginning holds the whole state. `is_wanted` makes it do so.
    pub fn takes_snapshot(&mut self, is_wanted: bool) -> bool {
        let is_whole = is_wanted || self.saves_until_snapshot == 0;
        self.saves_until_snapshot =
            if is_whole { SAVES_TO_A_SNAPSHOT } else { self.saves_until_snapshot - 1 };
        is_whole
    }

    pub fn begin_save(&mut self) -> &Batch {
        self.saving.insert(std::mem::take(&mut self.unsaved))
    }

    /// Returns whether it stored something that could not be seen before. What a failed save held
    /// goes into the next.
    pub fn end_save(&mut self, is_stored: bool) -> bool {
        let Some(mut batch) = self.saving.take() else { return false };
        if is_stored {
            self.logged += batch.entries.len() as u32;
            return batch.is_durable;
        }
        batch.entries.append(&mut self.unsaved.entries);
        batch.seats.append(&mut self.unsaved.seats);
        batch.is_durable |= self.unsaved.is_durable;
        (self.unsaved, self.saves_until_snapshot) = (batch, 0);
        false
    }
}
