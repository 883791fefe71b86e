//! Who is looking at a room, and when to show them, at a cost that grows no faster than the room.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use tokio::time::Instant;

use super::{
    event::{Arrival, ClientMode, Now},
    table::Tables,
};
use crate::{
    base::{Language, Player, PlayerId},
    engine::{MatchId, Seat},
    rooms::{
        party::{Member, ViewerId},
        view::{Display, Onlookers},
    },
};

/// A room of up to this many is shown every change at once. That is a full game of Doodle, and a
/// few watching.
const SMALL_ROOM: usize = 20;
/// A large room gathers changes before it shows them, for this long for each viewer.
const GATHERING: Duration = Duration::from_millis(6);
/// A large room's viewers are redrawn this far apart, so that 500 redraws cannot delay a Snake step.
const STAGGER: Duration = Duration::from_micros(800);
/// These replace `GATHERING` and `STAGGER` while real-time play is late.
const GATHERING_UNDER_STRAIN: Duration = Duration::from_millis(40);
const STAGGER_UNDER_STRAIN: Duration = Duration::from_millis(2);

pub struct Viewer {
    pub player: Player,
    pub mode: ClientMode,
    pub language: Language,
    /// As they were when they came in.
    pub is_muted: bool,
    pub spectator: bool,
    pub display: Option<Display>,
    pub rating: u32,
    /// The match that they see, and their seat in it.
    pub table: Option<MatchId>,
    pub seat: Option<Seat>,
    pub is_idle: bool,
    pub is_on_another_page: bool,
    /// Sees nothing yet, since a code must not be shown for a room that a crash would lose.
    pub entering: bool,
    pub told_to_requeue: bool,
}

impl Viewer {
    pub fn arriving(arrival: &Arrival) -> Self {
        Self {
            player: arrival.player.clone(),
            mode: arrival.mode,
            language: arrival.language,
            is_muted: arrival.is_muted,
            spectator: arrival.spectator,
            display: arrival.display,
            rating: arrival.rating,
            table: None,
            seat: None,
            is_idle: false,
            is_on_another_page: false,
            entering: true,
            told_to_requeue: false,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub room: bool,
    pub matches: bool,
    urgent: bool,
}

#[derive(Default)]
pub struct Audience {
    /// Boxed, since the map keeps space for eleven and most rooms have one.
    viewers: BTreeMap<ViewerId, Box<Viewer>>,
    changes: Changes,
    /// Viewers who must see their own part now, even if the rest wait.
    unserved_viewers: Vec<ViewerId>,
    quiet_until: Option<Instant>,
}

impl Audience {
    pub fn viewers(&self) -> impl Iterator<Item = &Viewer> + Clone {
        self.viewers.values().map(Box::as_ref)
    }

    /// The people who came only to watch. A display is not one of them.
    pub fn spectators(&self) -> impl Iterator<Item = &Player> {
        self.viewers().filter(|it| it.spectator && it.display.is_none()).map(|it| &it.player)
    }

    /// Only a private room names its spectators.
    pub fn onlookers(&self, is_match_on: bool, is_private: bool) -> Onlookers {
        let people = self.viewers().filter(|viewer| viewer.display.is_none());
        let is_watching =
            |it: &&Viewer| it.spectator || (is_match_on && it.table.is_some() && it.seat.is_none());
        Onlookers {
            displays: self.count() - people.clone().count(),
            watchers: people.filter(is_watching).count(),
            spectators: if is_private { self.spectators().cloned().collect() } else { Vec::new() },
        }
    }

    pub fn get(&self, id: ViewerId) -> Option<&Viewer> {
        self.viewers.get(&id).map(Box::as_ref)
    }

    /// Their connection, if they are here.
    pub fn of_member(&self, member: &Member) -> Option<&Viewer> {
        self.get(member.viewer?)
    }

    pub fn count(&self) -> usize {
        self.viewers.len()
    }

    pub fn ids_where(&self, wanted: impl Fn(&Viewer) -> bool) -> Vec<ViewerId> {
        self.viewers.iter().filter(|(_, viewer)| wanted(viewer)).map(|(&id, _)| id).collect()
    }

    pub fn add(&mut self, id: ViewerId, viewer: Viewer) {
        self.viewers.insert(id, Box::new(viewer));
        self.changes.room = true;
    }

    pub fn remove(&mut self, id: ViewerId) -> Option<Box<Viewer>> {
        let viewer = self.viewers.remove(&id)?;
        self.changes.room = true;
        Some(viewer)
    }

    pub fn edit(&mut self, id: ViewerId, change: impl FnOnce(&mut Viewer)) {
        if let Some(viewer) = self.viewers.get_mut(&id) {
            change(viewer);
            self.changes.room = true;
        }
    }

    /// Lets an arrival see the room, now that it is stored with them in it.
    pub fn let_in(&mut self, id: ViewerId) {
        self.viewers.entry(id).and_modify(|viewer| viewer.entering = false);
        self.serve(id);
    }

    pub fn note_room_change(&mut self) {
        self.changes.room = true;
    }

    pub fn note_match_change(&mut self) {
        self.changes.matches = true;
    }

    /// Shows everyone now, however large the room is.
    pub fn hurry(&mut self) {
        self.changes.urgent = true;
    }

    /// Shows this one now, even if the rest wait.
    pub fn serve(&mut self, id: ViewerId) {
        self.unserved_viewers.push(id);
    }

    pub fn take_unserved(&mut self) -> Vec<ViewerId> {
        std::mem::take(&mut self.unserved_viewers)
    }

    /// Sends each viewer to their own match, or else leaves them with the one they are watching,
    /// or else shows them the liveliest. `only` spares the others.
    pub fn place(&mut self, tables: &Tables, only: Option<ViewerId>) {
        let only_player = only.and_then(|id| self.get(id)).map(|viewer| viewer.player.id);
        let mut seats = HashMap::<PlayerId, (MatchId, Seat)>::new();
        for live in tables.shown() {
            for (seat, row) in (0..).map(Seat).zip(&live.seats) {
                if let Some(player) = row.holder.id()
                    && only_player.is_none_or(|only| only == player)
                {
                    seats.insert(player, (live.id, seat));
                }
            }
        }
        let under_way: Vec<_> = tables.in_play().map(|live| live.id).collect();
        let best = tables.liveliest().or(tables.shown().next_back()).map(|live| live.id);
        let range = only.unwrap_or(ViewerId(0))..=only.unwrap_or(ViewerId(u64::MAX));
        for (_, viewer) in self.viewers.range_mut(range) {
            let own = seats.get(&viewer.player.id).filter(|_| !viewer.spectator);
            let watched =
                viewer.table.filter(|table| viewer.seat.is_none() && under_way.contains(table));
            let is_new =
                |table| under_way.contains(&table) || watched.is_none_or(|watched| table > watched);
            (viewer.table, viewer.seat) = match (own, watched) {
                (Some(&(table, seat)), _) if is_new(table) => (Some(table), Some(seat)),
                (_, Some(table)) => (Some(table), None),
                _ => (best, None),
            };
        }
        self.changes.room = true;
    }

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
                    language: Language::ENGLISH,
                    is_muted: false,
                    spectator: true,
                    display: None,
                    rating: 0,
                    table: None,
                    seat: None,
                    is_idle: false,
                    is_on_another_page: false,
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
        assert_eq!(waits(500, false), [383, 2880]);
        assert_eq!(waits(500, true), [958, 19_200]);
        assert_eq!(waits(12, true), [0, 0]);
    }
}
