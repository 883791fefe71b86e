//! Who is looking at a room, and when to show them, at a cost that grows no faster than the room.

use std::{collections::BTreeMap, time::Duration};

use tokio::time::Instant;

use super::event::{ClientMode, Now, ViewerId};
use crate::{
    base::Player,
    engine::{MatchId, Seat},
};

/// A room of up to this many is shown every change at once.
const SMALL_ROOM: usize = 12;
/// In a larger one, what people do is gathered for this long for each viewer.
const GATHERING: Duration = Duration::from_millis(6);
/// And its viewers draw this far apart, so that a call in a full hall holds up nobody's snake.
const STAGGER: Duration = Duration::from_micros(800);
/// What they are instead while real-time play is late.
const GATHERING_UNDER_STRAIN: Duration = Duration::from_millis(40);
const STAGGER_UNDER_STRAIN: Duration = Duration::from_millis(2);

pub struct Viewer {
    pub player: Player,
    pub mode: ClientMode,
    pub spectator: bool,
    pub rating: u32,
    /// The match that they see, and their seat in it.
    pub table: Option<MatchId>,
    pub seat: Option<Seat>,
    pub is_idle: bool,
    /// Sees nothing yet, since a code must not be shown for a room that a crash would lose.
    pub entering: bool,
    pub told_to_requeue: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub room: bool,
    pub matches: bool,
    /// Everyone is to be shown now, however large the room is.
    pub urgent: bool,
}

#[derive(Default)]
pub struct Audience {
    /// Boxed, since the map keeps space for eleven and most rooms have one.
    pub viewers: BTreeMap<ViewerId, Box<Viewer>>,
    pub changes: Changes,
    /// Those who must see their own part now, even if the rest wait.
    pub unserved_viewers: Vec<ViewerId>,
    quiet_until: Option<Instant>,
}

impl Audience {
    pub fn wake_at(&self) -> Option<Instant> {
        if self.changes.room || self.changes.matches { self.quiet_until } else { None }
    }

    /// What has changed, if it is time to show everyone.
    pub fn take_changes(&mut self, now: Now) -> Option<Changes> {
        let Changes { room, matches, urgent } = self.changes;
        let gathering = self.quiet_until.is_some_and(|until| until > now.instant);
        if !urgent && (gathering || !(room || matches)) {
            return None;
        }
        let crowd = self.viewers.len().saturating_sub(SMALL_ROOM) as u32;
        let each = if now.is_strained { GATHERING_UNDER_STRAIN } else { GATHERING };
        self.quiet_until = (crowd > 0).then(|| now.instant + each * crowd);
        Some(std::mem::take(&mut self.changes))
    }

    /// Each viewer, with the moment at which they should draw.
    pub fn staggered(&self, now: Now) -> impl Iterator<Item = (ViewerId, Instant)> {
        let each = if now.is_strained { STAGGER_UNDER_STRAIN } else { STAGGER };
        let delay = move |place: usize| each * place.saturating_sub(SMALL_ROOM) as u32;
        self.viewers.keys().enumerate().map(move |(place, &id)| (id, now.instant + delay(place)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{PlayerId, Timestamp};

    #[test]
    fn a_full_hall_gives_way_under_strain_and_a_small_room_does_not() {
        let instant = Instant::now();
        let waits = |people: u64, is_strained| {
            let (mut audience, now) =
                (Audience::default(), Now { instant, date: Timestamp(0), is_strained });
            for number in 0..people {
                let viewer = Viewer {
                    player: Player::new(PlayerId(1), None),
                    mode: ClientMode::Screen,
                    spectator: true,
                    rating: 0,
                    table: None,
                    seat: None,
                    is_idle: false,
                    entering: false,
                    told_to_requeue: false,
                };
                audience.viewers.insert(ViewerId(number), Box::new(viewer));
            }
            audience.changes.room = true;
            audience.take_changes(now).unwrap();
            audience.changes.room = true;
            let last_turn = audience.staggered(now).last().unwrap().1;
            [last_turn, audience.wake_at().unwrap_or(instant)].map(|at| (at - instant).as_millis())
        };
        assert_eq!(waits(500, false), [389, 2928]);
        assert_eq!(waits(500, true), [974, 19_520]);
        assert_eq!(waits(12, true), [0, 0]);
    }
}
