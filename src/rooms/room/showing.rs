//! Turning a room into views.

use std::{collections::HashMap, sync::Arc};

use tokio::time::Instant;

use super::{
    Room,
    attendance::Attendance,
    audience::Viewer,
    event::Effect,
    table::{Table, Tables},
    timers::Timer,
};
use crate::{
    engine::{MatchId, Nameplate, Outfit, Scene, Seat},
    rooms::{
        live::{FinishedMatch, LiveMatch},
        party::{Evening, Party, RoomKind, ViewerId, standings_so_far},
        view::{
            Admission, Halt, Listing, Phase, Play, RoomState, RoomView, Seeker, TableSummary, Waits,
        },
    },
    store::SeatRow,
};

/// What every view shares, as it was last worked out.
pub struct Described {
    pub room: Arc<RoomState>,
    rosters: Vec<(MatchId, Arc<[Nameplate]>)>,
}

impl Described {
    /// The viewer's clock runs from `seen_at`, so that countdowns keep the stagger of their views.
    fn play_for(
        &self,
        viewer: &Viewer,
        tables: &Tables,
        now: Instant,
        seen_at: Instant,
    ) -> Option<Play> {
        let live = tables.find(viewer.table?)?;
        let (shown, (_, roster)) =
            (live.shown()?, self.rosters.iter().find(|(id, _)| *id == live.id)?);
        let position = &shown.position;
        let seat = viewer.seat.filter(|seat| seat.index() < position.seats);
        let unranked = position.outcome.as_deref().and_then(|outcome| {
            if seat.is_some_and(|seat| shown.news.signed_in_late.contains(&seat)) {
                return Some("This win does not rank: you signed in after the round began.");
            }
            let finished = FinishedMatch {
                outcome,
                terms: &live.terms,
                seats: &live.seats,
                someone_removed: live.someone_removed,
                is_private: self.room.is_private(),
                properties: live.rules.properties,
            };
            finished.why_unranked(seat)
        });
        let scene = Scene {
            unranked,
            public: shown.public.clone(),
            own: seat.map(|seat| (seat, position.game.private(seat))),
            roster: roster.clone(),
            now: live.clock().time(now),
            ticking: live.clock().is_running(),
            is_relaxed: live.clock().is_relaxed(),
            outcome: position.outcome.clone(),
            rival: None,
            targets: None,
            replay: false,
            is_far: live.is_far(),
            ignored: Vec::new(),
            language: viewer.language,
            friendly: live.terms.why_friendly(seat.unwrap_or(Seat(0))),
        };
        let (progress, news) = (position.game.progress(), shown.news.clone());
        let awaited = position.game.awaited();
        let silence =
            seat.filter(|_| position.outcome.is_none()).and_then(|it| position.game.silence(it));
        Some(Play {
            id: live.id,
            rules: live.rules,
            scene,
            progress,
            is_awaited: seat.is_some_and(|seat| awaited.contains(&seat)),
            is_stepping: live.clock().is_running() && position.game.deadline().is_some(),
            turn_ends: seat
                .filter(|_| !awaited.is_empty())
                .and_then(|it| position.game.turn_ends(it)),
            silence,
            news,
            seen_at,
            step_due: live.step_due,
        })
    }
}

fn summary(table: &Table, attendance: &Attendance) -> Option<TableSummary> {
    let live = table.live().filter(|live| live.shown().is_some())?;
    let winners = live.outcome().filter(|_| table.is_over()).into_iter().flat_map(|it| &it.winners);
    Some(TableSummary {
        winners: winners.map(|seat| live.seats[seat.index()].holder.name()).collect(),
        id: live.id,
        players: live.players().collect(),
        still_playing: if table.is_over() { Vec::new() } else { live.still_playing().collect() },
        missing: if table.is_over() { Vec::new() } else { attendance.missing_from(live) },
        over: table.is_over(),
        is_timed: live.rules.properties.is_timed,
        removable: live.rules.properties.removable,
        is_untouched: live.inputs() == 0 && live.outcome().is_none(),
    })
}

impl Room {
    pub(super) fn publish(&mut self) {
        if self.tables.take_new_match() {
            // One save may end a match and begin another, and the ending must be seen first.
            if self.effects.iter().any(|effect| matches!(effect, Effect::Finished)) {
                self.show_everyone_if_due();
            }
            self.tables.clear_finished(&self.party);
            self.audience.place(&self.tables, None);
            self.audience.hurry();
        }
        let unserved = self.audience.take_unserved();
        if self.show_everyone_if_due() || unserved.is_empty() {
            return;
        }
        self.tables.playing().for_each(LiveMatch::show_latest_privately);
        for id in unserved {
            self.show(id, self.now.instant);
        }
    }

