//! A visitor's clubs, and the other rooms that they keep.

use super::Visitor;
use crate::{
    base::{Refusal, RoomCode, refuse},
    store::{Club, KeptRoom},
};

#[derive(Clone, Copy)]
pub struct ClubService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl ClubService<'_> {
    pub async fn all(self) -> Result<Vec<Club>, Refusal> {
        self.visitor.read(|db, id| db.clubs(id)).await
    }

    /// Clubs, and then the other rooms that this player has a place in and that have been played in.
    pub async fn kept_rooms(self) -> Result<Vec<KeptRoom>, Refusal> {
        self.visitor.read(|db, id| db.kept_rooms(id)).await
    }

    pub async fn club_rooms(self) -> Result<Vec<KeptRoom>, Refusal> {
        let mut rooms = self.kept_rooms().await?;
        rooms.retain(|room| room.club.is_some());
        Ok(rooms)
    }

    /// Someone else's club looks like one that does not exist.
    pub async fn own_club(self, code: RoomCode) -> Result<KeptRoom, Refusal> {
        match self.club_rooms().await?.into_iter().find(|room| room.code == code) {
            Some(room) => Ok(room),
            None => refuse!(NotFound: "You are not a member of a club with the code {code}"),
        }
    }

    /// Gives up this player's place in a room or a club, and any match that they have there.
    pub async fn leave_for_good(self, code: RoomCode) -> Result<(), Refusal> {
        if !self.visitor.read(|db, id| db.rooms_of(id)).await?.contains(&code) {
            refuse!(NotFound: "You have no place in a room or club with the code {code}");
        }
        self.visitor.hub.rooms.leave(code, self.visitor.id()).await
    }
}
