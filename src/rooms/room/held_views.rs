//! Holds back what viewers are sent while a change to the room is being stored, so that nobody sees
//! what a crash could take back. A match needs none of this: it keeps a position that may be seen.

use std::{collections::VecDeque, sync::Arc};

use super::{event::Effect, saver::Saver};
use crate::rooms::view::RoomState;

/// A client sends nothing more until it has its reply, so little can pile up here.
#[derive(Default)]
pub struct HeldViews {
    /// The number of the save that holds the latest change that may not be seen yet.
    until_save: u64,
    /// In order, each with the save that it waits for.
    held: VecDeque<(u64, Effect)>,
    /// The room as viewers last saw it, for as long as it has a change that they may not see.
    last_seen: Option<Arc<RoomState>>,
}

impl HeldViews {
    /// `shown` is the room as it was described before the change.
    pub fn extend_to(&mut self, save: u64, shown: Arc<RoomState>) {
        self.until_save = save;
        self.last_seen.get_or_insert(shown);
    }

    #[cfg(test)]
    pub fn is_in_force(&self) -> bool {
        self.last_seen.is_some()
    }

    /// Returns the effects that can be carried out now, with any held ones whose save has ended.
    pub fn pass(&mut self, effects: Vec<Effect>, saver: &Saver) -> Vec<Effect> {
        let Some(last_seen) = &mut self.last_seen else { return effects };
        let (to_viewers, mut passed): (Vec<_>, Vec<_>) =
            effects.into_iter().partition(Effect::reaches_a_viewer);
        self.held.extend(to_viewers.into_iter().map(|effect| (self.until_save, effect)));
        while let Some((_, mut effect)) = self.held.pop_front_if(|(save, _)| *save <= saver.ended())
        {
            if let Effect::Show { view, .. } = &mut effect {
                if saver.trouble().is_some() {
                    // They must be told why play has stopped, and can still talk.
                    *last_seen = last_seen.with_halt_and_chat_of(&view.room);
                    view.room = last_seen.clone();
                } else {
                    *last_seen = view.room.clone();
                }
            }
            passed.push(effect);
        }
        if self.until_save <= saver.ended() && saver.trouble().is_none() {
            *self = Self::default();
        }
        passed
    }
}

impl Effect {
    fn reaches_a_viewer(&self) -> bool {
        use Effect::{Alert, Dismiss, Reply, Show, Tell};
        matches!(self, Show { .. } | Dismiss(..) | Reply(..) | Alert(..) | Tell(..))
    }
}
