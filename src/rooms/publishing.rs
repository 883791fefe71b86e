//! Turning a room into views, at a cost that grows no faster than the room.

use std::{collections::HashSet, sync::Arc, time::Duration};

use tokio::time::Instant;

use super::{
    Listing, Person, Play, RoomState, RoomView,
    handle::ViewerId,
    room::{Room, Viewer},
};
use crate::engine::{Nameplate, Scene, Start};

/// A room of up to this many is shown every change at once.
const SMALL_ROOM: usize = 12;
/// In a larger one, what people do is gathered for this long for each viewer.
const GATHERING: Duration = Duration::from_millis(6);
/// And its viewers draw this far apart, so that a call in a full hall holds up nobody's snake.
const STAGGER: Duration = Duration::from_micros(800);

#[derive(Default)]
pub(super) struct Publishing {
    current: Option<(Arc<RoomState>, Arc<[Nameplate]>)>,
    room_changed: bool,
    match_changed: bool,
    hurried: bool,
    quiet_until: Option<Instant>,
}

impl Publishing {
    pub fn room_changed(&mut self) {
        self.room_changed = true;
    }

    pub fn match_changed(&mut self) {
        self.match_changed = true;
    }

    /// Everyone is to be shown the room now, however large it is.
    pub fn hurry(&mut self) {
        self.hurried = true;
    }

    pub fn due(&self) -> Option<Instant> {
        self.quiet_until.filter(|_| self.room_changed || self.match_changed)
    }
}

impl Room {
    fn describe(&mut self) {
        let party = &self.party;
        let person = |it: &super::party::Member| Person {
            player: it.player.clone(),
            present: it.is_present(),
            ready: it.ready,
            wins: it.wins,
            prizes: it.prizes,
        };
        let watching =
            |it: &&Viewer| it.spectator || (it.seat.is_none() && self.unfinished().is_some());
        let state = RoomState {
            code: self.code,
            config: party.config.clone(),
            people: party.members.iter().map(person).collect(),
            watchers: self.viewers.values().filter(watching).count(),
            spectators: self
                .viewers
                .values()
                .filter(|it| it.spectator && party.is_private())
                .map(|it| it.player.clone())
                .collect(),
            host: party.host(),
            locked: party.locked,
            halt: self.halt(),
            starts_at: self.starts_at,
            chat: self.chat.clone(),
        };
        let present: HashSet<_> = party.present().map(|member| member.player.id).collect();
        let plate = |row: &crate::store::SeatRow| Nameplate {
            name: row.occupant.name(),
            away: row.occupant.id().is_some_and(|id| !present.contains(&id)),
        };
        let roster = self.live.iter().flat_map(|live| &live.seats).map(plate).collect();
        if let Some(meeting_point) = party.config.access.meeting_point() {
            self.rooms.list(meeting_point, self.listing(&state));
        }
        self.publishing.current = Some((state.into(), roster));
    }

    fn listing(&self, state: &RoomState) -> Listing {
        let config = &self.party.config;
        let players = self.party.present().count();
        let (state_word, welcoming) = match self.unfinished() {
            Some(live) => {
                let takes_latecomers = config.start != Start::WhenSeated;
                (
                    "playing",
                    takes_latecomers
                        && (config.access.is_hall() || live.seats.len() < config.most_people),
                )
            }
            None if self.starts_at.is_some() => ("starting", true),
            None => ("waiting", self.party.present().all(|member| member.ready)),
        };
        Listing {
            room: self.code,
            game: config.game.clone(),
            title: config.title.clone(),
            players,
            watching: state.watchers,
            state: state_word,
            open: welcoming && players < config.most_people,
        }
    }

    /// The viewer's clock runs from `seen_at`, so that countdowns keep the stagger of their views.
    fn view_for(&self, viewer: &Viewer, seen_at: Instant) -> Option<RoomView> {
        let (room, roster) = self.publishing.current.as_ref()?;
        let play = self.live.as_ref().and_then(|live| {
            let shown = live.shown.as_ref()?;
            let scene = Scene {
                public: shown.public.clone(),
                own: viewer.seat.map(|seat| (seat, live.game.private(seat))),
                roster: roster.clone(),
                now: live.now(),
                ticking: live.is_ticking(),
                outcome: shown.outcome.clone(),
                rival: None,
                replay: false,
            };
            let news = shown.news.clone();
            Some(Play {
                id: live.id,
                rules: live.rules,
                scene,
                progress: shown.progress,
                news,
                seen_at,
            })
        });
        Some(RoomView {
            room: room.clone(),
            play,
            spectator: viewer.spectator,
            benched: viewer.benched,
        })
    }

    /// Shows one viewer their own part afresh, with the rest as it was last published.
    pub fn publish_to(&mut self, id: ViewerId) {
        if self.publishing.current.is_none() {
            self.describe();
        }
        let now = Instant::now();
        if let Some(viewer) = self.viewers.get(&id)
            && let Some(view) = self.view_for(viewer, now)
        {
            viewer.mailbox.post(now, Ok(view));
        }
    }

    /// Returns whether everyone was sent a view.
    pub fn publish_if_due(&mut self) -> bool {
        let Publishing { room_changed, match_changed, hurried, quiet_until, .. } = self.publishing;
        if !(hurried || room_changed || match_changed) {
            return false;
        }
        let now = Instant::now();
        if !hurried && quiet_until.is_some_and(|until| until > now) {
            return false;
        }
        // A match that is ahead of the store stays as it was last shown.
        let safe = self.saving.trouble.is_none();
        if let Some(live) = self.live.as_mut().filter(|live| match_changed && safe && !live.over) {
            live.show(None);
        }
        if room_changed || self.publishing.current.is_none() {
            self.describe();
        }
        let crowd = self.viewers.len().saturating_sub(SMALL_ROOM) as u32;
        let quiet_until = (crowd > 0).then(|| now + GATHERING * crowd);
        self.publishing = Publishing {
            current: self.publishing.current.take(),
            quiet_until,
            ..Publishing::default()
        };
        for (place, viewer) in self.viewers.values().enumerate() {
            let turn = now + STAGGER * place.saturating_sub(SMALL_ROOM) as u32;
            if let Some(view) = self.view_for(viewer, turn) {
                viewer.mailbox.post(turn, Ok(view));
            }
        }
        true
    }
}
