//! Bringing a room back from the store: when someone arrives, and after a panic.

use std::sync::Arc;

use tokio::{sync::mpsc, time::Instant};

use super::{
    Rooms,
    handle::{Message, ROOM_FAULT},
    live::Live,
    party::Party,
    room::Room,
    saving::Saving,
};
use crate::{
    base::{Refusal, RoomCode},
    engine::{Change, Input, RoomConfig, Seat},
    store::{self, Db, StoreError, StoredMatch},
};

/// A match that panics this often is given up, or its room would do nothing else.
const MOST_FAULTS: u32 = 3;

/// A room's whole life as a task.
pub(super) async fn run(
    rooms: Rooms,
    code: RoomCode,
    config: Option<RoomConfig>,
    mut inbox: mpsc::UnboundedReceiver<Message>,
) {
    let refusal = match Box::pin(wake(rooms.clone(), code, config)).await {
        Ok(mut room) => return room.run(&mut inbox).await,
        Err(refusal) => refusal,
    };
    while let Some(message) = inbox.recv().await {
        if let Some(reply) = message.reply {
            let _ = reply.send(Err(refusal.clone()));
        }
        if rooms.close_door(code) {
            return;
        }
    }
}

async fn wake(
    rooms: Rooms,
    code: RoomCode,
    config: Option<RoomConfig>,
) -> Result<Box<Room>, Refusal> {
    let (party, stored) = match (rooms.0.store.read(move |db| load(db, code)).await?, config) {
        // A hall follows the config as it is now, from its next round.
        (Some((party, stored)), Some(config)) => (Party { config: config.into(), ..party }, stored),
        (Some(found), None) => found,
        (None, Some(config)) => (Party::new(config), None),
        (None, None) => return Err("That room has closed".into()),
    };
    let mut room = Box::new(Room::new(rooms, code, party));
    if let Some(stored) = stored
        && let Err(why) = room.resume(stored)
    {
        room.void_match(&why).await;
        return Err(why);
    }
    Ok(room)
}

fn load(db: Db, code: RoomCode) -> store::Result<Option<(Party, Option<StoredMatch>)>> {
    let Some((party, unfinished)) = db.room(code)? else { return Ok(None) };
    let mut party: Party = serde_json::from_str(&party)
        .map_err(|error| StoreError::Damaged(format!("a saved room is damaged: {error}")))?;
    let mut members = Vec::new();
    for mut member in party.members {
        if let Some(row) = db.player(member.player.id)?.filter(|row| !row.deleted) {
            member.player = row.player;
            members.push(member);
        }
    }
    party.members = members;
    // Someone who was away when the last match ended comes back to its result.
    let last = party.last_match.filter(|_| !party.config.access.is_hall());
    let stored = unfinished.or(last).map(|id| db.stored_match(id)).transpose()?.flatten();
    Ok(Some((party, stored.filter(|it| unfinished.is_some() || it.outcome.is_some()))))
}

impl Room {
    fn resume(&mut self, stored: StoredMatch) -> Result<(), Refusal> {
        let rules = self.rooms.0.rulebook.exact(&stored.config.rules, stored.version)?;
        let game = (rules.restore)(&stored.snapshot)?;
        let mut live = Live::new(stored.id, rules, game, stored.seats, stored.clock);
        (live.logged, live.counted) = (stored.logged, live.over);
        // After a crash, nobody was there to be seen leaving.
        for seat in (0..live.seats.len()).map(Seat::at) {
            let is_person = live.seats[seat.index()].occupant.id().is_some();
            if is_person && live.apply(Input::Away(seat)).is_ok_and(|it| it != Change::Nothing) {
                self.saving.note_change();
            }
        }
        live.show(Some(Arc::default()));
        self.grace_until =
            (!live.over && !rules.grace.is_zero()).then(|| Instant::now() + rules.grace);
        self.live = Some(live);
        Ok(())
    }

    async fn void_match(&mut self, why: &Refusal) {
        self.live = None;
        if let Some(id) = self.party.last_match {
            tracing::error!(r#match = %id, %why, "gave up a match that cannot be played on");
            let _ = self.rooms.0.store.write(move |db| db.void_match(id)).await;
        }
    }

    /// Goes back to the last save, keeping everyone who is here.
    pub async fn recover(&mut self) {
        self.rooms.0.metrics.panics.inc();
        tracing::error!(r#match = ?self.party.last_match.map(|id| id.0), "a room panicked");
        self.faults += 1;
        let counted = self.live.take().is_some_and(|live| live.counted);
        self.await_save().await;
        self.saving = Saving::default();
        let code = self.code;
        let resumed = match self.rooms.0.store.read(move |db| load(db, code)).await {
            Ok(Some((_, Some(stored)))) if self.faults < MOST_FAULTS && !counted => {
                let resume = std::panic::AssertUnwindSafe(|| self.resume(stored));
                std::panic::catch_unwind(resume).unwrap_or_else(|_| Err(ROOM_FAULT.into()))
            }
            _ => Err("This match kept failing, and has been given up".into()),
        };
        if let Err(why) = resumed {
            self.void_match(&why).await;
            self.dismiss_everyone(&why);
        }
        self.find_seats();
        self.publishing.hurry();
        self.regulate_clock();
        let publish = std::panic::AssertUnwindSafe(|| self.publish_if_due());
        if std::panic::catch_unwind(publish).is_err() {
            self.dismiss_everyone(&ROOM_FAULT.into());
        }
    }
}
