//! What a room needs from the store: to wake, and to start a match.

use std::sync::Arc;

use tokio::time::Instant;

use super::{
    Rooms,
    room::{Now, Party, Preparation, Room},
};
use crate::{
    base::{Player, PlayerId, Refusal, RoomCode, refuse},
    engine::{RoomConfig, Seed, SeedOrigin},
    store::{self, Db, Occupant, Store, StoreError, StoredMatch},
};

/// An error in reading changes nothing, so the next arrival simply tries again.
pub async fn wake(
    rooms: &Rooms,
    code: RoomCode,
    config: Option<RoomConfig>,
) -> Result<Box<Room>, Refusal> {
    let store = &rooms.0.store;
    let (party, matches) = match (store.read(move |db| load(db, code)).await?, config) {
        // A hall follows the config as it is now, from its next round.
        (Some((party, matches)), Some(config)) => {
            (Party { config: config.into(), ..party }, matches)
        }
        (Some(found), None) => found,
        (None, Some(config)) => (Party::new(config, rand::random()), Vec::new()),
        (None, None) => refuse!(NotFound: "That room has closed"),
    };
    let now = Now { instant: Instant::now(), date: store.clock().now(), is_strained: false };
    Ok(Room::wake(code, party, matches, rooms.0.rulebook.clone(), Seed(rand::random()), now).into())
}

fn load_party(db: Db, code: RoomCode) -> store::Result<Option<Party>> {
    let Some(party) = db.room(code)? else { return Ok(None) };
    let mut party: Party = serde_json::from_str(&party)
        .map_err(|error| StoreError::Damaged(format!("a saved room is damaged: {error}")))?;
    read_names(db, &mut party)?;
    Ok(Some(party))
}

fn load(db: Db, code: RoomCode) -> store::Result<Option<(Party, Vec<StoredMatch>)>> {
    let Some(party) = load_party(db, code)? else { return Ok(None) };
    let mut matches = Vec::new();
    for id in party.matches_to_load() {
        matches.extend(db.stored_match(id)?);
    }
    Ok(Some((party, matches)))
}

/// A party is stored with ids in place of names. Those who have been deleted lose their place.
fn read_names(db: Db, party: &mut Party) -> store::Result<()> {
    let stored = |id| db.player(id).map(|row| row.filter(|row| !row.deleted).map(|row| row.player));
    for mut member in std::mem::take(&mut party.members) {
        if let Some(player) = stored(member.player.id)? {
            member.set_player(player.going_by(member.nickname.as_ref()));
            party.members.push(member);
        }
    }
    for member in &mut party.removed {
        if let Some(player) = stored(member.player.id)? {
            member.player = player;
        }
    }
    for contestant in party.contest.iter_mut().flat_map(|contest| &mut contest.contestants) {
        let gone = Player { name: Occupant::Gone.name(), ..contestant.player };
        contestant.player = stored(contestant.player.id)?.unwrap_or(gone);
    }
    Ok(())
}

impl Rooms {
    /// Who has a place in a room, as it was last stored. `None` if it is not a private room.
    pub async fn private_members(&self, code: RoomCode) -> Result<Option<Vec<Player>>, Refusal> {
        let party = self.0.store.read(move |db| load_party(db, code)).await?;
        let private = party.filter(|party| party.config.access.is_private());
        Ok(private.map(|party| party.members.into_iter().map(|member| member.player).collect()))
    }
}

pub async fn prepare(
    store: Store,
    code: RoomCode,
    config: Arc<RoomConfig>,
    rivals: Vec<PlayerId>,
) -> Result<Box<Preparation>, Refusal> {
    let seeds = store.clone();
    let read = move |db: Db| {
        let today = db.now.day();
        let daily = seeds.daily_seed(&config.rules, today);
        let seed = match config.rival.map(|id| db.stored_match(id)).transpose()? {
            Some(Some(run)) if run.opening.seed != daily => {
                Some((run.opening.seed, SeedOrigin::Borrowed))
            }
            Some(None) => refuse!(NotFound: "That run is gone"),
            None if let Some(rival) = config.house_rival
                && rival.day != today =>
            {
                Some((seeds.daily_seed(&config.rules, rival.day), SeedOrigin::Borrowed))
            }
            None if !config.daily => None,
            _ => Some((daily, SeedOrigin::Daily(today))),
        };
        Ok((seed, db.room_record(code, &config.rules)?, db.meetings_today(&rivals)?))
    };
    let (seed, room_record, meetings) = store.read(read).await?;
    Ok(Preparation { id: store.new_match_id(), seed, room_record, meetings }.into())
}
