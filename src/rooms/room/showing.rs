//! Turning a room into views.

use std::{collections::HashMap, sync::Arc};

use tokio::time::Instant;

use super::{
    audience::Viewer,
    event::{Effect, ViewerId},
    live::Live,
    party::Member,
    state::{Described, Room},
    table::Table,
};
use crate::{
    engine::{Nameplate, Outfit, Scene, Seat},
    rooms::{Listing, Play, RoomState, RoomView, Seeker, TableSummary},
    store::SeatRow,
};

impl Room {
    pub(super) fn publish(&mut self) {
        if self.new_table_shown {
            // One save may end a match and begin another, and the ending must be seen first.
            if self.effects.iter().any(|effect| matches!(effect, Effect::Finished)) {
                self.show_everyone_if_due();
            }
            self.clear_finished_tables();
            self.place_viewers(None);
            (self.new_table_shown, self.audience.changes.urgent) = (false, true);
        }
        let unserved_viewers = std::mem::take(&mut self.audience.unserved_viewers);
        if self.show_everyone_if_due() || unserved_viewers.is_empty() {
            return;
        }
        self.tables.playing().for_each(Live::show_latest_privately);
        for id in unserved_viewers {
            self.show(id, self.now.instant);
        }
    }

    /// A finished match stays on show while any of its players has no newer one.
    fn clear_finished_tables(&mut self) {
        let others_playing = self.tables.unfinished().count() > 1;
        let newest =
            self.tables.matches().rev().find(|live| live.shown().is_some()).map(|live| live.id);
        let is_last_of = |live: &Live, member: &Member| {
            self.tables.seat_of(member.player.id).is_some_and(|(table, _)| table == live.id)
        };
        let round_of = |id| {
            let contest = self.party.contest.as_ref()?;
            Some(contest.tournament.pairings[contest.pairing_of(id)?].round)
        };
        let round = newest.and_then(round_of);
        let mut keep = Vec::new();
        for table in &self.tables.0 {
            keep.push(match table {
                Table::Over(live) if Some(live.id) != newest && round.is_some() => {
                    round_of(live.id) == round
                        && self.party.members.iter().any(|member| is_last_of(live, member))
                }
                Table::Over(live) if Some(live.id) != newest => {
                    others_playing && self.party.present().any(|member| is_last_of(live, member))
                }
                _ => true,
            });
        }
        let mut keep = keep.into_iter();
        self.tables.0.retain(|_| keep.next().unwrap_or(true));
    }

    /// Returns whether it was time to.
    fn show_everyone_if_due(&mut self) -> bool {
        let Some(changes) = self.audience.take_changes(self.now) else { return false };
        for live in self.tables.playing() {
            if changes.matches { live.show_latest() } else { live.show_latest_privately() }
        }
        if changes.room || self.described.is_none() {
            self.describe();
        }
        for (id, turn) in self.audience.staggered(self.now).collect::<Vec<_>>() {
            self.show(id, turn);
        }
        true
    }

    fn show(&mut self, id: ViewerId, not_before: Instant) {
        let viewer = self.audience.viewers.get(&id).filter(|viewer| !viewer.entering);
        let (Some(viewer), Some(described)) = (viewer, &self.described) else { return };
        let view = RoomView {
            room: described.room.clone(),
            play: self.play_for(viewer, described, not_before),
            you: viewer.player.clone(),
            spectator: viewer.spectator,
            is_idle: viewer.is_idle,
            requeue: viewer.told_to_requeue,
        };
        self.effects.push(Effect::Show { viewer: id, view, not_before });
    }

    /// The viewer's clock runs from `seen_at`, so that countdowns keep the stagger of their views.
    fn play_for(&self, viewer: &Viewer, described: &Described, seen_at: Instant) -> Option<Play> {
        let live = self.tables.find(viewer.table?)?;
        let (shown, (_, roster)) =
            (live.shown()?, described.rosters.iter().find(|(id, _)| *id == live.id)?);
        let position = &shown.position;
        let seat = viewer.seat.filter(|seat| seat.index() < position.seats);
        let scene = Scene {
            public: shown.public.clone(),
            own: seat.map(|seat| (seat, position.game.private(seat))),
            roster: roster.clone(),
            now: live.clock().time(self.now.instant),
            ticking: live.clock().is_running(),
            outcome: position.outcome.clone(),
            rival: None,
            replay: false,
            friendly: live.terms.why_friendly(seat.unwrap_or(Seat(0))),
        };
        let (progress, news) = (position.game.progress(), shown.news.clone());
        Some(Play {
            id: live.id,
            rules: live.rules,
            scene,
            progress,
            news,
            seen_at,
            step_due: live.step_due,
        })
    }

