//! When a room writes itself to the store, and what it does when it cannot.

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;

use super::{live::Unsaved, room::Room};
use crate::{
    base::Refusal,
    engine::Access,
    store::{self, News, Pending, RoomRow, RoomSave, Urgency},
};

/// With a step and the writer's wait for company on top, a crash loses at most a second.
const SAVE_WITHIN: Duration = Duration::from_millis(750);
/// A save may wait this long for the match's next tick, and so spare the room a wake-up.
const SLACK: Duration = Duration::from_millis(125);
const RETRY_AFTER: Duration = Duration::from_secs(1);

struct InFlight {
    result: Pending<News>,
    party: bool,
    taken: Unsaved,
}

#[derive(Default)]
pub(super) struct Saving {
    /// Why the last save failed. Play stops until one succeeds.
    pub trouble: Option<String>,
    party_changed: bool,
    due: Option<Instant>,
    in_flight: Option<InFlight>,
}

impl Saving {
    pub fn note_change(&mut self) {
        self.due.get_or_insert_with(|| Instant::now() + SAVE_WITHIN);
    }

    pub fn note_party_change(&mut self) {
        self.party_changed = true;
        self.note_change();
    }

    /// When to wake for saving, given when the match will wake the room anyway.
    pub fn due(&self, next_tick: Option<Instant>) -> Option<Instant> {
        let unchecked = self.in_flight.as_ref().filter(|_| next_tick.is_none());
        let due = self.due.or(unchecked.map(|_| Instant::now() + SAVE_WITHIN))?;
        next_tick.is_none_or(|tick| tick > due + SLACK).then_some(due)
    }
}

impl Room {
    fn room_row(&self) -> RoomRow {
        let mut party = self.party.clone();
        let played = party.round > 0 || party.last_match.is_some();
        if party.config.access.is_hall() {
            party.members.clear();
        }
        let listed = party.members.iter().filter(|it| party.is_private() && !(it.parted && played));
        RoomRow {
            game: party.config.game.clone(),
            title: party.config.title.clone(),
            places: listed.map(|member| member.player.id).collect(),
            played,
            unfinished: self.live.as_ref().filter(|live| !live.over).map(|live| live.id),
            party: serde_json::to_string(&party).expect("a party is plain data"),
        }
    }

    fn begin_save(&mut self, urgency: Urgency) {
        let ending = self.unfinished().is_some_and(|live| live.over);
        if ending {
            self.close_match();
        }
        let party = std::mem::take(&mut self.saving.party_changed) || ending;
        let live = self.live.as_mut().filter(|live| !live.is_settled());
        let taken = live.map(|live| std::mem::take(&mut live.unsaved)).unwrap_or_default();
        let save = RoomSave {
            code: self.code,
            room: party.then(|| self.room_row()),
            progress: self.unfinished().map(|live| live.progress(&taken)),
        };
        let result = self.rooms.0.store.write_with(urgency, move |db| db.save_room(save));
        (self.saving.due, self.saving.in_flight) = (None, Some(InFlight { result, party, taken }));
    }

    /// Returns the news if the save was stored.
    fn end_save(&mut self, result: store::Result<News>) -> Option<News> {
        let InFlight { party, taken, .. } = self.saving.in_flight.take()?;
        let trouble = result.as_ref().err().map(ToString::to_string);
        if self.saving.trouble != trouble {
            self.saving.trouble = trouble;
            self.regulate_clock();
            self.publishing.room_changed();
            self.publishing.hurry();
        }
        match (&result, &mut self.live) {
            (Ok(_), Some(live)) => live.logged += taken.entries.len() as u32,
            (Err(_), Some(live)) => live.unsaved.restore(taken),
            (_, None) => {}
        }
        if result.is_err() {
            self.saving.party_changed |= party;
            self.saving.due = Some(Instant::now() + RETRY_AFTER);
        }
        result.ok()
    }

    pub fn check_save(&mut self) {
        if let Some(result) = self.saving.in_flight.as_mut().and_then(|it| it.result.check()) {
            self.end_save(result);
        }
    }

    pub async fn await_save(&mut self) -> Option<News> {
        let result = (&mut self.saving.in_flight.as_mut()?.result).await;
        self.end_save(result)
    }

    /// Saves, and only then lets viewers see the match as it now is.
    pub async fn save_now(&mut self) {
        if self.saving.in_flight.is_some() {
            // An urgent write takes the waiting ones with it.
            drop(self.rooms.0.store.write(|_| Ok(())));
            self.await_save().await;
        }
        self.begin_save(Urgency::Now);
        let Some(news) = self.await_save().await else { return };
        if let Some(live) = self.live.as_mut().filter(|live| !live.is_settled()) {
            live.show(Some(Arc::new(news)));
            if live.over {
                self.match_settled();
            }
        }
        self.publishing.hurry();
    }

    pub async fn save_if_due(&mut self) {
        if self.saving.due.is_none_or(|due| due > Instant::now()) {
            return;
        }
        // Waiting here holds the match, which is what keeps a slow disk from costing more play.
        self.await_save().await;
        match self.saving.trouble {
            Some(_) => Box::pin(self.save_now()).await,
            None => self.begin_save(Urgency::Soon),
        }
    }

    pub async fn flush(&mut self) -> Result<(), Refusal> {
        let outstanding = self.saving.due.is_some() || self.saving.in_flight.is_some();
        if outstanding && self.saving.trouble.is_none() {
            self.save_now().await;
        }
        self.saving.trouble.clone().map_or(Ok(()), |why| Err(why.into()))
    }

    /// Returns whether the room has gone to sleep.
    pub async fn try_to_sleep(&mut self) -> bool {
        if self.flush().await.is_err() {
            return false;
        }
        let disposable = matches!(self.party.config.access, Access::Solo | Access::Queue(_));
        let deserted = self.party.is_private() && self.party.members.is_empty();
        if (disposable || deserted) && self.unfinished().is_none() && !self.rooms.is_stopping() {
            let code = self.code;
            let _ = self.rooms.0.store.write(move |db| db.delete_room(code)).await;
        }
        self.rooms.close_door(self.code)
    }
}