    /// Returns whether it was due.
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
        let viewer = self.audience.get(id).filter(|viewer| !viewer.entering);
        let (Some(viewer), Some(described)) = (viewer, &self.described) else { return };
        let view = RoomView {
            room: described.room.clone(),
            play: described.play_for(viewer, &self.tables, self.now.instant, not_before),
            you: viewer.player.clone(),
            spectator: viewer.spectator,
            display: viewer.display,
            is_idle: viewer.is_idle,
            requeue: viewer.told_to_requeue,
        };
        self.effects.push(Effect::Show { viewer: id, view, not_before });
    }

    fn describe(&mut self) {
        let room = Arc::new(self.state());
        let members: HashMap<_, _> =
            room.people.iter().map(|member| (member.id(), member)).collect();
        let nothing = Outfit::default();
        let plate = |row: &SeatRow| {
            let member = row.holder.id().and_then(|id| members.get(&id));
            Nameplate {
                player: row.holder.id(),
                name: row.holder.name(),
                away: row.holder.expected().is_some()
                    && member.is_none_or(|member| !member.is_present()),
                outfit: member.map_or(&nothing, |member| &member.outfit).clone(),
            }
        };
        let roster = |live: &LiveMatch| (live.id, live.seats.iter().map(plate).collect());
        let rosters = self.tables.matches().map(roster).collect();
        if room.config.access.is_public() {
            self.effects.push(Effect::List(self.listing(room.onlookers.watchers)));
        }
        self.described = Some(Described { room, rosters });
    }

    /// The phase that viewers may see: a match or a podium counts only once it is stored.
    fn phase(&self) -> Phase {
        let (evening, schedule) = (self.party.scoreboard.evening(), &self.party.schedule);
        if self.tables.in_play().next().is_some() {
            Phase::Playing
        } else if self.briefing.is_on() {
            Phase::Briefing
        } else if evening.finished && self.closing.is_none() {
            Phase::Podium
        } else if evening.matches > 0
            || schedule.tournament().is_some()
            || self.tables.shown().next().is_some()
        {
            Phase::Between
        } else {
            Phase::Gathering
        }
    }

    /// The room as anyone in it may see it now. Commands are checked against the same.
    pub(super) fn state(&self) -> RoomState {
        let Party { members, club, schedule, scoreboard, .. } = &self.party;
        let (phase, is_private) = (self.phase(), self.kind() == RoomKind::Friends);
        let attendance = Attendance::new(&self.party, &self.audience, &self.claims);
        RoomState {
            code: self.code,
            config: schedule.config().clone(),
            phase,
            people: members.all().to_vec(),
            onlookers: self.audience.onlookers(phase == Phase::Playing, is_private),
            host: self.party.host(),
            owner: members.owner(),
            admission: Admission {
                is_locked: members.is_locked(),
                is_secret: self.factory.is_secret(schedule.config()),
                removed: members.removed().iter().map(|member| member.player.clone()).collect(),
                lock_advice: self.lock_advice.clone(),
                claims: self.claims.all().to_vec(),
            },
            chat: self.chat.clone(),
            tables: self.tables.all().iter().filter_map(|it| summary(it, &attendance)).collect(),
            waits: self.waits(&attendance),
            next: self.factory.upcoming(&self.party, &self.audience),
            evening: Evening { finished: phase == Phase::Podium, ..scoreboard.evening() },
            standings: match phase {
                Phase::Podium => scoreboard.podium(),
                _ if is_private => standings_so_far(members),
                _ => Vec::new(),
            },
            tournament: schedule.tournament().cloned(),
            club: club.name().cloned(),
            next_evening: club.next_evening(members, self.now.date),
            has_evening_to_come: club.has_evening_to_come(self.now.date),
            zone: club.zone(),
        }
    }

    fn waits(&self, attendance: &Attendance) -> Waits {
        let awaits_players = attendance.do_all_wait(&self.tables)
            || self.timers.get(Timer::TournamentGrace).is_some();
        let (host, expected_back) = (self.party.host(), self.expected_back());
        let mut next_match_at = self.timers.get(Timer::NextMatch);
        if next_match_at.is_some() && !expected_back.is_empty() {
            next_match_at = self.timers.get(Timer::ShortDrop);
        }
        let is_unseen = |table: &Table| table.live().is_none_or(|live| live.shown().is_none());
        Waits {
            halt: match self.saver.trouble() {
                Some(why) => Some(Halt::CannotSave(why.clone())),
                None if self.party.schedule.is_paused() => Some(Halt::Paused),
                None => awaits_players.then_some(Halt::AwaitingPlayers),
            },
            can_stop_waiting: attendance.can_stop_waiting(&self.tables),
            starts_at: self.timers.get(Timer::Briefing).or(next_match_at),
            is_relaxed: self.party.schedule.is_relaxed(),
            unready: self.briefing.unready().to_vec(),
            expected_back,
            reserved: self.tables.reserved().collect(),
            vote: host.and_then(|_| self.host_watch.vote(&self.party.others_present())),
            is_in_transition: self.closing.is_some() || self.tables.all().iter().any(is_unseen),
            is_closing: self.closing.is_some(),
        }
    }

    fn listing(&self, watching: usize) -> Listing {
        let (config, members) = (self.config(), &self.party.members);
        let players = members.present().count();
        let (state, welcoming) = match self.tables.unfinished().next() {
            Some(live) => {
                let has_seat =
                    self.kind().rest().is_some() || live.seats.len() < config.most_people;
                ("playing", live.rules.properties.takes_latecomers && has_seat)
            }
            None if self.timers.get(Timer::NextMatch).is_some() => ("starting", true),
            // One of its players who came back would be shown their old result, and not be queued.
            None if players == 0 && !config.access.is_hall() => {
                ("waiting", self.tables.matches().next().is_none())
            }
            None => ("waiting", members.present().all(|member| member.ready)),
        };
        let seeker = self.seeker().and_then(|member| self.audience.get(member.viewer?));
        Listing {
            players,
            watching,
            state,
            open: welcoming && players < config.most_people,
            seeker: seeker.map(|viewer| Seeker { player: viewer.player.id, rating: viewer.rating }),
            ..Listing::of_empty(self.code, config, &*self.factory.games.catalog)
        }
    }
}
