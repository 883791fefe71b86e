//! A room's parts, and the small steps that all of its rules are made of.

use std::{collections::HashMap, sync::Arc};

use tokio::time::Instant;

use super::{
    audience::{Audience, Viewer},
    event::{Alert, Effect, Now, ViewerId},
    format::Format,
    party::Party,
    saver::Saver,
    table::{Seating, Table, Tables},
};
use crate::{
    base::{PlayerId, Refusal, RoomCode},
    engine::{Change, MatchId, Nameplate, Rng, Rulebook, Seat, Seed},
    rooms::{Chat, Halt, RoomState},
};

pub struct Room {
    pub(super) code: RoomCode,
    pub(super) party: Party,
    pub(super) tables: Tables,
    pub(super) audience: Audience,
    pub(super) saver: Saver,
    pub(super) chat: Chat,
    /// When the next match starts by itself.
    pub(super) starts_at: Option<Instant>,
    /// Until when someone who has asked for a rematch waits for the same opponent.
    pub(super) rematch_until: Option<Instant>,
    /// Until when a woken tournament waits for its players.
    pub(super) grace_until: Option<Instant>,
    /// Whether a match has just become visible, so that its players must be sent to it.
    pub(super) new_table_shown: bool,
    /// Matches that will not be played on, until that is stored.
    pub(super) given_up: Vec<MatchId>,
    /// How many of them the save that is under way holds.
    pub(super) given_up_in_save: usize,
    /// Why one was given up as the room woke, for whoever woke it.
    pub(super) failure: Option<Refusal>,
    pub(super) described: Option<Described>,
    pub(super) rulebook: Rulebook,
    /// Every fresh seed derives from it.
    pub(super) seed: Seed,
    pub(super) bots_rng: Option<Box<Rng>>,
    /// The time of the event being handled, and its effects so far.
    pub(super) now: Now,
    pub(super) effects: Vec<Effect>,
}

/// What every view shares, as it was last worked out.
pub(super) struct Described {
    pub room: Arc<RoomState>,
    pub rosters: Vec<(MatchId, Arc<[Nameplate]>)>,
}

impl Room {
    pub(super) fn format(&self) -> Format {
        Format::of(&self.party.config)
    }

    pub(super) fn party_changed(&mut self) {
        self.audience.changes.room = true;
        if self.format().remembers_members() {
            self.saver.party_changed = true;
            self.saver.note_change(self.now.instant);
        }
    }

    /// Arranges to save and show a match's change, as far as its kind requires.
    pub(super) fn match_changed(&mut self, change: Change, by: Option<ViewerId>) {
        match change {
            Change::Nothing => return,
            Change::Hidden | Change::Own => self.saver.note_change(self.now.instant),
            Change::Shown => {
                self.saver.note_change(self.now.instant);
                self.audience.changes.matches = true;
            }
            Change::Durable => self.saver.note_urgent_change(),
        }
        if matches!(change, Change::Own | Change::Shown) {
            self.audience.unserved_viewers.extend(by);
        }
    }

    pub(super) fn dismiss(&mut self, id: ViewerId, why: Refusal) {
        let Some(viewer) = self.audience.viewers.remove(&id) else { return };
        if let Some(member) = self.party.member_mut(viewer.player.id) {
            member.viewer.take_if(|own| *own == id);
        }
        self.audience.changes.room = true;
        self.effects.push(Effect::Dismiss(id, why));
    }

    /// Ends every match that is being played or is about to be, with no result.
    pub(super) fn call_off_tables(&mut self) {
        for table in &mut self.tables.0 {
            table.update_phase();
            match table {
                Table::Playing(live) => self.given_up.push(live.id),
                Table::Starting { seating, .. } => *seating = Seating::CalledOff,
                Table::Waiting(_) | Table::Ending(_) | Table::Over(_) => {}
            }
        }
        self.tables.0.retain(|table| !matches!(table, Table::Playing(_) | Table::Waiting(_)));
        self.starts_at = None;
        self.place_viewers(None);
        self.party_changed();
        self.saver.note_urgent_change();
    }

    pub(super) fn viewers_where(&self, wanted: impl Fn(&Viewer) -> bool) -> Vec<ViewerId> {
        self.audience
            .viewers
            .iter()
            .filter(|(_, viewer)| wanted(viewer))
            .map(|(&id, _)| id)
            .collect()
    }

    /// Sends each viewer to their own match, or else leaves them with the one they are watching,
    /// or else shows them the newest. `only` spares the others.
    pub(super) fn place_viewers(&mut self, only: Option<ViewerId>) {
        let visible = || self.tables.matches().filter(|live| live.shown().is_some());
        let only_player =
            only.and_then(|id| self.audience.viewers.get(&id)).map(|viewer| viewer.player.id);
        let mut seats = HashMap::<PlayerId, (MatchId, Seat)>::new();
        for live in visible() {
            for (seat, row) in (0..).map(Seat).zip(&live.seats) {
                if let Some(player) = row.occupant.id()
                    && only_player.is_none_or(|only| only == player)
                {
                    seats.insert(player, (live.id, seat));
                }
            }
        }
        let under_way: Vec<_> = self
            .tables
            .unfinished()
            .filter(|live| live.shown().is_some())
            .map(|live| live.id)
            .collect();
        let newest = under_way.last().copied().or(visible().next_back().map(|live| live.id));
        let range = only.unwrap_or(ViewerId(0))..=only.unwrap_or(ViewerId(u64::MAX));
        for (_, viewer) in self.audience.viewers.range_mut(range) {
            let own = seats.get(&viewer.player.id).filter(|_| !viewer.spectator);
            let watched =
                viewer.table.filter(|table| viewer.seat.is_none() && under_way.contains(table));
            let is_new =
                |table| under_way.contains(&table) || watched.is_none_or(|watched| table > watched);
            (viewer.table, viewer.seat) = match (own, watched) {
                (Some(&(table, seat)), _) if is_new(table) => (Some(table), Some(seat)),
                (_, Some(table)) => (Some(table), None),
                _ => (newest, None),
            };
        }
        self.audience.changes.room = true;
    }

    /// `before` is whom the match was waiting for when it was last shown, if it has been.
    pub(super) fn alert_players(&mut self, at: usize, before: Option<Vec<Seat>>) {
        let Some(live) = self.tables.0[at].live() else { return };
        let Some(game) = live.shown().map(|shown| &shown.position.game) else { return };
        if !self.format().alerts_players() || game.deadline().is_none() {
            return;
        }
        let awaited = game.awaited();
        for seat in (0..live.seats.len()).map(Seat::at) {
            let newly_awaited =
                awaited.contains(&seat) && !before.as_ref().is_some_and(|old| old.contains(&seat));
            if !newly_awaited && before.is_some() {
                continue;
            }
            if let Some(player) = live.player_in(seat) {
                let viewer = self.party.member(player).and_then(|member| member.viewer);
                self.effects.push(Effect::Alert(
                    player,
                    viewer,
                    Alert {
                        room: self.code,
                        game: self.party.config.game.clone(),
                        is_own_turn: newly_awaited,
                    },
                ));
            }
        }
    }

    pub(super) fn halt(&self) -> Option<Halt> {
        if let Some(why) = &self.saver.trouble {
            return Some(Halt::CannotSave(why.clone()));
        } else if self.party.paused {
            return Some(Halt::Paused);
        }
        let mut matches = self.tables.unfinished();
        let waiting =
            matches.any(|live| live.grace_until.is_some() && live.game().deadline().is_some());
        (waiting || self.grace_until.is_some()).then_some(Halt::AwaitingPlayers)
    }
}
