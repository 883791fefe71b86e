//! What a room needs from the store: to wake, and to start a match.

use tokio::time::Instant;

use super::{
    Rooms,
    party::{Member, NextEvening, Party},
    room::{Now, Room},
};
use crate::{
    base::{Player, PlayerId, Refusal, RoomCode, refuse},
    engine::{RoomConfig, Seed},
    store::{self, Db, StoreError, StoredMatch},
};

/// An error in reading changes nothing, so the next arrival simply tries again.
pub async fn wake(
    rooms: &Rooms,
    code: RoomCode,
    config: Option<RoomConfig>,
) -> Result<Box<Room>, Refusal> {
    let store = &rooms.0.store;
    let (party, matches) = match (store.read(move |db| load(db, code)).await?, config) {
        (Some((mut party, matches)), Some(config)) => {
            party.schedule.follow(config);
            (party, matches)
        }
        (Some(found), None) => found,
        (None, Some(config)) => (Party::new(config, rand::random()), Vec::new()),
        (None, None) => refuse!(NotFound: "That room has closed"),
    };
    let now = Now { instant: Instant::now(), date: store.clock().now(), is_strained: false };
    Ok(Room::wake(code, party, matches, rooms.0.games.clone(), Seed(rand::random()), now).into())
}

fn load_party(db: Db, code: RoomCode) -> store::Result<Option<Party>> {
    let Some(party) = store::rooms::party(db, code)? else { return Ok(None) };
    let mut party: Party = serde_json::from_str(&party)
        .map_err(|error| StoreError::Damaged(format!("a saved room is damaged: {error}")))?;
    party.read_names(|id| {
        store::players::get(db, id).map(|row| row.filter(|row| !row.deleted).map(|row| row.player))
    })?;
    Ok(Some(party))
}

fn load(db: Db, code: RoomCode) -> store::Result<Option<(Party, Vec<StoredMatch>)>> {
    let Some(party) = load_party(db, code)? else { return Ok(None) };
    let mut matches = Vec::new();
    for &id in &party.matches {
        matches.extend(store::matches::get(db, id)?);
    }
    Ok(Some((party, matches)))
}

/// A private room from outside, as it was last stored.
#[derive(Default)]
pub struct RoomPreview {
    /// Leaves out guests who have been away so long that their nicknames are free again.
    pub members: Vec<Player>,
    pub present: Vec<Player>,
    /// The guests who are away. The last to leave comes first.
    pub absent_guests: Vec<Member>,
    /// Why the one who asks would be turned away, if they would.
    pub refusal: Option<Refusal>,
}

impl Rooms {
    /// A club's name and its next evening, if it has one.
    pub async fn next_evening(
        &self,
        code: RoomCode,
    ) -> Result<Option<(String, NextEvening)>, Refusal> {
        let party = self.0.store.read(move |db| load_party(db, code)).await?;
        let now = self.0.store.clock().now();
        Ok(party.and_then(|it| it.club.name().cloned().zip(it.club.next_evening(&it.members, now))))
    }

    /// `None` if it is not a private room.
    pub async fn preview(
        &self,
        code: RoomCode,
        asker: PlayerId,
    ) -> Result<Option<RoomPreview>, Refusal> {
        let party = self.0.store.read(move |db| load_party(db, code)).await?;
        let Some(party) = party.filter(|party| party.config().access.is_private()) else {
            return Ok(None);
        };
        let now = self.0.store.clock().now();
        let is_here = |it: &&Member| self.0.presence.private_rooms_of(it.id()).contains(&code);
        let has_name = |it: &&Member| it.id() == asker || is_here(it) || !it.is_lapsed(now);
        let all = || party.members.all().iter();
        let is_absent_guest = |it: &&Member| {
            it.player.guest && it.nickname.is_some() && !it.is_lapsed(now) && !is_here(it)
        };
        let mut absent_guests: Vec<_> = all().filter(is_absent_guest).cloned().collect();
        absent_guests.sort_by_key(|member| std::cmp::Reverse(member.seen));
        Ok(Some(RoomPreview {
            members: all().filter(has_name).map(|member| member.player.clone()).collect(),
            present: all().filter(is_here).map(|member| member.player.clone()).collect(),
            absent_guests,
            refusal: party.members.check_door(asker, false).err(),
        }))
    }
}
