//! Public rooms as the lobby lists them, and the pairing of those who wait in them.

use serde::Serialize;

use crate::{
    base::{PlayerId, RoomCode},
    engine::{CatalogForRooms, RoomConfig},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    pub room: RoomCode,
    pub game: String,
    pub title: String,
    pub players: usize,
    pub watching: usize,
    pub state: &'static str,
    /// Whether a newcomer would get a seat.
    pub open: bool,
    #[serde(skip)]
    pub seeker: Option<Seeker>,
}

/// Someone who is waiting for any opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeker {
    pub player: PlayerId,
    pub rating: u32,
}

impl Listing {
    pub(in crate::rooms) fn of_empty(
        room: RoomCode,
        config: &RoomConfig,
        catalog: &dyn CatalogForRooms,
    ) -> Self {
        let (game, title) = (config.game.clone(), catalog.title(config, None));
        Self {
            room,
            game,
            title,
            players: 0,
            watching: 0,
            state: "ready",
            open: true,
            seeker: None,
        }
    }
}

/// The room whose seeker is nearest in rating. Rooms with no seeker come last.
pub(in crate::rooms) fn nearest<'a>(
    rooms: impl Iterator<Item = &'a Listing>,
    rating: u32,
) -> Option<&'a Listing> {
    rooms.min_by_key(|room| room.seeker.map_or(u32::MAX, |seeker| seeker.rating.abs_diff(rating)))
}

/// If two are waiting in different rooms, the room whose seeker should go to the other.
pub(in crate::rooms) fn who_moves<'a>(
    changed: &Listing,
    others: impl Iterator<Item = &'a Listing>,
    has_space: impl Fn(RoomCode) -> bool,
) -> Option<RoomCode> {
    let seeker = changed.seeker?;
    let rivals = others.filter(|other| {
        other.room != changed.room
            && other.seeker.is_some_and(|rival| rival.player != seeker.player)
    });
    let other = nearest(rivals, seeker.rating)?;
    // A room that is not open still has the last opponent in it.
    Some(if other.open && has_space(other.room) { changed.room } else { other.room })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waiting(player: i64, rating: u32, open: bool) -> Listing {
        let seeker = Some(Seeker { player: PlayerId(player), rating });
        let (room, game, title) = (RoomCode::random(), String::new(), String::new());
        Listing { room, game, title, players: 1, watching: 0, state: "waiting", open, seeker }
    }

    #[test]
    fn the_nearest_in_rating_is_paired_and_nobody_with_themselves() {
        let rooms = [waiting(1, 1200, true), waiting(2, 1650, false), waiting(3, 1600, true)];
        assert_eq!(nearest(rooms.iter(), 1300), Some(&rooms[0]));
        assert_eq!(who_moves(&rooms[2], rooms.iter(), |_| true), Some(rooms[1].room));
        assert_eq!(who_moves(&rooms[0], rooms.iter(), |_| true), Some(rooms[0].room));
        assert_eq!(who_moves(&rooms[0], rooms.iter(), |_| false), Some(rooms[2].room));
        assert_eq!(who_moves(&waiting(1, 1200, true), rooms[..1].iter(), |_| true), None);
    }
}
