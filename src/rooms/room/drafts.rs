//! Writing that has not been sent. The room hands it in as time runs out, so that it neither cuts
//! the step short nor misses it. Until then it is in no log, and nobody sees it.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Room, event::ViewerId};
use crate::engine::{Input, MatchId, Seat};

/// Each is its seat's, so that it outlasts a lost connection.
pub type Drafts = BTreeMap<(MatchId, Seat), Value>;

impl Room {
    pub(super) fn keep_draft(&mut self, id: ViewerId, action: Option<Value>) {
        let place = self.audience.get(id).and_then(|viewer| viewer.table.zip(viewer.seat));
        let Some((table, seat)) = place else { return };
        let Some(live) = self.tables.find(table) else { return };
        match action.filter(|action| (live.rules.work_in)(action).is_some_and(|it| it.is_text())) {
            Some(action) => self.drafts.insert((table, seat), action),
            None => self.drafts.remove(&(table, seat)),
        };
    }

    /// Comes just before a tick. A move is always timed short of a deadline that has yet to tick.
    pub(super) fn hand_in_drafts(&mut self) {
        let is_over = |table| {
            let due =
                self.tables.find(table).and_then(|live| Some((live, live.game().deadline()?)));
            due.is_none_or(|(live, due)| {
                live.clock().instant_of(due).is_some_and(|at| at <= self.now.instant)
            })
        };
        let due: Vec<_> = self.drafts.extract_if(.., |(table, _), _| is_over(*table)).collect();
        for ((table, seat), action) in due {
            let Some(live) = self.tables.find_mut(table) else { continue };
            if !live.game().awaited().contains(&seat) || live.hidden_seats().contains(&seat) {
                continue;
            }
            // One that is refused, such as the truth itself, has no time left to be changed.
            if let Ok(change) = live.apply(Input::Act(seat, action), self.now.instant) {
                live.note_move(seat, true);
                self.match_changed(change, None);
            }
        }
    }
}