    fn describe(&mut self) {
        let (party, viewers) = (&self.party, || self.audience.viewers.values().map(Box::as_ref));
        let in_play = self.tables.unfinished().next().is_some();
        let is_watching = |viewer: &&Viewer| {
            viewer.spectator || (in_play && viewer.table.is_some() && viewer.seat.is_none())
        };
        let mut spectators = Vec::new();
        if party.config.access.is_private() {
            spectators.extend(
                viewers().filter(|viewer| viewer.spectator).map(|viewer| viewer.player.clone()),
            );
        }
        let room = RoomState {
            code: self.code,
            config: party.config.clone(),
            people: party.members.clone(),
            watchers: viewers().filter(is_watching).count(),
            spectators,
            host: party.host(),
            locked: party.locked,
            halt: self.halt(),
            starts_at: self.starts_at,
            chat: self.chat.clone(),
            evening: party.evening,
            contest: party.contest.clone(),
            playlist: party.playlist.clone(),
            club: party.club.clone(),
            earlier_configs: party.earlier_configs.clone(),
            removed: party.removed.iter().map(|member| member.player.clone()).collect(),
            tables: self.table_summaries(),
        };
        let members: HashMap<_, _> =
            party.members.iter().map(|member| (member.player.id, member)).collect();
        let nothing = Outfit::default();
        let plate = |row: &SeatRow| {
            let member = row.occupant.id().and_then(|id| members.get(&id));
            Nameplate {
                name: row.occupant.name(),
                away: row.occupant.id().is_some()
                    && member.is_none_or(|member| !member.is_present()),
                outfit: member.map_or(&nothing, |member| &member.outfit).clone(),
            }
        };
        let rosters = self
            .tables
            .matches()
            .map(|live| (live.id, live.seats.iter().map(plate).collect()))
            .collect();
        if party.config.access.is_public() {
            self.effects.push(Effect::List(self.listing(room.watchers)));
        }
        self.described = Some(Described { room: Arc::new(room), rosters });
    }

    fn table_summaries(&self) -> Vec<TableSummary> {
        if !self.party.config.access.is_private() {
            return Vec::new();
        }
        let shown = self.tables.0.iter().filter_map(|table| Some((table.live()?, table.is_over())));
        let summary = |(live, over): (&Live, bool)| TableSummary {
            id: live.id,
            players: live.seats.iter().filter_map(|row| row.occupant.id()).collect(),
            over,
        };
        shown.filter(|(live, _)| live.shown().is_some()).map(summary).collect()
    }

    /// The viewer who is waiting for any opponent, in a room for two strangers.
    pub(super) fn seeker(&self) -> Option<ViewerId> {
        if !self.party.config.is_rated() || !self.tables.are_clear() {
            return None;
        }
        let hopes_for_rematch = self.rematch_until.is_some() && self.party.present().count() > 1;
        match self.lineup()[..] {
            [only] if !hopes_for_rematch => only.viewer,
            _ => None,
        }
    }

    fn listing(&self, watching: usize) -> Listing {
        let (config, players) = (&self.party.config, self.party.present().count());
        let (state, welcoming) = match self.tables.unfinished().next() {
            Some(live) => {
                let has_seat =
                    self.format().rest().is_some() || live.seats.len() < config.most_people;
                ("playing", live.rules.takes_latecomers && has_seat)
            }
            None if self.starts_at.is_some() => ("starting", true),
            None => ("waiting", self.party.present().all(|member| member.ready)),
        };
        let seeker = self.seeker().and_then(|id| self.audience.viewers.get(&id));
        Listing {
            room: self.code,
            game: config.game.clone(),
            title: config.title.clone(),
            players,
            watching,
            state,
            open: welcoming && players < config.most_people,
            seeker: seeker.map(|viewer| Seeker { player: viewer.player.id, rating: viewer.rating }),
        }
    }
}
